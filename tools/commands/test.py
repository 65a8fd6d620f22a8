"""Build and run the tests."""

from tools.support import install, project

COMMAND = ["tslex", "tslex_diff"]
# The sanitizers cannot start under the memory limits that these tests set.
UNLIMITED = ["-E", "UnderLoad|BadInput|a_long_string"]
# Each preset's targets and tests. Sanitizers skip the tests of packaging and tools, and TSan also
# those that start no thread.
SELECTIONS = {
    "release": ([], []),
    "clang": (["test_programs"], ["-LE", "project"]),
    "asan": (
        ["test_programs", *COMMAND],
        ["-LE", "^test_(fuzzing|headers|package|tools)$", *UNLIMITED],
    ),
    "tsan": (
        ["process_tests", "bulk_tests", "frontend_tests", *COMMAND],
        ["-L", "process_tests|bulk_tests|frontend_tests|test_command_on_models", *UNLIMITED],
    ),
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
