"""What the tests of the package and the tools share."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from tools.support import planting
from tools.support.shell import ROOT, Word, run

BUILD = Path(os.environ["TSLEX_BUILD"])
LIBTORCH = Path(os.environ["TSLEX_LIBTORCH"])
VERSION = re.findall(r"VERSION (\d+\.\d+\.\d+)", (ROOT / "CMakeLists.txt").read_text())[0]


class ScratchTest(unittest.TestCase):
    """A test with an empty folder outside the checkout."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name: str, content: str | bytes) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def committed_copy(self) -> Path:
        """Return a git repository that holds the working tree."""
        repository = planting.copy_tree(self.folder / "repository")
        commit_all(repository, "tslex")
        return repository


def needed_libraries(program: Path) -> set[str]:
    """Return the names, with no suffix, of the libraries that a program links, bar the loader."""
    names = re.findall(r"\(NEEDED\).*\[([^.]+)", run("readelf", "--dynamic", program))
    return {name for name in names if not name.startswith("ld-")}


def loaded_libtorch(program: Path) -> Path:
    """Return the file that the loader finds, under the name that it looks for."""
    (file,) = re.findall(r"=> (\S*libtorch_cpu\S*)", run("ldd", program))
    return Path(file)


def git(repository: Path, *arguments: Word) -> str:
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    return run("git", *identity, *arguments, cwd=repository)


def commit_all(repository: Path, subject: str) -> str:
    git(repository, "init", "--initial-branch=main")
    git(repository, "add", "--all")
    git(repository, "commit", "--allow-empty", "--no-gpg-sign", "-m", subject)
    return git(repository, "rev-parse", "HEAD")
