"""Save or time torchvision's models. Usage: models.py save|time FOLDER, in a Python with torch."""

import ctypes
import gc
import json
import sys
import time
from pathlib import Path

import torch

# Private, because PyTorch 2.16 has no torch.jit.load, script or trace.
from torch.jit._script import script
from torch.jit._serialization import load
from torch.jit._trace import trace

SCRIPTED = ("resnet18", "resnet50", "mobilenet_v3_large", "efficientnet_b0", "swin_t", "vit_b_16")
TRACED = ("resnet50", "mobilenet_v3_large")


def save(folder: Path) -> None:
    """The weights are random, and have their full size."""
    import torchvision

    for name in SCRIPTED:
        model = getattr(torchvision.models, name)().eval()
        script(model).save(str(folder / f"{name}, scripted.pt"))
        if name in TRACED:
            traced = trace(model, torch.ones(1, 3, 224, 224))
            traced.save(str(folder / f"{name}, traced.pt"))


def milliseconds_to_load(file: Path) -> float:
    # Like a program's first load, this one must get its pages from the kernel. Whether malloc has
    # kept those of the load before is luck, and can halve the time.
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    start = time.perf_counter()
    model = load(str(file))
    spent = time.perf_counter() - start
    del model
    return spent * 1000


def time_each(folder: Path) -> None:
    files = sorted(folder.glob("*.pt"))
    print(json.dumps({file.name: min(map(milliseconds_to_load, [file] * 3)) for file in files}))


{"save": save, "time": time_each}[sys.argv[1]](Path(sys.argv[2]))
