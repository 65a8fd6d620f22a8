"""Draw docs/speed.svg from a report of ./dev bench."""

import tempfile
from pathlib import Path

from tools.support import install, timings
from tools.support.shell import ROOT, run

WORKLOADS = {
    "schemas": "Schemas",
    "serialized": "Serialized code",
    "source": "Python source",
    "ir": "IR",
}
SERIES = {
    "PyTorch's lexer": ("drain/{}/stock", "#9aa0a6"),
    "tslex drop-in": ("drain/{}/tslex", "#1a73e8"),
    "re2c into an array": ("bulk/{}/re2c", "#5f6368"),
    "tslex::tokenize": ("bulk/{}/{kernel}", "#e8710a"),
}


def script(rates: dict[str, float], output: Path) -> str:
    kernel = next(name for name in ("avx2", "neon", "portable") if f"bulk/ir/{name}" in rates)
    rows = "\n".join(
        f'"{title}" '
        + " ".join(
            f"{rates[name.format(workload, kernel=kernel)] / 1e6}" for name, _ in SERIES.values()
        )
        for workload, title in WORKLOADS.items()
    )
    plots = []
    for index, (title, (_, colour)) in enumerate(SERIES.items()):
        x, y = f"($0 + {(index - (len(SERIES) - 1) / 2) * 0.21})", index + 2
        plots.append(f'$rates using {x}:{y} with boxes linecolor "{colour}" title "{title}"')
        plots.append(
            f'$rates using {x}:{y}:(sprintf("%.0f", ${y})) with labels offset 0,0.6 notitle'
        )
    ticks = ", ".join(f'"{title}" {index}' for index, title in enumerate(WORKLOADS.values()))
    return f"""$rates << END\n{rows}\nEND
        set terminal svg size 760,360 font "sans-serif,13" background "white" noenhanced
        set output "{output}"
        set ylabel "Million tokens a second"
        set xtics ({ticks}) nomirror scale 0
        set ytics nomirror
        set yrange [0:*]
        set offsets 0.2, 0.2, graph 0.08, 0
        set border 3
        set key above horizontal Left reverse samplen 1
        set style fill solid noborder
        set boxwidth 0.19
        plot {", ".join(plots)}
    """


def draw(report: timings.Report) -> None:
    install.packages("gnuplot-nox")
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_text(
            script(timings.medians(report, "tokens_per_second"), ROOT / "docs/speed.svg")
        )
        run("gnuplot", file.name)
