"""Run the benchmark program and read its results."""

import json
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def run(program: Path, flags: list[str]) -> Report:
    """Return Google Benchmark's JSON report of one run."""
    with tempfile.NamedTemporaryFile("r", suffix=".json") as output:
        done = subprocess.run(
            [program, f"--benchmark_out={output.name}", *flags],
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            raise RuntimeError(f"{program.name} failed: {done.stderr.strip()}")
        report: Report = json.load(output)
    return report


def medians(report: Report, counter: str) -> dict[str, float]:
    """Return each benchmark's median of a counter over its repetitions."""
    samples: dict[str, list[float]] = defaultdict(list)
    for result in sorted(report["benchmarks"], key=lambda result: result["family_index"]):
        if result["run_type"] == "iteration":
            samples[result["name"]].append(result[counter])
    return {name: statistics.median(values) for name, values in samples.items()}
