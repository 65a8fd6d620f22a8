"""Check that the tests, and the fuzz corpus alone, take every branch of the lexer."""

import json
import shutil
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tools import install, project
from tools.shell import CORES, ROOT, announce, print_table, run

MEASURED = (ROOT / "lexer/core", ROOT / "lexer/torch")
UNREACHED = ROOT / "fuzz/unreached.toml"
EXPANSION = 1  # llvm-cov's kind for the region of a macro's use.


@dataclass(frozen=True, order=True)
class Branch:
    """One way out of one condition, over all of its template instantiations."""

    file: Path
    line: int
    column: int
    within_macro: tuple[int, ...]
    outcome: bool

    @property
    def source(self) -> str:
        return self.file.read_text().splitlines()[self.line - 1].strip()


def count_branches(
    program: Path, profile: Path, counts: Counter[Branch], functions: dict[Branch, str]
) -> None:
    exported = run(
        "sh", "-c", 'llvm-cov export "$@" 2>/dev/null', "-", program, f"-instr-profile={profile}"
    )
    for function in json.loads(exported)["data"][0]["functions"]:
        file = Path(function["filenames"][0]).resolve()
        if not any(file.is_relative_to(folder) for folder in MEASURED):
            continue
        uses = {region[6]: region for region in function["regions"] if region[7] == EXPANSION}
        for line, column, _, _, taken, not_taken, file_id, *_ in function["branches"]:
            place, inner = (line, column), (line, column) if file_id else ()
            outer = file_id
            while outer:
                place, outer = (uses[outer][0], uses[outer][1]), uses[outer][5]
            for outcome, count in ((True, taken), (False, not_taken)):
                branch = Branch(file, *place, inner, outcome)
                counts[branch] += count
                functions[branch] = function["name"]


def measure(
    build: Path, name: str, selection: list[str], functions: dict[Branch, str]
) -> Counter[Branch]:
    announce(f"Measuring the {name}")
    raw = build / "profiles"
    shutil.rmtree(raw, ignore_errors=True)
    ctest = ("ctest", "--test-dir", str(build), "--no-tests=error", *selection)
    run(*ctest, f"-j{CORES}", env={"LLVM_PROFILE_FILE": f"{raw}/%4m.profraw"})
    run("llvm-profdata", "merge", "-o", raw / "all", *raw.glob("*.profraw"))
    tests = json.loads(run(*ctest, "--show-only=json-v1"))["tests"]
    counts: Counter[Branch] = Counter()
    for program in {Path(test["command"][0]) for test in tests}:
        if program.is_relative_to(build):
            count_branches(program, raw / "all", counts, functions)
    return counts


def main() -> int:
    project.argument_parser(__doc__).parse_args()
    # Older releases compile other branches, so the figures are for one release.
    build = project.configure(
        "coverage", libtorch=install.libtorch_release(install.NEWEST_LIBTORCH)
    )
    project.compile_targets(build, "test_programs")
    functions: dict[Branch, str] = {}
    by_tests = measure(build, "tests", ["-LE", "replay|project"], functions)
    by_corpus = measure(build, "corpus", ["-L", "replay"], functions)
    excuses = tomllib.loads(UNREACHED.read_text())["unreached"]
    unused = list(excuses)
    problems = []
    excused = 0
    for branch in sorted(functions):
        place = f"{branch.file.relative_to(ROOT)}:{branch.line}:{branch.column}"
        what = f"{place}: never {str(branch.outcome).lower()}"
        if not by_tests[branch]:
            problems.append(f"{what} in the tests: {branch.source}")
        if not by_corpus[branch]:
            matching = [
                excuse
                for excuse in excuses
                if any(name in functions[branch] for name in excuse.get("functions", []))
                or branch.source in excuse.get("lines", [])
            ]
            unused = [excuse for excuse in unused if excuse not in matching]
            excused += bool(matching)
            if not matching:
                problems.append(f"{what} on the corpus: {branch.source}")
    problems += [f"{UNREACHED.name} no longer needs: {excuse['reason']}" for excuse in unused]
    print_table(
        [
            ["From", "Branches taken", "Listed as unreachable", "Of"],
            ["the tests", len(+by_tests), 0, len(functions)],
            ["the corpus", len(+by_corpus), excused, len(functions)],
        ]
    )
    print(*problems, sep="\n")
    return 1 if problems or not functions else 0
