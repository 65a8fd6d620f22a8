"""Run programs and report on them."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))

Word = str | Path
Item = TypeVar("Item")
Result = TypeVar("Result")


class Failure(Exception):
    """Something went wrong that the message explains with no traceback."""


def announce(message: str) -> None:
    print(f"==> {message}", file=sys.stderr, flush=True)


def pasteable(*command: Word) -> str:
    return shlex.join(map(str, command))


def attempt(
    *command: Word, cwd: Path = ROOT, env: Mapping[str, str] | None = None, quiet: bool = True
) -> subprocess.CompletedProcess[str]:
    """Run a command that may fail. If it is quiet, both its streams end up in `stdout`."""
    sys.stdout.flush()
    try:
        return subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdout=subprocess.PIPE if quiet else None,
            stderr=subprocess.STDOUT if quiet else None,
            text=True,
            errors="replace",
            check=False,
        )
    except FileNotFoundError as error:
        raise Failure(f"{error.filename} is missing") from error


def run(
    *command: Word, cwd: Path = ROOT, env: Mapping[str, str] | None = None, quiet: bool = True
) -> str:
    """Run a command that must succeed, and return what it printed if it is quiet."""
    done = attempt(*command, cwd=cwd, env=env, quiet=quiet)
    output = (done.stdout or "").strip()
    if done.returncode != 0:
        raise Failure(f"{pasteable(*command)} exited with {done.returncode}\n{output[-6000:]}")
    return output


def source_files(*patterns: str) -> list[str]:
    """Return the files of the working tree that git does not ignore."""
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", "--", *patterns)
    return [name for name in names.splitlines() if (ROOT / name).exists()]


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int = CORES
) -> list[Result]:
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(work, items))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """Print a Markdown table whose first row is the heading."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        cells = (str(cell).ljust(width) for cell, width in zip(row, widths, strict=True))
        print(f"| {' | '.join(cells)} |")
