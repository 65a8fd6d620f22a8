"""Fetch third-party source into the cache, from Debian or git. None of it is committed."""

import hashlib
import platform
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.support import install
from tools.support.shell import Failure, announce, attempt, run

REPOSITORY = "https://github.com/pytorch/pytorch.git"
DEBIAN_SUITES = {"2.6.0": "trixie", "1.13.1": "bookworm"}
# The same by short version, the newest first.
SUITES = {release.rpartition(".")[0]: suite for release, suite in DEBIAN_SUITES.items()}
NEWEST = next(iter(SUITES))
# What cmake/Frontend.cmake reads.
FRONTEND_FILES = (
    "/version.txt",
    "/torch/csrc/jit/frontend/*.h",
    "/torch/csrc/jit/frontend/*parser.cpp",
    "/torch/csrc/jit/ir/irparser.*",
)


def cached(name: str, fill: Callable[[Path], Path]) -> Path:
    """Return a folder in the cache. `fill` makes it inside a scratch folder, if it is missing."""
    folder = install.CACHE / "source" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            fill(Path(scratch)).rename(folder)
    return folder


def debian_mirror() -> str | None:
    """Return the mirror that this machine takes Debian from, if it is Debian."""
    system = platform.freedesktop_os_release()
    if system["ID"] != "debian":
        return None
    query = ("indextargets", "--no-release-info", "--format", "$(REPO_URI)")
    mirrors = run("apt-get", *query, f"Release: {system.get('VERSION_CODENAME')}").split()
    return mirrors[0] if mirrors else None


def from_debian(package: str, suite: str) -> Path:
    """Return the upstream source of a package. The machine's own apt lists are left alone."""

    def download(scratch: Path) -> Path:
        if not (mirror := debian_mirror()):
            raise Failure(f"the source of {package} comes from Debian, which this system is not")
        install.packages("xz-utils")
        announce(f"Fetching the source of {package} from Debian {suite}")
        keys = "/usr/share/keyrings/debian-archive-keyring.gpg"
        (scratch / "sources.list").write_text(f"deb-src [signed-by={keys}] {mirror} {suite} main\n")
        for name in ("lists/partial", "tree"):
            (scratch / name).mkdir(parents=True)
        apt = (
            *("apt-get", f"-oDir::Etc::SourceList={scratch}/sources.list"),
            *("-oDir::Etc::SourceParts=-", f"-oDir::State::Lists={scratch}/lists"),
            *(f"-oDir::Cache={scratch}", "-oAPT::Sandbox::User=root"),
        )
        run(*apt, "update", "--error-on=any")
        run(*apt, "source", "--download-only", "--tar-only", f"{package}/{suite}", cwd=scratch)
        (archive,) = scratch.glob("*.orig.tar.?z")
        run("tar", "-xf", archive, "--strip-components=1", "-C", scratch / "tree")
        return scratch / "tree"

    return cached(f"{package}-{suite}", download)


def from_git(repository: str, revisions: list[str]) -> Path:
    """Return the frontend's few files, at the first of the revisions that the repository has."""

    def download(scratch: Path) -> Path:
        install.packages("git")
        tree = scratch / "tree"
        run("git", "init", tree)
        run("git", "remote", "add", "origin", repository, cwd=tree)
        run("git", "sparse-checkout", "set", "--no-cone", *FRONTEND_FILES, cwd=tree)
        for revision in revisions:
            announce(f"Fetching PyTorch's parsers at {revision} from {repository}")
            fetch = ("fetch", "--depth=1", "--filter=blob:none", "origin", revision)
            fetched = attempt("git", *fetch, cwd=tree)
            if fetched.returncode == 0:
                run("git", "checkout", "FETCH_HEAD", cwd=tree)
                shutil.rmtree(tree / ".git")
                return tree
        raise Failure(
            f"could not fetch {' or '.join(revisions)} from {repository}. "
            f"Give PyTorch's source with --source.\n{fetched.stdout}"
        )

    key = hashlib.sha256(" ".join([repository, *revisions]).encode()).hexdigest()[:16]
    return cached(f"pytorch-{key}", download)


def of_debian_release(version: str) -> Path:
    """Return the source of 2.6 or 1.13."""
    return from_debian("pytorch", SUITES[version])
