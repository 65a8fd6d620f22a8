"""What a generated module can do. Each function adds one thing to a recipe."""

from recipe import CALLABLES, IDENTIFIERS, STRINGS, Recipe, indented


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
    opening = f"{name} = x.size(0) * 0.5\nx = x + {name} * {name}"
    if recipe.chance.random() < 0.5:
        opening = f"with torch.no_grad():\n{indented([opening])}"
    recipe.body.append(
        f"{opening}\nfor step in [1, 2]:\n    x = x + step\n"
        f"if x.sum() > 0:\n    x = x * {name}\nelse:\n    x = x - {name}"
    )


def variable_of_a_branch(recipe: Recipe) -> None:
    name = recipe.identifier()
    other = recipe.chance.choice((f"{name} = x.cos()\nx = {name} * {name}", "x = x + 1"))
    recipe.body.append(
        f"if x.sum() > 0:\n    {name} = x.sin()\n    x = {name} + {name}\n"
        f"else:\n{indented([other])}\nfor step in [1, 2]:\n    x = x + step"
    )


def body_that_needs_builtins(recipe: Recipe, argument: str) -> str:
    uses = (
        f"return {argument} * {argument}",
        f"sizes = torch.jit.annotate(List[int], [])\nsizes.append(2)\nreturn {argument} + sizes[0]",
        f"return {argument}.clamp(max=math.inf)",
        f"return torch.jit.wait(torch.jit.fork(torch.tanh, {argument}))",
        f"for step in [1, 2]:\n    {argument} = {argument} + step\nreturn {argument}",
    )
    return indented([recipe.chance.choice(uses)])


def method(recipe: Recipe) -> None:
    name, argument = recipe.pick(IDENTIFIERS, CALLABLES), recipe.identifier()
    body = body_that_needs_builtins(recipe, argument)
    recipe.methods.append(f"def {name}(self, {argument}):\n{body}")
    recipe.body.append(f"x = self.{name}(x).tanh()")


def function(recipe: Recipe) -> None:
    alias, argument = recipe.fresh("function"), recipe.identifier()
    body = body_that_needs_builtins(recipe, argument)
    name = recipe.pick(IDENTIFIERS, CALLABLES)
    recipe.top.append(f"def {alias}({argument}):\n{body}\n{alias}.__name__ = {name!r}")
    call = recipe.chance.choice(("{}(x)", "torch.jit.wait(torch.jit.fork({}, x))"))
    recipe.body.append(f"x = {call.format(alias)}")


def function_that_hides_a_module(recipe: Recipe) -> None:
    name, helper = recipe.global_name(), recipe.fresh("helper")
    recipe.top.append(f"def {helper}(x):\n    return x + 1")
    recipe.top.append(f"{helper}.__module__ = __name__ + '.{name}'")
    recipe.top.append(f"def {name}(x):\n    return {helper}(x) * 2")
    recipe.body.append(f"x = {name}(x)")


def keyword_only(recipe: Recipe) -> None:
    name, first, second = recipe.fresh("scaled"), recipe.identifier(), recipe.identifier()
    rest = f"x, {first}: int = 2, *, {second}: float):\n    return x * {first} + {second}"
    if recipe.chance.random() < 0.5:
        recipe.top.append(f"def {name}({rest}")
    else:
        recipe.methods.append(f"def {name}(self, {rest}")
        name = f"self.{name}"
    recipe.body.append(f"x = {name}(x, {second}=0.5)")


def large_float(recipe: Recipe) -> None:
    name = recipe.fresh("large")
    number = recipe.chance.choice(("3e10", "-1e10", "2.5e16", "1e17", "9e9"))
    declaration, value = recipe.chance.choice(
        (
            (f"(limit: float = {number}):\n    return limit", f"{name}()"),
            (
                f"(limits: Tuple[float, int] = ({number}, 3 * 10**10)):\n    return limits[0]",
                f"{name}()",
            ),
            ("(limit: float):\n    return limit", f"{name}({number})"),
            (
                "(limits: List[float]):\n    return limits[1]",
                f"{name}([{number}, {number}, {number}])",
            ),
            ("(limits: Dict[str, float]):\n    return limits['a']", f"{name}({{'a': {number}}})"),
            (f"() -> float:\n    return {number}", f"{name}()"),
            (
                f"(a: bool) -> Optional[float]:\n    return {number} if a else None",
                f"{name}(x.dim() > 0)",
            ),
            (
                f"(a: bool):\n    b, c = 0.5, 1\n    if a:\n"
                f"        b, c = {number}, 3 * 10**10\n    return b, c",
                f"{name}(x.dim() > 0)",
            ),
        )
    )
    recipe.top.append(f"def {name}{declaration}")
    recipe.body.append(f"texts.append('{{}}'.format({value}))")


def large_float_attribute(recipe: Recipe) -> None:
    name, final = recipe.identifier(), recipe.fresh("final")
    recipe.init.append(f"self.{name} = 0.5\nself.{final} = 4e12")
    recipe.init.append(f"self.__constants__ = [*getattr(self, '__constants__', []), {final!r}]")
    recipe.body.append(f"self.{name} = self.{final}\ntexts.append('{{}}'.format(self.{name}))")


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
    name, case, choice = recipe.global_name(), recipe.identifier(), recipe.fresh("choice")
    value = recipe.pick(('5"', "a\\", "größe", "C:\\temp", "a\nb", "C:\\001", "a\\134", '""'))
    recipe.top.append(f"class {name}(Enum):\n    {case} = {value!r}\n    other = 'other'")
    recipe.init.append(f"self.{choice} = {name}.{case}")
    recipe.body.append(f"if self.{choice} == {name}.{case}:\n    texts.append(self.{choice}.value)")
    use = recipe.chance.choice(("printed", "named", "returned", "compared", "compared"))
    if use == "printed":
        recipe.body.append(f"texts.append('{{}}'.format([self.{choice}]))")
        recipe.must_keep(name, case)
    elif use == "named":
        recipe.body.append(f"texts.append(self.{choice}.name)")
        recipe.must_keep(case)
    elif use == "returned":
        recipe.results.append(f"self.{choice}")
        recipe.must_keep(recipe.path, name, case)


def infinite_enum(recipe: Recipe) -> None:
    name, choice = recipe.fresh("Bound"), recipe.fresh("bound")
    recipe.top.append(f"class {name}(Enum):\n    low = -math.inf\n    high = math.inf")
    recipe.init.append(f"self.{choice} = {name}.{recipe.chance.choice(('low', 'high'))}")
    recipe.body.append(f"texts.append('{{}}'.format(self.{choice}.value))")


def large_float_in_use(recipe: Recipe) -> None:
    name = recipe.fresh("limited")
    body = recipe.chance.choice(
        (
            "if x.sum() > 0:\n    limit = 1e10\nreturn x * limit",
            "limits: List[float] = []\nlimits.append(3e10)\nreturn x * limits[0]",
            "limits: Dict[str, float] = {}\nlimits['a'] = 3e10\nreturn x * limits['a']",
        )
    )
    recipe.top.append(f"def {name}(x, limit: float):\n{indented([body])}")
    recipe.body.append(f"x = {name}(x, 0.5).tanh()")


def interface(recipe: Recipe) -> None:
    name, other, user = recipe.global_name(), recipe.global_name(), recipe.fresh("use")
    step, argument = recipe.pick(IDENTIFIERS, CALLABLES), recipe.identifier()
    signature = f"def {step}(self, {argument}: Tensor) -> Tensor:"
    recipe.top.append(f"@torch.jit.interface\nclass {name}:\n    {signature}\n        pass")
    members = [
        "def __init__(self):\n    pass",
        signature,
        body_that_needs_builtins(recipe, argument),
    ]
    recipe.top.append(f"@torch.jit.script\nclass {other}:\n{indented(members)}")
    recipe.top.append(f"def {user}(one: {name}, x):\n    return one.{step}(x)")
    recipe.body.append(f"x = {user}({other}(), x)")


def swapped_submodule(recipe: Recipe) -> None:
    kind, name, spare = recipe.global_name(), recipe.identifier(), recipe.fresh("spare")
    signature = "def forward(self, input: Tensor) -> Tensor:"
    recipe.top.append(
        f"@torch.jit.interface\nclass {kind}(nn.Module):\n    {signature}\n        pass"
    )
    recipe.init.append(f"self.{name} = nn.Linear(2, 2)\nself.{spare} = self.{name}")
    recipe.init.append(f"type(self).__annotations__.update({name}={kind}, {spare}={kind})")
    recipe.body.append(f"self.{name} = self.{spare}\nx = self.{name}.forward(x)")
    recipe.must_keep(name)


def own_state(recipe: Recipe) -> None:
    """A submodule with __setstate__, whose pickle has its attributes by name unless it has both."""
    kind, name, holder = recipe.fresh("Stateful"), recipe.identifier(), recipe.fresh("stateful")
    members = [
        f"def __init__(self):\n    super().__init__()\n    self.{name} = 3",
        f"def forward(self, x):\n    return x + self.{name}",
        "@torch.jit.export\ndef __setstate__(self, state: Dict[str, int]):",
        f"    self.{name} = state[{name!r}]\n    self.training = True",
    ]
    if recipe.chance.random() < 0.5:
        members.append(
            f"@torch.jit.export\ndef __getstate__(self):\n    return {{{name!r}: self.{name}}}"
        )
    recipe.top.append(f"class {kind}(nn.Module):\n{indented(members)}")
    recipe.init.append(f"self.{holder} = {kind}()")
    recipe.body.append(f"x = self.{holder}(x)")


def namesakes(recipe: Recipe) -> None:
    """An attribute that is assigned, and a buffer of the same name in another class."""
    name, other = recipe.identifier(), recipe.fresh("other")
    recipe.init.append(f"self.{name} = 0\nself.{other} = nn.Identity()")
    recipe.init.append(f"self.{other}.register_buffer({name!r}, torch.rand(2))")
    recipe.body.append(f"self.{name} = x.dim()\nx = x * self.{other}.{name} + self.{name}")


def objects(recipe: Recipe) -> None:
    name, field = recipe.global_name(), recipe.identifier()
    members = f"def __init__(self, scale: float):\n    self.{field} = scale"
    recipe.top.append(f"@torch.jit.script\nclass {name}:\n{indented([members])}")
    index = len(recipe.init)
    recipe.init.append(f"self.all{index} = torch.jit.Attribute([{name}(2.0)], List[{name}])")
    loop = [f"x = x * one{index}.{field}", f"one{index}.{field} = 2.0"]
    steps = indented(loop[: recipe.chance.randint(1, 2)])
    recipe.body.append(f"for one{index} in self.all{index}:\n{steps}")


def hook(recipe: Recipe) -> None:
    name, index = recipe.global_name(), len(recipe.init)
    signature = "module, inputs: Tuple[torch.Tensor], output"
    recipe.top.append(f"def {name}({signature}):\n    return output + 1")
    recipe.init.append(
        f"self.hooked{index} = nn.Tanh()\nself.hooked{index}.register_forward_hook({name})"
    )
    recipe.body.append(f"x = self.hooked{index}(x)")


TRACEABLE = (submodule, nested_parameter, buffer, module_dict)
SCRIPTABLE = (
    *(*TRACEABLE, method, function, function_that_hides_a_module, keyword_only, hook, string),
    *(loop, variable_of_a_branch, counter, constant, large_float, large_float_attribute),
    *(named_tuple, enumeration, objects, interface, swapped_submodule, own_state, namesakes),
    *(infinite_enum, large_float_in_use),
)
