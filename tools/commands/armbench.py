"""Count the instructions that each lexer takes for a token on Arm, under QEMU."""

import re
from collections import defaultdict
from pathlib import Path

from tools.commands import matrix
from tools.support import project
from tools.support.shell import ROOT, Failure, announce, print_table, run

ROWS = {
    "PyTorch's lexer, draining": "drain/stock",
    "The drop-in, draining": "drain/tslex",
    "PyTorch's lexer, a parser's mix": "parse/stock",
    "The drop-in, a parser's mix": "parse/tslex",
    "re2c": "bulk/re2c",
    "`neon`": "bulk/neon",
    "`portable`": "bulk/portable",
}
WORKLOADS = ("schemas", "serialized", "source", "ir")
RESULT = re.compile(r"(\d+) instructions\n(\w+)/(\w+)/(\w+) has (\d+) tokens")


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--inputs", type=Path, help="a folder as for ./dev bench")
    inputs = parser.parse_args().inputs or project.build("release", "workloads") / "workloads"
    folder = matrix.ARM.configure(project.BUILDS / "matrix" / matrix.ARM.name)
    project.compile_targets(folder, "tslex_count")
    plugin = folder / "qemu_counter.so"
    run("g++", "-O2", "-shared", "-fPIC", ROOT / "bench/qemu_counter.cpp", "-o", plugin)
    announce("Counting under QEMU")
    wanted = f"^(drain|parse|bulk)/({'|'.join(WORKLOADS)})/(stock|tslex|re2c|neon|portable)$"
    said = run(
        *(folder / "bench/emulator.txt").read_text().split(";"),
        *(folder / "bench/tslex_count", inputs.resolve(), wanted),
        env={"QEMU_PLUGIN": str(plugin)},
    )
    counts: dict[str, dict[str, float]] = defaultdict(dict)
    for instructions, pattern, workload, lexer, tokens in RESULT.findall(said):
        counts[f"{pattern}/{lexer}"][workload] = int(instructions) / int(tokens)
    if set(counts) != set(ROWS.values()):
        raise Failure(f"some benchmarks did not run\n{said}")
    rows = [
        [title, *(f"{counts[name][workload]:.0f}" for workload in WORKLOADS)]
        for title, name in ROWS.items()
    ]
    print_table([["Instructions a token", *WORKLOADS], *rows])
    return 0
