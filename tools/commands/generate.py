"""Rewrite a file that is derived from others.

dictionary  the fuzzing dictionary, from the token table
digests     the baseline of token kinds and of the corpus's tokens
unicode     the tables of identifier characters, from Python
"""

from tools.support import install, project
from tools.support.shell import ROOT, Failure, run

FILES = {
    "dictionary": "dictionaries/torchscript.dict",
    "digests": "tests/digests.txt",
    "unicode": "lexer/include/tslex/core/xid_table.h",
}


def content(name: str) -> str:
    if name == "unicode":
        return run(install.linters() / "python", "-I", ROOT / "tools/support/xid_table.py")
    if name == "dictionary":
        return run(project.build("release", "print_dictionary") / "fuzz/print_dictionary")
    return run(project.build("release", "print_digests") / "tests/print_digests", ROOT / "corpus")


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("name", choices=FILES)
    parser.add_argument("--check", action="store_true", help="only fail if the file is stale")
    args = parser.parse_args()
    file, fresh = ROOT / FILES[args.name], content(args.name) + "\n"
    if not args.check:
        file.write_text(fresh)
    elif file.read_text() != fresh:
        raise Failure(f"{FILES[args.name]} is stale: run ./dev generate {args.name}")
    return 0
