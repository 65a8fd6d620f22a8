"""Run programs on an emulated Skylake-X, which has AVX-512 whatever this machine has."""

import os
import re
import select
import shutil
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from tools.support import install
from tools.support.shell import Failure, announce, run

PACKAGES = (
    *("bochs", "bochs-term", "bochsbios", "vgabios", "isolinux", "syslinux-common"),
    *("xorriso", "busybox-static", "cpio"),
)
# Linux cannot use Bochs's XSAVES, XSAVEC or protection keys.
KERNEL_FLAGS = "console=ttyS0 quiet mitigations=off clearcpuid=xsaves,xsavec nopku"
MACHINE = """\
cpu: model=corei7_skylake_x, ips=200000000
megs: 1024
ata0-master: type=cdrom, path=boot.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial.log
display_library: term
sound: driver=dummy
speaker: enabled=0
log: bochs.log
"""
INIT = """\
#!/bin/busybox sh
({script})
printf '\\ntslex guest exits with %s\\n' $?
busybox sleep 1000
"""
ENDED = re.compile(r"^tslex guest exits with (\d+)\s", re.MULTILINE)
LONGEST_SECONDS = 3600


def kernel() -> Path:
    """Return Debian's cloud kernel, unpacked and not installed."""
    folder = install.CACHE / "cloud-kernel"
    if not list(folder.glob("boot/vmlinuz-*")):
        folder.mkdir(parents=True, exist_ok=True)
        package = run("apt-cache", "depends", "linux-image-cloud-amd64").split()[-1]
        announce(f"Unpacking {package} into {folder}")
        run("apt-get", "download", package, cwd=folder)
        unpack = "dpkg-deb --fsys-tarfile ./*.deb | tar -x ./boot && rm ./*.deb"
        run("sh", "-c", unpack, cwd=folder)
    return next(folder.glob("boot/vmlinuz-*"))


def make_image(folder: Path, programs: Sequence[Path], data: Sequence[Path], script: str) -> None:
    root, disc = folder / "root", folder / "disc"
    libraries = re.findall(r"(/\S+) \(0x", run("ldd", *programs))
    places = {root / library[1:]: Path(library) for library in libraries}
    places |= {root / "bin" / file.name: file for file in (*programs, Path("/bin/busybox"))}
    for place, file in places.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, place)
    for tree in data:
        shutil.copytree(tree, root / tree.name)
    (root / "init").write_text(INIT.format(script=script))
    (root / "init").chmod(0o755)
    disc.mkdir()
    run("sh", "-c", "find . | cpio --quiet -o -H newc > ../disc/initrd", cwd=root)
    shutil.copy(kernel(), disc / "linux")
    shutil.copy("/usr/lib/ISOLINUX/isolinux.bin", disc)
    shutil.copy("/usr/lib/syslinux/modules/bios/ldlinux.c32", disc)
    (disc / "isolinux.cfg").write_text(f"default linux initrd=initrd {KERNEL_FLAGS}\n")
    boot = ("-b", "isolinux.bin", "-no-emul-boot", "-boot-load-size", "4", "-boot-info-table")
    run("xorriso", "-as", "mkisofs", *boot, "-o", folder / "boot.iso", disc)


def wait_for_guest(folder: Path, machine: subprocess.Popen[bytes]) -> tuple[int, str]:
    screens: list[int] = []
    deadline = time.monotonic() + LONGEST_SECONDS
    said = ""
    while machine.poll() is None and time.monotonic() < deadline:
        # Bochs shows its screen on a pseudo-terminal, and stalls unless something reads it.
        if not screens and (found := re.search(r"/dev/pts/\d+", (folder / "output").read_text())):
            screens.append(os.open(found[0], os.O_RDONLY | os.O_NOCTTY))
        for screen in select.select(screens, [], [], 1)[0]:
            os.read(screen, 1 << 16)
        said = (folder / "serial.log").read_text(errors="replace")
        if ended := ENDED.search(said):
            return int(ended[1]), said
    raise Failure(f"the guest did not finish. See {folder}\n{said[-3000:]}")


def run_script(
    folder: Path, programs: Sequence[Path], data: Sequence[Path], script: str
) -> tuple[int, str]:
    """Return a shell script's exit code and output. It has programs in /bin and data in /."""
    install.packages(*PACKAGES)
    shutil.rmtree(folder, ignore_errors=True)
    make_image(folder, programs, data, script)
    (folder / "bochsrc").write_text(MACHINE)
    (folder / "debugger").write_text("c\n")
    (folder / "serial.log").touch()
    with (
        (folder / "output").open("w") as output,
        subprocess.Popen(
            ("bochs", "-q", "-f", "bochsrc", "-rc", "debugger"),
            cwd=folder,
            env={**os.environ, "TERM": "xterm"},
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
        ) as machine,
    ):
        try:
            return wait_for_guest(folder, machine)
        finally:
            machine.kill()
