"""Show that the gate raises no false alarm, and that it catches small planted regressions."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from tools.gate import judging
from tools.gate.measuring import Build
from tools.support import planting, project
from tools.support.shell import announce, print_table

LEXER = "lexer/include/tslex/torch/lexer.h"
# What the gate must name, then the line to follow and the code to plant after it.
PLANTS = {
    "instructions": ("void lexInto(Token& slot) {", 'asm volatile("nop; nop; nop; nop");'),
    "allocations": (
        'needs a Source");',
        'void* extra = operator new(8); asm volatile("" : : "r"(extra)); operator delete(extra);',
    ),
    "time": ("void lexRare(Token& slot) {", 'asm volatile("pause");'),
}


@contextmanager
def busy_core() -> Iterator[None]:
    with subprocess.Popen(
        [sys.executable, "-c", "while True: sorted(range(10**6), key=hash)"]
    ) as load:
        try:
            yield
        finally:
            load.kill()


def false_alarms(base: Build, head: Build, runs: int, *, busy: bool) -> list[object]:
    title = "unchanged, with a core busy" if busy else "unchanged"
    alarms, longest = 0, 0.0
    for number in range(runs):
        start = time.monotonic()
        with busy_core() if busy else nullcontext():
            problems = judging.judge(base, head).problems
        longest = max(longest, time.monotonic() - start)
        alarms += bool(problems)
        announce(f"Run {number + 1}, {title}: {problems or 'no alarm'}")
    return [
        title,
        f"{alarms} alarms in {runs} runs, the longest {longest:.0f} s",
        "WRONG" if alarms else "right",
    ]


def catches(base: Build, preset: str) -> list[list[object]]:
    copy = planting.copy_tree(project.BUILDS / "gate/planted/source")
    folder = project.configure(preset, copy.parent / preset, source=copy)
    rows: list[list[object]] = []
    for kind, (line, code) in PLANTS.items():
        with planting.planted(copy / LEXER, line, line + code):
            project.compile_targets(folder, "tslex_bench")
        verdict = judging.judge(base, Build(folder, base.inputs))
        caught = [item for item in verdict.comparisons if kind in item.regressions]
        outcome = f"flagged in {len(caught)} benchmarks"
        if caught:
            counts = sorted(item.instructions or 1 for item in caught)
            outcome += (
                f"; instructions {judging.percent(counts[0])} to {judging.percent(counts[-1])}"
            )
            if kind == "time":
                times = sorted(statistics.median(item.times) for item in caught)
                outcome += f"; time {judging.percent(times[0])} to {judging.percent(times[-1])}"
        rows.append([f"more {kind}", outcome, "right" if caught else "WRONG"])
    return rows


def prove(base: Build, head: Build, runs: int) -> int:
    rows = catches(base, "release")
    rows += [false_alarms(base, head, runs, busy=busy) for busy in (False, True) if runs]
    print_table([["Working tree", "Gate", "Verdict"], *rows])
    return int(any(row[-1] != "right" for row in rows))
