"""What the tests on a real PyTorch share."""

import os
from pathlib import Path

from scratch import BUILD, ScratchTest

from tools.support.project import FRONTEND
from tools.support.shell import Word, run

PYTHON = Path(os.environ["TSLEX_PYTHON"])
LIBRARY = BUILD / FRONTEND
# It has no tslex in it.
PROBE = BUILD / "lexer/tslex_frontend_results"

SAVE = """import torch
from torch.jit._script import script
class Model(torch.nn.Module):
    def forward(self, x, maß: int = 2):
        return x * maß
script(Model()).save("model.pt")
"""


def lexer_in_probe(env: dict[str, str]) -> str:
    """Return "stock" or "tslex"."""
    return run(PROBE, env=env).partition("\n")[0]


class PyTorchTest(ScratchTest):
    def python(self, script: str, **env: Word) -> str:
        file = self.write("script.py", script)
        return run(
            PYTHON, "-W", "ignore", file, cwd=self.folder, env={k: str(v) for k, v in env.items()}
        )

    def unloadable_model(self) -> Path:
        """Return a model that PyTorch saves and cannot load. It doubles its input."""
        self.python(SAVE)
        return self.folder / "model.pt"
