"""Run the tests on x86-64, under QEMU on Arm and s390x, and under Bochs on AVX-512."""

import hashlib
import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from tools.support import bochs, install, planting, project, records
from tools.support.shell import ROOT, Failure, announce, attempt, print_table
from tools.support.sysroot import sysroot


@dataclass(frozen=True)
class Cell:
    name: str
    preset: str
    byte_order: str
    char: str
    debian_architecture: str | None = None

    def configure(self, folder: Path, source: Path = ROOT) -> Path:
        options = [
            f"-DTSLEX_CLAIMED_BYTE_ORDER={self.byte_order.upper()}_ENDIAN",
            f"-DTSLEX_CLAIMED_CHAR={self.char}",
            f"-DCMAKE_CXX_FLAGS=-f{self.char}-char",
        ]
        libtorch = None
        if self.debian_architecture:
            install.packages("qemu-user", f"g++-{self.name}-linux-gnu")
            root = sysroot(self.debian_architecture)
            libtorch = root / "usr"
            toolchain = source / f"cmake/toolchains/{self.name}.cmake"
            options += [f"-DCMAKE_TOOLCHAIN_FILE={toolchain}", f"-DCMAKE_SYSROOT={root}"]
        return project.configure(
            self.preset, folder, source=source, libtorch=libtorch, options=options
        )


ARM = Cell("aarch64", "cross", "little", "unsigned", "arm64")
CELLS = (
    Cell("x86_64-gcc", "release", "little", "signed"),
    Cell("x86_64-clang", "clang", "little", "unsigned"),
    ARM,
    Cell("s390x", "cross", "big", "unsigned", "s390x"),
)
AVX512 = Cell("avx512", "release", "little", "signed")

# Right on a little-endian machine, and invisible to every static_assert.
BYTE_ORDER_BUG = ("prefixMasks(kNativeOrder);", "prefixMasks(ByteOrder::Little);")


def run_cell(cell: Cell, only: str) -> list[object]:
    row: list[object] = [cell.name, cell.byte_order, cell.char]
    command = ["./dev", "matrix", cell.name]
    try:
        folder = cell.configure(project.BUILDS / "matrix" / cell.name)
        project.compile_targets(folder, "test_programs")
    except Failure as failure:
        records.keep_failed_build(cell.name, command, failure)
        return [*row, "", "", 0, "", "FAILED"]
    digests = folder / "tests/digests.txt"
    digests.unlink(missing_ok=True)
    result = project.test(folder, command, ["-LE", "project", "-R", only])
    digest = hashlib.sha256(digests.read_bytes()).hexdigest()[:8] if digests.exists() else ""
    verdict = "passed" if result.passed else "FAILED"
    return [
        *row,
        result.toolchain["compiler"],
        result.toolchain["libtorch"],
        result.count,
        digest,
        verdict,
    ]


def run_avx512(only: str) -> list[object]:
    """Run the bulk tests and the corpus on the avx512 kernel, which fail if it is missing."""
    folder = project.build("release", "bulk_tests", "replay_bulk")
    programs = (folder / "tests/bulk_tests", folder / "fuzz/replay_bulk")
    pattern = shlex.quote("*" if only == "." else f"*{only}*")
    script = (
        f"TSLEX_KERNEL=avx512 /bin/bulk_tests --gtest_color=no --gtest_filter={pattern}"
        " && /bin/replay_bulk /corpus/written /corpus/found"
    )
    announce("Testing under Bochs, which takes some minutes")
    status, said = bochs.run_script(folder / "bochs", programs, [ROOT / "corpus"], script)
    print(said)
    count = len(re.findall(r"^\[ +OK \]", said, re.MULTILINE))
    passed = status == 0 and count > 0
    toolchain = json.loads((folder / "toolchain.json").read_text())
    failures = {} if passed else {"avx512": "./dev matrix avx512"}
    records.keep(records.TestRun("avx512", toolchain, count, failures))
    verdict = "passed" if passed else "FAILED"
    return [AVX512.name, "little", "signed", toolchain["compiler"], "", count, "", verdict]


def planted_bug() -> int:
    copy = planting.copy_tree(project.BUILDS / "matrix/planted/source")
    cells = (CELLS[0], CELLS[-1])

    def verdict(cell: Cell) -> str:
        folder = cell.configure(copy.parent / cell.name, copy)
        project.compile_targets(folder, "core_tests")
        done = attempt("ctest", "--test-dir", folder, "--no-tests=error", "-L", "core_tests")
        return "tests fail" if done.returncode else "tests pass"

    controls = [verdict(cell) for cell in cells]
    with planting.planted(copy / "lexer/include/tslex/core/packed_word.h", *BYTE_ORDER_BUG):
        planted = [verdict(cell) for cell in cells]
    heading = ["Cell", "With nothing planted", "With a byte-order bug in the run-time load"]
    print_table([heading, *zip([cell.name for cell in cells], controls, planted, strict=True)])
    return int(controls != ["tests pass"] * 2 or planted != ["tests pass", "tests fail"])


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="x86_64, aarch64, s390x or avx512 (default: all)"
    )
    parser.add_argument(
        "--planted", action="store_true", help="show that s390x alone catches a byte-order bug"
    )
    project.add_test_filter(parser)
    parser.epilog = "With avx512, -R takes a substring and not a regular expression."
    args = parser.parse_args()
    if args.planted:
        return planted_bug()
    cells = []
    known = (*CELLS, AVX512)
    for name in args.names or [cell.name for cell in known]:
        if not (named := [cell for cell in known if name in (cell.name, cell.name.split("-")[0])]):
            parser.error(f"no such cell: {name}")
        cells += named
    rows = [
        run_avx512(args.only) if cell == AVX512 else run_cell(cell, args.only) for cell in cells
    ]
    print_table(
        [
            ["Cell", "Byte order", "`char`", "Compiler", "LibTorch", "Tests", "Digest", "Result"],
            *rows,
        ]
    )
    return int(any(row[-1] != "passed" for row in rows))
