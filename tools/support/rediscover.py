"""Point a fuzzer at PyTorch's lexer, and see it find the known bugs."""

import re
import tempfile
from pathlib import Path

from tools.support import fuzzers
from tools.support.shell import print_table

SECONDS = 60
# The rule that PyTorch's lexer is held to, and what the report must then say.
BUGS = {
    "heap over-read": ("bounds", r"AddressSanitizer: heap-buffer-overflow"),
    "`is note` misread": ("word-boundary", r'is not "is not" .* against is "is"'),
}


def find_known_bugs() -> int:
    program = fuzzers.build("fuzz_upstream")["fuzz_upstream"]
    rows: list[list[object]] = [["Bug in PyTorch's lexer", "Found after", "Smallest input"]]
    for bug, (rule, report) in BUGS.items():
        env = {"TSLEX_RULE": rule}
        seconds = 0.0
        row: list[object] = [bug, "not found", ""]
        with tempfile.TemporaryDirectory() as findings:
            # A run stops at its first finding, which can be the twin bug in `not in`.
            while seconds < SECONDS:
                result = fuzzers.fuzz(program, Path(findings), SECONDS - seconds, env=env)
                seconds += result.seconds
                if result.finding and re.search(report, result.reason):
                    smallest = fuzzers.minimize(program, result.finding, env).read_bytes()
                    row = [bug, f"{seconds:.1f} s", repr(smallest)[1:]]
                    break
        rows.append(row)
    print_table(rows)
    return int(any(row[1] == "not found" for row in rows))
