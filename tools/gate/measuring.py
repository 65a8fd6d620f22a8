"""The measurements that the gate takes of one build."""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tools.support import timings
from tools.support.project import FRONTEND
from tools.support.shell import Failure, run

# What the product is measured against. These are not its code, so only their presence is judged.
BASELINES = re.compile(r"/(stock|floor|re2c)$")
CODE = {
    "drop-in": "bench/CMakeFiles/bench_patterns_tslex.dir/patterns.cpp.o",
    "bulk": "lexer/bulk/libtslex_bulk.a",
}


@dataclass(frozen=True)
class Counts:
    instructions: int
    allocations: int


@dataclass(frozen=True)
class Build:
    folder: Path
    inputs: Path
    is_parsers: bool = False  # PyTorch's parsers on the frontend library, and not the lexers.

    def program(self, scratch: str) -> timings.Program:
        """Return a new copy, since where a file's pages lie in memory can favour one build."""
        if not self.is_parsers:
            return timings.Program(Path(shutil.copy(self.folder / timings.LEXERS, scratch)))
        library = shutil.copy(self.folder / FRONTEND, scratch)
        return timings.Program(Path(shutil.copy(self.folder / timings.PARSERS, scratch)), library)

    def benchmarks(self) -> list[str]:
        program = self.folder / (timings.PARSERS if self.is_parsers else timings.LEXERS)
        return run(program, f"--inputs={self.inputs}", "--benchmark_list_tests").splitlines()

    def code_sizes(self) -> dict[str, int]:
        code = {"frontend": FRONTEND} if self.is_parsers else CODE
        files = {name: self.folder / file for name, file in code.items()}
        return {
            name: int(run("size", "--totals", file).splitlines()[-1].split()[0])
            for name, file in files.items()
            if file.exists()
        }

    def counts(self, names: list[str], mode: str) -> dict[str, Counts]:
        """Count one iteration of each benchmark. Valgrind has no AVX-512, so those are left out."""
        names = [name for name in names if not name.endswith("/avx512")]
        if not names:
            return {}
        with tempfile.TemporaryDirectory() as scratch:
            report = timings.run(
                self.program(scratch),
                [f"--inputs={self.inputs}", timings.selecting(names), "--benchmark_min_time=0"],
                threaded=mode == "threaded",
                under=[
                    "valgrind",
                    "--tool=callgrind",
                    "--instr-atstart=no",
                    f"--callgrind-out-file={scratch}/out",
                ],
            )
            dumps = "".join(file.read_text() for file in Path(scratch).glob("out.*"))
        totals = dict(
            re.findall(r"Trigger: Client Request: (\S+)\n.*?^totals: (\d+)", dumps, re.M | re.S)
        )
        if missing := {result["name"] for result in report["benchmarks"]} - set(totals):
            raise Failure(f"callgrind gave no count for {' '.join(missing)}")
        return {
            result["name"]: Counts(
                int(totals[result["name"]]) // result["iterations"], round(result["allocations"])
            )
            for result in report["benchmarks"]
        }

    def speeds(self, names: list[str], mode: str) -> dict[str, float]:
        """Return tokens a second, each the best of a few short runs in one new process."""
        flags = [
            f"--inputs={self.inputs}",
            timings.selecting(names),
            "--benchmark_min_time=0.002",
            "--benchmark_repetitions=3",
        ]
        with tempfile.TemporaryDirectory() as scratch:
            report = timings.run(self.program(scratch), flags, threaded=mode == "threaded")
        return {
            name: max(rates) for name, rates in timings.samples(report, "tokens_per_second").items()
        }
