"""Import this before torch, and PyTorch's parsers run on tslex."""

import ctypes
import importlib.util
import os
import sys
from pathlib import Path

LIBRARY = Path(__file__).with_name("$<TARGET_FILE_NAME:tslex_frontend>")
# It needs LIBRARY and then libtorch_python.so, so the loader looks for symbols in that order.
LINK = Path(__file__).with_name("_tslex_frontend.so")
LIBTORCH = Path(r"""$<TARGET_PROPERTY:TSLEX_LIBTORCH>""")


def _is_loaded() -> bool:
    try:
        ctypes.CDLL(str(LIBRARY), os.RTLD_NOLOAD)
    except OSError:
        return False
    return True


class _Hook:
    """Loads the library just before torch._C, by when torch has preloaded what it needs."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name == "torch._C":
            try:
                # As torch._C is about to be, which by default keeps LibTorch's symbols local.
                ctypes.CDLL(str(LINK), sys.getdlopenflags())
            except OSError as error:
                message = f"tslex_frontend must be rebuilt for this PyTorch: {error}"
                raise ImportError(message) from error


def _install() -> None:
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
    for file in (LIBRARY, LINK):
        if not file.exists():
            raise ImportError(f"tslex_frontend needs {file}. Copy it there, or build it again.")
    sys.meta_path.insert(0, _Hook)


if not _is_loaded():
    _install()
