"""What the tests of the package and the tools share."""

import os
import tempfile
import unittest
from pathlib import Path

from tools.support.shell import Word, run

BUILD = Path(os.environ["TSLEX_BUILD"])
LIBTORCH = Path(os.environ["TSLEX_LIBTORCH"])


class ScratchTest(unittest.TestCase):
    """A test with an empty folder outside the checkout."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name: str, content: str | bytes) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file


def git(repository: Path, *arguments: Word) -> str:
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    return run("git", *identity, *arguments, cwd=repository)


def commit_all(repository: Path, subject: str) -> str:
    git(repository, "init", "--initial-branch=main")
    git(repository, "add", "--all")
    git(repository, "commit", "--allow-empty", "--no-gpg-sign", "-m", subject)
    return git(repository, "rev-parse", "HEAD")
