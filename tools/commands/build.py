"""Install what is missing and build, with no tests run."""

from tools.support import project


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="default: everything")
    parser.add_argument("--preset", default="release", help="from CMakePresets.json")
    args = parser.parse_args()
    project.build(args.preset, *args.targets)
    return 0
