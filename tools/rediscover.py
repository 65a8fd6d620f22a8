"""Point the fuzzing harness at PyTorch's lexer, and see it find the known faults."""

import re
import tempfile
from pathlib import Path

from tools import fuzzers, project
from tools.shell import print_table

SECONDS = 60
# The rule that PyTorch's lexer is held to, and what the report must then say.
FAULTS = {
    "heap over-read": ("bounds", r"AddressSanitizer: heap-buffer-overflow"),
    "`is note` misread": ("word-boundary", r'is not "is not" .* against is "is"'),
}


def main() -> int:
    project.argument_parser(__doc__).parse_args()
    program = fuzzers.build("fuzz_upstream")["fuzz_upstream"]
    rows: list[list[object]] = [["Fault in PyTorch's lexer", "Found after", "Smallest input"]]
    for fault, (rule, report) in FAULTS.items():
        env = {"TSLEX_RULE": rule}
        seconds = 0.0
        row: list[object] = [fault, "not found", ""]
        with tempfile.TemporaryDirectory() as findings:
            # A run stops at its first finding, which can be the twin fault in `not in`.
            while seconds < SECONDS:
                result = fuzzers.fuzz(program, Path(findings), SECONDS - seconds, env=env)
                seconds += result.seconds
                if result.finding and re.search(report, result.reason):
                    smallest = fuzzers.minimize(program, result.finding, env).read_bytes()
                    row = [fault, f"{seconds:.1f} s", repr(smallest)[1:]]
                    break
        rows.append(row)
    print_table(rows)
    return int(any(row[1] == "not found" for row in rows))
