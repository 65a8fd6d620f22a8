"""Write the drop-in as one file, which replaces torch/csrc/jit/frontend/lexer.h in PyTorch."""

import re
import resource
import tempfile
from pathlib import Path

from tools import install, project
from tools.shell import ROOT, print_table, run

HEADER = "torch/csrc/jit/frontend/lexer.h"
MOST_COMPILE_TIME = 1.15


def expand(file: Path, seen: set[Path]) -> str:
    if file in seen:
        return ""
    seen.add(file)
    return re.sub(
        r'^#include "(.*)"\n',
        lambda found: expand((file.parent / found[1]).resolve(), seen),
        file.read_text().replace("#pragma once\n", ""),
        flags=re.MULTILINE,
    )


def single_header() -> str:
    notice = (
        "Generated from tslex by ./dev header. Do not edit.\n\n" + (ROOT / "LICENSE").read_text()
    )
    comment = "".join(f"// {line}".rstrip() + "\n" for line in notice.splitlines())
    return comment + "#pragma once\n\n" + expand(ROOT / "lexer/torch/lexer.h", set())


def compile_seconds(compiler: str, source: Path, *includes: str) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    run(compiler, "-std=c++20", "-O2", "-c", source, "-o", source.with_suffix(".o"), *includes)
    return spent() - before


def measure() -> int:
    install.packages(*install.BUILD, *install.CLANG)
    stock, _ = install.compiler_flags(install.libtorch())
    rows: list[list[object]] = [["Compiler", "PyTorch's header", "tslex's", "Ratio"]]
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "include_only.cpp")
        source.write_text(f"#include <{HEADER}>\n")
        Path(scratch, HEADER).parent.mkdir(parents=True)
        Path(scratch, HEADER).write_text(single_header())
        for compiler in ("g++", "clang++"):
            pairs = [
                (
                    compile_seconds(compiler, source, *stock),
                    compile_seconds(compiler, source, f"-I{scratch}", *stock),
                )
                for _ in range(7)
            ]
            theirs, ours = map(min, zip(*pairs, strict=True))
            ratios.append(ours / theirs)
            rows.append([compiler, f"{theirs:.2f} s", f"{ours:.2f} s", f"{ratios[-1]:.2f}"])
    print_table(rows)
    return int(max(ratios) > MOST_COMPILE_TIME)


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("output", nargs="?", type=Path, default=project.BUILDS / "lexer.h")
    parser.add_argument(
        "--measure", action="store_true", help="compare its compile time with PyTorch's"
    )
    args = parser.parse_args()
    if args.measure:
        return measure()
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_text(single_header())
    print(args.output)
    return 0
