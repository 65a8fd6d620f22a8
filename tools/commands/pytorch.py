"""Prove the frontend library and the single header on real PyTorch.

Where Debian has the release's source, PyTorch's own tests run too. Each must end the same way with
the library, and with PyTorch's parsers rebuilt on the single header, as with neither.
"""

import re
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from tools.commands import header
from tools.support import footprint, install, project, records, sources
from tools.support.shell import ROOT, Failure, announce, attempt, in_parallel, print_table, run

VERSIONS = [install.NEWEST_LIBTORCH, *sources.SUITES]
LINKED = ("parser", "function_schema_parser", "schema_type_parser", "irparser", "hidden_symbols")
SLOW_TESTS = "^WithCMake|^WithDev.(with_no_source|a_difference)|past_4_gib"
PYTHON_TESTS = ("test_jit.py", "test_function_schema.py")
CPP_TESTS = ("test_class_parser", "test_irparser", "test_schema_info", "test_schema_matching")
# The rest of the file that holds the schema parser's tests needs ONNX and hidden symbols.
SCHEMA_TESTS_PROLOGUE = """#include <gmock/gmock.h>
#include <test/cpp/jit/test_utils.h>
#include <torch/csrc/jit/frontend/function_schema_parser.h>
using namespace torch::jit;
using c10::AliasInfo;
"""

Outcomes = dict[str, str]  # Each test's name, and whether it passed, failed or was skipped.


@dataclass(frozen=True)
class Release:
    """A prebuilt PyTorch, and a build of this project against it."""

    version: str
    root: Path
    python: Path
    folder: Path

    @property
    def source(self) -> Path:
        return sources.of_debian_release(self.version)

    @property
    def library(self) -> Path:
        return self.folder / project.FRONTEND

    def has_torchvision(self) -> bool:
        return attempt(self.python, "-c", "import torchvision").returncode == 0

    def compile(self, file: Path, *flags: str) -> Path:
        output = self.folder / "upstream" / f"{file.stem}.o"
        api = f"-isystem{self.root}/include/torch/csrc/api/include"
        include = (*install.compiler_flags(self.root)[0], api, f"-idirafter{self.source}")
        run("g++", "-std=c++17", *flags, *include, "-c", file, "-o", output)
        return output


def prepare(version: str, *targets: str) -> Release:
    root, python = install.pytorch_release(version)
    folder = project.BUILDS / "pytorch" / version
    options = [f"-DTSLEX_TORCH_PYTHON={python}"]
    project.configure("release", folder, libtorch=root, options=options)
    project.compile_targets(folder, "tslex_frontend", *targets)
    return Release(version, root, python, folder)


def read_outcomes(junit: Path, log: str) -> Outcomes:
    if not junit.exists():
        raise Failure(f"the tests crashed\n{log[-3000:]}")
    ends = {"failure": "failed", "error": "failed", "skipped": "skipped"}
    return {
        f"{case.get('classname')}.{case.get('name')}": next(
            (ends[child.tag] for child in case if child.tag in ends), "passed"
        )
        for case in ElementTree.parse(junit).iter("testcase")
    }


def compile_with_single_header(release: Release) -> list[Path]:
    """Compile each of PyTorch's sources that uses the lexer, and return the objects' paths."""
    tree = release.folder / "upstream/include"
    (tree / footprint.HEADER).parent.mkdir(parents=True)
    frontend = (release.source / footprint.HEADER).parent
    (tree / footprint.HEADER).write_text(header.single_header(frontend))
    uses = r"\bLexer\b|frontend/lexer\.h|\.lexer\(\)"
    folders = [release.source / name for name in ("torch", "aten", "test/cpp")]
    files = [
        Path(name) for name in run("grep", "-rlE", "--include=*.cpp", uses, *folders).splitlines()
    ]
    if frontend / "lexer.cpp" not in files:
        raise Failure(f"lexer.cpp is not among the files that use the lexer: {files}")
    announce(f"Compiling {len(files)} of PyTorch's files against the single header")
    (tree / "probe.h").write_text(f"#include <{footprint.HEADER}>\nstatic_assert(TSLEX_DROPIN);\n")
    flags = (f"-I{tree}", f"-include{tree}/probe.h", "-Wall", "-Werror", "-DCAFFE2_BUILD_MAIN_LIB")
    as_libtorch = ("-O1", "-DNDEBUG", "-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden")
    files.append(ROOT / "tests/frontend/hidden_symbols.cpp")

    def compiled(file: Path) -> Path:
        is_linked = file.stem in LINKED and release.version != install.DEBIAN_LIBTORCH
        return release.compile(file, *flags, *(as_libtorch if is_linked else ["-fsyntax-only"]))

    return in_parallel(compiled, files)


def link_parsers(release: Release, objects: list[Path]) -> Path:
    """Return a library that replaces LibTorch's parsers with the same on the single header."""
    library = release.folder / "upstream/libparsers.so"
    # lexer.cpp stays prebuilt, because the prebuilt code that advances a Lexer needs its trie.
    parts = [file for file in objects if file.stem in LINKED]
    run("g++", "-shared", *parts, "-o", library, *install.compiler_flags(release.root)[1])
    program = release.folder / "lexer/tslex_frontend_results"
    options = (f"-DPROGRAM={program}", f"-DLIBRARY={library}", f"-DFOLDER={library.parent}")
    libtorch = f"-DLIBTORCH={release.root}/lib/libtorch_cpu.so"
    run("cmake", *options, libtorch, "-P", ROOT / "cmake/CompareParsers.cmake")
    return library


def cpp_tests(release: Release, libraries: list[Path]) -> list[Outcomes]:
    announce("Running PyTorch's C++ tests of its parsers")
    tests = release.source / "test/cpp/jit"
    folder = release.folder / "upstream"
    cases = re.findall(
        r"(?ms)^TEST\(SchemaParserTest,.*?^}\n", (tests / "test_misc.cpp").read_text()
    )
    if not cases:
        raise Failure("test_misc.cpp has no SchemaParserTest")
    (folder / "test_schema_parser.cpp").write_text(SCHEMA_TESTS_PROLOGUE + "".join(cases))
    files = [*(tests / f"{name}.cpp" for name in CPP_TESTS), folder / "test_schema_parser.cpp"]
    objects = in_parallel(lambda file: release.compile(file, "-w"), files)
    link = [*install.compiler_flags(release.root)[1], "-lgtest_main", "-lgmock", "-lgtest"]
    glog = ["-lglog"] if release.version == install.DEBIAN_LIBTORCH else []
    run("g++", *objects, "-o", folder / "tests", *link, *glog)

    def outcomes(preload: str) -> Outcomes:
        junit = folder / f"cpp-{Path(preload).stem}.xml"
        done = attempt(folder / "tests", f"--gtest_output=xml:{junit}", env={"LD_PRELOAD": preload})
        return read_outcomes(junit, done.stdout)

    return in_parallel(outcomes, ["", *map(str, libraries)])


def python_tests(release: Release, libraries: list[Path]) -> list[Outcomes]:
    announce(f"Running PyTorch's {' and '.join(PYTHON_TESTS)}")
    expecttest = sources.from_debian("python-expecttest", "trixie")
    path = (expecttest, release.library.parent, release.source / "test")
    env = {"PYTHONPATH": ":".join(map(str, path)), "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}

    def outcomes(library: Path | None) -> Outcomes:
        # The frontend is imported, as its users do.
        plugin = ["-p", "tslex_frontend"] if library == release.library else []
        preload = {"LD_PRELOAD": str(library)} if library and not plugin else {}
        folder = release.folder / f"upstream/python-{library.stem if library else ''}"
        folder.mkdir()
        done = attempt(
            release.python,
            *("-m", "pytest", *plugin, "--noconftest", "-c", "/dev/null"),
            *("-p", "no:cacheprovider", "--junitxml=junit.xml", f"--rootdir={release.source}"),
            *(release.source / "test" / name for name in PYTHON_TESTS),
            cwd=folder,
            env=env | preload,
        )
        (folder / "log").write_text(done.stdout)
        return read_outcomes(folder / "junit.xml", done.stdout)

    return in_parallel(outcomes, [None, *libraries], jobs=3)


def differences(stock: Outcomes, ours: Outcomes) -> list[str]:
    found = [
        f"{name}: {stock.get(name, 'absent')} without the library, {ours.get(name, 'absent')} with"
        for name in sorted({*stock, *ours})
        if stock.get(name) != ours.get(name)
    ]
    ends = Counter(stock.values())
    if ends["passed"] <= 4 * ends["failed"]:
        found.append(f"too few tests pass without the library to prove anything: {dict(ends)}")
    return found


def prove(version: str, only: str, is_quick: bool) -> tuple[bool, list[list[object]]]:
    command = ["./dev", "pytorch", version]
    release = prepare(version, "pytorch_programs")
    labels = ["-L", "pytorch", *(["-E", SLOW_TESTS] if is_quick else [])]
    if not release.has_torchvision():
        announce(
            f"Leaving out the tests of torchvision's models: PyTorch {version} comes with none"
        )
        labels += ["-LE", "test_vision"]
    own = project.test(release.folder, command, [*labels, "-R", only])
    if is_quick or only != "." or version not in sources.SUITES:
        return own.passed, []
    shutil.rmtree(release.folder / "upstream", ignore_errors=True)
    objects = compile_with_single_header(release)
    libraries = {"the frontend": release.library}
    # Before 2.5 the prebuilt Lexer has another layout than the single header's.
    if version != install.DEBIAN_LIBTORCH:
        libraries["the single header"] = link_parsers(release, objects)
    record = records.TestRun(f"PyTorch {version}'s own", own.toolchain)
    rows: list[list[object]] = [[version, "Files on the single header", len(objects) - 1, 0, 0, ""]]
    for title, suite in (("C++ parser tests", cpp_tests), ("Python JIT tests", python_tests)):
        stock, *others = suite(release, list(libraries.values()))
        for name, ours in zip(libraries, others, strict=True):
            found = differences(stock, ours)
            print(*found, sep="\n", end="\n" * bool(found))
            ends = Counter(ours.values())
            record.count += ends["passed"]
            record.failures |= dict.fromkeys(found, " ".join(command))
            counts = (ends["passed"], ends["failed"], ends["skipped"], len(found))
            rows.append([version, f"{title}, on {name}", *counts])
    records.keep(record)
    return own.passed and record.passed, rows


def main() -> int:
    parser = project.argument_parser(__doc__)
    project.add_releases(parser, VERSIONS)
    parser.add_argument(
        "--quick",
        action="store_true",
        help="leave out PyTorch's own tests, the builds of the library, and the largest model",
    )
    project.add_test_filter(parser)
    args = parser.parse_args()
    results = [prove(version, args.only, args.quick) for version in args.versions]
    if rows := [row for _, some in results for row in some]:
        print_table([["PyTorch", "Suite", "Pass", "Fail", "Skipped", "Differ"], *rows])
    return int(not all(passed for passed, _ in results))
