"""Models with awkward names, from a seed. Each is Python source, scripted or traced."""

import importlib.util
import random
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

import torch

PLAIN = ("weight", "head", "lambda", "try", "x0", "class_", "class0", "gr_f6_dfe", "tiny_7m", "x_1")
# Python takes these as identifiers.
IDENTIFIERS = (
    *("größe", "maß", "模型", "é", "ñ_1", "Ellipsis", "NoneType", "Ellipsis_"),
    *("range", "float", "int", "str", "bool", "annotate", "print", "sorted", "isinstance"),
)
KEYS = (
    *("class", "def", "if", "else", "in", "is", "not", "for", "return", "del", "as", "with"),
    *("pass", "None", "True", "global", "import", "torch", "0", "2nd", "a-b", "a b", "#a", "(a"),
    *('disk 5"', '"', "it's", "a\\b", "a\\", "\\n", "c:\\x", 'a", "b', 'a"] = b', "a\nb", "a\rb"),
    *("😀", 'é"', "tab\t", "self\\.class"),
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


class Recipe:
    """The parts of one module's source. Each feature adds to them, and updates the tensor `x`."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.oddness = self.chance.choice((0.0, 0.3, 0.6, 0.9))
        self.used: set[str] = set()
        self.top: list[str] = []
        self.init: list[str] = []
        self.methods: list[str] = []
        self.body: list[str] = []

    def pick(self, *pools: tuple[str, ...]) -> str:
        pool = [name for one in pools for name in one]
        name = self.chance.choice(pool if self.chance.random() < self.oddness else PLAIN)
        if name in self.used or (pools == (IDENTIFIERS,) and name in ("lambda", "try")):
            name = f"{name}_{len(self.used)}"
        self.used.add(name)
        return name

    def key(self) -> str:
        return self.pick(IDENTIFIERS, KEYS).replace(".", "_")

    def identifier(self) -> str:
        return self.pick(IDENTIFIERS)

    def global_name(self) -> str:
        name = self.identifier()
        return name + "_g" if name.isascii() and name.islower() else name


def submodule(recipe: Recipe) -> None:
    name = recipe.key()
    recipe.init.append(f"self.add_module({name!r}, nn.Linear(2, 2))")
    recipe.body.append(f"x = getattr(self, {name!r})(x)")


def nested_parameter(recipe: Recipe) -> None:
    outer, inner = recipe.key(), recipe.key()
    recipe.init.append(f"self.add_module({outer!r}, nn.Identity())")
    value = "nn.Parameter(torch.rand(2))"
    recipe.init.append(f"self._modules[{outer!r}].register_parameter({inner!r}, {value})")
    recipe.body.append(f"x = x * getattr(getattr(self, {outer!r}), {inner!r})")


def buffer(recipe: Recipe) -> None:
    name = recipe.key()
    recipe.init.append(f"self.register_buffer({name!r}, torch.rand(2))")
    recipe.body.append(
        f"x = x + getattr(self, {name!r})" if recipe.chance.random() < 0.8 else "pass"
    )


def module_dict(recipe: Recipe) -> None:
    name = f"heads{len(recipe.init)}"
    items = ", ".join(f"{recipe.key()!r}: nn.Linear(2, 2)" for _ in range(3))
    recipe.init.append(f"self.{name} = nn.ModuleDict({{{items}}})")
    recipe.body.append(f"for layer in self.{name}.values():\n    x = layer(x)")


def string(recipe: Recipe) -> None:
    text = recipe.pick(STRINGS)
    recipe.body.append(f"texts.append({text!r})")


def loop(recipe: Recipe) -> None:
    name = recipe.identifier()
    recipe.body.append(f"{name} = x.size(0) * 0.5\nfor step in [1, 2]:\n    x = x + step * {name}")
    recipe.body.append(f"if x.sum() > 0:\n    x = x * {name}\nelse:\n    x = x - {name}")


def method(recipe: Recipe) -> None:
    name, argument = recipe.identifier(), recipe.identifier()
    recipe.methods.append(f"def {name}(self, {argument}):\n    return {argument} * {argument}")
    recipe.body.append(f"x = self.{name}(x).tanh()")


def function(recipe: Recipe) -> None:
    name, argument = recipe.global_name(), recipe.identifier()
    recipe.top.append(f"def {name}({argument}):\n    return {argument}.sin()")
    call = recipe.chance.choice(("{}(x)", "torch.jit.wait(torch.jit.fork({}, x))"))
    recipe.body.append(f"x = {call.format(name)}")


def counter(recipe: Recipe) -> None:
    name = recipe.identifier()
    # The pickle then has one string in its memo, both as a key and as a value.
    recipe.init.append(f"self.label{len(recipe.init)} = {name!r}\nself.{name} = 0")
    recipe.body.append(f"texts.append(self.label{len(recipe.init) - 1})")
    recipe.body.append(f"self.{name} = x.dim()\nx = x + self.{name}")


def constant(recipe: Recipe) -> None:
    name = recipe.identifier()
    recipe.init.append(
        f"self.{name} = 3\nself.__constants__ = [*getattr(self, '__constants__', []), {name!r}]"
    )
    recipe.body.append(f"x = x / self.{name}")


def named_tuple(recipe: Recipe) -> None:
    name, field = recipe.global_name(), recipe.identifier()
    recipe.top.append(f"class {name}(NamedTuple):\n    {field}: torch.Tensor")
    recipe.top.append(f"def wrap{len(recipe.top)}(x):\n    return {name}(x + 1)")
    recipe.body.append(f"x = wrap{len(recipe.top) - 1}(x).{field}")


def enumeration(recipe: Recipe) -> None:
    name, case = recipe.global_name(), recipe.identifier()
    value = recipe.pick(('5"', "a\\", "größe", "C:\\temp", "a\nb"))
    recipe.top.append(f"class {name}(Enum):\n    {case} = {value!r}\n    other = 'other'")
    recipe.init.append(f"self.choice{len(recipe.init)} = {name}.{case}")
    chosen = f"self.choice{len(recipe.init) - 1}"
    recipe.body.append(f"if {chosen} == {name}.{case}:\n    texts.append({chosen}.value)")


def objects(recipe: Recipe) -> None:
    name, field = recipe.global_name(), recipe.identifier()
    members = f"def __init__(self, scale: float):\n    self.{field} = scale"
    recipe.top.append(f"@torch.jit.script\nclass {name}:\n{textwrap.indent(members, '    ')}")
    index = len(recipe.init)
    recipe.init.append(f"self.all{index} = torch.jit.Attribute([{name}(2.0)], List[{name}])")
    recipe.body.append(f"for one{index} in self.all{index}:\n    x = x * one{index}.{field}")


def hook(recipe: Recipe) -> None:
    name, index = recipe.global_name(), len(recipe.init)
    signature = "module, inputs: Tuple[torch.Tensor], output"
    recipe.top.append(f"def {name}({signature}):\n    return output + 1")
    recipe.init.append(
        f"self.hooked{index} = nn.Tanh()\nself.hooked{index}.register_forward_hook({name})"
    )
    recipe.body.append(f"x = self.hooked{index}(x)")


TRACEABLE = (submodule, nested_parameter, buffer, module_dict, method, function)
SCRIPTABLE = (*TRACEABLE, string, loop, counter, constant, named_tuple, enumeration, objects, hook)


def source_of(recipe: Recipe, name: str, parameters: str, opening: str, result: str) -> str:
    def block(parts: list[str], depth: int) -> str:
        return textwrap.indent("\n".join(parts), "    " * depth)

    return f"""import torch
from enum import Enum
from typing import List, NamedTuple, Tuple
from torch import nn
{block(recipe.top, 0)}
class {name}(nn.Module):
    def __init__(self):
        super().__init__()
{block(recipe.init, 2)}
{block(recipe.methods, 1)}
    def forward(self, {parameters}):
{block([opening, *recipe.body], 2)}
        return {result}
"""


def imported(source: str, module: str, file: Path, name: str) -> Callable[[], torch.nn.Module]:
    file.write_text(source, encoding="utf-8")
    spec = importlib.util.spec_from_file_location(module, file)
    assert spec and spec.loader
    sys.modules[module] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[module])
    return getattr(sys.modules[module], name)


def build(seed: int, folder: Path) -> torch.jit.ScriptModule:
    """Return a model that takes a tensor of two numbers. It raises if PyTorch cannot make one."""
    recipe = Recipe(seed)
    is_traced = seed % 3 == 0
    for feature in recipe.chance.choices(TRACEABLE if is_traced else SCRIPTABLE, k=1 + seed % 4):
        feature(recipe)
    module, name = f"m{seed}.{recipe.pick(MODULES)}", recipe.global_name()
    file = folder / f"source{seed}.py"
    argument = recipe.identifier()
    opening = f"x = {argument} + {argument}\ntexts = ['']"
    source = source_of(recipe, name, argument, opening, "x" if is_traced else "x, texts")
    model = imported(source, module, file, name)()
    type(model).__name__ = recipe.pick((name, "My-Net", "Net[int]", "class"))
    if not is_traced:
        return torch.jit.script(model)
    traced = torch.jit.trace(model, torch.ones(2), check_trace=False)
    # Graph passes rename values, and an argument is called after its value less one numeric suffix.
    for value in traced.graph.inputs():
        value.setDebugName(recipe.pick(VALUES) + ".1")
    return traced
