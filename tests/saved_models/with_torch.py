"""What the tests that ask PyTorch share."""

import io
import re
import struct
import zipfile
from collections.abc import Callable
from pathlib import Path

import public_jit  # noqa: F401
import torch
from scratch import BUILD, ScratchTest

from tools.support.shell import Word, attempt

Members = list[tuple[str, bytes]]


def loads(file: Path) -> bool:
    try:
        torch.jit.load(file)
    except (RuntimeError, UnicodeDecodeError, IndexError):
        return False
    return True


def plain(value: object) -> object:
    """Return a value that == can compare."""
    if isinstance(value, torch.Tensor):
        return (value.dequantize() if value.is_quantized else value).tolist()
    if isinstance(value, dict):
        return [(key, plain(item)) for key, item in value.items()]
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def behaviour(model: torch.nn.Module, **keywords: int) -> object:
    """Return its result and its state, as text, in which NaN equals itself."""
    return repr(plain((model(torch.tensor([0.25, -1.5]), **keywords), model.state_dict())))


def misaligned(file: Path) -> list[str]:
    """Return the tensors whose data does not start at a multiple of 64 bytes."""
    with zipfile.ZipFile(file) as archive, file.open("rb") as raw:

        def start_of(info: zipfile.ZipInfo) -> int:
            raw.seek(info.header_offset + 26)
            return info.header_offset + 30 + sum(struct.unpack("<HH", raw.read(4)))

        tensors = (info for info in archive.infolist() if re.search(r"/\d+$", info.filename))
        return [info.filename for info in tensors if start_of(info) % 64]


def rewrite(
    file: Path,
    change: Callable[[Members], Members],
    method: int = zipfile.ZIP_DEFLATED,
    prefix: bytes = b"",
) -> Path:
    with zipfile.ZipFile(file) as old:
        members = [(name, old.read(name)) for name in old.namelist()]
    stream = io.BytesIO(prefix)
    with zipfile.ZipFile(stream, "a", method) as new:
        for name, content in change(members):
            new.writestr(name, content)
    file.write_bytes(stream.getvalue())
    return file


def without(pattern: str) -> Callable[[Members], Members]:
    return lambda members: [member for member in members if not re.search(pattern + "$", member[0])]


def replacing(pattern: str, change: Callable[[bytes], bytes]) -> Callable[[Members], Members]:
    return lambda members: [
        (n, change(d) if re.search(pattern + "$", n) else d) for n, d in members
    ]


class TorchTest(ScratchTest):
    def tslex(self, *arguments: Word) -> tuple[int, str]:
        done = attempt(BUILD / "tslex", *arguments, cwd=self.folder)
        return done.returncode, done.stdout

    def assert_silent(self, file: Path) -> None:
        status, said = self.tslex("check", file)
        self.assertRegex(said, "^No fault found in 1 model. Not checked: .*\n$")
        self.assertEqual(status, 0)

    def save(self, model: torch.jit.ScriptModule, name: str = "model.pt") -> Path:
        model.save(str(self.folder / name))
        return self.folder / name

    def fixed(self, file: Path) -> Path:
        output = self.folder / f"fixed-{file.name}"
        status, said = self.tslex("fix", file, "-o", output)
        self.assertEqual(status, 0, said)
        return output
