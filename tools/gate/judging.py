"""Decide whether one build is slower than another."""

import math
import statistics
from dataclasses import dataclass, field

from tools.gate.measuring import BASELINES, Build, Counts
from tools.support import timings
from tools.support.shell import announce, in_parallel

MAX_INSTRUCTION_RATIO = 1.01
MAX_TIME_RATIO = 1.10
MAX_SIZE_RATIO = 1.10
# Screening rounds select candidates. The sign test uses only new rounds, to avoid selection bias.
SCREENING_ROUNDS = 4
SUSPECT_TIME = 1.06
TRIAL_ROUNDS = 24
SIGNIFICANCE_LEVEL = 0.001


def percent(ratio: float) -> str:
    return f"{(ratio - 1) * 100:+.1f}%"


def interval(ratios: list[float]) -> tuple[float, float]:
    """Bound the median by the sign test. Too few ratios give just their range."""
    count, ordered = len(ratios), sorted(ratios)
    dropped = 0
    while sum(math.comb(count, k) for k in range(dropped + 2)) <= SIGNIFICANCE_LEVEL * 2**count:
        dropped += 1
    return ordered[dropped], ordered[-1 - dropped]


@dataclass
class Comparison:
    benchmark: str
    mode: str
    counts: tuple[Counts, Counts] | None = None
    speeds: list[tuple[float, float]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.benchmark + (" after a thread" if self.mode == "threaded" else "")

    @property
    def times(self) -> list[float]:
        return [base / head for base, head in self.speeds]

    @property
    def instructions(self) -> float | None:
        return self.counts[1].instructions / self.counts[0].instructions if self.counts else None

    @property
    def regressions(self) -> list[str]:
        findings = {
            "instructions": (self.instructions or 0) > MAX_INSTRUCTION_RATIO,
            "allocations": self.counts and self.counts[1].allocations > self.counts[0].allocations,
            "time": len(self.speeds) >= TRIAL_ROUNDS and interval(self.times)[0] > MAX_TIME_RATIO,
        }
        return [name for name, found in findings.items() if found]


@dataclass
class Verdict:
    comparisons: list[Comparison]
    vanished: list[str]
    new: list[str]
    code_sizes: dict[str, tuple[int, int]]

    @property
    def problems(self) -> dict[str, str]:
        return {
            **dict.fromkeys(self.vanished, "vanished"),
            **{
                item.name: ", ".join(item.regressions)
                for item in self.comparisons
                if item.regressions
            },
            **{
                name: "code size"
                for name, (base, head) in self.code_sizes.items()
                if head > base * MAX_SIZE_RATIO
            },
        }


def time_alternately(base: Build, head: Build, comparisons: list[Comparison], rounds: int) -> None:
    for mode in timings.MODES:
        chosen = [item for item in comparisons if item.mode == mode]
        for item in chosen:
            item.speeds = []
        names = [item.benchmark for item in chosen]
        for number in range(rounds if names else 0):
            order = (base, head) if number % 2 else (head, base)
            speeds = {build: build.speeds(names, mode) for build in order}
            for item in chosen:
                item.speeds.append((speeds[base][item.benchmark], speeds[head][item.benchmark]))


def judge(base: Build, head: Build, only: str | None = None) -> Verdict:
    present = head.benchmarks()
    expected = [name for name in base.benchmarks() if only in (None, name)]
    names = [name for name in expected if name in present and not BASELINES.search(name)]
    by_mode = timings.by_mode(names)
    comparisons = [Comparison(name, mode) for mode, chosen in by_mode.items() for name in chosen]

    announce(f"Counting instructions and allocations in {len(comparisons)} benchmarks")
    jobs = [(build, mode) for mode, chosen in by_mode.items() if chosen for build in (base, head)]
    counted = in_parallel(lambda job: job[0].counts(by_mode[job[1]], job[1]), jobs)
    counts = dict(zip(jobs, counted, strict=True))
    for item in comparisons:
        before, after = (counts[build, item.mode].get(item.benchmark) for build in (base, head))
        item.counts = (before, after) if before and after else None

    announce("Timing them, alternating the base and the working tree")
    time_alternately(base, head, comparisons, SCREENING_ROUNDS)
    suspects = [item for item in comparisons if statistics.median(item.times) > SUSPECT_TIME]
    time_alternately(base, head, suspects, TRIAL_ROUNDS)

    base_sizes, sizes = base.code_sizes(), head.code_sizes()
    return Verdict(
        comparisons,
        [name for name in (*expected, *base_sizes) if name not in (*present, *sizes)],
        [name for name in present if name not in expected and only is None],
        {name: (size, sizes[name]) for name, size in base_sizes.items() if name in sizes},
    )
