"""Check which branches the tests take, and which the fuzz corpus takes alone."""

import json
import shutil
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.support import install, project
from tools.support.shell import CORES, ROOT, announce, print_table, run

LEXER = ("core", "torch", "bulk")
# These may miss a few, if neither the tests nor the corpus take them.
MODEL = ("model", "syntax")
# CTest's labels. The tests of the command count too.
LABELS = {"tests": "_tests$|^test_command", "corpus": "^replay$"}
# The counters are not atomic, so threaded tests are left out. So are tests whose resource limits
# would truncate the profile.
LEFT_OUT = "ManyThreads|UnderLoad|whole_or_untouched"
UNREACHED = ROOT / "fuzz/unreached.toml"
EXPANSION = 1  # llvm-cov's kind for the region of a macro's use.

Excuse = dict[str, Any]


def part_of(file: Path) -> str:
    return "model" if file.is_relative_to(ROOT / "lexer/model") else file.parent.name


@dataclass(frozen=True, order=True)
class Branch:
    """One outcome of one condition, summed over template instantiations."""

    file: Path
    line: int
    column: int
    within_macro: tuple[int, ...]
    outcome: bool

    @property
    def source(self) -> str:
        return self.file.read_text().splitlines()[self.line - 1].strip()

    @property
    def part(self) -> str:
        return part_of(self.file)

    def missed(self, where: str) -> str:
        place = f"{self.file.relative_to(ROOT)}:{self.line}:{self.column}"
        return f"{place}: never {str(self.outcome).lower()} {where}: {self.source}"


def count_branches(
    program: Path, profile: Path, counts: Counter[Branch], functions: dict[Branch, str]
) -> None:
    exported = run(
        "sh", "-c", 'llvm-cov export "$@" 2>/dev/null', "-", program, f"-instr-profile={profile}"
    )
    for function in json.loads(exported)["data"][0]["functions"]:
        file = Path(function["filenames"][0]).resolve()
        if not file.is_relative_to(ROOT / "lexer") or part_of(file) not in (*LEXER, *MODEL):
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


def measure(build: Path, name: str, functions: dict[Branch, str]) -> Counter[Branch]:
    announce(f"Measuring the {name}")
    raw = build / "profiles"
    shutil.rmtree(raw, ignore_errors=True)
    selection = ("--no-tests=error", "-L", LABELS[name], "-E", LEFT_OUT)
    ctest = ("ctest", "--test-dir", str(build), *selection)
    run(*ctest, f"-j{CORES}", env={"LLVM_PROFILE_FILE": f"{raw}/%4m.profraw"})
    run("llvm-profdata", "merge", "-o", raw / "all", *raw.glob("*.profraw"))
    tests = json.loads(run(*ctest, "--show-only=json-v1"))["tests"]
    counts: Counter[Branch] = Counter()
    for program in {Path(test["command"][0]) for test in tests} | {build / "tslex"}:
        if program.is_relative_to(build):
            count_branches(program, raw / "all", counts, functions)
    return counts


def judge_lexer(
    functions: dict[Branch, str], measured: dict[str, Counter[Branch]], excuses: list[Excuse]
) -> list[str]:
    """The tests must take every branch, and so must the corpus, unless an excuse says why not."""
    problems = []
    unused = [excuse for excuse in excuses if not excuse.get("depends_on_machine")]
    for branch in sorted(branch for branch in functions if branch.part in LEXER):
        matching = [
            excuse
            for excuse in excuses
            if any(name in functions[branch] for name in excuse.get("functions", []))
            or branch.source in excuse.get("lines", [])
        ]
        for name, counts in measured.items():
            valid = [one for one in matching if name == "corpus" or one.get("depends_on_machine")]
            if not counts[branch]:
                unused = [excuse for excuse in unused if excuse not in valid]
                problems += [] if valid else [branch.missed(f"by the {name}")]
    return problems + [f"{UNREACHED.name} no longer needs: {one['reason']}" for one in unused]


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--list", action="store_true", help="name the model library's misses")
    args = parser.parse_args()
    # Older releases compile other branches, so the figures are for one release.
    build = project.configure(
        "coverage", libtorch=install.libtorch_release(install.NEWEST_LIBTORCH)
    )
    project.compile_targets(build, "test_programs", "tslex", "tslex_diff")
    functions: dict[Branch, str] = {}
    measured = {name: measure(build, name, functions) for name in LABELS}
    listed = tomllib.loads(UNREACHED.read_text())
    problems = judge_lexer(functions, measured, listed["unreached"])

    either = measured["tests"] + measured["corpus"]
    missed = sorted(branch for branch in functions if branch.part in MODEL and not either[branch])
    if len(missed) > listed["most_missed_in_model"] or args.list:
        print(*(branch.missed("at all") for branch in missed), sep="\n")
    if len(missed) > listed["most_missed_in_model"]:
        problems += [f"{MODEL} may miss {listed['most_missed_in_model']}, not {len(missed)}"]

    rows: list[list[object]] = [["Part", "Outcomes", "Tests take", "Corpus takes", "Either"]]
    for part in (*LEXER, *MODEL):
        own = [branch for branch in functions if branch.part == part]
        taken = [sum(counts[one] > 0 for one in own) for counts in (*measured.values(), either)]
        rows.append([f"`{part}`", len(own), *taken])
        problems += [] if own else [f"{part} was not measured"]
    print_table(rows)
    print(*problems, sep="\n")
    return 1 if problems else 0
