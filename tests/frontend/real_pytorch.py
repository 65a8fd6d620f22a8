"""What the tests on a real PyTorch share."""

import os
from pathlib import Path

from scratch import BUILD, ScratchTest

from tools.support.project import FRONTEND
from tools.support.shell import Word, run

PYTHON = Path(os.environ["TSLEX_PYTHON"])
SOURCE = Path(os.environ["TSLEX_SOURCE"])
LIBRARY = BUILD / FRONTEND
# It has no tslex in it, and prints "stock" or "tslex".
PROBE = BUILD / "tests/frontend/frontend_probe"

SAVE = """import torch
class Model(torch.nn.Module):
    def forward(self, x, maß: int = 2):
        return x * maß
torch.jit.script(Model()).save("model.pt")
"""


class PyTorchTest(ScratchTest):
    def python(self, script: str, **env: Word) -> str:
        file = self.write("script.py", script)
        return run(PYTHON, file, cwd=self.folder, env={k: str(v) for k, v in env.items()})

    def unloadable_model(self) -> Path:
        """Return a model that PyTorch saves and cannot load. It doubles its input."""
        self.python(SAVE)
        return self.folder / "model.pt"
