"""Find the first commit at which a command fails, in a worktree of its own.

  ./dev bisect GOOD BAD -- ./dev test -R Cords
  ./dev bisect GOOD BAD -- ./dev gate --base GOOD_HASH
  ./dev bisect GOOD BAD -- ./dev fuzz fuzz_lexer --input /absolute/path

The command runs at the worktree's root. Exit code 0 is good, 125 is skip and any other is bad.
"""

import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.support import install, project
from tools.support.shell import Failure, announce, attempt, pasteable, run

SKIP = 125
WORDS = {0: "good", 1: "bad", SKIP: "impossible to judge"}


def step_script(build: str, command: list[str], seconds: float, on_timeout: str) -> str:
    """Return a script that exits with 0, 1 or 125 and nothing else, as git bisect run needs."""
    limit = f"timeout --kill-after=5 {seconds}"
    return f"""
        {limit} sh -c {shlex.quote(build)} || exit {SKIP}
        start=$(date +%s%N)
        {limit} {shlex.join(command)}
        status=$?
        if [ $(($(date +%s%N) - start)) -ge {round(seconds * 1e9)} ]; then
          echo "Timed out, which counts as {on_timeout}"
          exit {SKIP if on_timeout == "skip" else 1}
        fi
        case $status in 0 | {SKIP}) exit $status ;; *) exit 1 ;; esac
    """


def run_in_session(*command: str, cwd: Path) -> int:
    """Run a command, and leave none of its processes behind even if this one is interrupted."""
    sys.stdout.flush()
    process = subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, start_new_session=True)
    try:
        return process.wait()
    finally:
        attempt("pkill", "-KILL", "--session", str(process.pid))
        process.wait()


@contextmanager
def worktree(repository: Path, commit: str) -> Iterator[Path]:
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="tslex-bisect-") as scratch:
        tree = Path(scratch, "tree")
        try:
            run("git", "worktree", "add", "--detach", tree, commit, cwd=repository)
            yield tree
        finally:
            attempt("git", "worktree", "remove", "--force", "--force", tree, cwd=repository)


def main() -> int:
    parser = project.argument_parser(__doc__)
    parser.add_argument("good", metavar="GOOD")
    parser.add_argument("bad", metavar="BAD")
    parser.add_argument("command", nargs="+", metavar="COMMAND")
    parser.add_argument(
        "--build", default="./dev build", help="skips a commit if it fails (default: ./dev build)"
    )
    parser.add_argument("--timeout", type=float, default=1800, help="in seconds (default: 1800)")
    parser.add_argument("--on-timeout", choices=["bad", "skip"], default="bad", help="default: bad")
    # Split here, because argparse drops a second `--`, which may belong to the command.
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    command = sys.argv[split + 1 :]
    args = parser.parse_args(sys.argv[1:split] + ["COMMAND"] * bool(command))

    install.packages("git", "procps")
    here = Path.cwd()
    good, bad = (
        run("git", "rev-parse", "--verify", f"{name}^{{commit}}", cwd=here)
        for name in (args.good, args.bad)
    )
    step = ("sh", "-c", step_script(args.build, command, args.timeout, args.on_timeout))
    announce(f"A command that takes over {args.timeout:g} s counts as {args.on_timeout}")
    with worktree(here, good) as tree:
        for name, commit, expected in ((args.good, good, 0), (args.bad, bad, 1)):
            announce(f"Confirming that {name} is {WORDS[expected]}")
            run("git", "checkout", "--force", "--detach", commit, cwd=tree)
            if (status := run_in_session(*step, cwd=tree)) != expected:
                raise Failure(
                    f"{name} should be {WORDS[expected]}, but is {WORDS.get(status, status)}"
                )
        run("git", "bisect", "start", bad, good, cwd=tree)
        run_in_session("git", "bisect", "run", *step, cwd=tree)
        log = run("git", "bisect", "log", cwd=tree)

    suspects = re.findall(r"^# (possible )?first '?bad'? commit: \[(\w+)\] (.*)", log, re.MULTILINE)
    if not suspects:
        raise Failure("git bisect ended with no culprit")
    print(
        "\nThe culprit is" + (" one of these, since some were skipped:" if suspects[0][0] else ":")
    )
    for _, commit, subject in suspects:
        print(f"  {commit} {subject}")
    copy = f"../culprit-{suspects[0][1][:12]}"
    checkout = pasteable("git", "worktree", "add", "--detach", copy, suspects[0][1])
    print(f"To reproduce:\n  {checkout} && cd {copy} && ({args.build}) && {pasteable(*command)}")
    return 1 if suspects[0][0] else 0
