"""Fuzz every target on all cores, then minimize what was found."""

import math
import shutil
import tempfile
from pathlib import Path

from tools.support import fuzzers, project, records
from tools.support.shell import CORES, announce, attempt, in_parallel, pasteable, print_table, run

GROWN = project.BUILDS / "grown"
FINDINGS = project.BUILDS / "findings"
HEADING = (
    *("Target", "Processor time", "Runs", "Judged", "Mean input", "Longest input"),
    *("Longest text", "Edges", "Finding"),
)


def fuzz_for(program: Path, seconds: float, max_length: int) -> list[fuzzers.Result]:
    """Fuzz for this much CPU time, whatever the machine's load."""
    announce(f"Running {program.name} for {seconds:.0f} s")
    (GROWN / program.name).mkdir(parents=True, exist_ok=True)
    corpus = fuzzers.corpus_of(program.name)
    flags = (f"-max_len={max_length}", "-len_control=0")
    inputs = (GROWN / program.name, corpus / "written", corpus / "found")
    results: list[fuzzers.Result] = []
    while seconds > 0 and not any(result.failed for result in results):
        results.append(fuzzers.fuzz(program, FINDINGS, seconds, *flags, *inputs))
        seconds -= max(results[-1].statistic("processor_seconds"), 1)
    return results


def figures(results: list[fuzzers.Result]) -> list[str]:
    def each(name: str) -> list[int]:
        return [result.statistic(name) for result in results]

    runs = sum(each("number_of_executed_units"))
    return [
        f"{sum(each('processor_seconds'))} s",
        f"{runs:,}",
        f"{sum(each('judged_units')) / max(runs, 1):.0%}",
        f"{sum(each('input_bytes')) / max(runs, 1):,.0f}",
        f"{max(each('longest_input')):,}",
        f"{max(each('longest_text')):,}",
        f"{max(result.edges for result in results):,}",
    ]


def reproduction(program: Path, failed: fuzzers.Result) -> str:
    print(failed.output[-6000:])
    command = ["./dev", "fuzz", program.name]
    if failed.finding:
        announce(f"Minimizing the finding of {program.name}")
        smallest = fuzzers.minimize(program, failed.finding)
        command += ["--hex", smallest.read_bytes().hex()]
        print(f"The input is in {smallest}")
    return pasteable(*command)


def campaign(programs: list[Path], seconds_each: float, jobs: int, max_length: int) -> int:
    # Split the runs so that they divide evenly among cores and among targets.
    repeats = math.lcm(len(programs), jobs) // len(programs)
    turns = in_parallel(
        lambda program: fuzz_for(program, seconds_each / repeats, max_length),
        programs * repeats,
        jobs,
    )
    record = records.TestRun("fuzz")
    rows = [list(HEADING)]
    for index, program in enumerate(programs):
        results = [result for turn in turns[index :: len(programs)] for result in turn]
        failed = next((result for result in results if result.failed), None)
        rows.append([program.name, *figures(results), failed.reason[:80] if failed else "none"])
        if failed:
            record.failures[program.name] = reproduction(program, failed)
    print_table(rows)
    for target, reproduce in record.failures.items():
        print(f"To reproduce the finding of {target}: {reproduce}")
    records.keep(record)
    return 1 if record.failures else 0


def replay(programs: list[Path], data: bytes) -> int:
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        statuses = [attempt(program, file.name, quiet=False).returncode for program in programs]
    return int(any(statuses))


def merge(programs: list[Path]) -> int:
    """Replace each folder of found inputs with the fewest that reach every edge reached so far."""
    for corpus in sorted({fuzzers.corpus_of(program.name) for program in programs}):
        with tempfile.TemporaryDirectory() as scratch:
            merged = Path(scratch, "found")
            merged.mkdir()
            for program in programs:
                if fuzzers.corpus_of(program.name) == corpus:
                    (GROWN / program.name).mkdir(parents=True, exist_ok=True)
                    flags = ("-set_cover_merge=1", "-use_counters=0")
                    run(program, *flags, merged, corpus / "found", GROWN / program.name)
            shutil.rmtree(corpus / "found")
            shutil.move(merged, corpus / "found")
        print(f"{len(list((corpus / 'found').iterdir()))} inputs in {corpus / 'found'}")
    print("Now run ./dev generate digests and ./dev coverage.")
    return 0


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(fuzzers.TARGETS))
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=int, default=60, help="for the whole run (default: 60)")
    length.add_argument("--seconds-each", type=int, help="of processor time, for each target")
    parser.add_argument("--jobs", type=int, default=CORES, help="cores to use (default: all)")
    parser.add_argument("--max-length", type=int, default=256, help="in bytes (default: 256)")
    once = parser.add_mutually_exclusive_group()
    once.add_argument("--input", type=Path, help="only run this file")
    once.add_argument("--hex", type=bytes.fromhex, help="only run these bytes")
    once.add_argument("--merge", action="store_true", help="fold what was reached into the corpus")
    args = parser.parse_args()
    if unknown := set(args.targets) - set(fuzzers.TARGETS):
        parser.error(f"no such target: {' '.join(unknown)}")
    if args.input and not args.input.is_file():
        parser.error(f"no such file: {args.input}")
    targets = list(args.targets or fuzzers.TARGETS)
    if args.merge:
        # Merge with every target that shares the corpus, or its coverage would be lost.
        corpora = {fuzzers.corpus_of(target) for target in targets}
        targets = [target for target in fuzzers.TARGETS if fuzzers.corpus_of(target) in corpora]
    programs = list(fuzzers.build(*targets).values())
    if args.merge:
        return merge(programs)
    if args.input or args.hex is not None:
        return replay(programs, args.input.read_bytes() if args.input else args.hex)
    seconds_each = args.seconds_each or args.seconds * args.jobs / len(programs)
    return campaign(programs, seconds_each, args.jobs, args.max_length)
