"""Compare the working tree's speed with a base revision's.

Exits with 0 if it is as good, 1 on a regression, and 125 if it cannot judge.
"""

import datetime
import json
import statistics
import sys
import traceback
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tools import judging, project, records
from tools.measuring import Build
from tools.shell import ROOT, Failure, pasteable, print_table, run

# The baseline is the last commit that changed this file, which still holds after a rebase.
PIN = "bench/baseline.txt"
CANNOT_JUDGE = 125


def resolve(revision: str | None) -> str:
    revision = revision or run("git", "log", "-1", "--format=%H", "--", PIN)
    try:
        return run("git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except Failure as failure:
        raise Failure(f"unknown revision: {revision or 'no baseline is pinned'}") from failure


def build_revision(commit: str, preset: str) -> Path:
    """Build a commit's benchmarks in a folder of its own, which later runs reuse."""
    home = project.BUILDS / "gate" / commit
    if not (home / "source").exists():
        (home / "unpacking").mkdir(parents=True, exist_ok=True)
        run("git", "archive", "-o", home / "source.tar", commit)
        run("tar", "-xf", home / "source.tar", "-C", home / "unpacking")
        (home / "unpacking").rename(home / "source")
    folder = project.configure(preset, home / preset, source=home / "source")
    project.compile_targets(folder, "tslex_bench")
    return folder


def percent(ratio: float) -> str:
    return f"{(ratio - 1) * 100:+.1f}%"


def print_verdict(verdict: judging.Verdict) -> None:
    rows: list[list[object]] = [
        ["Benchmark", "Instructions", "Allocations", "Time", "Interval", "Regressed"]
    ]
    # All that regressed, then the few that came nearest.
    ranked = sorted(
        verdict.comparisons, key=lambda item: (not item.regressions, -statistics.median(item.times))
    )
    shown = ranked[: max(8, sum(bool(item.regressions) for item in ranked))]
    for item in shown:
        rows.append(
            [
                item.name,
                percent(item.instructions) if item.instructions else "",
                f"{item.counts[1].allocations - item.counts[0].allocations:+}"
                if item.counts
                else "",
                percent(statistics.median(item.times)),
                " to ".join(map(percent, judging.interval(item.times))),
                ", ".join(item.regressions),
            ]
        )
    print_table(rows)
    print(f"{len(ranked) - len(shown)} more benchmarks are within bounds.")
    for name, (base, head) in verdict.code_sizes.items():
        print(f"Code size of {name}: {head} bytes ({percent(head / base)})")
    for name in verdict.vanished:
        print(f"Vanished: {name}")
    if verdict.new:
        print(f"Not judged until the baseline moves, being new: {' '.join(verdict.new)}")
    print("Regression." if verdict.problems else "No regression.")


def keep(verdict: judging.Verdict, commit: str, preset: str, file: Path) -> None:
    report: dict[str, Any] = {"base": commit, "problems": verdict.problems, **asdict(verdict)}
    for entry, item in zip(report["comparisons"], verdict.comparisons, strict=True):
        entry["time_interval"] = judging.interval(item.times)
    file.write_text(json.dumps(report, indent=1))
    record = records.TestRun("gate")
    for name, problem in verdict.problems.items():
        only = ["--only", name.split()[0]] if "/" in name else []
        record.failures[f"{name}: {problem}"] = pasteable(
            "./dev", "gate", "--base", commit, "--preset", preset, *only
        )
    for item in verdict.comparisons:
        if item.benchmark.startswith("drain/") and item.mode == "single":
            record.speeds[item.benchmark] = [
                statistics.median(side) for side in zip(*item.speeds, strict=True)
            ]
    records.keep(record)


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--base", metavar="REV", help="default: the pinned baseline")
    parser.add_argument("--preset", choices=["release", "clang"], default="release")
    parser.add_argument("--only", metavar="BENCHMARK", help="judge just this one")
    parser.add_argument(
        "--json", type=Path, default=project.BUILDS / "gate.json", help="default: build/gate.json"
    )
    parser.add_argument("--pin", metavar="REASON", help="make the next commit the baseline")
    args = parser.parse_args()
    if args.pin:
        note = (
            "The gate's baseline is the last commit that changed this file: see ./dev gate --pin."
        )
        (ROOT / PIN).write_text(f"{note}\nPinned on {datetime.date.today()}: {args.pin}\n")
        print(f"Commit {PIN}, and that commit is the baseline.")
        return 0
    try:
        commit = resolve(args.base)
        base = build_revision(commit, args.preset)
        head = project.build(args.preset, "tslex_bench", "workloads")
        inputs = head / "workloads"
        verdict = judging.judge(Build(base, inputs), Build(head, inputs), args.only)
        if not verdict.comparisons and not verdict.vanished:
            raise Failure("the base has no such benchmark of tslex")
        keep(verdict, commit, args.preset, args.json)
    except Exception as error:  # Python's own status for a crash is 1, which would be a verdict.
        why = error if isinstance(error, Failure) else traceback.format_exc()
        print(f"Cannot judge: {why}", file=sys.stderr)
        return CANNOT_JUDGE
    print_verdict(verdict)
    return 1 if verdict.problems else 0
