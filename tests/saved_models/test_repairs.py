"""What a repair keeps, and the advice on texts, each put to PyTorch."""

import ctypes
import enum
import re
import resource
import subprocess
import zipfile

import torch
from scratch import BUILD
from torch import nn
from with_torch import TorchTest, behaviour, misaligned

from tools.support.shell import run


class Checked(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.heads = nn.ModuleDict({name: nn.Tanh() for name in ("class", "if", "else", "for")})

    def forward(self, größe: torch.Tensor, limit: int) -> torch.Tensor:
        for head in self.heads.values():
            größe = head(größe)
        first = größe.view(limit, -1)
        second = first.select(0, limit - 2)
        return second.view(7)


class Wrapper(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(2, 3), nn.Linear(3, 5))

    def forward(self, größe: torch.Tensor) -> torch.Tensor:
        return self.layers(größe)


class Colour(enum.Enum):
    grün = 1


class Palette(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.colour = Colour.grün


class ShowsAColour(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.palette = Palette()

    def forward(self) -> str:
        return str(self.palette.colour)


class PrintsAColour(Palette):
    def forward(self) -> None:
        print(self.colour)


class Sizes(nn.Module):
    def forward(self) -> list[int]:
        return [1, 2048]


GROUPING = """#include <locale>
struct Grouping : std::numpunct<char> {
  std::string do_grouping() const override { return "\\3"; }
};
extern "C" void group(bool isOn) {
  const std::locale& plain = std::locale::classic();
  std::locale::global(isOn ? std::locale(plain, new Grouping) : plain);
}
"""


class Repairs(TorchTest):
    def test_an_error_still_points_at_the_python_source(self) -> None:
        model = torch.jit.load(self.fixed(self.save(torch.jit.script(Checked()))))
        for limit, line in ((5, "first = "), (2, "return second")):
            with self.assertRaises(RuntimeError) as caught:
                model(torch.ones(4), limit)
            original = str(caught.exception).split("original code")[1]
            self.assertRegex(original, rf"{line}.*\n +~+ <--- HERE")

    def test_weights_past_4_gib_are_copied_in_little_memory(self) -> None:
        model = nn.Sequential(nn.Identity())
        model.add_module("class", nn.Identity())
        model.register_buffer("large", torch.zeros(2**32 + 64, dtype=torch.uint8))
        model.register_buffer("after", torch.arange(5))
        model.large[-1] = 7
        file, output = self.save(torch.jit.script(model)), self.folder / "out.pt"
        del model
        subprocess.run(
            [BUILD / "tslex", "fix", file, "-o", output],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**26, 2**26)),
            check=True,
        )
        file.unlink()
        with zipfile.ZipFile(output) as repaired:
            self.assertIsNone(repaired.testzip())
        self.assertEqual(misaligned(output), [])
        loaded = torch.jit.load(output)
        self.assertEqual((len(loaded.large), loaded.large[-1], loaded.after[4]), (2**32 + 64, 7, 4))

    def test_tensors_after_the_code_stay_aligned(self) -> None:
        model = torch.jit.freeze(torch.jit.script(Wrapper().eval()))
        fixed = self.fixed(self.save(model))
        with zipfile.ZipFile(fixed) as repaired:
            self.assertIsNone(repaired.testzip())
            self.assertIn("model/constants/1", repaired.namelist())
        self.assertEqual(misaligned(fixed), [])
        self.assertEqual(behaviour(torch.jit.load(fixed)), behaviour(model))

    def test_an_enum_member_that_the_code_shows_keeps_its_name(self) -> None:
        for kind in (ShowsAColour, PrintsAColour):
            file = self.save(torch.jit.script(kind()))
            self.assertIn("could change its results", self.tslex("fix", file, "-o", "out.pt")[1])


def result_of(body: str) -> object:
    try:
        return torch.jit.CompilationUnit(body).f(None, None)
    except (RuntimeError, UnicodeDecodeError):
        return "refused"


class Advice(TorchTest):
    def rules(self, text: str, *flags: str) -> list[str]:
        said = self.tslex("check", *flags, self.write("text.py", text))[1]
        return re.findall(r"(?m): (?:warning|error): .* \[([a-z-]+)\]$", said)

    def test_each_cure_for_a_script_works(self) -> None:
        start = "def f(a: None, e: None):\n  note = None\n"
        for rule, ending, old, new in (
            ("word-boundary", "  return a is note\n", "is note", "is (note)"),
            ("two-word-spacing", "  return 1 is  not a\n", "is  not", "is not"),
            ("non-ascii-names", "  é = True\n  return é\n", "é", "b"),
            ("line-ends", "  return \\\r\n  True\r\n", "\r\n", "\n"),
            ("last-line", "  return True", "True", "True\n"),
            ("type-ignore", "  return True  # type: ignore  # noqa\n", "# type: ignore", ""),
            ("stray-bracket", "  b = True)\n  return b\n", "True)", "True"),
            ("string-escape", "  return ord('\\r') == 13\n", "\\r", "\\015"),
            ("syntax", "  return True True\n", "True True", "True"),
            ("byte-order-mark", "  return True\n", "\ufeff", ""),
        ):
            with self.subTest(rule):
                text = ("\ufeff" if old == "\ufeff" else "") + start + ending
                self.assertIn(rule, self.rules(text, "--as=script"))
                self.assertIsNot(result_of(text), True)
                cured = text.replace(old, new)
                self.assertEqual((self.rules(cured, "--as=script"), result_of(cured)), ([], True))

    def test_the_cure_for_grouped_digits_works(self) -> None:
        library = self.folder / "grouping.so"
        run("g++", "-shared", "-fPIC", self.write("grouping.cpp", GROUPING), "-o", library)
        model = torch.jit.script(Sizes())
        for is_grouped, result in ((True, [1, 2, 4]), (False, [1, 2048])):
            ctypes.CDLL(library).group(is_grouped)
            file = self.save(model)
            ctypes.CDLL(library).group(False)
            self.assertEqual(torch.jit.load(file)(), result)
            self.assertEqual("[grouped-digits]" in self.tslex("check", file)[1], is_grouped)

    def test_the_cure_for_a_long_gap_works(self) -> None:
        text = "def f(a: None, e: None):{}  return True\n"
        self.assertEqual(self.rules(text.format("\n" * 20_000)), ["recursion"])
        cured = text.format("\n" * 9_000)
        self.assertEqual((self.rules(cured), result_of(cured)), ([], True))

    def test_the_cure_for_a_printed_graph_works(self) -> None:
        script = "def f(a: int):\n  print(a)\n  if a > 0:\n    print(a)\n  return a\n"
        text = torch.jit.CompilationUnit(script).f.graph.str()
        self.assertIn("printed-graph", self.rules(text))
        self.assertRaises(RuntimeError, torch._C.parse_ir, text)
        cured = re.sub(r"(?m)^( *) = ", r"\1", text)
        self.assertEqual(self.rules(cured), [])
        self.assertEqual(str(torch._C.parse_ir(cured)).count("prim::Print"), 2)
