"""Run the formatters' checks and the linters."""

import json
from pathlib import Path

from tools.support import install, project
from tools.support.shell import ROOT, Word, announce, attempt, in_parallel, run, source_files


def tracked(*patterns: str) -> list[str]:
    return [name for name in source_files(*patterns) if not name.startswith("corpus/")]


def passes(*command: Word) -> bool:
    done = attempt(*command)
    if done.returncode != 0:
        print(done.stdout, flush=True)
    return done.returncode == 0


def clang_tidy_passes() -> bool:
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
    (build / "tidy").mkdir(exist_ok=True)
    (build / "tidy/compile_commands.json").write_text(json.dumps(list(commands.values())))
    tidy = ("clang-tidy", "--quiet", "-p", build / "tidy")
    return all(in_parallel(lambda file: passes(*tidy, file), tracked("*.cpp")))


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--fix", action="store_true", help="reformat, and do nothing else")
    args = parser.parse_args()
    install.packages("git", "clang-format", "clang-tidy", "shellcheck")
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
    return 0 if clang_tidy_passes() and all(results) else 1
