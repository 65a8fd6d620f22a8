"""What ./dev package builds, and pip on the repository itself."""

import os
import sys
import tarfile
from pathlib import Path

from command import archive, model
from scratch import ScratchTest, needed_libraries

from tools.support.shell import attempt, run

WHEEL = Path(os.environ["TSLEX_WHEEL"])
GLIBC = {"libc", "libm", "libdl", "libpthread"}


class Installing(ScratchTest):
    def environment(self, *options: str) -> Path:
        run(sys.executable, "-m", "venv", *options, self.folder / "env")
        return self.folder / "env/bin"

    def assert_repairs(self, command: Path) -> None:
        file = self.write("model.pt", archive(model("class M(Module):\n  if : int\n")))
        self.assertIn("can repair it", attempt(command, "check", file).stdout)
        run(command, "fix", file, "-o", self.folder / "fixed.pt")
        # How CLI11 reads brackets differs between its releases.
        (self.folder / "fixed.pt").rename(self.folder / "[[a,b]]")
        run(command, "check", "[[a,b]]", cwd=self.folder)

    def assert_stands_alone(self, command: Path) -> None:
        self.assertIn("libc", needed_libraries(command))
        self.assertLessEqual(needed_libraries(command), GLIBC)
        self.assertNotRegex(run("readelf", "--dynamic", command), "RPATH|RUNPATH")

    def test_the_wheel_with_no_index(self) -> None:
        programs = self.environment()
        run(programs / "pip", "install", "--no-index", WHEEL)
        self.assert_stands_alone(programs / "tslex")
        self.assert_repairs(programs / "tslex")
        self.assertIn(WHEEL.name.split("-")[1], run(programs / "tslex", "--version"))

    def test_the_archive(self) -> None:
        (file,) = WHEEL.parent.glob(f"tslex-{WHEEL.name.split('-')[1]}-*.tar.gz")
        with tarfile.open(file) as members:
            members.extractall(self.folder, filter="data")
        unpacked = self.folder / file.name.removesuffix(".tar.gz")
        self.assert_stands_alone(unpacked / "tslex")
        self.assert_repairs(unpacked / "tslex")
        notices = {path.name for path in (unpacked / "licenses").iterdir()}
        self.assertLessEqual({"LICENSE", "libzip", "zlib", "libhwy"}, notices)

    def test_a_git_url(self) -> None:
        repository = self.committed_copy()
        # The backend comes from this Python, where a user's pip would download it.
        programs = self.environment("--system-site-packages")
        flags = ("--no-index", "--no-build-isolation")
        run(programs / "pip", "install", *flags, f"git+file://{repository}")
        self.assert_repairs(programs / "tslex")
