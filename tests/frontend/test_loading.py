"""The built library, in Python and under LD_PRELOAD."""

import shutil
import struct
from pathlib import Path

from real_pytorch import LIBRARY, PROBE, PYTHON, PyTorchTest, lexer_in_probe
from scratch import loaded_libtorch

from tools.commands.frontend import PYTHON_PROBE
from tools.support.shell import Failure, run

LOAD = """import torch
from torch.jit._serialization import load
print(load("model.pt")(torch.ones(2)).tolist())"""
MODULE = {"PYTHONPATH": LIBRARY.parent}
PRELOAD = {"LD_PRELOAD": str(LIBRARY)}


class InPython(PyTorchTest):
    def test_a_model_with_a_non_ascii_argument_loads_and_runs(self) -> None:
        self.unloadable_model()
        with self.assertRaisesRegex(Failure, "UnicodeDecodeError|RuntimeError"):
            self.python(LOAD)
        self.assertEqual(self.python(f"import tslex_frontend; {LOAD}", **MODULE), "[2.0, 2.0]")
        self.assertEqual(self.python(LOAD, **PRELOAD), "[2.0, 2.0]")

    def test_a_is_note_gives_the_right_value(self) -> None:
        self.assertEqual(self.python(PYTHON_PROBE, **MODULE), "tslex")
        self.assertEqual(self.python(PYTHON_PROBE.replace("tslex_frontend, ", "")), "stock")

    def test_the_bindings_call_it_too(self) -> None:
        script = """import torch
print(torch._C.parse_type_comment("# type: (é) -> a").__class__.__name__,
      torch._C.parse_schema("a::b(int é) -> ()").arguments[0].name)"""
        self.assertEqual(self.python(f"import tslex_frontend\n{script}", **MODULE), "Decl é")

    def test_the_types_in_a_schema_outlive_it(self) -> None:
        script = """import tslex_frontend, torch
kinds = [torch._C.parse_schema("a::b(int[]? a) -> ()").arguments[0].type for _ in range(3)]
print({(type(kind).__name__, str(kind.getElementType())) for kind in kinds})"""
        self.assertEqual(self.python(script, **MODULE), "{('OptionalType', 'List[int]')}")

    def test_the_import_changes_no_symbol_and_no_library(self) -> None:
        script = """import ctypes, re, torch
symbols = ("_ZN5torch3jit6Parser8parseExpEv", "_ZN3c1010TensorType3getEv", "_ZN3c105ErrorD1Ev")
print([hasattr(ctypes.CDLL(None), name) for name in symbols])
files = re.findall(r"/\\S*/lib[^/\\s]*[.]so\\S*", open("/proc/self/maps").read())
print(sorted({file for file in files if "libtslex" not in file}))"""
        plain = self.python(script)
        self.assertIn("libtorch_cpu", plain)
        self.assertEqual(self.python(f"import tslex_frontend\n{script}", **MODULE), plain)

    def test_a_missing_file_is_named(self) -> None:
        for name in (LIBRARY.name, "tslex_frontend.py"):
            shutil.copy(LIBRARY.with_name(name), self.folder)
        with self.assertRaisesRegex(Failure, "ImportError: .* needs .*_tslex_frontend.so"):
            self.python("import tslex_frontend")

    def test_coming_after_torch_is_an_error(self) -> None:
        with self.assertRaisesRegex(Failure, "ImportError: tslex_frontend must be imported before"):
            self.python("import torch, tslex_frontend", **MODULE)
        with self.assertRaisesRegex(Failure, "it was loaded after LibTorch"):
            self.python(f"import ctypes, torch; ctypes.CDLL('{LIBRARY}', ctypes.RTLD_GLOBAL)")

    def test_the_import_may_come_late_if_it_is_preloaded(self) -> None:
        self.assertEqual(self.python(f"import torch\n{PYTHON_PROBE}", **MODULE, **PRELOAD), "tslex")

    def test_another_torch_is_refused(self) -> None:
        (extension,) = run(PYTHON, "-c", "import torch; print(torch._C.__file__)").splitlines()
        self.write("torch/__init__.py", "import torch._C")
        self.write("torch/lib/libtorch_cpu.so", "another build")
        shutil.copy(extension, self.folder / "torch")
        other = f"{self.folder}/torch/lib/libtorch_cpu.so. Rebuild it"
        with self.assertRaisesRegex(Failure, f"ImportError: .* this Python uses {other}"):
            self.python("import tslex_frontend", **MODULE)
        with self.assertRaisesRegex(Failure, f"cannot run: .* this program uses {other}"):
            self.python("import torch", **PRELOAD)


class Preloaded(PyTorchTest):
    def test_a_program_needs_no_change(self) -> None:
        self.assertEqual((lexer_in_probe({}), lexer_in_probe(PRELOAD)), ("stock", "tslex"))

    def test_a_program_with_no_libtorch_still_runs(self) -> None:
        self.assertEqual(run("sh", "-c", "echo fine", env=PRELOAD), "fine")

    def test_an_upgraded_libtorch_is_refused(self) -> None:
        original = loaded_libtorch(PROBE)
        copy = Path(shutil.copy(original, self.folder))
        env = PRELOAD | {"LD_LIBRARY_PATH": f"{self.folder}:{original.parent}"}
        self.assertEqual(lexer_in_probe(env), "tslex")
        grow_the_unwind_index(copy)
        with self.assertRaisesRegex(Failure, f"the loaded {copy} is a different build. Rebuild"):
            run(PROBE, env=env)

    def test_only_the_parsers_and_helpers_are_exported(self) -> None:
        names = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIBRARY).split()
        theirs = run("nm", "--dynamic", "--format=just-symbols", loaded_libtorch(PROBE)).split()
        self.assertGreater(len(names), 10)
        self.assertEqual(set(names) - set(theirs), set())


def grow_the_unwind_index(library: Path) -> None:
    """Make the ELF header say what it would if LibTorch had one more function."""
    with library.open("r+b") as file:
        head = bytearray(file.read(4096))
        (table,) = struct.unpack_from("=Q", head, 0x20)
        entry_size, count = struct.unpack_from("=HH", head, 0x36)
        entries = (table + index * entry_size for index in range(count))
        (entry,) = (at for at in entries if struct.unpack_from("=I", head, at) == (0x6474E550,))
        struct.pack_into("=Q", head, entry + 40, struct.unpack_from("=Q", head, entry + 40)[0] + 8)
        file.seek(0)
        file.write(head)
