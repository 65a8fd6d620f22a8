"""Time the tslex command on texts and on saved models: small, many and large."""

import json
import shutil
import tempfile
from pathlib import Path

from tools.support import install, project, sources
from tools.support.shell import ROOT, Failure, pasteable, print_table, run

# Each command, and how many runs its median is of.
COMMANDS = (
    ("tslex check small.py", 200),
    ("tslex tokens small.py", 200),
    ("tslex check 10000-files --include=*.py", 10),
    ("tslex check 100MB.py", 5),
    ("tslex tokens 100MB.py", 3),
    ("tslex tokens --format=jsonl 100MB.py", 3),
    ("tslex check small.pt", 200),
    ("tslex fix small.pt -o out", 200),
    ("tslex check 1000-models", 10),
    ("find 1000-models -type f -exec tslex fix {} -o out ;", 3),
    ("tslex check 2GB.pt", 200),
    ("cp 2GB.pt out", 7),
    ("tslex fix 2GB.pt -o out", 7),
    ("tslex fix frozen-2GB.pt -o out", 7),
)


def write_inputs(folder: Path, code: str) -> None:
    functions = ["def " + text for text in code.split("\ndef ")[1:]]
    (folder / "10000-files").mkdir()
    for number in range(10_000):
        (folder / f"10000-files/{number}.py").write_text(functions[number % len(functions)])
    (folder / "small.py").write_text(functions[0])
    (folder / "100MB.py").write_text(code * (10**8 // len(code) + 1))
    run(install.pytorch_release(sources.NEWEST)[1], ROOT / "bench/broken_models.py", folder)
    (folder / "1000-models").mkdir()
    for number in range(1000):
        shutil.copy(folder / "small.pt", folder / f"1000-models/{number}.pt")
    run("sync")


def main() -> int:
    project.argument_parser(__doc__).parse_args()
    install.packages("hyperfine")
    build = project.build("release", "tslex", "workloads")
    rows: list[list[object]] = [["Command", "Median"]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_inputs(folder, (build / "workloads/serialized/shape_functions.py").read_text())
        for command, runs in COMMANDS:
            run(
                *("hyperfine", "--shell=none", "--ignore-failure", "--prepare=rm -f out"),
                *(f"--runs={runs}", "--export-json=times"),
                command.replace("tslex", pasteable(build / "tslex")),
                cwd=folder,
            )
            result = json.loads((folder / "times").read_text())["results"][0]
            # check exits with 1 on these models, since it has findings.
            if set(result["exit_codes"]) - ({0, 1} if " check " in command else {0}):
                raise Failure(f"{command} exited with {result['exit_codes']}")
            rows.append([f"`{command}`", f"{result['median'] * 1000:,.1f} ms"])
    print_table(rows)
    return 0
