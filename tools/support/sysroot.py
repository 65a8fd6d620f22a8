"""Unpack another architecture's Debian packages into a folder, leaving the system's apt alone."""

import shutil
import tempfile
from pathlib import Path

from tools.support import install
from tools.support.shell import announce, run

PACKAGES = (
    *("libtorch-dev", "libgoogle-glog-dev", "libgflags-dev", "libblas3", "liblapack3"),
    *("libc6-dev", "libc-bin", "libgtest-dev", "libgmock-dev", "libhwy-dev", "libbenchmark-dev"),
)


def sysroot(debian_architecture: str) -> Path:
    root = install.CACHE / f"sysroot-{debian_architecture}"
    done = root / "complete"
    if done.exists() and done.read_text() == " ".join(PACKAGES):
        return root
    announce(f"Unpacking Debian's {debian_architecture} packages into {root}: {' '.join(PACKAGES)}")
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        state = Path(scratch)
        for folder in ("lists/partial", "archives/partial"):
            (state / folder).mkdir(parents=True)
        (state / "status").touch()
        settings = {
            "APT::Architecture": debian_architecture,
            "APT::Architectures": debian_architecture,
            "Dir::State": state,
            "Dir::State::status": state / "status",
            "Dir::Cache": state,
            "Debug::NoLocking": 1,
        }
        apt = ["apt-get", *(f"-o{name}={value}" for name, value in settings.items())]
        run(*apt, "update")
        run(*apt, "install", "-y", "--download-only", "--no-install-recommends", *PACKAGES)
        for package in state.glob("archives/*.deb"):
            run("dpkg", "-x", package, root)
    # An absolute link would lead out to this machine's own libraries.
    for link in [path for path in root.rglob("*") if path.is_symlink()]:
        if (target := link.readlink()).is_absolute():
            link.unlink()
            link.symlink_to(root / target.relative_to("/"))
    done.write_text(" ".join(PACKAGES))
    return root
