"""Build libtslex_frontend.so, which puts tslex inside a prebuilt PyTorch.

It is built for the torch of --python. With no --python, it is built for the LibTorch in
LibTorch_ROOT or CMAKE_PREFIX_PATH, or else for the torch of python3.
"""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tools.support import install, project, sources
from tools.support.shell import CORES, ROOT, Failure, Word, announce, attempt, pasteable, run

PROJECT = ROOT / "tools/frontend_project"
MODULE = "tslex_frontend.py"
PYTHON_PROBE = """import sys; sys.path.insert(0, "."); import tslex_frontend, torch
unit = torch.jit.CompilationUnit("def f(a: None, note: None, e: None):\\n  return a is note\\n")
print("tslex" if unit.f(None, None, None) else "stock")"""


@dataclass(frozen=True)
class Installation:
    root: Path
    python: str | None

    def is_debians(self) -> bool:
        return (self.root / "include/torch").resolve() == Path("/usr/include/torch")

    def record(self) -> str:
        """Return the files in which a Python package or a LibTorch archive names its build."""
        names = ("version.py", "build-version", "build-hash")
        files = [self.root / name for name in names if (self.root / name).is_file()]
        return "\n".join(file.read_text() for file in files)

    def version(self) -> str:
        """Return the version, with its mark if it is a pre-release, and with no local part."""
        if self.is_debians() and self.header_version() == "1.13.0":
            return "1.13.1"  # Debian's build of it reports the older number.
        found = re.search(r"(?m)^(?:__version__ = ')?(\d+\.\d+\.\d+[\w.]*)", self.record())
        return found[1] if found else self.header_version()

    def header_version(self) -> str:
        script = ROOT / "cmake/LibTorchVersion.cmake"
        return run("cmake", f"-DPRINT_FOR={self.root}/include", "-P", script)

    def commits(self) -> list[str]:
        return re.findall(r"\b[0-9a-f]{40}\b", self.record())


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


def fetch_source(torch: Installation, repository: str | None) -> Path:
    version = torch.version()
    suite = sources.DEBIAN_SUITES.get(version)
    if suite and not repository and sources.debian_mirror():
        return sources.from_debian("pytorch", suite)
    revisions = [*torch.commits(), f"v{version}"]
    return sources.from_git(repository or sources.REPOSITORY, revisions)


def build(torch: Installation, source: Path, folder: Path, name: str) -> None:
    announce(f"Building PyTorch's parsers on tslex, for the LibTorch in {torch.root}")
    options = (f"-DLibTorch_ROOT={torch.root}", f"-DSOURCE={source}", f"-DNAME={name}")
    for command in (
        ("cmake", "-G", "Ninja", "-S", PROJECT, "-B", folder, *options),
        ("ninja", "-C", folder, f"-j{CORES}"),
    ):
        done = attempt(*command)
        if refusal := re.search(r"tslex::frontend: (.*)", done.stdout):
            raise Failure(refusal[1])
        if missing := sorted(set(re.findall(r"undefined reference to `(.*)'", done.stdout))):
            raise Failure(f"this LibTorch does not export what its parsers call: {missing}")
        if done.returncode != 0:
            raise Failure(f"the build failed\n{done.stdout[-6000:]}")


def require_in_use(*probe: Word, folder: Path) -> None:
    answer = run(*probe, cwd=folder)
    if answer.splitlines()[-1] != "tslex":
        raise Failure(f"the library loads, but LibTorch does not call it\n{answer}")


def usage(output: Path, source: Path, python: str | None) -> str:
    folder = output.parent
    flags = ("-Wl,--push-state,--no-as-needed", output, "-Wl,--pop-state", f"-Wl,-rpath,{folder}")
    text = f"""Built {output}, and checked that PyTorch's parsers run on it.

In CMake, call tslex_add_frontend("{source}") and link tslex::frontend.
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
    parser.add_argument("--source", type=Path, help="PyTorch's source. Default: it is fetched")
    parser.add_argument("--repository", metavar="URL", help="a git repository to fetch it from")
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
    source = args.source.resolve() if args.source else fetch_source(torch, args.repository)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build(torch, source, folder, output.name)
        require_in_use(folder / "probe", folder=folder)
        if torch.python:
            require_in_use(torch.python, "-c", PYTHON_PROBE, folder=folder)
        output.parent.mkdir(parents=True, exist_ok=True)
        for name in (output.name, MODULE):
            # Writing over a library would crash the processes that have it mapped.
            output.with_name(name).unlink(missing_ok=True)
            shutil.copy(folder / name, output.with_name(name))
    print(usage(output, source, torch.python), end="")
    return 0
