// Texts that cover the two grammars. No deliberate difference between the lexers touches them.
#pragma once

namespace tslex::comparison {

inline constexpr const char* kScripts[] = {
    "op_version_set = 1\nimport a.b\nclass A(B):\n  a : int\n  def f(self): pass\n",
    "class A:\n  def f(self, a, b=1):\n    # type: (int, T[a]) -> None\n    return\n",
    "def f(a: int, *, b: T = -1, c=(),) -> (a, b):\n  return a, (b),\n",
    "def f(a): # type: (int) return a\ndef g(): def h(): pass\n",
    "def f():\n  if a:\n    break\n  elif (b):\n    continue\n  else:\n    pass\n",
    "def f():\n  while a:\n    if b:\n      raise c\n  assert a, b\n  assert a\n",
    "def f():\n  for a, (b, c) in d, e:\n    global a, b\n    del a, b[0]\n",
    "def f():\n  with a as b, c:\n    a = b = c, d\n    a: T\n    a.b: T = c\n    a\n",
};

inline constexpr const char* kStatements[] = {
    "a += 1",      "a -= b, c",       "a *= 1",  "a /= 1",        "a %= 1",     "a **= 1",
    "a |= 1",      "a &= 1",          "a ^= 1",  "a <<= 1",       "a >>= 1",    "a: T += 1",
    "(a, b) += 1", "a: T = b = c",    "a := 1",  "a = b; c",      "a //= 1",    "a @= 1",
    "yield a",     "from a import b", "print a", "class A: pass", "if a: pass", "try: pass",
};

inline constexpr const char* kExpressions[] = {
    "f(a, b=1, *c,)(d).e",
    "a[1][:][b:, :c, ::d, (e):f:g, ...][]",
    "[True, False, None, NoneType, Ellipsis, [], {}]",
    "{a: b, c: d}",
    "{a: b for c in d}",
    "{a: [b for c in d]}",
    "[(a for b in c)]",
    "[a for b, c in d if e]",
    "[a, b for c in d]",
    "a if b else c if d else e",
    "-1 - -(-2.5e3) - (-a) ** -0x1F ** 2j",
    "not ~a",
    "lambda a: b",
    "+a",
    "f(**a)",
    R"('a' "b" '''c''' """d""")",
    R"('\a\b\f\n\t\v\\\'\"\101\377')",
    "'a\\\nb'",
    R"('\r')",
    R"('\x41')",
    R"('\u0041')",
    R"('\400')",
    R"('\0')",
    R"('\q')",
};

inline constexpr const char* kInfixes[] = {
    "or", "and", "in", "not in", "is", "is not", "<", ">", "==", "!=", "<=", ">=", "|",
    "^",  "&",   "<<", ">>",     "+",  "-",      "*", "/", "//", "%",  "@",  "**", "<=>",
};
inline constexpr const char* kPrefixes[] = {"not", "~", "-", "*"};

// Beside those that LibTorch has registered.
inline constexpr const char* kSchemas[] = {
    "a",
    "a :: b . c",
    "a::b.default() -> ()",
    "a::b.__c",
    "a::b(...) -> ...",
    "a::b(int a=1, ...) -> (int, ...)",
    "a::b(int a, *, int b=-1, *, float c=.5) -> int d\n",
    "a::b(int a, int a) -> (int a, int a)",
    "a::b(Tensor! a, Tensor![]! b) -> Tensor!",
    "a::b(Tensor(a|b! -> *)[](c)? a) -> Tensor(*)",
    "a::b(*, int[2]? a=1, int[3] b=2, bool[2] c=[True, False]) -> ((int, t)[])",
    "a::b(Dict(str, t)(a) a, Union(int, None) b) -> Future(RRef(int))",
    "a::b(Await(int) a, Dimname b, SymBool c, PyObject d) -> NoneType",
    "a::b(*, str a='\\n', Device b='cpu', complex c=2j, ScalarType? d=float32) -> a.B",
    "a::b(__torch__.torch.classes.a.B a, double b) -> ()",
    "aten::b(t a) -> t",
};

}  // namespace tslex::comparison
