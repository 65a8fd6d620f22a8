"""Check that tslex::bulk keeps its vector kernels with each Highway, compiler and -march flag."""

import itertools
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tools.support import install, project
from tools.support.shell import ROOT, Failure, announce, in_parallel, print_table, run

HIGHWAYS = ("Debian", "1.1", "1.2", "1.3", "1.4")
# That Highway asks for the feature evex512, which clang has since dropped.
UNSUPPORTED = ("1.3", "conda-forge's clang")
BULK = ROOT / "lexer/bulk"
WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Wpedantic", "-Werror")
X86_FLAGS = ("", "-march=icelake-server", "-march=sapphirerapids")
ARM_FLAGS = ("", "-mcpu=neoverse-n1", "-mcpu=neoverse-v1")


@dataclass(frozen=True)
class Compiler:
    name: str
    command: tuple[str, ...]
    flags: tuple[str, ...]

    @property
    def is_arm(self) -> bool:
        return self.flags == ARM_FLAGS


def compilers() -> list[Compiler]:
    install.packages(*install.BUILD, *install.CLANG, "qemu-user", "g++-aarch64-linux-gnu")
    # Debian's are older than Zen 4.
    newer = install.conda("compilers", "gxx", "clangxx") / "bin"
    return [
        Compiler("g++", ("g++",), X86_FLAGS),
        Compiler("clang", ("clang++",), X86_FLAGS),
        Compiler("conda-forge's g++", (str(newer / "g++"),), ("-march=znver4",)),
        Compiler("conda-forge's clang", (str(newer / "clang++"),), ("-march=znver4",)),
        Compiler("g++ for Arm", ("aarch64-linux-gnu-g++",), ARM_FLAGS),
        Compiler("clang for Arm", ("clang++", "--target=aarch64-linux-gnu"), ARM_FLAGS),
    ]


def headers_of(highway: str) -> Path:
    if highway == "Debian":
        return Path("/usr/include/hwy")
    return install.conda(f"highway-{highway}", f"libhwy={highway}") / "include/hwy"


def check(headers: Path, compiler: Compiler, flag: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "hwy").symlink_to(headers)
        includes = (f"-isystem{folder}", f"-I{ROOT}/lexer/include")
        command = (*compiler.command, "-std=c++17", "-O1", *WARNINGS, *includes)
        run(*command, *flag.split(), f"-I{BULK}", "-S", BULK / "kernels.cpp", cwd=folder)
        assembly = (folder / "kernels.s").read_text()
        for target in ("N_NEON",) if compiler.is_arm else ("N_AVX2", "N_AVX3"):
            if not re.search(rf"{target}\w*vectorRound", assembly):
                raise Failure(f"it has no {target} kernel")
        # With a flag, the code is for a processor that this machine may not be.
        if not flag:
            if re.search(r"\.arch.*(aes|crypto)", assembly):
                raise Failure("it is compiled for a processor with AES")
            sources = ("kernels.s", BULK / "tokenize.cpp", ROOT / "tests/bulk/dispatch_probe.cpp")
            run(*command, "-w", *sources, "-static", "-o", "probe", cwd=folder)
            emulator = ["qemu-aarch64"] if compiler.is_arm else ["qemu-x86_64", "-cpu", "Haswell"]
            wanted = "neon" if compiler.is_arm else "avx2"
            if not (said := run(*emulator, folder / "probe")).endswith(f"{wanted} portable"):
                raise Failure(f"it runs these kernels: {said}")


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("highways", nargs="*", metavar="HIGHWAY", help=", ".join(HIGHWAYS))
    highways = parser.parse_args().highways or HIGHWAYS
    builds = [(compiler, flag) for compiler in compilers() for flag in compiler.flags]
    headers = {highway: headers_of(highway) for highway in highways}

    def verdict(case: tuple[tuple[Compiler, str], str]) -> str:
        (compiler, flag), highway = case
        if (highway, compiler.name) == UNSUPPORTED:
            return "unsupported"
        try:
            check(headers[highway], compiler, flag)
        except Failure as failure:
            announce(f"Highway {highway}, {compiler.name} {flag}: {failure}")
            return "FAILED"
        return "passed"

    verdicts = iter(in_parallel(verdict, itertools.product(builds, highways)))
    rows = [[one.name, flag, *itertools.islice(verdicts, len(highways))] for one, flag in builds]
    print_table([["Compiler", "Flag", *highways], *rows])
    return int(any("FAILED" in row for row in rows))
