"""Build libtslex_frontend.so, which puts tslex inside a prebuilt PyTorch.

It is built for the torch of --python. With no --python, it is built for the LibTorch in
LibTorch_ROOT or CMAKE_PREFIX_PATH, or else for the torch of python3.
"""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tools.support import install, project
from tools.support.shell import CORES, ROOT, Failure, announce, attempt, pasteable, run

PROJECT = ROOT / "tools/frontend_project"
PYTHON_FILES = ("tslex_frontend.py", "_tslex_frontend.so")
PYTHON_PROBE = """import sys; sys.path.insert(0, "."); import tslex_frontend, torch
unit = torch.jit.CompilationUnit("def f(a: None, note: None, e: None):\\n  return a is note\\n")
print("tslex" if unit.f(None, None, None) else "stock")"""


@dataclass(frozen=True)
class Installation:
    root: Path
    python: str | None

    def is_debians(self) -> bool:
        return (self.root / "include/torch").resolve() == Path("/usr/include/torch")


def locate(python: str | None) -> Installation:
    if python and not shutil.which(python):
        raise Failure(f"there is no Python at {python}")
    root = install.own_libtorch(python or "")
    if not root:
        raise Failure(
            f"{python or 'python3'} has no torch with its C++ headers, which Debian keeps in "
            "libtorch-dev. Give --python, or set LibTorch_ROOT to the folder that holds "
            "LibTorch's include and lib."
        )
    if not python and install.own_libtorch("python3") == root:
        python = "python3"
    return Installation(root, python)


def build(torch: Installation, folder: Path, name: str) -> None:
    announce(f"Building the frontend for the LibTorch in {torch.root}, and comparing the two")
    options = (f"-DLibTorch_ROOT={torch.root}", f"-DNAME={name}")
    for command in (
        ("cmake", "-G", "Ninja", "-S", PROJECT, "-B", folder, *options),
        ("ninja", "-C", folder, f"-j{CORES}", "tslex_frontend"),
    ):
        done = attempt(*command)
        if refusal := re.search(r"tslex::frontend: (.+(\n .+)*)", done.stdout):
            raise Failure(refusal[1])
        if missing := sorted(set(re.findall(r"undefined reference to `(.*)'", done.stdout))):
            raise Failure(f"this LibTorch does not export what the frontend calls: {missing}")
        if done.returncode != 0:
            raise Failure(f"the build failed\n{done.stdout[-6000:]}")


def usage(output: Path, python: str | None) -> str:
    folder = output.parent
    flags = ("-Wl,--push-state,--no-as-needed", output, "-Wl,--pop-state", f"-Wl,-rpath,{folder}")
    text = f"""Built {output}, and checked that PyTorch runs on it and gets the same results.

In CMake, call tslex_add_frontend() and link tslex::frontend.
In another C++ build, link with these flags before LibTorch's:
    {pasteable(*flags)}
"""
    if python:
        text += f"""In Python, put `import tslex_frontend` before `import torch`, and run:
    PYTHONPATH={pasteable(folder)} {pasteable(python)} SCRIPT
"""
    # The loader splits LD_PRELOAD at these, and then only warns.
    if not re.search("[ :]", str(output)):
        text += f"""With no change to a program:
    LD_PRELOAD={pasteable(output)} PROGRAM
"""
    return text


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--python", help="the Python whose torch is meant")
    default = project.BUILDS / "frontend/libtslex_frontend.so"
    parser.add_argument("--output", type=Path, default=default, metavar="FILE")
    args = parser.parse_args()
    output = args.output.resolve()
    if output.is_dir():
        parser.error(f"--output names a file, and {output} is a folder")

    install.packages("g++", "cmake", "ninja-build")
    python = args.python
    if python and "/" in python:
        python = str(Path(python).absolute())
    torch = locate(python)
    if torch.is_debians():
        install.libtorch_release(install.DEBIAN_LIBTORCH)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build(torch, folder, output.name)
        if torch.python:
            answer = run(torch.python, "-W", "ignore", "-c", PYTHON_PROBE, cwd=folder)
            if answer.splitlines()[-1] != "tslex":
                raise Failure(f"the library loads, but this Python does not call it\n{answer}")
        output.parent.mkdir(parents=True, exist_ok=True)
        for name in (output.name, *PYTHON_FILES):
            # Writing over a library would crash the processes that have it mapped.
            output.with_name(name).unlink(missing_ok=True)
            if (folder / name).exists():
                shutil.copy(folder / name, output.with_name(name))
    print(usage(output, torch.python), end="")
    return 0
