"""The ways in which someone else starts the fuzzers."""

import os
import re
import shutil
import tomllib
import zipfile
from pathlib import Path

from scratch import ScratchTest, git, needed_libraries

from tools.support import planting
from tools.support.shell import ROOT, Failure, run

SANITIZE = "-O1 -gline-tables-only -fsanitize=address,fuzzer-no-link -DFROM_CXXFLAGS"
# The C and C++ runtimes, which are all that the runners can be counted on to have.
RUNTIME = {"libc", "libm", "libdl", "librt", "libpthread", "libresolv", "libgcc_s", "libstdc++"}


class Fuzzing(ScratchTest):
    def assert_ran(self, output: str, runs: int) -> None:
        # libFuzzer can overshoot -runs, as when it reloads its corpus or looks for a leak.
        (done,) = re.findall(r"(?m)^Done (\d+) runs", output)
        self.assertGreaterEqual(int(done), runs)

    def configure(self) -> Path:
        source = self.committed_copy()
        run(
            "cmake",
            "-B",
            "build",
            "-G",
            "Ninja",
            "-DCMAKE_DISABLE_FIND_PACKAGE_LibTorch=ON",
            cwd=source,
            env={"CXX": "g++"},
        )
        return source / "build"

    def test_one_line_from_a_gcc_build_with_no_libtorch(self) -> None:
        build = self.configure()
        output = run(
            "sh", "-c", "ninja fuzz_lexer && ./fuzz_lexer corpus/ -seed=1 -runs=3000", cwd=build
        )
        self.assertIn("this fuzzes the core", output)
        self.assertRegex(output, r"Dictionary: \d{3} entries")
        self.assert_ran(output, 3000)
        self.assertEqual(git(build, "status", "--porcelain"), "")

    def test_a_missing_runtime_is_named(self) -> None:
        build = self.configure()
        self.write("bin/clang++", "#!/bin/sh\nexit 1\n").chmod(0o755)
        with self.assertRaisesRegex(Failure, r"clang's\s+runtime[^$]*libclang-rt-dev"):
            run(
                "ninja",
                "fuzz_lexer",
                cwd=build,
                env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"},
            )

    def test_a_missing_clang_is_named(self) -> None:
        script = ROOT / "cmake/BuildFuzzer.cmake"
        with self.assertRaisesRegex(Failure, r"apt install clang"):
            run(
                str(shutil.which("cmake")),
                f"-DOUTPUT={self.folder}",
                "-P",
                script,
                env={"PATH": ""},
            )

    def test_the_oss_fuzz_build_script(self) -> None:
        out = self.folder / "out"
        out.mkdir()
        env = {"CXX": "clang++", "CXXFLAGS": SANITIZE, "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer"}
        run(".clusterfuzzlite/build.sh", env=env | {"OUT": str(out), "WORK": str(self.folder)})
        self.assertIn("FROM_CXXFLAGS", (self.folder / "tslex/compile_commands.json").read_text())
        shutil.rmtree(self.folder / "tslex")
        names = sorted(file.stem for file in out.glob("*.dict"))
        self.assertEqual(names, ["fuzz_bulk", "fuzz_lexer", "fuzz_tokens"])
        for name in names:
            self.assertLessEqual(needed_libraries(out / name), RUNTIME)
            with zipfile.ZipFile(out / f"{name}_seed_corpus.zip") as seeds:
                seeds.extractall(self.folder / name)
            output = run(out / name, "-seed=1", "-runs=2000", self.folder / name, cwd=self.folder)
            self.assertRegex(output, r"Dictionary: \d+ entries")
            self.assert_ran(output, 2000)

    def test_every_mutant_still_applies(self) -> None:
        mutants = tomllib.loads((ROOT / "fuzz/mutants.toml").read_text())["mutant"]
        self.assertGreaterEqual(len(mutants), 25)
        for mutant in mutants:
            file = ROOT / mutant["file"]
            self.assertNotEqual(
                planting.edited(file, mutant["old"], mutant["new"]), file.read_text()
            )
