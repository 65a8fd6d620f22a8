"""Build the libFuzzer programs, run one, and read its report."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tools.support import project
from tools.support.shell import ROOT, Word, attempt

# fuzz_upstream is meant to find bugs in PyTorch's lexer, so only ./dev mutants runs it.
TARGETS = sorted({file.stem for file in (ROOT / "fuzz").glob("fuzz_*.cpp")} - {"fuzz_upstream"})
MODEL_TARGETS = ("fuzz_archive", "fuzz_pickle", "fuzz_repair")
TIMEOUT = "-timeout=25"


@dataclass
class Result:
    seconds: float
    output: str
    failed: bool
    finding: Path | None

    @property
    def reason(self) -> str:
        found = re.search(r"^(?:FINDING|SUMMARY): (.*)", self.output, re.MULTILINE)
        return found[1] if found else "it stopped with no report"

    def statistic(self, name: str) -> int:
        """Return a figure that libFuzzer or fuzz/engine_entry.cpp has printed at the end, or 0."""
        found = re.search(rf"^stat::{name}: +(\d+)", self.output, re.MULTILINE)
        return int(found[1]) if found else 0

    @property
    def edges(self) -> int:
        return max(map(int, re.findall(r" cov: (\d+)", self.output)), default=0)


def corpus_of(target: str) -> Path:
    """Return the folder that holds a target's `written` and `found` inputs."""
    return ROOT / ("corpus/models" if target in MODEL_TARGETS else "corpus")


def build(*targets: str) -> dict[str, Path]:
    folder = project.build("libfuzzer", *targets)
    return {target: folder / "fuzz" / target for target in targets}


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
            TIMEOUT,
            "-print_final_stats=1",
        ),
        *(f"-artifact_prefix={findings}/{program.name}-", *arguments),
        env=env,
    )
    # libFuzzer also saves slow inputs, and carries on.
    finding = re.search(r"Test unit written to (?!.*-slow-unit-)(.*)", done.stdout)
    return Result(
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
        *(program, "-minimize_crash=1", "-runs=20000", TIMEOUT),
        *(f"-exact_artifact_path={smallest}", finding),
        env=env,
    )
    return smallest
