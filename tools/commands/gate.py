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

from tools.gate import builds, judging, proof
from tools.gate.judging import percent
from tools.support import project, records
from tools.support.shell import ROOT, Failure, pasteable, print_table, run

# The baseline is the last commit that changed this file, which still holds after a rebase.
PIN = "bench/baseline.txt"
CANNOT_JUDGE = 125


def resolve(revision: str | None) -> str:
    revision = revision or run("git", "log", "-1", "--format=%H", "--", PIN)
    try:
        return run("git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except Failure as failure:
        raise Failure(f"unknown revision: {revision or 'no baseline is pinned'}") from failure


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


def keep(verdict: judging.Verdict, commit: str, choice: str, file: Path) -> None:
    report: dict[str, Any] = {"base": commit, "problems": verdict.problems, **asdict(verdict)}
    for entry, item in zip(report["comparisons"], verdict.comparisons, strict=True):
        entry["time_interval"] = judging.interval(item.times)
    file.write_text(json.dumps(report, indent=1))
    record = records.TestRun("gate")
    for name, problem in verdict.problems.items():
        only = ["--only", name.split()[0]] if "/" in name else []
        record.failures[f"{name}: {problem}"] = pasteable(
            "./dev", "gate", "--base", commit, choice, *only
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
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--preset", choices=["release", "clang"], default="release")
    what.add_argument(
        "--parsers", action="store_true", help="judge PyTorch's parsers on the frontend library"
    )
    parser.add_argument("--only", metavar="BENCHMARK", help="judge just this one")
    parser.add_argument(
        "--json", type=Path, default=project.BUILDS / "gate.json", help="default: build/gate.json"
    )
    parser.add_argument("--pin", metavar="REASON", help="make the next commit the baseline")
    parser.add_argument(
        "--prove", type=int, metavar="RUNS", help="test the gate itself, with this many null runs"
    )
    args = parser.parse_args()
    if args.prove is not None:
        if run("git", "status", "--porcelain"):
            raise Failure("--prove needs a clean working tree")
        return proof.prove(*builds.of_lexers(resolve("HEAD"), "release"), args.prove)
    if args.pin:
        note = (
            "The gate's baseline is the last commit that changed this file: see ./dev gate --pin."
        )
        (ROOT / PIN).write_text(f"{note}\nPinned on {datetime.date.today()}: {args.pin}\n")
        print(f"Commit {PIN}, and that commit is the baseline.")
        return 0
    try:
        commit = resolve(args.base)
        pair = builds.of_parsers(commit) if args.parsers else builds.of_lexers(commit, args.preset)
        verdict = judging.judge(*pair, args.only)
        if not verdict.comparisons and not verdict.vanished:
            raise Failure("the base has no such benchmark of tslex")
        keep(verdict, commit, "--parsers" if args.parsers else f"--preset={args.preset}", args.json)
    except Exception as error:  # Python's own status for a crash is 1, which would be a verdict.
        why = error if isinstance(error, Failure) else traceback.format_exc()
        print(f"Cannot judge: {why}", file=sys.stderr)
        return CANNOT_JUDGE
    print_verdict(verdict)
    return 1 if verdict.problems else 0
