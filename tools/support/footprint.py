"""What the drop-in header costs the code that includes it."""

import resource
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tools.support import install
from tools.support.shell import ROOT, announce, print_table, run

HEADER = "torch/csrc/jit/frontend/lexer.h"
DROPIN = f"-I{ROOT}/lexer/torch/include"
MAX_SIZE_RATIO = 2.0
MAX_TIME_RATIO = 1.6
USER = f"""#include <{HEADER}>
int firstKind(std::shared_ptr<torch::jit::Source> source) {{
  torch::jit::Lexer lexer(std::move(source));
  return lexer.next().kind;
}}
"""


@dataclass(frozen=True)
class Cost:
    size: int  # Code, constants and unwind tables.
    seconds: float


def cost(compiler: str, text: str, *flags: str) -> Cost:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "user.cpp").write_text(text)
        before = spent()
        run(compiler, "-std=c++20", "-O2", "-c", "user.cpp", *flags, cwd=Path(scratch))
        seconds = spent() - before
        return Cost(int(run("size", Path(scratch, "user.o")).splitlines()[1].split()[3]), seconds)


def measure() -> int:
    install.packages(*install.BUILD, *install.CLANG)
    stock, _ = install.compiler_flags(install.libtorch())
    rows: list[list[object]] = [["Code", "Compiler", "Bytes", "Ratio", "Seconds", "Ratio"]]
    is_over = False
    for title, text in (("Includes it", f"#include <{HEADER}>\n"), ("Uses a `Lexer`", USER)):
        for compiler in ("g++", "clang++"):
            pairs = [
                (cost(compiler, text, *stock), cost(compiler, text, DROPIN, *stock))
                for _ in range(9)
            ]
            theirs, ours = (
                min(side, key=lambda one: one.seconds) for side in zip(*pairs, strict=True)
            )
            size, time = (ours.size + 1) / (theirs.size + 1), ours.seconds / theirs.seconds
            is_over |= size > MAX_SIZE_RATIO or time > MAX_TIME_RATIO
            rows.append(
                [
                    *(title, compiler, f"{theirs.size:,} to {ours.size:,}", f"{size:.2f}"),
                    *(f"{theirs.seconds:.2f} to {ours.seconds:.2f}", f"{time:.2f}"),
                ]
            )
    print_table(rows)
    return int(is_over)


def compile_with_nvcc() -> None:
    install.packages(*install.BUILD)
    include, _ = install.compiler_flags(install.libtorch())
    nvcc = shutil.which("nvcc") or install.nvcc()
    announce(f"Compiling <torch/script.h> and a use of Lexer with {nvcc}")
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "user.cu")
        source.write_text(f"#include <torch/script.h>\nstatic_assert(TSLEX_DROPIN);\n{USER}")
        # nvcc takes no path in the same word as -isystem.
        folders = [word for flag in include for word in ("-isystem", flag.removeprefix("-isystem"))]
        run(nvcc, "-ccbin=g++", "-std=c++20", DROPIN, *folders, "-c", source, cwd=source.parent)
    print("It compiles.")
