"""Run the benchmark program and read its results."""

import json
import os
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.support.shell import Failure

LEXERS = Path("bench/tslex_bench")
PARSERS = Path("bench/parser_bench")
MODES = ("single", "threaded")

Report = dict[str, Any]


@dataclass(frozen=True)
class Program:
    file: Path
    preload: str = ""


def selecting(names: list[str]) -> str:
    return f"--benchmark_filter=^({'|'.join(names)})$"


def by_mode(names: list[str]) -> dict[str, list[str]]:
    """Return each mode's benchmarks. A thread changes only the cost of shared_ptr counts."""
    return {"single": names, "threaded": [name for name in names if not name.startswith("bulk/")]}


def run(program: Program, flags: list[str], *, threaded: bool, under: Sequence[str] = ()) -> Report:
    """Return Google Benchmark's JSON report of one run."""
    with tempfile.NamedTemporaryFile("r", suffix=".json") as output:
        flags = [f"--benchmark_out={output.name}", f"--after_thread={int(threaded)}", *flags]
        # OpenBLAS would otherwise start threads as LibTorch loads.
        alone = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        alone["LD_PRELOAD"] = program.preload
        done = subprocess.run(
            [*under, program.file, *flags], capture_output=True, text=True, env=alone, check=False
        )
        if done.returncode != 0:
            raise Failure(f"{program.file} failed: {done.stderr.strip()}")
        report: Report = json.load(output)
    return report


def samples(report: Report, counter: str) -> dict[str, list[float]]:
    """Return a counter's value in each repetition of each benchmark."""
    values: dict[str, list[float]] = defaultdict(list)
    for result in sorted(report["benchmarks"], key=lambda result: result["family_index"]):
        if result["run_type"] == "iteration":
            values[result["name"]].append(result[counter])
    return values


def medians(report: Report, counter: str) -> dict[str, float]:
    return {name: statistics.median(values) for name, values in samples(report, counter).items()}
