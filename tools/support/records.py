"""What each command found, kept for the summary at the end of a CI run."""

import json
import os
import re
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from tools.support.shell import Failure, pasteable

VARIABLE = "TSLEX_RECORDS"


@dataclass
class TestRun:
    """One run of tests, or any other step that can fail in several ways."""

    name: str
    toolchain: dict[str, str] = field(default_factory=dict)  # compiler, libtorch, architecture
    count: int = 0
    failures: dict[str, str] = field(default_factory=dict)  # What failed, and how to see it again.
    speeds: dict[str, list[float]] = field(default_factory=dict)  # Tokens a second: base, then now.

    @property
    def passed(self) -> bool:
        return self.count > 0 and not self.failures


def keep(record: TestRun) -> None:
    if folder := os.environ.get(VARIABLE):
        (Path(folder) / f"{time.time_ns()}.json").write_text(json.dumps(asdict(record)))


def keep_failed_build(name: str, command: Sequence[str], failure: Failure) -> None:
    print(failure)
    keep(TestRun(name, failures={f"{name} build": pasteable(*command)}))


def read_all(folder: Path) -> list[TestRun]:
    return [TestRun(**json.loads(file.read_text())) for file in sorted(folder.glob("*.json"))]


def exactly(name: str) -> str:
    """Return a CTest regular expression for one test."""
    return "^" + re.sub(r"([^\w/ ])", r"\\\1", name) + "$"


def record_tests(folder: Path, junit: Path, command: Sequence[str], *, succeeded: bool) -> TestRun:
    record = TestRun(folder.name, json.loads((folder / "toolchain.json").read_text()))
    for case in ElementTree.parse(junit).iter("testcase") if junit.exists() else ():
        name = case.attrib["name"]
        # Under an emulator, one CTest test is a whole GoogleTest program.
        whole = re.search(r"\[=+\] (\d+) tests? from .* ran", case.findtext("system-out") or "")
        record.count += int(whole[1]) if whole else 1
        if case.attrib["status"] != "run":  # A skipped test is no pass.
            record.failures[name] = pasteable(*command, "-R", exactly(name))
    if not record.failures and not (succeeded and record.count):
        record.failures["CTest ran no test"] = pasteable(*command)
    keep(record)
    return record
