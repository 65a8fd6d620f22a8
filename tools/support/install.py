"""Install what a command needs, saying so first. Whatever is there already is kept."""

import os
import shutil
from pathlib import Path

from tools.support.shell import ROOT, Failure, announce, attempt, run

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tslex"
DEBIAN_LIBTORCH = "1.13"
NEWEST_LIBTORCH = "2.14"

BUILD = (
    *("g++", "cmake", "ninja-build", "git", "zip", "locales"),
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


def libtorch_release(version: str) -> Path:
    """Return the root of a released LibTorch."""
    if version == DEBIAN_LIBTORCH:
        packages("libtorch-dev", "libgoogle-glog-dev", "libgflags-dev")
        return Path("/usr")
    return conda(f"libtorch-{version}", f"libtorch={version}.*=cpu*")


def pytorch_release(version: str) -> tuple[Path, Path]:
    """Return the root of a released LibTorch, and a Python that has it and can run its tests."""
    if version == DEBIAN_LIBTORCH:
        packages("python3-torch", "python3-torchvision", "python3-pytest", "python3-hypothesis")
        return libtorch_release(version), Path("/usr/bin/python3")
    extras = ("torchvision", "python=3.11", "pytest", "numpy", "hypothesis")
    prefix = conda(f"pytorch-{version}", f"pytorch={version}.*=cpu_generic*", *extras)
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
    # -isystem /usr/include would reorder the default include path and break #include_next.
    return [] if root == Path("/usr") else [f"-isystem{root}/include"], link


def linters() -> Path:
    """Return a folder of programs. Its Python also fixes the Unicode version of the name tables."""
    return conda("lint", "python=3.14", "ruff", "mypy", "actionlint") / "bin"


def nvcc() -> Path:
    return conda("nvcc", "cuda-nvcc-impl=13.0", "cuda-cudart-dev") / "bin/nvcc"
