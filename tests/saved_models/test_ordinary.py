"""What PyTorch loads raises no alarm, and each fault of an archive is one that PyTorch refuses."""

import os
import zipfile
from pathlib import Path

import torch
import torch.backends.xnnpack
from torch import nn
from torch.jit.mobile import _load_for_lite_interpreter
from torch.utils.mobile_optimizer import optimize_for_mobile
from with_torch import TorchTest, behaviour, loads, replacing, rewrite, without


def small(name: str = "head") -> torch.jit.ScriptModule:
    model = nn.Sequential()
    model.add_module(name, nn.Linear(2, 2))
    return torch.jit.script(model)


class Ordinary(TorchTest):
    def test_quantized_frozen_and_lite_models(self) -> None:
        torch.backends.quantized.engine = "qnnpack"
        layers = nn.ModuleDict({"a": nn.LSTM(2, 2), "b": nn.Linear(2, 2)})
        for layer in torch.ao.quantization.quantize_dynamic(layers).values():
            self.assert_silent(self.save(torch.jit.script(layer)))
        scripted = torch.jit.script(nn.Sequential(nn.Conv2d(1, 1, 1), nn.BatchNorm2d(1)).eval())
        self.assert_silent(self.save(torch.jit.freeze(scripted)))
        self.assert_silent(self.save(torch.jit.script(nn.TransformerEncoderLayer(4, 2))))
        mobile = optimize_for_mobile(scripted) if torch.backends.xnnpack.enabled else scripted
        mobile._save_for_lite_interpreter(str(self.folder / "lite.ptl"))
        self.assert_silent(self.folder / "lite.ptl")
        scripted._save_for_lite_interpreter(str(self.folder / "flat.ptl"), _use_flatbuffer=True)
        self.assertEqual(self.tslex("check", "flat.ptl")[0], 0)

    def test_the_advice_on_optimizing_for_inference_works(self) -> None:
        def frozen() -> torch.jit.ScriptModule:
            torch.manual_seed(0)
            return torch.jit.freeze(torch.jit.script(nn.Conv2d(1, 1, 1).eval()))

        file, image = self.save(torch.jit.optimize_for_inference(frozen())), torch.ones(1, 1, 2, 2)
        said = self.tslex("check", file)[1]
        # A build with no oneDNN leaves the convolution as it is.
        self.assertEqual("optimize it after loading [mkldnn-constant]" in said, not loads(file))
        self.assert_silent(self.save(frozen()))
        optimized = torch.jit.optimize_for_inference(torch.jit.load(file))
        self.assertTrue(torch.allclose(optimized(image), frozen()(image)))

    def test_a_lite_model_with_a_dash_in_its_path_loads_only_by_luck(self) -> None:
        layer = type("Layer", (nn.Tanh,), {"__module__": "my-net-of-some-length"})
        file = self.folder / "lite.ptl"
        layers = [type(f"L{n}", (layer,), {"__module__": layer.__module__})() for n in range(40)]
        torch.jit.script(nn.Sequential(*layers))._save_for_lite_interpreter(str(file))
        self.assertRegex(self.tslex("check", file)[1], r"error: .* \[module-path\]")
        with self.assertRaisesRegex(RuntimeError, "Found character '45'"):
            _load_for_lite_interpreter(str(file))

    def test_a_lite_model_runs_whatever_its_code_says(self) -> None:
        model, file = small("class"), self.folder / "lite.ptl"
        model._save_for_lite_interpreter(str(file))
        self.assertTrue(
            torch.equal(_load_for_lite_interpreter(str(file))(torch.ones(2)), model(torch.ones(2)))
        )
        status, said = self.tslex("check", file)
        self.assertEqual((status, "[lite-only]" in said, loads(file)), (0, True, False))
        self.assertIn("it has bytecode", self.tslex("fix", file, "-o", "out.ptl")[1])

    def test_a_package_is_checked_for_its_torchscript_alone(self) -> None:
        torch.package.package_exporter._gate_torchscript_serialization = False

        def package(name: str, model: object) -> Path:
            with torch.package.PackageExporter(self.folder / name) as exporter:
                exporter.save_source_string("tools", "if not insides: pass; x = 1_000")
                exporter.save_pickle("models", "model.pkl", model)
            return self.folder / name

        self.assertEqual(self.tslex("check", package("python.pt", [1]))[0], 0)
        self.assert_silent(package("good.pt", small()))
        model = small("class")
        self.assertEqual(self.tslex("check", package("bad.pt", model))[0], 1)
        importer = torch.package.PackageImporter(self.fixed(self.folder / "bad.pt"))
        self.assertEqual(behaviour(importer.load_pickle("models", "model.pkl")), behaviour(model))


class Archives(TorchTest):
    def test_each_fault_is_one_that_pytorch_refuses(self) -> None:
        for rule, change in (
            *(
                ("missing-member", without(n))
                for n in ("/version", "/constants.pkl", "/data.pkl", "/data/1")
            ),
            ("missing-class", without("linear.*py")),
            (
                "missing-class",
                replacing("container.*py", lambda code: code.replace(b"class S", b"class X")),
            ),
            ("format-version", replacing("/version", lambda _: b"11\n")),
            ("format-version", replacing("/version", lambda _: b"three")),
            ("damaged-member", replacing("/data.pkl", lambda data: data[:-9])),
            (
                "syntax",
                replacing("linear.*py", lambda code: code.replace(b"return", b"return return")),
            ),
            ("byte-order-mark", replacing("linear.*py", lambda code: b"\xef\xbb\xbf" + code)),
            ("last-line", replacing("linear.*py", bytes.rstrip)),
            ("legacy-layout", lambda members: [*members, ("model/model.json", b"{}")]),
            ("root-folder", lambda members: [(f"out/{name}", data) for name, data in members]),
            ("root-folder", lambda members: [(name[6:], data) for name, data in members]),
            ("root-folder", lambda members: [("__MACOSX/._model", b""), *members]),
        ):
            with self.subTest(rule):
                file = rewrite(self.save(small()), change)
                status, said = self.tslex("check", file)
                self.assertEqual((status, f"[{rule}]" in said, loads(file)), (1, True, False), said)
                self.assertEqual(self.tslex("fix", file, "-o", "out.pt")[0], 2)

    def test_the_advice_on_zipping_again_works(self) -> None:
        file = rewrite(self.save(small()), list, zipfile.ZIP_BZIP2)
        self.assertIn("zip the model again with deflate", self.tslex("check", file)[1])
        self.assertEqual((loads(file), loads(rewrite(file, list))), (False, True))
        # gelu needs a format whose version is kept in another folder.
        for model in (small(), torch.jit.script(nn.GELU())):
            rewrite(self.save(model), lambda members: [(f"out/{n}", d) for n, d in members])
            self.assertIn("but it is in `out/model/`", self.tslex("check", file)[1])
            self.assertTrue(loads(rewrite(file, lambda members: [(n[4:], d) for n, d in members])))

    def test_the_advice_on_bytecode_works(self) -> None:
        file = self.save(small(), "model.ptl")
        self.assertIn("[no-bytecode]", self.tslex("check", file)[1])
        self.assertRaises(RuntimeError, _load_for_lite_interpreter, str(file))
        torch.jit.load(file)._save_for_lite_interpreter(str(file))
        _load_for_lite_interpreter(str(file))
        self.assertEqual(self.tslex("check", file)[0], 0)

    def variants(self, model: torch.jit.ScriptModule) -> list[Path]:
        def saved(name: str) -> Path:
            return self.save(model, name)

        model._c.save(os.fsencode(self.folder) + b"/mod\xe8le.pt")
        summed = saved("checksums.pt")
        with zipfile.ZipFile(summed) as opened:
            sums = [info.CRC.to_bytes(4, "little") for info in opened.infolist() if info.CRC]
        for checksum in sums:
            summed.write_bytes(summed.read_bytes().replace(checksum, b"\1\2\3\4"))
        return [
            (self.folder / os.fsdecode(b"mod\xe8le.pt")).rename(self.folder / "latin.pt"),
            summed,
            rewrite(saved("prefixed.pt"), list, prefix=b"\0header" * 99),
            rewrite(saved("twice.pt"), lambda members: members * 2),
            rewrite(saved("apple.pt"), lambda members: [*members, ("apple/code/._a.py", b"\0\5$")]),
            rewrite(saved("folders.pt"), lambda members: [("folders/", b""), *members]),
            rewrite(
                saved("crlf.pt"), replacing("[.]py", lambda code: code.replace(b"\n", b"\r\n"))
            ),
            saved("größe.torchscript"),
        ]

    def test_oddly_packed_models_load_and_are_not_blamed(self) -> None:
        for file in self.variants(small()):
            status, said = self.tslex("check", file)
            self.assertEqual((loads(file), status), (True, 0), f"{file} {said}")
            self.assertEqual("[checksum]" in said, file.name == "checksums.pt")

    def test_oddly_packed_models_are_repaired(self) -> None:
        model = small("class")
        for file in self.variants(model):
            with self.subTest(file.name):
                self.assertEqual(behaviour(torch.jit.load(self.fixed(file))), behaviour(model))
