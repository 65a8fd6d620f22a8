"""What the tests that ask PyTorch share."""

from pathlib import Path

import public_jit  # noqa: F401
import torch
from scratch import BUILD, ScratchTest

from tools.support.shell import Word, attempt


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


def behaviour(model: torch.nn.Module) -> object:
    return plain((model(torch.tensor([0.25, -1.5])), model.state_dict()))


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
