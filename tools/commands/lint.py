"""Run the formatters' checks and the linters."""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

from tools.support import install, project
from tools.support.shell import ROOT, Word, announce, attempt, in_parallel, run, source_files

# clang-tidy spends most of its time in the standard headers and LibTorch's, so the sources in each
# of these folders are checked as one translation unit.
UNIFIED = (
    *("lexer/model/archive", "lexer/model/program", "lexer/model/check", "lexer/model/fix"),
    *("lexer/frontend", "lexer/frontend/comparison", "lexer/syntax", "lexer/cli"),
    *("tests/core", "tests/dropin", "tests/frontend", "tests/model"),
)
# With no limit on depth, the static analyzer takes ten times as long as every other check.
SHALLOW = [
    f"--extra-arg={word}" for word in ("-Xclang", "-analyzer-config", "-Xclang", "mode=shallow")
]

Command = dict[str, str]  # An entry of compile_commands.json.


def tracked(*patterns: str) -> list[str]:
    return [name for name in source_files(*patterns) if not name.startswith("corpus/")]


def passes(*command: Word) -> bool:
    done = attempt(*command)
    if done.returncode != 0:
        print(done.stdout, flush=True)
    return done.returncode == 0


def groups_of(files: list[str]) -> list[list[Path]]:
    """Return the files that are checked together, the largest groups first."""
    groups: dict[Path, list[Path]] = defaultdict(list)
    for file in map(Path, files):
        is_unified = file.parent.as_posix() in UNIFIED and not file.stem.endswith("main")
        groups[file.parent if is_unified else file].append(ROOT / file)
    return sorted(groups.values(), key=len, reverse=True)


def unified(group: list[Path], commands: dict[str, Command], folder: Path) -> Command:
    first = commands[str(group[0])]
    if len(group) == 1:
        return first
    # The static analyzer looks into included sources only if the main file has this name.
    file = folder / f"UnifiedSource-{group[0].parent.name}-{group[0].stem}.cpp"
    file.write_text("".join(f'#include "{source}"  // NOLINT\n' for source in group))
    lines = " ".join(commands[str(source)]["command"] for source in group)
    macros = " ".join(sorted(set(re.findall(r"(?<= )(?:-D|-include )\S+", lines))))
    command = f"{first['command'].replace(first['file'], str(file))} {macros}"
    return first | {"file": str(file), "command": command}


def clang_tidy_passes(is_deep: bool) -> bool:
    build = project.configure("clang")
    # A source that is built against both lexers is checked once, against ours.
    commands = {
        entry["file"]: entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if "TSLEX_USE_STOCK" not in entry["command"]
        and not Path(entry["file"]).is_relative_to(build)
    }
    # What tests and tools build for themselves gets the flags of a file that uses LibTorch.
    template = commands[str(ROOT / "tests/dropin/boundary_test.cpp")]
    api = f"-isystem{install.libtorch()}/include/torch/csrc/api/include"
    for file in {str(ROOT / name) for name in tracked("*.cpp")} - set(commands):
        command = template["command"].replace(template["file"], file)
        commands[file] = template | {"file": file, "command": f"{command} {api}"}
    shutil.rmtree(build / "tidy", ignore_errors=True)
    (build / "tidy").mkdir()
    units = [unified(group, commands, build / "tidy") for group in groups_of(tracked("*.cpp"))]
    (build / "tidy/compile_commands.json").write_text(json.dumps(units))
    tidy: list[Word] = [install.clang_tidy(), "--quiet", f"--config-file={ROOT}/.clang-tidy"]
    # It must find Debian's standard library, as the compiler does, and not conda-forge's.
    tidy += ["-p", build / "tidy", f"--extra-arg=--target={run('clang++', '-dumpmachine')}"]
    tidy += ["--extra-arg=-Wno-deprecated-declarations", *([] if is_deep else SHALLOW)]
    return all(in_parallel(lambda unit: passes(*tidy, unit["file"]), units))


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--fix", action="store_true", help="reformat, and do nothing else")
    parser.add_argument("--deep", action="store_true", help="let the static analyzer go deep")
    args = parser.parse_args()
    install.packages("git", "clang-format", "shellcheck")
    tools = install.linters()
    cpp = tracked("*.h", "*.cpp")
    if args.fix:
        run("clang-format", "-i", *cpp)
        run(tools / "ruff", "check", "--fix-only")
        run(tools / "ruff", "format")
        return 0
    checks: dict[str, list[Word]] = {
        "clang-format": ["clang-format", "--dry-run", "--Werror", *cpp],
        "shellcheck": ["shellcheck", "dev", ".ci/run", *tracked("*.sh")],
        "ruff": [tools / "ruff", "check"],
        "ruff format": [tools / "ruff", "format", "--check"],
        "mypy": [tools / "mypy"],
        "actionlint": [tools / "actionlint", *tracked(".github/workflows/*")],
        "generated files": ["./dev", "generate", "unicode", "--check"],
    }
    results = []
    for name, command in checks.items():
        announce(name)
        results.append(passes(*command))
    announce("clang-tidy")
    return 0 if clang_tidy_passes(args.deep) and all(results) else 1
