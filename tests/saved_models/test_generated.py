"""PyTorch judges check and fix on generated programs. TSLEX_PROGRAMS sets how many."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import awkward
import features
import torch
from with_torch import Members, TorchTest, behaviour, loads, misaligned, replacing, rewrite

PROGRAMS = int(os.environ.get("TSLEX_PROGRAMS", "700"))
RULES = (
    *("keyword-name", "non-ascii-names", "malformed-name", "module-path", "shadowed-name"),
    *("string-escape", "large-float", "keyword-only"),
)
# Each edit of a saved model, and the rule that must then find it. One does no harm.
EDITS: dict[str, Callable[[Members], Members]] = {
    "": replacing("[.]py", lambda code: re.sub(rb"\n(?=class |def )", b"\nimport a.b\n", code)),
    "unknown-type": replacing("[.]py", lambda code: code.replace(b"g : bool", b"g : Flag")),
    "unknown-global": replacing("/constants.pkl", lambda _: b"\x80\2cnumpy\ndtype\n\x85."),
    "damaged-member": replacing("/constants.pkl", lambda _: b"\x80\2]."),
}


def objects_in(said: str) -> list[dict[str, str]]:
    return [json.loads(line) for line in said.split("\n") if line.startswith("{")]


def behaviour_once_loaded(file: Path, keywords: dict[str, int]) -> object:
    """Return None if it fails. PyTorch 1.13 can load a misread enum value, and fail only later."""
    try:
        return behaviour(torch.jit.load(file), **keywords) if loads(file) else None
    except (RuntimeError, AttributeError):
        return None


class Generated(TorchTest):
    def findings(self, file: Path) -> list[dict[str, str]]:
        status, said = self.tslex("check", file, "--format=jsonl")
        found = objects_in(said)
        self.assertEqual(status, any(one["severity"] != "note" for one in found), said)
        return found

    def judge(self, program: awkward.Program, wanted: object, file: Path, seed: int) -> set[str]:
        """Return the rules that check named, and what came of it."""
        found = self.findings(file)
        rules = {one["rule"] for one in found} - {"repair"}
        if not rules:
            self.assertEqual(behaviour(torch.jit.load(file), **program.keywords), wanted)
            return {"clean"}
        # A tensor called `torch` takes the calls that were meant for the module, and may then run.
        # A class or a module such as `my-net` loads by the luck of its offset in the pickle.
        by_luck = "(argument|variable) `torch` hides|(module|class) `.*` has a name that is not an"
        if not all(re.search(by_luck, one["message"]) for one in found if one["rule"] != "repair"):
            self.assertNotEqual(behaviour_once_loaded(file, program.keywords), wanted, found)

        fixed = self.folder / "fixed.pt"
        status, said = self.tslex("fix", file, "-o", fixed, "--format=jsonl")
        self.assertEqual(status == 0, found[-1]["rule"] == "repair", said)
        if status != 0:
            self.assertTrue(program.may_be_refused, said)
            self.assertIn("rename it in Python", said)
            return {"refused", *rules}
        if seed % 2:
            old_names = sorted({one["from"] for one in objects_in(said)})
            choices = (f"--rename={old}=chosen_{index}" for index, old in enumerate(old_names))
            status, said = self.tslex("fix", file, "-o", fixed, "--format=jsonl", *choices)
            self.assertEqual(status, 0, said)
        new_names = {
            one["from"]: one["to"] for one in objects_in(said) if one["role"] == "argument"
        }
        # Another function's argument of that name may be the one that was renamed.
        kept = {argument.name for argument in torch.jit.load(fixed).forward.schema.arguments}
        keywords = {
            key if key in kept else new_names[key]: n for key, n in program.keywords.items()
        }
        self.assertEqual(behaviour(torch.jit.load(fixed), **keywords), wanted, said)
        self.assertEqual((self.findings(fixed), misaligned(fixed)), ([], []))
        self.assertEqual(self.fixed(fixed).read_bytes(), fixed.read_bytes())
        return {"repaired", *rules}

    def judge_edited(self, wanted: object, file: Path, rule: str, **keywords: int) -> None:
        rewrite(file, EDITS[rule])
        self.assertEqual({one["rule"] for one in self.findings(file)}, {rule} - {""})
        self.assertEqual(behaviour_once_loaded(file, keywords), None if rule else wanted)
        self.assertEqual(self.tslex("fix", file, "-o", "out.pt")[0], 2 if rule else 0)

    def run_programs(self, first_seed: int) -> None:
        seen: Counter[str] = Counter()
        for seed in range(first_seed, first_seed + 2 * PROGRAMS, 2):
            if 2 * seen["programs"] >= PROGRAMS:
                break
            try:
                program = awkward.build(seed, self.folder)
                file = self.save(program.model, "model.pt")
                wanted = behaviour(program.model, **program.keywords)
            except Exception:  # PyTorch itself refuses some of the names, in many ways.
                continue
            with self.subTest(seed=seed):
                outcome = self.judge(program, wanted, file, seed // 2)
                seen.update(["programs", *program.features, *outcome])
                if "clean" in outcome:
                    rule = list(EDITS)[seen["clean"] % len(EDITS)]
                    self.judge_edited(wanted, file, rule, **program.keywords)
        print(dict(seen))
        self.assertGreaterEqual(2 * seen["programs"], PROGRAMS)
        kinds = (*RULES, "child", *(feature.__name__ for feature in features.SCRIPTABLE))
        for kind in ("clean", "repaired", "refused", *kinds):
            self.assertGreaterEqual(seen[kind], 3, kind)

    def test_even_seeds(self) -> None:
        self.run_programs(0)

    def test_odd_seeds(self) -> None:
        self.run_programs(1)
