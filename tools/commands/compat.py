"""Build and test against released versions of LibTorch."""

import hashlib
import re

from tools.support import install, project, records
from tools.support.shell import Failure, print_table

# The newest release for each distinct pair of lexer.h and source_range.h.
RELEASES = ("1.13", "2.1", "2.3", "2.4", "2.5", "2.7", "2.9", "2.12", "2.14")
VERSIONS = (*RELEASES, install.NEWEST_WHEEL, install.OLD_ABI_WHEEL)

# Those that include the drop-in also check its ABI against the release's header as they compile.
PROGRAMS = (
    "dropin_tests",
    "interface_tests",
    "boundary_tests",
    "frontend_tests",
    "syntax_tests",
    "print_digests",
)


def run_version(version: str, only: str) -> list[object]:
    command = ["./dev", "compat", version]
    try:
        root = install.libtorch_release(version)
        folder = project.configure("release", project.BUILDS / "compat" / version, libtorch=root)
        # Building the frontend compares it with this release's parsers.
        project.compile_targets(folder, "tslex_frontend", *PROGRAMS)
    except Failure as failure:
        records.keep_failed_build(version, command, failure)
        return [version, "", "", 0, "FAILED"]
    result = project.test(folder, command, ["-L", "|".join(PROGRAMS), "-R", only])
    frontend = root / "include/torch/csrc/jit/frontend"
    headers = b"".join((frontend / name).read_bytes() for name in ("lexer.h", "source_range.h"))
    schemas = re.search(r"(\d+) schemas", (folder / "junit.xml").read_text(errors="replace"))
    return [
        result.toolchain["libtorch"] + ", PyPI" * version.startswith(install.NEWEST_WHEEL),
        hashlib.sha256(headers).hexdigest()[:8],
        schemas[1] if schemas else "",
        result.count,
        "passed" if result.passed else "FAILED",
    ]


def main() -> int:
    parser = project.argument_parser(__doc__)
    project.add_releases(parser, VERSIONS)
    project.add_test_filter(parser)
    args = parser.parse_args()
    rows = [run_version(version, args.only) for version in args.versions]
    print_table([["LibTorch", "Headers", "Schemas", "Tests", "Result"], *rows])
    return int(any(row[-1] != "passed" for row in rows))
