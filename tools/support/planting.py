"""A copy of the working tree, and edits to it that are undone afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.support.shell import ROOT, Failure, source_files


def copy_tree(copy: Path) -> Path:
    """Bring a copy up to date. An unchanged file keeps its time, so its objects are reused."""
    wanted = {copy / name: ROOT / name for name in source_files()}
    for file in list(copy.rglob("*")):
        if file.is_file() and file not in wanted:
            file.unlink()
    for file, original in wanted.items():
        if not file.exists() or file.read_bytes() != original.read_bytes():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(original.read_bytes())
            file.chmod(original.stat().st_mode)
    return copy


def edited(file: Path, old: str, new: str) -> str:
    text = file.read_text()
    if text.count(old) != 1:
        raise Failure(f"{file.name} should hold this once, not {text.count(old)} times: {old}")
    return text.replace(old, new)


@contextmanager
def planted(file: Path, old: str, new: str) -> Iterator[None]:
    original = file.read_text()
    file.write_text(edited(file, old, new))
    try:
        yield
    finally:
        file.write_text(original)
