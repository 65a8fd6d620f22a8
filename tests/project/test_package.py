"""Each way of getting tslex, used by a project outside the checkout."""

import shutil
from pathlib import Path

from command import CODE, archive, model
from scratch import BUILD, LIBTORCH, ScratchTest, commit_all

from tools import install, planting
from tools.shell import ROOT, Failure, Word, run

CONSUMER = Path(__file__).parent / "consumer"
# PyTorch's own lexer reads `is not` here, and leaves the block open.
TEXT = "def f(a):\n  return a is note"
KINDS = "def;ident;(;ident;);:;indent;return;ident;is;ident;newline;dedent;eof;"
NO_LIBTORCH = "-DCMAKE_DISABLE_FIND_PACKAGE_LibTorch=ON"


class Package(ScratchTest):
    def consume(self, part: str, *options: str, argument: Word = TEXT) -> str:
        source = shutil.copytree(CONSUMER, self.folder / "consumer", dirs_exist_ok=True)
        build = self.folder / "build"
        run(
            "cmake", "--fresh", "-S", source, "-B", build, "-G", "Ninja", f"-DPART={part}", *options
        )
        run("cmake", "--build", build)
        return run(build / "consumer", argument)

    def install(self) -> Path:
        run("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "moved here")

    def test_dropin_is_found_after_the_install_has_moved(self) -> None:
        prefixes = f"-DCMAKE_PREFIX_PATH={self.install()};{LIBTORCH}"
        self.assertEqual(self.consume("dropin", prefixes, "-DVERSION=0.1"), KINDS)

    def test_dropin_wins_when_torch_is_linked_first(self) -> None:
        link = f"-DTORCH_LINK_FLAGS={';'.join(install.compiler_flags(LIBTORCH)[1])}"
        options = (f"-DCMAKE_PREFIX_PATH={self.install()}", f"-DUSE_TORCH_TARGET={LIBTORCH}", link)
        self.assertEqual(self.consume("dropin", *options, NO_LIBTORCH), KINDS)

    def test_core_needs_no_libtorch(self) -> None:
        prefix = f"-DCMAKE_PREFIX_PATH={self.install()}"
        self.assertEqual(self.consume("core", prefix, NO_LIBTORCH), KINDS)
        self.assertNotIn("torch", run("ldd", self.folder / "build/consumer"))
        with self.assertRaisesRegex(Failure, r"dropin needs\s+LibTorch"):
            self.consume("dropin", prefix, NO_LIBTORCH)

    def test_bulk_and_the_command_need_no_libtorch(self) -> None:
        prefix = self.install()
        self.assertEqual(self.consume("bulk", f"-DCMAKE_PREFIX_PATH={prefix}", NO_LIBTORCH), KINDS)
        self.assertIn("2:12\tis\tis", run(prefix / "bin/tslex", "tokens", self.write("a.py", TEXT)))
        for program in (prefix / "bin/tslex", self.folder / "build/consumer"):
            self.assertNotIn("libtorch", run("ldd", program))

    def test_model_reads_a_saved_model(self) -> None:
        file = self.write("model.pt", archive(model("class M(Module):\n  if : int\n")))
        prefix = f"-DCMAKE_PREFIX_PATH={self.install()}"
        said = self.consume("model", prefix, NO_LIBTORCH, argument=file)
        self.assertEqual(
            said.splitlines()[:2], [CODE, "the attribute `if` is named with a keyword"]
        )

    def test_another_version_is_refused(self) -> None:
        with self.assertRaisesRegex(Failure, r'requested version "1.0"'):
            self.consume("core", f"-DCMAKE_PREFIX_PATH={self.install()}", "-DVERSION=1.0")

    def test_cpack_archive(self) -> None:
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "packed")
        (archive,) = self.folder.glob("packed/*.tar.gz")
        run("tar", "-xzf", archive, cwd=self.folder)
        prefix = self.folder / archive.name.removesuffix(".tar.gz")
        self.assertIn("BSD 3-Clause", (prefix / "share/doc/tslex/LICENSE").read_text())
        self.assertEqual(self.consume("dropin", f"-DCMAKE_PREFIX_PATH={prefix};{LIBTORCH}"), KINDS)

    def test_fetch_content_builds_only_what_is_used(self) -> None:
        repository = planting.copy_tree(self.folder / "repository")
        commit_all(repository, "tslex")
        absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("GTest", "absl")]
        options = (f"-DREPOSITORY=file://{repository}", f"-DCMAKE_PREFIX_PATH={LIBTORCH}", *absent)
        self.assertEqual(self.consume("dropin", *options), KINDS)
        self.assertEqual([file.name for file in self.folder.rglob("*.o")], ["dropin.cpp.o"])


class Locating(ScratchTest):
    def locate(self, **env: str) -> str:
        blank = {"CMAKE_PREFIX_PATH": "", "LibTorch_ROOT": ""}
        return run("cmake", "-P", ROOT / "cmake/LocateLibTorch.cmake", env=blank | env)

    def test_the_prefix_path_comes_before_pythons_torch(self) -> None:
        self.write("torch/__init__.py", "raise RuntimeError('finding it must not import it')")
        (self.folder / "torch/include").symlink_to(LIBTORCH / "include")
        python = str(self.folder)
        self.assertEqual(self.locate(PYTHONPATH=python), str(self.folder / "torch"))
        self.assertEqual(
            self.locate(PYTHONPATH=python, CMAKE_PREFIX_PATH=str(LIBTORCH)), str(LIBTORCH)
        )
        self.write("torch/share/cmake/Torch/TorchConfig.cmake", "")
        share = str(self.folder / "torch/share/cmake")
        self.assertEqual(self.locate(CMAKE_PREFIX_PATH=share), str(self.folder / "torch"))
