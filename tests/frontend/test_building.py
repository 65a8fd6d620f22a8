"""Each way of building the library, and each way in which that must stop."""

import re
import shlex
import shutil
from pathlib import Path

from real_pytorch import PROBE, PYTHON, PyTorchTest
from scratch import LIBTORCH

from tools.commands import frontend
from tools.support import install, planting
from tools.support.shell import ROOT, Failure, Word, attempt, run

SERVER = Path(__file__).parent / "server"
TOO_LATE = "tslex_frontend cannot run: it was loaded after LibTorch"
DEV = (ROOT / "dev", "frontend", "--python", PYTHON)


class WithCMake(PyTorchTest):
    def check_servers(self, *options: Word, prefixes: str = "") -> None:
        build = self.folder / "a build"
        common = [f"-DCMAKE_PREFIX_PATH={LIBTORCH};{prefixes}"]
        if (LIBTORCH / "lib/libtorch_cuda.so").exists():
            common.append(f"-DTorch_DIR={SERVER}/no_cuda")
        # conda-forge's LibTorch needs the newer libstdc++ that it brings.
        linking = "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined"
        run("cmake", "-S", SERVER, "-B", build, "-G", "Ninja", *common, linking, *options)
        run("cmake", "--build", build)
        model = self.unloadable_model()
        self.assertIn("expected a valid token", attempt(build / "stock", model).stdout)
        for name in ("first", "last"):
            self.assertEqual(run(build / name, model), "4")
        for name in ("static_first", "static_last", "shared"):
            self.assertRegex(attempt(build / name, model).stdout, f"^(4\n$|{TOO_LATE})")

    def test_the_installed_package(self) -> None:
        build, prefix = self.folder / "tslex", self.folder / "prefix"
        no_extras = (
            "-DTSLEX_DEVELOP=OFF",
            "-DTSLEX_COMMAND=OFF",
            "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON",
        )
        run("cmake", "-G", "Ninja", "-S", ROOT, "-B", build, *no_extras)
        run("cmake", "--build", build)
        run("cmake", "--install", build, "--prefix", prefix)
        self.check_servers(prefixes=str(prefix))
        self.assertEqual(run(self.folder / "a build/example/server", self.unloadable_model()), "4")

    def test_fetch_content(self) -> None:
        repository = self.committed_copy()
        self.check_servers(f"-DREPOSITORY=file://{repository}")


class WithDev(PyTorchTest):
    def test_with_no_source_and_then_as_it_advises(self) -> None:
        output = self.folder / "out/libparsers.so"
        advice = run(*DEV, "--output", output, env={"XDG_CACHE_HOME": str(self.folder / "cache")})
        self.assertFalse((self.folder / "cache").exists())
        flags, in_python, preloaded = re.findall(r"(?m)^    (.*)$", advice)

        model = self.unloadable_model()
        include, link = install.compiler_flags(LIBTORCH)
        program = self.folder / "server"
        source = ROOT / "examples/server/server.cpp"
        words = ("-std=c++20", *include, source, "-o", program, "-Wl,--as-needed")
        run("g++", *words, *shlex.split(flags), *link)
        self.assertEqual(run(program, model), "4")
        script = self.write("probe.py", frontend.PYTHON_PROBE)
        said = run("sh", "-c", in_python.replace("SCRIPT", str(script)))
        self.assertEqual(said.splitlines()[-1], "tslex")
        self.assertRegex(run("sh", "-c", preloaded.replace("PROGRAM", str(PROBE))), r"\Atslex\n")

    def test_a_difference_from_libtorch_stops_it(self) -> None:
        tree = planting.copy_tree(self.folder / "tslex")
        output = self.folder / "out/lib.so"
        file = tree / "lexer/frontend/lowering.cpp"
        file.write_text(planting.edited(file, "indices.span.end + 1", "indices.span.end"))
        with self.assertRaisesRegex(Failure, "parses differently.*\n +PyTorch: .*\n +tslex: "):
            run(tree / "dev", *DEV[1:], "--output", output)
        self.assertFalse(output.exists())

    def test_a_python_with_no_torch_is_refused(self) -> None:
        run(PYTHON, "-m", "venv", "--without-pip", self.folder / "empty")
        with self.assertRaisesRegex(Failure, "empty/bin/python has no torch"):
            run(*DEV[:-1], self.folder / "empty/bin/python")


class Inspection(PyTorchTest):
    def inspect(self, library: Path) -> str:
        output = self.folder / "built_for.h"
        options = {"INCLUDE": LIBTORCH / "include", "LIBRARY": library}
        options |= {"READELF": Path(shutil.which("readelf") or ""), "OUTPUT": output}
        flags = (f"-D{name}={value}" for name, value in options.items())
        run("cmake", *flags, "-P", ROOT / "cmake/InspectLibTorch.cmake")
        return output.read_text()

    def stub_libtorch(self, *flags: str, extra: str = "") -> Path:
        text = """namespace torch::jit {
          struct Parser { Parser(); };
          Parser::Parser() {}
          enum class Text {};
          void parseSchema(Text) {}
          void load() { Parser(); parseSchema({}); }
        }"""
        library = self.folder / "libtorch_cpu.so"
        run("g++", "-shared", "-fPIC", *flags, self.write("a.cpp", text + extra), "-o", library)
        return library

    def test_a_changed_libtorch_changes_what_the_parsers_depend_on(self) -> None:
        before = self.inspect(self.stub_libtorch())
        self.assertEqual(self.inspect(self.stub_libtorch("-s")), before)
        self.assertNotEqual(self.inspect(self.stub_libtorch(extra="void added() {}")), before)

    def test_a_libtorch_that_cannot_be_interposed_is_refused(self) -> None:
        with self.assertRaisesRegex(Failure, "calls its parsers directly"):
            self.inspect(self.stub_libtorch("-Wl,-Bsymbolic"))
        with self.assertRaisesRegex(Failure, "is a static library"):
            self.inspect(self.write("libtorch_cpu.a", ""))
