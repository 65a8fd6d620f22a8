"""Fuzz every target on all cores, then minimize what was found."""

import math
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import fuzzers, project, records
from tools.shell import CORES, ROOT, announce, attempt, pasteable, print_table, run

GROWN = project.BUILDS / "grown"
FINDINGS = project.BUILDS / "findings"


def campaign(build: Path, targets: list[str], seconds: int, jobs: int, max_length: int) -> int:
    # Each core gets the same number of turns, and so does each target.
    turns = targets * (math.lcm(len(targets), jobs) // len(targets))

    def take_turn(target: str) -> fuzzers.Result:
        (GROWN / target).mkdir(parents=True, exist_ok=True)
        share = seconds * jobs / len(turns)
        announce(f"Running {target} for {share:.0f} s")
        inputs = (GROWN / target, ROOT / "corpus")
        return fuzzers.fuzz(
            build / "fuzz" / target, FINDINGS, share, f"-max_len={max_length}", *inputs
        )

    with ThreadPoolExecutor(jobs) as pool:
        results = list(zip(turns, pool.map(take_turn, turns), strict=True))

    record = records.TestRun("fuzz")
    rows: list[list[object]] = [["Target", "Runs", "Runs a second", "Finding"]]
    for target in targets:
        own = [result for name, result in results if name == target]
        runs = sum(result.runs for result in own)
        failed = next((result for result in own if result.failed), None)
        rate = runs / sum(result.seconds for result in own)
        rows.append([target, f"{runs:,}", f"{rate:,.0f}", failed.reason[:80] if failed else "none"])
        if failed:
            print(failed.output[-6000:])
            command = ["./dev", "fuzz", target]
            if failed.finding:
                announce(f"Minimizing the finding of {target}")
                smallest = fuzzers.minimize(build / "fuzz" / target, failed.finding)
                command += ["--hex", smallest.read_bytes().hex()]
                print(f"The input is in {smallest}")
            record.failures[target] = pasteable(*command)
    print_table(rows)
    print(f"{sum(result.runs for _, result in results):,} runs in all")
    for target, reproduce in record.failures.items():
        print(f"To reproduce the finding of {target}: {reproduce}")
    records.keep(record)
    return 1 if record.failures else 0


def replay(build: Path, targets: list[str], data: bytes) -> int:
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        statuses = [
            attempt(build / "fuzz" / target, file.name, quiet=False).returncode
            for target in targets
        ]
    return int(any(statuses))


def merge(build: Path) -> int:
    """Replace corpus/found with the fewest inputs that reach every edge reached so far."""
    found = ROOT / "corpus/found"
    with tempfile.TemporaryDirectory() as scratch:
        merged = Path(scratch, "found")
        merged.mkdir()
        for target in fuzzers.TARGETS:
            (GROWN / target).mkdir(parents=True, exist_ok=True)
            run(
                build / "fuzz" / target,
                "-set_cover_merge=1",
                "-use_counters=0",
                merged,
                found,
                GROWN / target,
            )
        shutil.rmtree(found)
        shutil.move(merged, found)
    print(
        f"{len(list(found.iterdir()))} inputs. Now run ./dev generate digests and ./dev coverage."
    )
    return 0


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(fuzzers.TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="for the whole run (default: 60)")
    parser.add_argument("--jobs", type=int, default=CORES, help="cores to use (default: all)")
    parser.add_argument("--max-length", type=int, default=256, help="in bytes (default: 256)")
    once = parser.add_mutually_exclusive_group()
    once.add_argument("--input", type=Path, help="only run this file")
    once.add_argument("--hex", type=bytes.fromhex, help="only run these bytes")
    once.add_argument(
        "--merge", action="store_true", help="fold what was reached into corpus/found"
    )
    args = parser.parse_args()
    if unknown := set(args.targets) - set(fuzzers.TARGETS):
        parser.error(f"no such target: {' '.join(unknown)}")
    if args.input and not args.input.is_file():
        parser.error(f"no such file: {args.input}")
    targets = args.targets or fuzzers.TARGETS
    build = project.build("libfuzzer", *(fuzzers.TARGETS if args.merge else targets))
    if args.merge:
        return merge(build)
    if args.input or args.hex is not None:
        return replay(build, targets, args.input.read_bytes() if args.input else args.hex)
    return campaign(build, targets, args.seconds, args.jobs, args.max_length)
