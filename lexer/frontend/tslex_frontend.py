"""Import this before torch, and PyTorch's parsers run on tslex."""

import ctypes
import importlib.util
import os
import sys
from pathlib import Path

LIBRARY = Path(__file__).with_name("$<TARGET_FILE_NAME:tslex_frontend>")
LIBTORCH = Path(r"""$<TARGET_PROPERTY:TSLEX_LIBTORCH>""")


def _is_loaded() -> bool:
    try:
        ctypes.CDLL(str(LIBRARY), os.RTLD_NOLOAD)
    except OSError:
        return False
    return True


def _load() -> None:
    if "torch._C" in sys.modules:
        raise ImportError("tslex_frontend must be imported before torch, which is already loaded")
    package = importlib.util.find_spec("torch")
    if not package or not package.origin:
        raise ImportError("tslex_frontend needs torch, which this Python does not have")
    wanted = Path(package.origin).with_name("lib") / "libtorch_cpu.so"
    if wanted.exists() and not (LIBTORCH.exists() and LIBTORCH.samefile(wanted)):
        raise ImportError(
            f"tslex_frontend was built for {LIBTORCH}, and this Python uses {wanted}. "
            "Rebuild it for that PyTorch."
        )
    try:
        ctypes.CDLL(str(LIBRARY), ctypes.RTLD_GLOBAL)
    except OSError as error:
        raise ImportError(f"tslex_frontend must be rebuilt for this PyTorch: {error}") from error


if not _is_loaded():
    _load()
