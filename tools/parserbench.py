"""Time PyTorch's parsers three ways: prebuilt, rebuilt on its own lexer, and rebuilt on tslex."""

import json
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from tools import project, pytorch, timings
from tools.shell import ROOT, Failure, Word, announce, print_table, run

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
# With a second thread, every shared_ptr count is atomic.
MODES = {"": ONE_THREAD, ", threaded": {"OPENBLAS_NUM_THREADS": "2"}}


def wall_time(*command: Word, env: dict[str, str]) -> float:
    def once() -> float:
        start = time.perf_counter()
        run(*command, env=env)
        return (time.perf_counter() - start) * 1000

    return min(once() for _ in range(2))


def one_round(release: pytorch.Release, inputs: Path, library: str) -> dict[str, tuple[float, int]]:
    """Return each benchmark's best time in milliseconds, and the number of texts that it parsed."""
    program = release.folder / "bench/parser_bench"
    report = release.folder / "parser_bench.json"
    models = sorted((release.folder / "models").glob("*.pt"))
    preload = {"LD_PRELOAD": library}
    results: dict[str, tuple[float, int]] = {}
    for suffix, threads in MODES.items():
        flags = ("--benchmark_min_time=0", "--benchmark_repetitions=5", f"--benchmark_out={report}")
        run(program, *flags, inputs, *([] if suffix else models), env=preload | threads)
        measured = json.loads(report.read_text())
        counts = timings.medians(measured, "texts")
        for name, spent in timings.samples(measured, "real_time").items():
            results[f"`{name}`{suffix}"] = min(spent), int(counts[name])
    results["C++ start-up"] = wall_time(program, env=preload), 1
    results["`import torch`"] = wall_time(release.python, "-c", "import torch", env=preload), 1
    return results


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("version", nargs="?", default="2.6", choices=pytorch.VERSIONS)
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
    texts: dict[str, int] = {}
    for _ in range(args.rounds):
        for library in random.sample(libraries, len(libraries)):
            for name, (spent, count) in one_round(release, inputs, library).items():
                if texts.setdefault(name, count) != count:
                    raise Failure(f"the lexers differ on which inputs of {name} parse")
                times[name][library].append(spent)

    rows: list[list[object]] = [
        ["Work", "Texts", "Prebuilt", "On stock", "On tslex", "Speed-up", "Of it, the lexer"]
    ]
    for name in times:
        prebuilt, stock, ours = (statistics.median(times[name][one]) for one in libraries)
        if texts[name]:
            figures = [f"{spent:,.1f} ms" for spent in (prebuilt, stock, ours)]
            ratios = f"{prebuilt / ours:.2f}x", f"{stock / ours:.2f}x"
            rows.append([name, f"{texts[name]:,}", *figures, *ratios])
    print_table(rows)
    return 0
