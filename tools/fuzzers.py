"""Run one libFuzzer program and read its report."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tools.shell import ROOT, Word, attempt

# fuzz_upstream is meant to find faults in PyTorch's lexer, so only ./dev rediscover runs it.
TARGETS = sorted({file.stem for file in (ROOT / "fuzz").glob("fuzz_*.cpp")} - {"fuzz_upstream"})


@dataclass
class Result:
    runs: int
    seconds: float
    output: str
    failed: bool
    finding: Path | None

    @property
    def reason(self) -> str:
        found = re.search(r"^(?:FINDING|SUMMARY): (.*)", self.output, re.MULTILINE)
        return found[1] if found else "it stopped with no report"


def fuzz(
    program: Path,
    findings: Path,
    seconds: float,
    *arguments: Word,
    env: Mapping[str, str] | None = None,
) -> Result:
    findings.mkdir(parents=True, exist_ok=True)
    start = time.monotonic()
    done = attempt(
        *(
            program,
            f"-max_total_time={max(round(seconds), 1)}",
            "-timeout=10",
            "-print_final_stats=1",
        ),
        *(f"-artifact_prefix={findings}/{program.name}-", *arguments),
        env=env,
    )
    runs = re.search(r"stat::number_of_executed_units: (\d+)", done.stdout)
    finding = re.search(r"Test unit written to (.*)", done.stdout)
    return Result(
        int(runs[1]) if runs else 0,
        time.monotonic() - start,
        done.stdout,
        done.returncode != 0,
        Path(finding[1]) if finding else None,
    )


def minimize(program: Path, finding: Path, env: Mapping[str, str] | None = None) -> Path:
    """Return the smallest input found that still fails."""
    smallest = finding.with_name(finding.name + "-minimized")
    smallest.write_bytes(finding.read_bytes())
    attempt(
        *(program, "-minimize_crash=1", "-runs=20000", "-timeout=10"),
        *(f"-exact_artifact_path={smallest}", finding),
        env=env,
    )
    return smallest
