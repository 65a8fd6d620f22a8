"""Save models that need a repair. Usage: broken_models.py FOLDER, in a Python that has torch."""

import sys

import torch
from torch import nn


def save(name: str, width: int) -> None:
    model = nn.Sequential()
    for layer in range(8):
        model.add_module("class" if layer == 0 else f"n{layer}", nn.Linear(width, width))
        model.add_module(f"norm{layer}", nn.BatchNorm1d(width))
    torch.jit.script(model).save(f"{sys.argv[1]}/{name}")
    if width > 1000:
        # Freezing puts the weights after the code, where a repair has to move them.
        frozen = torch.jit.freeze(torch.jit.script(Wrapper(model).eval()))
        frozen.save(f"{sys.argv[1]}/frozen-{name}")


class Wrapper(nn.Module):
    def __init__(self, inner: nn.Module) -> None:
        super().__init__()
        self.inner = inner

    def forward(self, größe: torch.Tensor) -> torch.Tensor:
        return self.inner(größe)


save("small.pt", 16)
save("2GB.pt", 8000)
