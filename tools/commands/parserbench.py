"""Time PyTorch's parsers three ways: prebuilt, rebuilt on its own lexer, and rebuilt on tslex."""

import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from tools.commands import pytorch
from tools.support import project, sources, timings
from tools.support.shell import ROOT, Failure, Word, announce, print_table, run


def wall_time(*command: Word, env: dict[str, str]) -> float:
    def once() -> float:
        start = time.perf_counter()
        run(*command, env=env)
        return (time.perf_counter() - start) * 1000

    return min(once() for _ in range(2))


def one_round(release: pytorch.Release, inputs: Path, library: str) -> dict[str, tuple[float, int]]:
    """Return each benchmark's best time in milliseconds, and how many tokens it parsed."""
    program = timings.Program(release.folder / timings.PARSERS, library)
    flags = [f"--inputs={inputs}", "--benchmark_min_time=0", "--benchmark_repetitions=5"]
    results: dict[str, tuple[float, int]] = {}
    for suffix, only in (("", "."), (", threaded", "^[pP]arse")):
        measured = timings.run(
            program, [*flags, f"--benchmark_filter={only}"], threaded=bool(suffix)
        )
        counts = timings.medians(measured, "tokens")
        for name, spent in timings.samples(measured, "real_time").items():
            title = f"`{name.removesuffix('/parsers')}`{suffix}"
            results[title] = min(spent) / 1e6, int(counts[name])
    preload = {"LD_PRELOAD": library}
    results["C++ start-up"] = wall_time(program.file, "--version", env=preload), 1
    results["`import torch`"] = wall_time(release.python, "-c", "import torch", env=preload), 1
    return results


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("version", nargs="?", default=sources.NEWEST, choices=pytorch.VERSIONS)
    parser.add_argument("--inputs", type=Path, help="a folder with schemas.txt, serialized/, ir/")
    parser.add_argument("--rounds", type=int, default=11, help="the median of them counts")
    args = parser.parse_args()
    release = pytorch.prepare(args.version, "stock_frontend", "parser_bench", "workloads")
    (release.folder / "models").mkdir(exist_ok=True)
    run(release.python, ROOT / "bench/models.py", release.folder / "models")
    inputs = args.inputs.resolve() if args.inputs else release.folder / "workloads"
    libraries = ["", str(release.folder / "bench/libstock_frontend.so"), str(release.library)]

    announce(f"Timing {args.rounds} rounds")
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    tokens: dict[str, int] = {}
    for _ in range(args.rounds):
        for library in random.sample(libraries, len(libraries)):
            for name, (spent, count) in one_round(release, inputs, library).items():
                if tokens.setdefault(name, count) != count:
                    raise Failure(f"the lexers differ on which inputs of {name} parse")
                times[name][library].append(spent)

    rows: list[list[object]] = [
        ["Work", "Prebuilt", "On stock", "On tslex", "Speed-up", "Of it, the lexer"]
    ]
    for name in times:
        prebuilt, stock, ours = (statistics.median(times[name][one]) for one in libraries)
        if tokens[name]:
            figures = [f"{spent:,.1f} ms" for spent in (prebuilt, stock, ours)]
            ratios = f"{prebuilt / ours:.2f}x", f"{stock / ours:.2f}x"
            rows.append([name, *figures, *ratios])
    print_table(rows)
    return 0
