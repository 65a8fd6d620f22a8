"""Fetch third-party source into the cache, from Debian. None of it is committed."""

import platform
import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.support import install
from tools.support.shell import Failure, announce, run

# The releases of PyTorch whose source Debian has, the newest first.
SUITES = {"2.6": "trixie", "1.13": "bookworm"}
NEWEST = next(iter(SUITES))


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


def of_debian_release(version: str) -> Path:
    """Return the source of 2.6 or 1.13."""
    return from_debian("pytorch", SUITES[version])
