"""Run the benchmarks and print each lexer's speed beside that of PyTorch's."""

import argparse
import json
import sys
from pathlib import Path

import timings


def print_table(report: timings.Report) -> None:
    tokens = timings.medians(report, "tokens_per_second")
    sizes = timings.medians(report, "bytes_per_second")
    print(f"{'':34}{'M tokens/s':>11}{'MB/s':>8}{'ns/token':>10}{'x stock':>9}")
    for name, rate in tokens.items():
        stock = tokens.get(name.rpartition("/")[0] + "/stock")
        ratio = f"{rate / stock:9.2f}" if stock and not name.endswith("/stock") else ""
        print(f"{name:34}{rate / 1e6:11.1f}{sizes[name] / 1e6:8.0f}{1e9 / rate:10.2f}{ratio}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build/release"), help="build folder")
    parser.add_argument("--filter", default=".", help="a regular expression of benchmark names")
    parser.add_argument("--inputs", help="a folder with schemas.txt, serialized/, source/, ir/")
    parser.add_argument("--repetitions", type=int, default=9, help="interleaved; the median counts")
    parser.add_argument("--json", type=Path, help="where to keep the full results")
    args = parser.parse_args()

    flags = [
        f"--benchmark_filter={args.filter}",
        f"--benchmark_repetitions={args.repetitions}",
        "--benchmark_min_time=0.03",
        "--benchmark_enable_random_interleaving=true",
        *([f"--inputs={args.inputs}"] if args.inputs else []),
    ]
    reports = {}
    for mode, title in (("single", "One thread"), ("threaded", "After a second thread has run")):
        print(f"\n{title}", flush=True)
        after_thread = f"--after_thread={str(mode == 'threaded').lower()}"
        reports[mode] = timings.run(args.build / "bench/tslex_bench", [*flags, after_thread])
        print_table(reports[mode])
    if args.json:
        args.json.write_text(json.dumps(reports))


if __name__ == "__main__":
    try:
        main()
    except RuntimeError as error:
        sys.exit(str(error))
