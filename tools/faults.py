"""Plant faults in a copy, one by one, and check that the tests and the fuzzers catch each."""

import re
import tomllib
from pathlib import Path

from tools import fuzzers, planting, project
from tools.shell import ROOT, Failure, announce, attempt, print_table, run

FAULTS: list[dict[str, str]] = tomllib.loads((ROOT / "fuzz/faults.toml").read_text())["fault"]
SECONDS = 60
MISSED = "MISSED"


def failing_test(build: Path, program: str) -> str | None:
    done = attempt(
        "timeout", "300", build / "tests" / program, "--gtest_fail_fast", "--gtest_break_on_failure"
    )
    if done.returncode == 0:
        return None
    started = re.findall(r"\[ RUN +\] (\S+)", done.stdout)
    return re.sub(r".*/(?=\w+\.)|/\d+$", "", started[-1]) if started else "at start-up"


def fuzz(build: Path, target: str) -> fuzzers.Result:
    return fuzzers.fuzz(build / "fuzz" / target, build / "findings", SECONDS, "-max_len=4096")


def try_fault(build: Path, fault: dict[str, str]) -> list[object]:
    program, target = fault.get("tests", "dropin_tests"), fault.get("fuzzer", "fuzz_lexer")
    run("ninja", "-C", build, program, *target.split())
    test = failing_test(build, program)
    if not target:
        return [fault["name"], test or MISSED, "", ""]
    result = fuzz(build, target)
    caught = result.finding and result.seconds <= SECONDS
    return [fault["name"], test or MISSED, target, f"{result.seconds:.1f} s" if caught else MISSED]


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("pattern", nargs="?", default=".", help="only faults whose name matches")
    chosen = [fault for fault in FAULTS if re.search(parser.parse_args().pattern, fault["name"])]
    if not chosen:
        raise Failure("no fault has such a name")
    copy = planting.copy_tree(project.BUILDS / "faults/source")
    build = project.configure("libfuzzer", copy.parent / "build", source=copy)

    programs = sorted({fault.get("tests", "dropin_tests") for fault in chosen})
    project.compile_targets(build, *programs)
    for program in programs:
        if test := failing_test(build, program):
            raise Failure(f"{test} fails with no fault planted")
    targets = sorted({fault.get("fuzzer", "fuzz_lexer") for fault in chosen} - {""})
    project.compile_targets(build, *programs, *targets)
    for target in targets:
        if (control := fuzz(build, target)).failed:
            raise Failure(f"{target} fails with no fault planted: {control.reason}")

    rows: list[list[object]] = [["Fault", "First test to fail", "Fuzzer", "Caught after"]]
    for number, fault in enumerate(chosen, 1):
        with planting.planted(copy / fault["file"], fault["old"], fault["new"]):
            rows.append(try_fault(build, fault))
        announce(f"{number} of {len(chosen)}: {', '.join(map(str, rows[-1]))}")
    print_table(rows)
    return int(any(MISSED in row for row in rows))
