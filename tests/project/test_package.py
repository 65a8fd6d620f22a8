"""Each way of getting tslex, used by a project outside the checkout."""

import re
import shutil
from pathlib import Path

from command import CODE, archive, model
from scratch import BUILD, LIBTORCH, ScratchTest

from tools.support import install
from tools.support.shell import ROOT, Failure, Word, run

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

    def test_syntax_needs_only_the_core(self) -> None:
        options = (f"-DCMAKE_PREFIX_PATH={self.install()}", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON")
        self.assertEqual(self.consume("syntax", *options, NO_LIBTORCH), "a is note")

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

    def test_pkg_config_and_the_include_folder_alone(self) -> None:
        prefix = self.install().rename(self.folder / "moved")
        (folder,) = prefix.rglob("pkgconfig")
        include, link = install.compiler_flags(LIBTORCH)
        file = self.write("model.pt", archive(model()))
        for name, part, more, argument, wanted in (
            ("tslex", "bulk", [], TEXT, KINDS),
            ("tslex-syntax", "syntax", [], TEXT, "a is note"),
            ("tslex-model", "model", [], file, CODE),
            ("tslex-dropin", "dropin", [*include, *link], TEXT, KINDS),
        ):
            flags = run(
                "pkg-config", "--cflags", "--libs", name, env={"PKG_CONFIG_PATH": str(folder)}
            )
            source = CONSUMER / f"{part}.cpp"
            run("g++", "-std=c++20", source, *flags.split(), *more, cwd=self.folder)
            self.assertEqual(run(self.folder / "a.out", argument), wanted)

    def test_the_installed_docs_link_to_each_other(self) -> None:
        pages = list((self.install() / "share/doc/tslex").rglob("*.md"))
        self.assertGreater(len(pages), 10)
        for page in pages:
            prose = re.sub(r"(?s)```.*?```", "", page.read_text())
            for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                    slugs = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                    self.assertIn(anchor, slugs, page.name)

    def test_the_example_lists_operators(self) -> None:
        build = self.folder / "build"
        prefix = f"-DCMAKE_PREFIX_PATH={self.install()}"
        run("cmake", "-S", ROOT / "examples/operators", "-B", build, "-G", "Ninja", prefix)
        run("cmake", "--build", build)
        code = "def f(a):\n  return torch.add(ops.my.fast(a), torch.add(a.torch.b(), 'torch.c('))\n"
        self.write("models/deep/model.pt", archive(model(code)))
        said = run(build / "operators", self.folder / "models")
        self.assertEqual(said, "2\taten::add\n1\tmy::fast")

    def test_the_readme_quotes_the_examples(self) -> None:
        quotes = re.findall(
            r"(?s)\]\((examples/[^)]+)\)[^`\[]*```\w+\n(.*?)```", (ROOT / "README.md").read_text()
        )
        self.assertEqual(len(quotes), 2)
        for name, quote in quotes:
            self.assertIn(quote, (ROOT / name).read_text())

    def test_what_is_missing_is_named(self) -> None:
        configure = ("cmake", "--fresh", "-G", "Ninja", "-S", ROOT, "-B", self.folder / "tslex")
        with self.assertRaisesRegex(Failure, r"(?s)command needs libhwy-dev.*TSLEX_COMMAND=OFF"):
            run(*configure, "-DTSLEX_DEVELOP=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON")
        # Debian's LibTorch, if it is installed, is among the system's headers.
        only = ("-nostdinc", f"-I{ROOT}/lexer/torch/include")
        with self.assertRaisesRegex(
            Failure, r"\A.*\n(In file.*\n| +from .*\n)*.*dropin needs LibTorch"
        ):
            run("g++", "-fsyntax-only", *only, CONSUMER / "dropin.cpp")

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
        repository = self.committed_copy()
        absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("GTest", "absl")]
        options = (f"-DREPOSITORY=file://{repository}", f"-DCMAKE_PREFIX_PATH={LIBTORCH}", *absent)
        self.assertEqual(self.consume("dropin", *options), KINDS)
        self.assertEqual([file.name for file in self.folder.rglob("*.o")], ["dropin.cpp.o"])


class Locating(ScratchTest):
    def locate(self, *options: str, **env: str) -> str:
        blank = {"CMAKE_PREFIX_PATH": "", "LibTorch_ROOT": ""}
        return run("cmake", *options, "-P", ROOT / "cmake/LocateLibTorch.cmake", env=blank | env)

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

    def test_a_build_for_development_finds_what_dev_has_installed(self) -> None:
        root = self.folder / "tslex/libtorch-2.14"
        self.write("tslex/libtorch-2.9/include/torch/csrc/jit/frontend/source_range.h", "")
        self.write("tslex/libtorch-2.14/include/torch/csrc/jit/frontend/source_range.h", "")
        # In place of a torch that this machine's Python may have.
        self.write("torch/__init__.py", "")
        env = {"XDG_CACHE_HOME": str(self.folder), "PYTHONPATH": str(self.folder)}
        self.assertEqual(self.locate("-DTSLEX_DEVELOP=ON", **env), str(root))
