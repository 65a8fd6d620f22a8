"""Build a base revision and the working tree, for the gate to compare."""

from pathlib import Path

from tools.commands import pytorch
from tools.gate.measuring import Build
from tools.support import install, project
from tools.support.shell import run


def unpack(commit: str) -> Path:
    """Return a commit's source, in a folder of its own that later runs reuse."""
    home = project.BUILDS / "gate" / commit
    if not (home / "source").exists():
        (home / "unpacking").mkdir(parents=True, exist_ok=True)
        run("git", "archive", "-o", home / "source.tar", commit)
        run("tar", "-xf", home / "source.tar", "-C", home / "unpacking")
        (home / "unpacking").rename(home / "source")
    return home / "source"


def build_revision(commit: str, preset: str) -> Path:
    source = unpack(commit)
    folder = project.configure(preset, source.parent / preset, source=source)
    project.compile_targets(folder, "tslex_bench")
    return folder


def of_lexers(commit: str, preset: str) -> tuple[Build, Build]:
    head = project.build(preset, "tslex_bench", "workloads")
    inputs = head / "workloads"
    return Build(build_revision(commit, preset), inputs), Build(head, inputs)


def of_parsers(commit: str) -> tuple[Build, Build]:
    head = pytorch.prepare(install.NEWEST_LIBTORCH, "parser_bench", "workloads")
    source = unpack(commit)
    base = project.configure(
        "release", source.parent / "parsers", source=source, libtorch=head.root
    )
    project.compile_targets(base, "tslex_frontend", "parser_bench")
    inputs = head.folder / "workloads"
    return Build(base, inputs, is_parsers=True), Build(head.folder, inputs, is_parsers=True)
