"""The bisect driver, the CI summary and the gate's judgement."""

import re
import signal
import subprocess
import time
import unittest
from unittest import mock

from scratch import ScratchTest, commit_all, git

from tools.commands import ci
from tools.gate import judging
from tools.gate.measuring import Counts
from tools.support.shell import ROOT, attempt, run

DEV = str(ROOT / "dev")


class Bisect(ScratchTest):
    def history(self, programs: list[str]) -> list[str]:
        """Commit one C++ program after another, then leave work uncommitted."""
        self.repository = self.folder / "repository"
        commits = []
        for number, body in enumerate(programs):
            self.write("repository/main.cpp", f"int main() {{ {body} }}  // {number}\n")
            commits.append(commit_all(self.repository, f"change {number}"))
        self.write("repository/main.cpp", "uncommitted work")
        self.addCleanup(self.assert_untouched, commits[-1])
        return commits

    def assert_untouched(self, head: str) -> None:
        self.assertEqual(
            git(self.repository, "status", "--porcelain", "--branch"), "## main\n M main.cpp"
        )
        self.assertEqual(git(self.repository, "rev-parse", "HEAD"), head)
        self.assertEqual(len(git(self.repository, "worktree", "list").splitlines()), 1)
        self.assertEqual(git(self.repository, "for-each-ref", "refs/bisect"), "")

    def command(self, good: str, bad: str) -> list[str]:
        return [DEV, "bisect", good, bad, "--build", "g++ main.cpp", "--", "./a.out"]

    def bisect(self, good: str, bad: str) -> subprocess.CompletedProcess[str]:
        return attempt(*self.command(good, bad), cwd=self.repository)

    def test_finds_a_crash_past_a_commit_that_does_not_build(self) -> None:
        # The good commits say FAILED, and that must not matter.
        good, crash = '__builtin_puts("FAILED");', "__builtin_trap();"
        commits = self.history([good, good, good, "broken", good, crash, crash])
        done = self.bisect(commits[0], "main")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn("was not declared", done.stdout)
        self.assertIn(f"The culprit is:\n  {commits[5]} change 5", done.stdout)
        reproduced = attempt("sh", "-c", done.stdout.splitlines()[-1], cwd=self.repository)
        self.assertIn(reproduced.returncode, (128 + signal.SIGILL, -signal.SIGILL))
        git(self.repository, "worktree", "remove", "--force", f"../culprit-{commits[5][:12]}")

    def test_confirms_both_ends(self) -> None:
        commits = self.history(["", "", "return 1;", "return 1;"])
        self.assertIn("should be bad, but is good", self.bisect(commits[0], commits[1]).stdout)
        self.assertIn("should be good, but is bad", self.bisect(commits[2], commits[3]).stdout)

    def test_a_timeout_follows_its_policy(self) -> None:
        commits = self.history(["", "hang", "fail"])
        # The limit holds for the build too, so nothing here takes time unless it hangs.
        script = "if grep -q hang main.cpp; then sleep 600; fi; ! grep -q fail main.cpp"

        def bisect(*options: str) -> subprocess.CompletedProcess[str]:
            limited = ("--build", "true", "--timeout", "5", *options, "--", "sh", "-c", script)
            return attempt(DEV, "bisect", commits[0], "main", *limited, cwd=self.repository)

        self.assertIn(f"The culprit is:\n  {commits[1]}", bisect().stdout)
        as_skip = bisect("--on-timeout", "skip")
        self.assertIn("one of these", as_skip.stdout)
        self.assertEqual(as_skip.returncode, 1)

    def test_an_interruption_leaves_nothing_behind(self) -> None:
        mark = self.folder / "running"
        commits = self.history(["", "return 2;", "return 1;"])
        script = f"./a.out; s=$?; [ $s != 2 ] || {{ echo $$ > {mark}; exec sleep 600; }}; exit $s"
        command = [*self.command(commits[0], "main")[:-1], "sh", "-c", script]
        with subprocess.Popen(command, cwd=self.repository) as process:
            while process.poll() is None and not (mark.exists() and mark.read_text()):
                time.sleep(0.05)
            process.terminate()
        self.assertEqual(process.returncode, 130)
        # A signal is delivered some time after it is sent. A process that got none sleeps on.
        state = ("ps", "-o", "stat=", "-p", mark.read_text().strip())
        deadline = time.monotonic() + 300
        while attempt(*state).stdout.strip()[:1] not in ("", "Z"):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)


class Summary(ScratchTest):
    def test_a_printed_command_reproduces_just_that_failure(self) -> None:
        # A copy of the tools, over a project of twelve failing tests and one that passes.
        run(
            "cp", "-r", DEV, ROOT / "tools", ROOT / "cmake", ROOT / "CMakePresets.json", self.folder
        )
        names = ["Odd.name (1)+$x", *(f"Odd.name{number}" for number in range(11))]
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(scratch NONE)\nenable_testing()\n"
            "file(WRITE ${PROJECT_BINARY_DIR}/toolchain.json "
            '[[{"compiler": "cc 1", "libtorch": "2.0", "architecture": "z"}]])\n'
            "add_test(Passing true)\n" + "".join(f"add_test([[{name}]] false)\n" for name in names),
        )
        commit = commit_all(self.folder, "scratch")
        published = self.folder / "summary.md"
        done = attempt(
            "./dev",
            "ci",
            "./dev test",
            "exit 3",
            cwd=self.folder,
            env={"GITHUB_STEP_SUMMARY": str(published)},
        )
        text = published.read_text()
        self.assertEqual(done.returncode, 1)
        self.assertTrue(done.stdout.endswith(text))
        for part in (
            commit[:12],
            "13 tests run, 13 failures",
            "| cc 1 | 2.0 | z | 13 |",
            "and 3 more",
        ):
            self.assertIn(part, text)
        commands = dict(re.findall(r"^- `(.*)`: `(.*)`$", text, re.MULTILINE))
        self.assertEqual(len(commands), 10)
        for name in names[:1] + ["Odd.name1"]:
            again = attempt("sh", "-c", commands[name], cwd=self.folder)
            self.assertEqual(again.returncode, 1)
            self.assertIn("1 tests failed out of 1\n", again.stdout)
            self.assertIn(f"- {name} (Failed)", again.stdout)

    def test_text_stays_text(self) -> None:
        self.assertEqual(ci.code("a `b` <i>\n# c"), "`` a `b` <i> # c ``")


def build(
    names: tuple[str, ...] = ("drain/ir/tslex", "drain/ir/stock"),
    counts: Counts | None = Counts(1000, 3),  # noqa: B008
    speed: float = 100,
    size: int = 1000,
) -> mock.Mock:
    """Stand in for a build whose measurements are known."""
    measured = mock.Mock()
    measured.benchmarks.return_value = list(names)
    measured.counts.return_value = dict.fromkeys(names, counts) if counts else {}
    measured.speeds.return_value = dict.fromkeys(names, speed)
    measured.code_sizes.return_value = {"drop-in": size}
    return measured


class Gate(unittest.TestCase):
    def problems(self, head: mock.Mock) -> set[str]:
        return set(judging.judge(build(), head).problems.values())

    def test_each_kind_of_regression_is_named(self) -> None:
        self.assertEqual(self.problems(build(counts=Counts(1005, 2), speed=95)), set())
        self.assertEqual(self.problems(build(counts=Counts(1030, 3))), {"instructions"})
        self.assertEqual(self.problems(build(counts=Counts(1000, 4))), {"allocations"})
        self.assertEqual(self.problems(build(speed=100 / 1.2)), {"time"})
        self.assertEqual(self.problems(build(counts=None, speed=100 / 1.2)), {"time"})
        self.assertEqual(self.problems(build(size=1200)), {"code size"})
        self.assertEqual(self.problems(build(names=("drain/ir/tslex",))), {"vanished"})

    def test_the_interval_ignores_outliers(self) -> None:
        self.assertEqual(judging.interval([float(rank) for rank in range(1, 25)]), (5, 20))

    def test_an_unknown_revision_cannot_be_judged(self) -> None:
        done = attempt(DEV, "gate", "--base", "no-such-revision")
        self.assertEqual(done.returncode, 125)
        self.assertIn("unknown revision: no-such-revision", done.stdout)
