"""Awkward names, and the parts of one Python module that uses them."""

import keyword
import random
import textwrap

PLAIN = ("weight", "head", "lambda", "try", "x0", "class_", "class0", "gr_f6_dfe", "tiny_7m", "x_1")
# Python takes these as identifiers.
IDENTIFIERS = (
    *("größe", "maß", "模型", "é", "ñ_1", "Ellipsis", "NoneType", "Ellipsis_"),
    *("range", "float", "int", "str", "bool", "annotate", "print", "sorted", "isinstance"),
)
# A function of one of these names hides a builtin of the importer's, and a method does not.
CALLABLES = ("annotate", "fork", "torch", "ops", "inf", "unchecked_cast", "CONSTANTS", "awaitable")
KEYS = (
    *("class", "def", "if", "else", "in", "is", "not", "for", "return", "del", "as", "with"),
    *("pass", "None", "True", "global", "import", "torch", "0", "2nd", "a-b", "a b", "#a", "(a"),
    *('disk 5"', '"', "it's", "a\\b", "a\\", "\\n", "c:\\x", 'a", "b', 'a"] = b', "a\nb", "a\rb"),
    *("😀", 'é"', "a\\134", "tab\t", "self\\.class"),
)
VALUES = ("x.1", "input.12", "self.2,048", "my-input", "a b", "class", "1st", "größe.1")
MODULES = (
    *("tiny-7m", "hub.tiny-7m.net", "01_train", "runs.2024.net", "my model", "a.class.b", "import"),
    *(
        "größe.netz",
        "exp(1)",
        "a/b",
        "v1.0-rc",
        "it's",
        "a+b",
        "my-model",
        "a-b.c-d",
        "😀",
        "tiny_7m.tiny-7m",
    ),
)
# Those that look like code must come through a repair as they are.
STRINGS = (
    "\r\n",
    "a\rb",
    "self.class",
    "x.1",
    "\\r",
    "__torch__.tiny-7m.Net",
    "größe",
    "1,024",
    '"',
)


def is_valid(name: str) -> bool:
    """Return False for all that PyTorch cannot read as a dotted path, and for a little more."""
    return all(
        part.isascii() and part.isidentifier() and not keyword.iskeyword(part)
        for part in name.replace("Ellipsis", "-").replace("NoneType", "-").split(".")
    )


def indented(parts: list[str], depth: int = 1) -> str:
    return textwrap.indent("\n".join(parts), "    " * depth)


class Recipe:
    """The parts of one module's source. Each feature adds to them, and updates the tensor `x`."""

    def __init__(self, chance: random.Random, oddness: float, package: str) -> None:
        self.chance = chance
        self.oddness = oddness
        self.used: set[str] = set()
        self.path = f"{package}.{self.pick(MODULES)}"
        self.top: list[str] = []
        self.init: list[str] = []
        self.methods: list[str] = []
        self.body: list[str] = []
        self.results: list[str] = []  # What the top module returns besides.
        self.may_be_refused = False

    def pick(self, *pools: tuple[str, ...]) -> str:
        pool = [name for one in pools for name in one]
        name = self.chance.choice(pool if self.chance.random() < self.oddness else PLAIN)
        if name in self.used or (KEYS not in pools and name in ("lambda", "try")):
            name = f"{name}_{len(self.used)}"
        self.used.add(name)
        return name

    def fresh(self, stem: str) -> str:
        """Return a plain name that nothing else has."""
        self.used.add(name := f"{stem}{len(self.used)}")
        return name

    def key(self) -> str:
        return self.pick(IDENTIFIERS, KEYS).replace(".", "_")

    def identifier(self) -> str:
        return self.pick(IDENTIFIERS)

    def global_name(self) -> str:
        name = self.identifier()
        return name + "_g" if name.isascii() and name.islower() else name

    def must_keep(self, *names: str) -> None:
        """Say that the model would behave otherwise if one of these had a new name."""
        self.may_be_refused |= not all(map(is_valid, names))
