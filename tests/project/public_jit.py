"""Importing this gives torch.jit back the names that PyTorch 2.16 has made private."""

import torch
from torch.jit import _async, _freeze, _script, _serialization, _trace

for module, names in (
    (_async, ("fork", "wait")),
    (_freeze, ("freeze", "optimize_for_inference")),
    (_script, ("interface", "script")),
    (_serialization, ("load", "save")),
    (_trace, ("trace",)),
):
    for name in names:
        setattr(torch.jit, name, getattr(module, name))
