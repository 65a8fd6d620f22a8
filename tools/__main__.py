"""Dispatch `./dev COMMAND` to the module of that name."""

import importlib
import sys

from tools.support.shell import Failure

COMMANDS = (
    *("demo", "build", "package", "frontend", "header", "test", "pytorch", "diff", "lint"),
    *("bench", "parserbench", "commandbench", "armbench", "gate", "bisect"),
    *("fuzz", "coverage", "mutants", "matrix", "dispatch", "compat", "generate", "ci"),
)


def main() -> int:
    name = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if name not in COMMANDS:
        print("usage: ./dev COMMAND [--help]\n")
        for command in COMMANDS:
            about = importlib.import_module(f"tools.commands.{command}").__doc__ or ""
            print(f"  {command:14}{about.splitlines()[0]}")
        return 0 if name in ("-h", "--help", "help") else 2
    sys.argv[:2] = [f"./dev {name}"]
    try:
        return int(importlib.import_module(f"tools.commands.{name}").main())
    except Failure as failure:
        print(f"./dev {name}: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


sys.exit(main())
