"""Plant bugs in a copy, one by one, and check that the tests and the fuzzers catch each."""

import re
import tomllib
from pathlib import Path

from tools.support import fuzzers, planting, project, rediscover
from tools.support.shell import ROOT, Failure, announce, attempt, print_table, run

MUTANTS: list[dict[str, str]] = [
    {"tests": "dropin_tests", "fuzzer": "fuzz_lexer"} | mutant
    for mutant in tomllib.loads((ROOT / "fuzz/mutants.toml").read_text())["mutant"]
]
SECONDS = 60
MISSED = "MISSED"


def failing_test(build: Path, program: str) -> str | None:
    (file,) = (build / "tests").rglob(program)
    # The tests on large texts would otherwise come last, a minute later.
    for chosen in ("*TooFewBits*", "-*TooFewBits*"):
        flags = (f"--gtest_filter={chosen}", "--gtest_fail_fast", "--gtest_break_on_failure")
        done = attempt("timeout", "600", file, *flags)
        if done.returncode != 0:
            started = re.findall(r"\[ RUN +\] (\S+)", done.stdout)
            return re.sub(r".*/(?=\w+\.)|/\d+$", "", started[-1]) if started else "at start-up"
    return None


def fuzz(build: Path, target: str) -> fuzzers.Result:
    return fuzzers.fuzz(build / "fuzz" / target, build / "findings", SECONDS, "-max_len=4096")


def try_mutant(build: Path, mutant: dict[str, str]) -> list[object]:
    program, target = mutant["tests"], mutant["fuzzer"]
    run("ninja", "-C", build, program, *target.split())
    test = failing_test(build, program)
    if not target:
        return [mutant["name"], test or MISSED, "", ""]
    result = fuzz(build, target)
    caught = result.finding and result.seconds <= SECONDS
    return [mutant["name"], test or MISSED, target, f"{result.seconds:.1f} s" if caught else MISSED]


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("pattern", nargs="?", default=".", help="only mutants whose name matches")
    parser.add_argument(
        "--upstream", action="store_true", help="find the known bugs of PyTorch's lexer instead"
    )
    args = parser.parse_args()
    if args.upstream:
        return rediscover.find_known_bugs()
    chosen = [mutant for mutant in MUTANTS if re.search(args.pattern, mutant["name"])]
    if not chosen:
        raise Failure("no mutant has such a name")
    copy = planting.copy_tree(project.BUILDS / "mutants/source")
    build = project.configure("libfuzzer", copy.parent / "build", source=copy)

    programs = sorted({mutant["tests"] for mutant in chosen})
    project.compile_targets(build, *programs)
    for program in programs:
        if test := failing_test(build, program):
            raise Failure(f"{test} fails with no bug planted")
    targets = sorted({mutant["fuzzer"] for mutant in chosen} - {""})
    project.compile_targets(build, *programs, *targets)
    for target in targets:
        if (control := fuzz(build, target)).failed:
            raise Failure(f"{target} fails with no bug planted: {control.reason}")

    rows: list[list[object]] = [["Planted bug", "First test to fail", "Fuzzer", "Caught after"]]
    for number, mutant in enumerate(chosen, 1):
        with planting.planted(copy / mutant["file"], mutant["old"], mutant["new"]):
            rows.append(try_mutant(build, mutant))
        announce(f"{number} of {len(chosen)}: {', '.join(map(str, rows[-1]))}")
    print_table(rows)
    return int(any(MISSED in row for row in rows))
