"""Save the models that parser_bench loads. Usage: models.py FOLDER, in a Python that has torch."""

import sys

import torch
from torch import nn

# Narrow layers, so that loading is mostly code and not weights.
WIDTH = 16

layers = [nn.TransformerEncoderLayer(WIDTH, 2, WIDTH + extra) for extra in range(12)]
torch.jit.script(nn.Sequential(*layers)).save(f"{sys.argv[1]}/scripted.pt")

stack = nn.Sequential(*(nn.Linear(WIDTH, WIDTH) if n % 2 else nn.ReLU() for n in range(300)))
torch.jit.trace(stack, torch.ones(1, WIDTH)).save(f"{sys.argv[1]}/traced.pt")
