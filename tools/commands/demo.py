"""Lex LibTorch's own text with both lexers, check that they agree, and compare their speed."""

import json

from tools.commands import bench
from tools.support import project
from tools.support.shell import announce, run


def main() -> int:
    project.argument_parser(__doc__).parse_args()
    build = project.build("release", "tslex_bench", "tslex_diff", "workloads")
    version = json.loads((build / "toolchain.json").read_text())["libtorch"]
    announce(f"Comparing tokens on the text in LibTorch {version}, and on Python modules")
    run(build / "tests/tslex_diff", build / "workloads", quiet=False)
    announce("Timing PyTorch's lexer (stock) and the drop-in (tslex)")
    bench.run(build, ["--benchmark_filter=^drain/.*/(stock|tslex)$"], 15, threaded=False)
    return 0
