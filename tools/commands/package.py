"""Build a wheel and an archive of the tslex command, which need only glibc 2.28 to run."""

import json
import os
import platform
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

from tools.support import install, project, sources
from tools.support.shell import ROOT, announce, attempt, run

GLIBC = "2.28"
# What the command holds, beside libzip.
BUNDLED = ("libhwy", "cli11", "nlohmann_json", "zlib")
# PyTorch reads only stored and deflated members, and none that is encrypted.
LIBZIP_OFF = (
    *("BUILD_SHARED_LIBS", "BUILD_TOOLS", "BUILD_REGRESS", "BUILD_EXAMPLES", "BUILD_DOC"),
    *("ENABLE_OPENSSL", "ENABLE_GNUTLS", "ENABLE_MBEDTLS", "ENABLE_BZIP2", "ENABLE_LZMA"),
)


def toolchain() -> Path:
    """Return an environment whose compiler links against an old glibc."""
    install.packages("cmake", "ninja-build", "pkg-config", "git")
    system = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}[platform.machine()]
    python = ("python=3.12", "pip", "scikit-build-core", "auditwheel", "patchelf")
    return install.conda("package", "gcc", "gxx", f"sysroot_{system}={GLIBC}", *python, *BUNDLED)


def build_libzip(source: Path, prefix: Path, env: dict[str, str]) -> None:
    announce("Building a static libzip")
    build = prefix / "build"
    options = (*(f"-D{name}=OFF" for name in LIBZIP_OFF), "-DCMAKE_POSITION_INDEPENDENT_CODE=ON")
    places = (f"-DCMAKE_INSTALL_PREFIX={prefix}", "-DCMAKE_INSTALL_LIBDIR=lib")
    release = ("-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release")
    run("cmake", "-S", source, "-B", build, *release, *options, *places, env=env)
    run("cmake", "--build", build, "--target", "install", env=env)


def gather_notices(tools: Path, libzip_source: Path, notices: Path) -> None:
    for name in BUNDLED:
        (record,) = tools.glob(f"conda-meta/{name}-[0-9]*.json")
        unpacked = Path(json.loads(record.read_text())["extracted_package_dir"])
        shutil.copytree(unpacked / "info/licenses", notices / name)
    (notices / "libzip").mkdir()
    shutil.copy(libzip_source / "LICENSE", notices / "libzip")


def build_wheel(tools: Path, scratch: Path) -> Path:
    env = {
        "CC": str(tools / "bin/gcc"),
        "CXX": str(tools / "bin/g++"),
        "CMAKE_PREFIX_PATH": str(tools),
        "PKG_CONFIG_LIBDIR": f"{scratch}/libzip/lib/pkgconfig:{tools}/lib/pkgconfig",
        "PATH": f"{os.environ['PATH']}:{tools}/bin",
    }
    libzip_source = sources.from_debian("libzip", "bookworm")
    build_libzip(libzip_source, scratch / "libzip", env)
    gather_notices(tools, libzip_source, scratch / "notices")
    announce("Building the wheel")
    settings = {
        "TSLEX_NOTICES": scratch / "notices",
        "CMAKE_CXX_STANDARD_LIBRARIES": tools / "lib/libz.a",
    }
    run(
        *(tools / "bin/python", "-m", "pip", "wheel", "--no-index", "--no-build-isolation", ROOT),
        *(f"--config-settings=cmake.define.{name}={value}" for name, value in settings.items()),
        *("--wheel-dir", scratch / "built"),
        env=env,
    )
    # It refuses a wheel that needs more than the tag promises.
    tag = f"manylinux_{GLIBC.replace('.', '_')}_{platform.machine()}"
    repair = ("repair", "--only-plat", "--plat", tag, "--wheel-dir", scratch)
    run(tools / "bin/auditwheel", *repair, *scratch.glob("built/*.whl"), env=env)
    return next(scratch.glob("*.whl"))


def write_archive(wheel: Path, scratch: Path) -> Path:
    name = "-".join([*wheel.name.split("-")[:2], "linux", platform.machine()])
    with zipfile.ZipFile(wheel) as members:
        members.extractall(scratch / "unpacked")
    (command,) = scratch.glob("unpacked/*.data/scripts/tslex")
    command.chmod(0o755)
    file = wheel.with_name(f"{name}.tar.gz")
    with tarfile.open(file, "w:gz") as archive:
        archive.add(command, f"{name}/tslex")
        archive.add(next(scratch.glob("unpacked/*.dist-info/licenses")), f"{name}/licenses")
    return file


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("--output", type=Path, default=project.BUILDS / "dist", metavar="DIR")
    parser.add_argument("--test", action="store_true", help="then install it in each way")
    args = parser.parse_args()
    output = args.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    tools = toolchain()
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_wheel(tools, Path(scratch))
        for file in (wheel, write_archive(wheel, Path(scratch))):
            print(shutil.copy(file, output))
    if not args.test:
        return 0
    install.packages(*install.BUILD)
    env = {
        "PYTHONPATH": f"{ROOT}:{ROOT}/tests/project",
        "TSLEX_WHEEL": str(output / wheel.name),
        "TSLEX_BUILD": "",
        "TSLEX_LIBTORCH": "",
    }
    tests = (tools / "bin/python", "-m", "unittest", "-v", "test_wheel")
    return attempt(*tests, cwd=ROOT / "tests/package", env=env, quiet=False).returncode
