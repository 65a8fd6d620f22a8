"""Install what a command needs, saying so first. Whatever is there already is kept."""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

from tools.support.shell import ROOT, Failure, announce, attempt, run

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tslex"
DEBIAN_LIBTORCH = "1.13"
NEWEST_LIBTORCH = "2.14"  # On conda-forge.
NEWEST_WHEEL = "pypi"
OLD_ABI_WHEEL = "pypi-2.5"
RELEASE_HELP = "2.14 or the like from conda-forge, 1.13 from Debian, pypi or pypi-2.5 for a wheel"

BUILD = (
    *("g++", "cmake", "ninja-build", "git", "zip", "locales", "time"),
    *("libgtest-dev", "libgmock-dev", "libbenchmark-dev", "libabsl-dev", "valgrind"),
    *("libhwy-dev", "libzip-dev", "libcli11-dev", "nlohmann-json3-dev", "pkg-config", "re2c"),
)
CLANG = ("clang", "libclang-rt-dev", "llvm")


def packages(*names: str) -> None:
    """Install Debian packages. On another system, that is left to the user."""
    if not shutil.which("dpkg-query"):
        announce(f"Not a Debian system, so assuming the equivalents of: {' '.join(names)}")
        return
    status = "-f=${db:Status-Status}"
    missing = [
        name for name in names if attempt("dpkg-query", "-W", status, name).stdout != "installed"
    ]
    if missing:
        announce(f"Installing with apt: {' '.join(missing)}")
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive"]
        run(*apt, "apt-get", "update")
        run(*apt, "apt-get", "install", "-y", "--no-install-recommends", *missing)


def conda(name: str, *specs: str) -> Path:
    """Return the prefix of an environment from conda-forge."""
    prefix = CACHE / name
    done = prefix / "conda-meta/tslex-complete"
    if not done.exists() or done.read_text() != " ".join(specs):
        if not shutil.which("micromamba"):
            raise Failure(f"{' '.join(specs)} comes from conda-forge: install micromamba first")
        announce(f"Installing from conda-forge into {prefix}: {' '.join(specs)}")
        shutil.rmtree(prefix, ignore_errors=True)
        run(
            "micromamba",
            "create",
            "-y",
            "-p",
            prefix,
            "--override-channels",
            "-c",
            "conda-forge",
            *specs,
        )
        done.write_text(" ".join(specs))
    return prefix


def release(name: str) -> str:
    """Check the name of a release on a command line."""
    if not re.fullmatch(rf"(pypi-)?\d+\.\d+|{NEWEST_WHEEL}", name):
        raise argparse.ArgumentTypeError(f"{name} is not {RELEASE_HELP}")
    return name


def wheel(name: str) -> tuple[Path, Path]:
    """Return the torch package of a virtual environment with a wheel from PyPI, and its Python."""
    prefix = CACHE / name
    python, done = prefix / "bin/python", prefix / "tslex-complete"
    if not done.exists():
        version = name.partition("-")[2]
        specs = (f"torch=={version}.*" if version else "torch", "torchvision", "numpy")
        packages("python3-venv")
        announce(f"Installing from PyPI into {prefix}, some 5 GB: {' '.join(specs)}")
        run(sys.executable, "-m", "venv", "--clear", prefix)
        run(python, "-m", "pip", "install", "--no-cache-dir", *specs)
        done.touch()
    (root,) = prefix.glob("lib/python*/site-packages/torch")
    return root, python


def libtorch_release(version: str) -> Path:
    """Return the root of a released LibTorch."""
    if version.startswith(NEWEST_WHEEL):
        return wheel(version)[0]
    if version == DEBIAN_LIBTORCH:
        packages("libtorch-dev", "libgoogle-glog-dev", "libgflags-dev")
        return Path("/usr")
    return conda(f"libtorch-{version}", f"libtorch={version}.*=cpu*")


def pytorch_release(version: str) -> tuple[Path, Path]:
    """Return the root of a released LibTorch, and a Python that has it and can run its tests."""
    if version.startswith(NEWEST_WHEEL):
        return wheel(version)
    if version == DEBIAN_LIBTORCH:
        packages("python3-torch", "python3-torchvision", "python3-pytest", "python3-hypothesis")
        return libtorch_release(version), Path("/usr/bin/python3")
    if version == NEWEST_LIBTORCH:  # conda-forge has no torchvision for it.
        specs = [f"pytorch={version}.*=cpu*", "numpy"]
    else:
        specs = [f"pytorch={version}.*=cpu_generic*", "torchvision", "python=3.11"]
        specs += ["pytest", "numpy", "hypothesis"]
    prefix = conda(f"pytorch-{version}", *specs)
    return prefix, prefix / "bin/python"


def own_libtorch(python: str = "") -> Path | None:
    """Return the root of the LibTorch that a Python has, or else that the user has named."""
    script = ROOT / "cmake/LocateLibTorch.cmake"
    root = run("cmake", f"-DPYTHON={python}", "-P", script, cwd=Path.cwd())
    return Path(root) if root else None


def libtorch() -> Path:
    """Return the root of the user's own LibTorch, or else of the best one on offer."""
    if own := own_libtorch():
        return own
    return libtorch_release(NEWEST_LIBTORCH if shutil.which("micromamba") else DEBIAN_LIBTORCH)


def compiler_flags(root: Path) -> tuple[list[str], list[str]]:
    """Return what compiles, and what links, against a LibTorch with no CMake."""
    libraries = (root / "lib/libtorch_cpu.so").resolve().parent
    link = [
        f"-L{libraries}",
        f"-Wl,-rpath,{libraries},--allow-shlib-undefined",
        "-ltorch_cpu",
        "-lc10",
    ]
    config = root / "share/cmake/Torch/TorchConfig.cmake"
    abi = re.findall("-D_GLIBCXX_USE_CXX11_ABI=0", config.read_text() if config.exists() else "")
    # -isystem /usr/include would reorder the default include path and break #include_next.
    return [] if root == Path("/usr") else [f"-isystem{root}/include", *abi[:1]], link


def linters() -> Path:
    """Return a folder of programs. Its Python also fixes the Unicode version of the name tables."""
    return conda("lint", "python=3.14", "ruff", "mypy", "actionlint") / "bin"


def clang_tidy() -> Path:
    """Return one that skips system headers, where Debian's spends most of its time."""
    return conda("clang-tidy", "clang-tools=22", "clang=22") / "bin/clang-tidy"


def nvcc() -> Path:
    return conda("nvcc", "cuda-nvcc-impl=13.0", "cuda-cudart-dev") / "bin/nvcc"
