"""Show where PyTorch's lexer and tslex part on a file, and which rule explains it.

Exits with 0 if they agree, 1 if a rule explains each difference, and 2 otherwise.
"""

from pathlib import Path

from tools.support import project
from tools.support.shell import attempt


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("paths", nargs="+", metavar="FILE", help="a file or a folder")
    paths = parser.parse_args().paths
    program = project.build("release", "tslex_diff") / "tests/tslex_diff"
    status = attempt(program, *paths, cwd=Path.cwd(), quiet=False).returncode
    if status < 0:
        print("The comparison crashed, as PyTorch's lexer does on 20,000 lines with no token.")
        return 2
    return status
