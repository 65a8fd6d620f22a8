"""Whole programs with awkward names, from a seed. Each is Python source, scripted or traced."""

import importlib.util
import random
import sys
from dataclasses import dataclass, field
from pathlib import Path

import torch
from features import SCRIPTABLE, TRACEABLE
from recipe import VALUES, Recipe, indented

IMPORTS = """import math, sys, torch
from enum import Enum
from typing import Dict, List, NamedTuple, Optional, Tuple
from torch import Tensor, nn"""
NESTINGS = (
    *("{}", "{}", "with torch.no_grad():\n{}"),
    *("for turn in [0, 1]:\n{}", "if x.dim() > 0:\n{}"),
)


@dataclass
class Program:
    """A model that takes a tensor of two numbers, and these keywords."""

    model: torch.jit.ScriptModule
    keywords: dict[str, int] = field(default_factory=dict)
    features: set[str] = field(default_factory=set)
    may_be_refused: bool = False


class Builder:
    def __init__(self, seed: int, folder: Path) -> None:
        self.seed, self.folder = seed, folder
        self.chance = random.Random(seed)
        self.oddness = self.chance.choice((0.0, 0.1, 0.3, 0.6, 0.9))
        self.is_traced = seed % 5 == 0
        self.recipes: list[Recipe] = []
        self.features: set[str] = set()
        self.keywords: dict[str, int] = {}

    def module(self, depth: int) -> tuple[str, str]:
        """Import a new Python module, and return its name and that of the class in it."""
        file = self.folder / f"m{self.seed}_{len(self.recipes)}.py"
        recipe = Recipe(self.chance, self.oddness, file.stem)
        self.recipes.append(recipe)
        pool = TRACEABLE if self.is_traced else SCRIPTABLE
        for feature in self.chance.choices(pool, k=self.chance.randint(1, 3)):
            self.features.add(feature.__name__)
            feature(recipe)
        while depth < 2 and self.chance.random() < 0.3:
            self.add_child(recipe, depth)
        name = recipe.global_name()
        file.write_text(self.source_of(recipe, name, depth == 0), encoding="utf-8")
        spec = importlib.util.spec_from_file_location(recipe.path, file)
        assert spec and spec.loader
        sys.modules[recipe.path] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[recipe.path])
        return recipe.path, name

    def add_child(self, recipe: Recipe, depth: int) -> None:
        self.features.add("child")
        path, name = self.module(depth + 1)
        key = recipe.key()
        recipe.init.append(f"self.add_module({key!r}, vars(sys.modules[{path!r}])[{name!r}]())")
        call = f"getattr(self, {key!r})(x)"
        recipe.body.append(f"x = {call}" if self.is_traced else f"x, more = {call}\ntexts += more")

    def source_of(self, recipe: Recipe, name: str, is_top: bool) -> str:
        parameters = argument = recipe.identifier()
        body = [f"x = {argument} + {argument}\ntexts = ['']"]
        results = ["x"] if self.is_traced else ["x", "texts", *(recipe.results if is_top else [])]
        if is_top and not self.is_traced and self.chance.random() < 0.1:
            keyword = recipe.identifier()
            self.keywords[keyword] = 3
            parameters += f", offset: int = 1, *, {keyword}: int"
            body.append(f"x = x * {keyword} + offset")
        for part in recipe.body:
            nesting = "{}" if self.is_traced else self.chance.choice(NESTINGS)
            body.append(part if nesting == "{}" else nesting.format(indented([part])))
        return f"""{IMPORTS}
{indented(recipe.top, 0)}
class {name}(nn.Module):
    __annotations__ = {{}}
    def __init__(self):
        super().__init__()
{indented(recipe.init, 2)}
{indented(recipe.methods, 1)}
    def forward(self, {parameters}):
{indented(body, 2)}
        return {", ".join(results)}
"""

    def build(self) -> Program:
        path, name = self.module(0)
        module = getattr(sys.modules[path], name)()
        top = self.recipes[0]
        type(module).__name__ = top.pick((name, "My-Net", "Net[int]", "class"))
        if self.is_traced:
            model = torch.jit.trace(module, torch.ones(2), check_trace=False)
            # Graph passes rename values, and an argument is called after its value less one
            # numeric suffix.
            for value in model.graph.inputs():
                value.setDebugName(top.pick(VALUES) + ".1")
        else:
            model = torch.jit.script(module)
        may_be_refused = any(recipe.may_be_refused for recipe in self.recipes)
        return Program(model, self.keywords, self.features, may_be_refused)


def build(seed: int, folder: Path) -> Program:
    """It raises if PyTorch cannot make the program."""
    torch.manual_seed(seed)
    return Builder(seed, folder).build()
