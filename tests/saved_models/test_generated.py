"""check agrees with torch.jit.load, and fix restores the model, on models with awkward names."""

import re
from collections import Counter
from pathlib import Path

import awkward
import torch
from with_torch import TorchTest, behaviour, loads


def behaviour_once_loaded(file: Path) -> object:
    """Return None if it fails. PyTorch 1.13 can load a misread enum value, and fail only later."""
    try:
        return behaviour(torch.jit.load(file)) if loads(file) else None
    except RuntimeError:
        return None


class Generated(TorchTest):
    def judge(self, model: torch.jit.ScriptModule, file: Path) -> list[str]:
        """Return the rules that check named."""
        wanted = behaviour(model)
        status, said = self.tslex("check", file)
        rules = re.findall(r"(?:error|warning): .* \[([a-z-]+)\]$", said, re.MULTILINE)
        if status == 0:
            self.assertEqual(behaviour(torch.jit.load(file)), wanted)
            return ["clean"]
        self.assertEqual(status, 1, said)
        # A tensor called `torch` takes the calls that were meant for the module, and may then run.
        if "the argument `torch` hides" not in said and "the variable `torch` hides" not in said:
            self.assertNotEqual(behaviour_once_loaded(file), wanted, said)
        self.assertIn("can repair it", said, self.tslex("fix", file, "-o", "unused")[1])
        fixed = self.fixed(file)
        self.assertEqual(behaviour(torch.jit.load(fixed)), wanted, said)
        self.assertEqual(self.fixed(fixed).read_bytes(), fixed.read_bytes())
        return rules

    def run_seeds(self, seeds: range) -> None:
        seen: Counter[str] = Counter()
        for seed in seeds:
            try:
                model = awkward.build(seed, self.folder)
                file = self.save(model, f"{seed}.pt")
            except Exception:  # PyTorch itself refuses some of the names, in many ways.
                continue
            with self.subTest(seed=seed):
                seen.update(["models", *set(self.judge(model, file))])
        print(dict(seen))
        self.assertGreaterEqual(seen["models"], 300)
        kinds = (
            "keyword-name",
            "non-ascii-names",
            "malformed-name",
            "module-path",
            "string-escape",
        )
        for kind in ("clean", "shadowed-name", *kinds):
            self.assertGreaterEqual(seen[kind], 5, kind)

    def test_first_seeds(self) -> None:
        self.run_seeds(range(400))

    def test_more_seeds(self) -> None:
        self.run_seeds(range(400, 800))
