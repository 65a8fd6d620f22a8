"""Configure, build and test with CMake."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tools.support import install, records
from tools.support.shell import CORES, ROOT, Word, announce, attempt, run

BUILDS = ROOT / "build"
FRONTEND = "lexer/libtslex_frontend.so"  # In a build folder.


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=sys.argv[0],
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def configure(
    preset: str,
    folder: Path | None = None,
    *,
    source: Path = ROOT,
    libtorch: Path | None = None,
    options: Sequence[Word] = (),
) -> Path:
    """Install what a preset needs, configure it, and return its build folder."""
    install.packages(*install.BUILD, *(() if preset in ("release", "cross") else install.CLANG))
    folder = folder or BUILDS / preset
    root = f"-DLibTorch_ROOT={libtorch or install.libtorch()}"
    run("cmake", "--preset", preset, "-B", folder, root, *options, cwd=source)
    return folder


def compile_targets(folder: Path, *targets: str) -> None:
    announce(f"Building {' '.join(targets) or 'everything'} in {folder.relative_to(ROOT)}")
    run("ninja", "-C", folder, f"-j{CORES}", *targets, quiet=not sys.stdout.isatty())


def build(preset: str, *targets: str) -> Path:
    folder = configure(preset)
    compile_targets(folder, *targets)
    return folder


def test(folder: Path, command: Sequence[str], selection: Sequence[str]) -> records.TestRun:
    """Run CTest. `command` is the ./dev command that, given `-R NAME`, runs one test again."""
    announce(f"Testing in {folder.relative_to(ROOT)}")
    junit = folder / "junit.xml"
    junit.unlink(missing_ok=True)
    done = attempt(
        *(
            "ctest",
            "--test-dir",
            str(folder),
            f"-j{CORES}",
            "--output-on-failure",
            "--no-tests=error",
        ),
        *("--timeout", "900", "--progress", "--output-junit", str(junit), *selection),
        quiet=False,
    )
    return records.record_tests(folder, junit, command, succeeded=done.returncode == 0)


def add_releases(parser: argparse.ArgumentParser, default: Sequence[str]) -> None:
    parser.add_argument(
        "versions",
        nargs="*",
        metavar="VERSION",
        type=install.release,
        default=default,
        help=f"{install.RELEASE_HELP}. Default: {' '.join(default)}",
    )


def add_test_filter(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-R", dest="only", metavar="REGEX", default=".", help="only these tests")
