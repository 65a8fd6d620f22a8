"""Time PyTorch's parsers, start-up and torch.jit.load, without the frontend library and with it."""

import json
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from tools.commands import pytorch
from tools.support import install, project, sources, timings
from tools.support.shell import ROOT, Failure, Word, announce, print_table, run

MODELS = ROOT / "bench/models.py"
# Each row's best time in milliseconds, and how many tokens it parsed.
Round = dict[str, tuple[float, int]]


def wall_time(*command: Word, env: dict[str, str]) -> float:
    def once() -> float:
        start = time.perf_counter()
        run(*command, env=env)
        return (time.perf_counter() - start) * 1000

    return min(once() for _ in range(2))


def time_parsers(program: timings.Program, inputs: Path) -> Round:
    flags = [f"--inputs={inputs}", "--benchmark_min_time=0", "--benchmark_repetitions=5"]
    results: Round = {}
    for threaded in (True, False):
        measured = timings.run(program, flags, threaded=threaded)
        counts = timings.medians(measured, "tokens")
        for name, spent in timings.samples(measured, "real_time").items():
            title = f"`{name.partition('/')[0]}`, {'after a' if threaded else 'with no'} thread"
            results[title] = min(spent) / 1e6, int(counts[name])
    results["Starting a C++ program"] = (
        wall_time(program.file, "--version", env={"LD_PRELOAD": program.preload}),
        1,
    )
    return results


def time_python(python: Path, library: str, models: Path) -> Round:
    start = f"import {'tslex_frontend, ' if library else ''}torch"
    env = {"PYTHONPATH": str(Path(library).parent), "PYTHONWARNINGS": "ignore"}
    results: Round = {"`import torch`": (wall_time(python, "-c", start, env=env), 1)}
    script = f"{start}, runpy; runpy.run_path({str(MODELS)!r})"
    said = run(python, "-c", script, "time", models, env=env).splitlines()[-1]
    for name, spent in json.loads(said).items():
        size = (models / name).stat().st_size / 1e6
        results[f"`torch.jit.load`, {Path(name).stem}, {size:.0f} MB"] = spent, 1
    return results


def save_models(release: pytorch.Release) -> Path:
    models = release.folder / "models"
    if not models.exists():
        python = release.python
        if not release.has_torchvision():
            python = install.pytorch_release(sources.NEWEST)[1]
        announce("Saving torchvision's models")
        unfinished = models.with_suffix(".unfinished")
        unfinished.mkdir(exist_ok=True)
        run(python, MODELS, "save", unfinished)
        unfinished.rename(models)
    return models


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument(
        "version",
        nargs="?",
        default=install.NEWEST_WHEEL,
        type=install.release,
        help=f"{install.RELEASE_HELP}. Default: the newest wheel",
    )
    parser.add_argument("--inputs", type=Path, help="a folder with schemas.txt, serialized/, ir/")
    parser.add_argument("--rounds", type=int, default=11, help="the median of them counts")
    args = parser.parse_args()
    release = pytorch.prepare(args.version, "parser_bench", "workloads")
    models = save_models(release)
    inputs = args.inputs.resolve() if args.inputs else release.folder / "workloads"
    libraries = ["", str(release.library)]

    announce(f"Timing {args.rounds} rounds")
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    tokens: dict[str, int] = {}
    for _ in range(args.rounds):
        for library in random.sample(libraries, len(libraries)):
            program = timings.Program(release.folder / timings.PARSERS, library)
            results = time_parsers(program, inputs) | time_python(release.python, library, models)
            for name, (spent, count) in results.items():
                if tokens.setdefault(name, count) != count:
                    raise Failure(f"the parsers differ on which inputs of {name} parse")
                times[name][library].append(spent)

    rows: list[list[object]] = [["Work", "Prebuilt", "On tslex", "Speed-up"]]
    for name in times:
        prebuilt, ours = (statistics.median(times[name][one]) for one in libraries)
        if tokens[name]:
            rows.append([name, f"{prebuilt:,.1f} ms", f"{ours:,.1f} ms", f"{prebuilt / ours:.2f}x"])
    print_table(rows)
    return 0
