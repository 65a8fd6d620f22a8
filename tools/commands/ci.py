"""Run commands one after another, whatever fails, and end with a summary in Markdown."""

import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from tools.support import project, records
from tools.support.shell import ROOT, announce, attempt

MOST_FAILURES = 10


def code(text: str) -> str:
    """Return a Markdown code span that no text can break out of."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    text = " ".join(text.splitlines())
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def summary(runs: list[records.TestRun]) -> str:
    failures = [failure for record in runs for failure in record.failures.items()]
    tested = [record for record in runs if record.toolchain]
    commit = attempt("git", "describe", "--always", "--dirty", "--abbrev=12").stdout.strip()
    lines = [f"## tslex at {code(commit)}: {'FAILED' if failures else 'passed'}", ""]
    lines += [f"{sum(record.count for record in tested)} tests run, {len(failures)} failures.", ""]
    if tested:
        lines += ["| Build | Compiler | LibTorch | Architecture | Tests |", "|---|---|---|---|---|"]
        lines += [
            f"| {record.name} | {' | '.join(record.toolchain.values())} | {record.count} |"
            for record in tested
        ]
        lines += [""]
    if speeds := {name: pair for record in runs for name, pair in record.speeds.items()}:
        lines += ["| Benchmark | M tokens/s | Base | Ratio |", "|---|---|---|---|"]
        lines += [
            f"| {name} | {now / 1e6:.1f} | {base / 1e6:.1f} | {now / base:.2f} |"
            for name, (base, now) in speeds.items()
        ]
        lines += [""]
    else:
        lines += ["Speed was not measured against a base.", ""]
    lines += [f"- {code(name)}: {code(command)}" for name, command in failures[:MOST_FAILURES]]
    if len(failures) > MOST_FAILURES:
        lines += [f"- and {len(failures) - MOST_FAILURES} more"]
    return "\n".join(lines).strip() + "\n"


def run_step(command: str, folder: Path) -> None:
    announce(f"Step: {command}")
    known = len(records.read_all(folder))
    start = time.monotonic()
    status = None
    try:
        status = subprocess.run(command, shell=True, cwd=ROOT, check=False).returncode
    finally:
        announce(f"Step took {time.monotonic() - start:.0f} s: {command}")
        if status != 0 and not any(record.failures for record in records.read_all(folder)[known:]):
            what = "interrupted" if status is None else f"exit code {status}"
            records.keep(records.TestRun(command, failures={what: command}))


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("commands", nargs="+", metavar="COMMAND", help="a shell command, quoted")
    commands = parser.parse_args().commands
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The steps must not add to the summary themselves: some of them test this command.
    published = os.environ.pop("GITHUB_STEP_SUMMARY", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[records.VARIABLE] = scratch
        try:
            for command in commands:
                run_step(command, Path(scratch))
        finally:
            runs = records.read_all(Path(scratch))
            text = summary(runs)
            print("\n" + text, end="")
            if published:
                with Path(published).open("a") as file:
                    file.write(text)
    return int(any(record.failures for record in runs))
