"""Run the benchmarks and print each lexer's speed beside that of PyTorch's."""

import json
from pathlib import Path

from tools.support import chart, install, project, shell, timings


def print_speeds(report: timings.Report) -> None:
    tokens = timings.medians(report, "tokens_per_second")
    sizes = timings.medians(report, "bytes_per_second")
    print(f"{'':32}{'M tokens/s':>11}{'MB/s':>7}{'ns/token':>10}{'x stock':>9}{'x re2c':>8}")
    for name, rate in tokens.items():
        pattern, workload, lexer = name.split("/")
        # The whole-buffer tokenizer is compared with draining PyTorch's lexer.
        stock = tokens.get(f"{'drain' if pattern == 'bulk' else pattern}/{workload}/stock")
        re2c = tokens.get(f"{pattern}/{workload}/re2c")
        figures = f"{rate / 1e6:11.1f}{sizes[name] / 1e6:7.0f}{1e9 / rate:10.2f}"
        ratios = f"{rate / stock:9.2f}" if stock and lexer != "stock" else " " * 9
        ratios += f"{rate / re2c:8.2f}" if re2c and lexer != "re2c" else ""
        print(f"{name:32}{figures}{ratios}".rstrip())


def run(build: Path, flags: list[str], repetitions: int, *, threaded: bool) -> timings.Report:
    """Run the benchmarks in random order, and print the median of each."""
    print("\nAfter a second thread has run" if threaded else "\nOne thread", flush=True)
    common = [
        f"--benchmark_repetitions={repetitions}",
        "--benchmark_min_time=0.02",
        "--benchmark_enable_random_interleaving=true",
    ]
    report = timings.run(
        timings.Program(build / timings.LEXERS), [*common, *flags], threaded=threaded
    )
    print_speeds(report)
    return report


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--preset", choices=["release", "clang"], default="release")
    parser.add_argument(
        "--libtorch",
        metavar="VERSION",
        type=install.release,
        help=f"{install.RELEASE_HELP}. Default: your own LibTorch, or else the newest wheel",
    )
    parser.add_argument("--filter", default=".", help="a regular expression of benchmark names")
    parser.add_argument(
        "--inputs", type=Path, help="a folder with schemas.txt, serialized/, source/, ir/"
    )
    parser.add_argument("--repetitions", type=int, default=21, help="the median of them counts")
    parser.add_argument("--one-thread", action="store_true", help="skip the runs after a thread")
    parser.add_argument("--chart", action="store_true", help="also draw docs/speed.svg")
    parser.add_argument("--json", type=Path, help="where to keep the full results")
    args = parser.parse_args()
    if args.chart and args.filter != ".":
        parser.error("--chart needs every benchmark")

    own = None if args.libtorch else install.own_libtorch()
    version = args.libtorch or install.NEWEST_WHEEL
    root = own or install.libtorch_release(version)
    folder = None if root == install.libtorch() else project.BUILDS / f"{args.preset}-{version}"
    build = project.configure(args.preset, folder, libtorch=root)
    project.compile_targets(build, "tslex_bench", "workloads")
    inputs = f"--inputs={args.inputs.resolve() if args.inputs else build / 'workloads'}"
    listing = (inputs, f"--benchmark_filter={args.filter}", "--benchmark_list_tests")
    names = shell.run(build / timings.LEXERS, *listing).splitlines()
    reports = {
        mode: run(
            build,
            [inputs, timings.selecting(chosen)],
            args.repetitions,
            threaded=mode == "threaded",
        )
        for mode, chosen in timings.by_mode(names).items()
        if chosen and (mode == "single" or not args.one_thread)
    }
    if args.chart:
        chart.draw(reports["single"])
    if args.json:
        args.json.write_text(json.dumps(reports))
    return 0
