"""Time the tslex command on one small file, on 10,000 files and on a file of 100 MB."""

import json
import tempfile
from pathlib import Path

from tools import install, project
from tools.shell import pasteable, print_table, run


def main() -> int:
    project.argument_parser(__doc__).parse_args()
    install.packages("hyperfine")
    build = project.build("release", "tslex", "workloads")
    code = (build / "workloads/serialized/shape_functions.py").read_text()
    functions = ["def " + text for text in code.split("\ndef ")[1:]]
    rows: list[list[object]] = [["Command", "Median"]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "10000-files").mkdir()
        for number in range(10_000):
            (folder / f"10000-files/{number}.py").write_text(functions[number % len(functions)])
        (folder / "small.py").write_text(functions[0])
        (folder / "100MB.py").write_text(code * (10**8 // len(code) + 1))
        for arguments, runs in (
            ("check small.py", 200),
            ("tokens small.py", 200),
            ("check 10000-files", 10),
            ("check 100MB.py", 5),
            ("tokens 100MB.py", 1),
            ("tokens --format=jsonl 100MB.py", 1),
        ):
            command = f"{pasteable(build / 'tslex')} {arguments}"
            run(
                "hyperfine",
                "--shell=none",
                f"--runs={runs}",
                "--export-json=times",
                command,
                cwd=folder,
            )
            median = json.loads((folder / "times").read_text())["results"][0]["median"]
            rows.append([f"`tslex {arguments}`", f"{median * 1000:,.1f} ms"])
    print_table(rows)
    return 0
