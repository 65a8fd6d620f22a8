"""Write the drop-in as one file, which replaces torch/csrc/jit/frontend/lexer.h in PyTorch.

In a PyTorch tree, the code for other releases is left out.
"""

import re
from pathlib import Path

from tools.support import footprint, project
from tools.support.shell import ROOT

SOURCES = ROOT / "lexer/include/tslex/torch"
TABLE = ROOT / "lexer/include/tslex/core/token_table.h"
# A source tree is built against this header throughout, and has no other table to keep.
BESIDE_PREBUILT = r"(?ms)^#ifdef TSLEX_BESIDE_PREBUILT\n.*?^(?:#else\n(.*?)^)?#endif\n"
OTHER_TABLE = r"(?m)^.*(TSLEX_BESIDE_PREBUILT|(_macro\(\"|#undef )TC_FORALL|may already be def).*\n"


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


def dead_files(folder: Path) -> set[Path]:
    """Return the files that the release whose jit/frontend folder this is has no use for."""
    ranges = folder / "source_range.h"
    if not ranges.exists():
        return set()
    is_new = "IteratorImpl" in ranges.read_text()
    return {SOURCES / ("iterator_before_2_8.h" if is_new else "iterator_since_2_8.h")}


def single_header(folder: Path) -> str:
    seen = dead_files(folder)
    table = expand(TABLE, seen)
    body = re.sub(BESIDE_PREBUILT, r"\1", expand(SOURCES / "single_header.h", seen))
    notice = "Generated from tslex by ./dev header.\n\n" + (ROOT / "LICENSE").read_text()
    comment = "".join(f"// {line}".rstrip() + "\n" for line in notice.splitlines())
    return f"#pragma once\n\n{table}\n{comment}{re.sub(OTHER_TABLE, '', body)}"


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("output", nargs="?", type=Path, default=project.BUILDS / "lexer.h")
    parser.add_argument(
        "--measure", action="store_true", help="compare code size and compile time with PyTorch's"
    )
    parser.add_argument("--nvcc", action="store_true", help="test that CUDA code can include it")
    args = parser.parse_args()
    if args.nvcc:
        footprint.compile_with_nvcc()
    if args.measure:
        return footprint.measure()
    if not args.nvcc:
        args.output.parent.mkdir(parents=True, exist_ok=True)
        args.output.write_text(single_header(args.output.parent))
        print(args.output)
    return 0
