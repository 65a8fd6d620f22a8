"""Build and run the tests."""

from tools.support import install, project

# The other tests start no thread, or check packaging and tools, which no sanitizer would see.
SELECTIONS = {
    "release": ([], []),
    "clang": (["test_programs"], ["-LE", "project"]),
    "asan": (["test_programs"], ["-LE", "project"]),
    "tsan": (["process_tests", "bulk_tests"], ["-L", "process_tests|bulk_tests"]),
}


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("preset", nargs="?", choices=SELECTIONS, default="release")
    project.add_test_filter(parser)
    args = parser.parse_args()
    targets, selection = SELECTIONS[args.preset]
    install.packages(*install.CLANG)  # The tests of the package use both compilers.
    folder = project.build(args.preset, *targets)
    result = project.test(folder, ["./dev", "test", args.preset], [*selection, "-R", args.only])
    return 0 if result.passed else 1
