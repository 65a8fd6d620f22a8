"""Each way of building the library, and each way in which that must stop."""

import re
import shlex
import shutil
from pathlib import Path

from real_pytorch import PROBE, PYTHON, SOURCE, PyTorchTest
from scratch import LIBTORCH, commit_all, git

from tools.commands import frontend
from tools.support import install, planting, sources
from tools.support.shell import ROOT, Failure, Word, attempt, run

SERVER = Path(__file__).parent / "server"
PARSER = "torch/csrc/jit/frontend/parser"
TOO_LATE = "tslex_frontend cannot run: it was loaded after LibTorch"
DEV = (ROOT / "dev", "frontend", "--python", PYTHON)


class BuildTest(PyTorchTest):
    def small_source(self) -> Path:
        """Return a copy of the part of PyTorch's source that the build reads."""
        tree = self.folder / "pytorch"
        for pattern in sources.FRONTEND_FILES:
            for file in SOURCE.glob(pattern.lstrip("/")):
                self.write(f"pytorch/{file.relative_to(SOURCE)}", file.read_bytes())
        return tree


class WithCMake(BuildTest):
    def check_servers(self, *options: Word, prefixes: str = "") -> None:
        build = self.folder / "a build"
        common = (f"-DCMAKE_PREFIX_PATH={LIBTORCH};{prefixes}", f"-DPYTORCH_SOURCE={SOURCE}")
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
        run("cmake", "--install", build, "--prefix", prefix)
        self.check_servers(prefixes=str(prefix))
        self.assertEqual(run(self.folder / "a build/example/server", self.unloadable_model()), "4")

    def test_fetch_content(self) -> None:
        repository = self.committed_copy()
        self.check_servers(f"-DREPOSITORY=file://{repository}")


class WithDev(BuildTest):
    def test_from_git_and_then_as_it_advises(self) -> None:
        repository = self.small_source()
        commit_all(repository, "release")
        git(repository, "tag", f"v{frontend.locate(str(PYTHON)).version()}")
        self.write(f"pytorch/{PARSER}.cpp", "#error this is not the tagged commit")
        commit_all(repository, "later")
        output = self.folder / "out/libparsers.so"
        advice = run(
            *(*DEV, "--repository", f"file://{repository}", "--output", output),
            env={"XDG_CACHE_HOME": str(self.folder / "cache")},
        )
        flags, in_python, preloaded = re.findall(r"(?m)^    (.*)$", advice)

        model = self.unloadable_model()
        include, link = install.compiler_flags(LIBTORCH)
        program = self.folder / "server"
        source = ROOT / "examples/server/server.cpp"
        words = ("-std=c++17", *include, source, "-o", program, "-Wl,--as-needed")
        run("g++", *words, *shlex.split(flags), *link)
        self.assertEqual(run(program, model), "4")
        script = self.write("probe.py", frontend.PYTHON_PROBE)
        self.assertEqual(run("sh", "-c", in_python.replace("SCRIPT", str(script))), "tslex")
        self.assertEqual(run("sh", "-c", preloaded.replace("PROGRAM", str(PROBE))), "tslex")

    def test_the_installed_commit_comes_before_the_tag(self) -> None:
        repository = self.small_source()
        self.write("pytorch/README.md", "not needed")
        wanted = commit_all(repository, "nightly")
        self.write("pytorch/version.txt", "later")
        commit_all(repository, "release")
        git(repository, "tag", "v2.9.0")
        self.write("torch/version.py", f"__version__ = '2.9.0+cpu'\ngit_version = '{wanted}'\n")
        torch = frontend.Installation(self.folder / "torch", None)
        install.CACHE = self.folder / "cache"
        tree = frontend.fetch_source(torch, f"file://{repository}")
        self.assertEqual((tree / "version.txt").read_text(), (SOURCE / "version.txt").read_text())
        self.assertFalse((tree / "README.md").exists())

        self.write("torch/version.py", "__version__ = '2.9.0.dev20250101+cpu'\n")
        with self.assertRaisesRegex(Failure, r"could not fetch v2.9.0.dev20250101 from .*--source"):
            frontend.fetch_source(torch, f"file://{repository}")

    def refuses(self, source: Path, message: str) -> None:
        output = self.folder / "out/lib.so"
        with self.assertRaisesRegex(Failure, f"./dev frontend: {message}"):
            run(*DEV, "--source", source, "--output", output)
        self.assertFalse(output.exists())

    def test_a_source_that_does_not_match_is_refused(self) -> None:
        self.refuses(self.folder, ".* is not PyTorch's source: it has no version.txt")
        source = self.small_source()
        with planting.planted(source / f"{PARSER}.h", "~Parser();", "~Parser(); int added;"):
            self.refuses(source, f"LibTorch was built from another commit .*{PARSER}.h differs")
        self.write("pytorch/version.txt", "2.5.0a0\n")
        self.refuses(source, "the source in .* is of PyTorch 2.5.0a0, but LibTorch is ")

    def test_a_missing_symbol_is_named(self) -> None:
        source = self.small_source()
        for file in source.rglob("*.cpp"):
            file.write_text("")
        text = """#pragma GCC visibility push(default)
        namespace torch::jit { void hiddenHelper(); void parseIt() { hiddenHelper(); } }"""
        self.write(f"pytorch/{PARSER}.cpp", text)
        self.refuses(source, "this LibTorch does not export .*torch::jit::hiddenHelper")

    def test_a_python_with_no_torch_is_refused(self) -> None:
        run(PYTHON, "-m", "venv", "--without-pip", self.folder / "empty")
        with self.assertRaisesRegex(Failure, "empty/bin/python has no torch"):
            run(*DEV[:-1], self.folder / "empty/bin/python")


class Inspection(BuildTest):
    def inspect(self, library: Path) -> str:
        output = self.folder / "built_for.cpp"
        options = {"SOURCE": SOURCE, "INCLUDE": LIBTORCH / "include", "LIBRARY": library}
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
