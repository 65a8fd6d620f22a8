// Names resolve as PyTorch resolves them, and a repair renames symbols, not spellings.
#include "model/archive/pickle.h"
#include "model/words.h"
#include "models.h"

namespace tslex::support {
namespace {

using detail::saved::concat;
using detail::saved::globalOpcode;
using detail::saved::Pickle;
using detail::saved::stringOpcode;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kLoop = "\n    for i in range(2):\n      pass";
const std::string kRange = "<<range|range_>>";

TEST(Scopes, AVariableHidesABuiltinOnlyWhileItIsInScope) {
  for (const std::string& body : {
           "with a:\n      " + kRange + " = 1",
           "with a as " + kRange + ":\n      pass",
           "b, (" + kRange + ", c) = a",
           kRange + " : int = 1",
           concat("if a:\n      ", kRange, " = 1\n    elif b:\n      ", kRange,
                  " = 2\n    else:\n      ", kRange, " = 3"),
           std::string(
               "if a:\n      range = 1\n    elif b:\n      pass\n    else:\n      range = 3"),
           std::string("if a:\n      range = 1"),
           std::string("while a:\n      range = 1"),
           std::string("for range in a:\n      pass"),
           std::string("def g(range: int) -> int:\n      return range"),
       }) {
    expectEdits(inMethod(", a", body + kLoop));
  }
  expectEdits(inMethod(", <<bool|bool_>>: int", "while <<bool|bool_>>:\n      pass"));
  expectEdits(inMethod(", <<torch|torch_>>", "return torch.add(<<torch|torch_>>.a.tolist(), 1)"));
  expectEdits(
      inMethod(", torch, annotate, b: List[int]=annotate(List[int], [])", "return torch.a"));
  expectEdits(
      inMethod(", " + kRange + ": int", "def g():\n  " + kLoop.substr(1, 22) + "\n        pass"));
}

TEST(Scopes, AFunctionHidesOnlyTheImportersBuiltins) {
  expectEdits(inMethod("", "return __torch__.net.<<annotate|annotate_>>(), __torch__.net.int()") +
              "def <<annotate|annotate_>>():\n  return annotate(List[int], [])\n"
              "def int():\n  return int(1)\n"
              "def torch():\n  return torch.unused()\n");
  expectEdits(inMethod("", "return (self).inf(inf, ), __torch__.net.ops()") +
              "  def inf(self, a):\n    return inf\ndef ops():\n  return torch.add(1, 2)\n");
}

TEST(Scopes, ADefinitionHidesAModuleOnlyFromAValue) {
  const auto withModule = [](const std::string& code) {
    Members members = withCode(code);
    members.emplace_back("m/code/__torch__/net/norm.py", "def g():\n  pass\nclass C:\n  a : int\n");
    return members;
  };
  const std::string code = inMethod("", "__torch__.net.<<norm|norm_>>()") +
                           "def <<norm|norm_>>():\n  __torch__.net.norm.g()\n";
  EXPECT_EQ(repaired(withModule(sideOf(code, false))), sideOf(code, true));
  EXPECT_THAT(findingsOf(withModule(sideOf(code, false))),
              Contains(HasSubstr("hides the Python module")));
  EXPECT_THAT(
      findingsOf(withModule(inMethod(", a: __torch__.net.norm.C", "return __torch__.net.norm.g") +
                            "class norm(Enum):\n  g = 1\n")),
      IsEmpty());
}

TEST(Scopes, AHiddenModuleGetsANameOfItsOwn) {
  const std::string code = inMethod("", "__torch__.net.<<é|n_e9>>()") +
                           "def <<é|n_e9>>():\n  __torch__.net.<<é|n_e9_2>>.g()\n";
  Members members = withCode(sideOf(code, false));
  members.emplace_back("m/code/__torch__/net/é.py", "def g():\n  pass\n");
  EXPECT_EQ(repaired(members), sideOf(code, true));
}

TEST(Symbols, AHookIsListedByItsNewName) {
  expectEdits(
      "class Net(Module):\n  __forward_hooks__ = [\"<<é|n_e9>>\", \"a\", ]\n"
      "  def <<é|n_e9>>(self):\n    pass\n  def a(self):\n    pass\n");
}

TEST(Symbols, AnInterfaceTiesItsMethodsAndTheirArgumentsTogether) {
  const std::string user = inMethod(", a: __torch__.net.I, b: __torch__.net.C, c: __torch__.net.D",
                                    "(a).<<é|n_e9>>(1, )\n    (c).g(1, )");
  expectEdits(concat(user, "class I(Interface):\n  def <<é|n_e9>>(self, ", kRange,
                     ": int):\n    pass\n", "class C:\n  def <<é|n_e9>>(self, ", kRange,
                     ": int):\n    torch.add(1, 2)", kLoop,
                     "\nclass D:\n  def g(self, range: int):\n    pass\n"));
}

const std::string kNamesakes =
    "class A:\n  __annotations__[\"<<é|n_e9>>\"] = int\n"
    "  def __enter__(self) -> __torch__.net.A:\n    return self\n"
    "class B(Module):\n  __buffers__ = [\"é\", ]\n  __annotations__[\"é\"] = Tensor\n"
    "class T(NamedTuple):\n  b : __torch__.net.B\n  a : __torch__.net.A\n"
    "def make() -> Optional[__torch__.net.A]:\n  return None\n";

TEST(Symbols, AnAttributeBelongsToTheClassOfItsObject) {
  const std::string start =
      inMethod("", "__torch__.net.g()") +
      "def g(a: __torch__.net.A, b: __torch__.net.B, l: List[__torch__.net.A], t: __torch__.net.T, "
      "d: Dict[str, Tuple[int, __torch__.net.A]]) -> Tensor:\n    ";
  for (const char* binding :
       {"c = a", "c = l[i]", "c = (t)[1]", "c = t.a", "c = (d[\"k\"])[1]", "_, c, = t",
        "_, c = b, a", "c = __torch__.net.A.__new__(__torch__.net.A)", "c = (a).__enter__()",
        "c = [a, a][0]", "c = unchecked_cast(__torch__.net.A, __torch__.net.make())",
        "c = {1: a}[1]", "c = (b, a)[1]", "c = uninitialized(__torch__.net.A)",
        "with a as c:\n      pass", "if i:\n      c = a\n    else:\n      c = l[0]"}) {
    expectEdits(concat(start, binding, "\n    c.<<é|n_e9>> = getattr(c, \"<<é|n_e9>>\")",
                       "\n    return getattr(b, \"é\")\n", kNamesakes));
  }
  for (const char* binding : {"c = torch.pop(l)", "c = l[1:][0]", "c = CONSTANTS.c0", "c = t[i]",
                              "c = a if i else b", "if i:\n      c = a\n    else:\n      c = b"}) {
    expectRefusal(concat(start, binding, "\n    c.é = 1\n", sideOf(kNamesakes, false)),
                  "a buffer has that name");
  }
}

TEST(Symbols, WhatTheModelDoesNotDeclareKeepsItsName) {
  const std::string native = ", a: __torch__.torch.classes.cuda.Stream";
  expectEdits(inMethod(
      native,
      "return <<|getattr(>>(a)<<.del|, \"del\")>>(), <<|getattr(>>torch<<.if|, \"if\")>>(1)"));
  expectRefusal(inMethod(native, "a.é = 1"), "the model does not declare it");
}

TEST(Symbols, ASubmoduleKeepsItsKey) {
  expectRefusal(
      "class Net(Module):\n  __annotations__[\"é\"] = __torch__.net.I\n"
      "  def f(self):\n    self.é = self\n"
      "class I(ModuleInterface):\n  def f(self):\n    pass\n",
      "a submodule has that name and must keep its key in the state_dict; rename it in");
}

TEST(Symbols, APickleHasAttributesByNameUnlessItsClassHasItsOwnState) {
  const std::string setter = "  def __setstate__(self, a):\n    self.é = a\n";
  for (const auto& [methods, key] :
       {std::pair(setter, "n_e9"), {setter + "  def __getstate__(self):\n    pass\n", "é"}}) {
    Members members = withCode("class Net(Module):\n  __annotations__[\"é\"] = int\n" + methods);
    members[kPickle].second = pickleOfNet(concat(stringOpcode("é"), "q\1h\1"));
    const std::string bytes = repaired(members, {}, kPickle);
    EXPECT_EQ(Pickle(bytes).string(0).text, key);
    EXPECT_EQ(Pickle(bytes).string(1).text, "é");
  }
}

TEST(Symbols, WhatCanBeSeenOfAnEnumKeepsItsName) {
  const std::string oddClass = "class É(Enum):\n  a = 1\n";
  const std::string oddMember = "class E(Enum):\n  é = 1\n";
  expectRefusal(inMethod(", e: __torch__.net.É", "print([e])") + oddClass, "can print it");
  expectRefusal(inMethod("", "pass", " -> List[__torch__.net.É]") + oddClass, "fail to convert");
  expectRefusal(inMethod("", "pass", " -> Union[int, __torch__.net.E]") + oddMember,
                "fail to convert");
  expectRefusal(inMethod(", e: __torch__.net.E", "torch.eq(e, __torch__.net.E.é)") + oddMember,
                "compares members that its caller passes");
  expectRefusal(inMethod("", "a = __torch__.net.E.a-b") + "class E(Enum):\n  a-b = 1\n",
                "cannot be told from other code");
  expectEdits(inMethod(", e: __torch__.net.<<É|n_c9>>", "return (e).name", " -> str") +
              "class <<É|n_c9>>(Enum):\n  a = 1\n");
  expectEdits(
      inMethod(", c: __torch__.net.C", "print(c.name, (c.e).value, torch.len([c.e]))", " -> int") +
      "class C:\n  name : str\n  e : __torch__.net.E\nclass E(Enum):\n  <<é|n_e9>> = 1\n");

  Members members = savedModel({"a-b"});
  members[kCode].second = inMethod("", "pass", " -> __torch__.a-b.E") + "class E(Enum):\n  a = 1\n";
  EXPECT_THAT(repaired(members), HasSubstr("the Python module `a-b` needs a new name, but"));
}

TEST(Symbols, WhatPythonConvertsKeepsItsNames) {
  const std::string odd =
      "class C:\n  __annotations__[\"<<é|n_e9>>\"] = int\n  def g(self):\n    self.<<é|n_e9>> = 1\n"
      "class I(Interface):\n  def g(self):\n    pass\n"
      "class J(Interface):\n  def h(self):\n    pass\n"
      "class D:\n  def h(self) -> __torch__.net.C:\n    pass\n";
  const std::string made = "__torch__.net.C.__new__(__torch__.net.C)";
  expectRefusal(inMethod("", made, " -> __torch__.net.I") + sideOf(odd, false), "fail to convert");
  expectRefusal(inMethod(", c: __torch__.net.C", "pass") + sideOf(odd, false),
                "that a caller passes");
  expectEdits(inMethod("", made, " -> Tuple[__torch__.net.J, __torch__.net.D]") + odd);
  expectRefusal(
      "class Net(Module):\n  a : __torch__.net.S\nclass S(Module):\n"
      "  def f(self, e: __torch__.net.E):\n    torch.ne(e, __torch__.net.E.é)\n"
      "class E(Enum):\n  é = 1\n",
      "compares members");
}

TEST(Symbols, AConstantHoldsAnEnumOnlyIfItsPickleNamesOne) {
  Members members = withCode(inMethod(", e: __torch__.net.E", "print(CONSTANTS.c0)") +
                             "class E(Enum):\n  é = 1\n");
  members[kConstants].second = concat("\x80\2", stringOpcode("größe"), "\x85.");
  EXPECT_THAT(repaired(members), HasSubstr("n_e9 = 1"));
  members[kConstants].second = concat("\x80\2", globalOpcode("__torch__.net", "E"), "K\1R\x85.");
  EXPECT_THAT(repaired(members), HasSubstr("could change its results"));
}

TEST(Paths, ADashIsAFindingInAPickleAndNotInAWholeType) {
  Members members = savedModel({"a-b"});
  members[kCode].second = "class Net(Module):\n  a : int\n";
  EXPECT_THAT(findingsOf(members), ElementsAre(HasSubstr("module-path: "), HasSubstr("repair: ")));
  members.emplace_back("m/bytecode.pkl", "\x80\2N.");
  EXPECT_THAT(findingsOf(members),
              ElementsAre(HasSubstr("module-path: "), HasSubstr("lite-only: ")));

  members = withCode(inMethod(", a: __torch__.a-b.C", "pass"));
  members.emplace_back("m/code/__torch__/a-b.py", "class C:\n  a : int\n");
  EXPECT_THAT(findingsOf(members), IsEmpty());
  members[kCode].second = inMethod(", a: __torch__.a-b.C, b: List[__torch__.a-b.C]", "pass");
  EXPECT_EQ(repaired(members), inMethod(", a: __torch__.a_b.C, b: List[__torch__.a_b.C]", "pass"));
}

TEST(Paths, AnImportMayStandBetweenClasses) {
  expectEdits(
      "class Net(Module):\n  a : __torch__.net.C\nimport __torch__.a\nclass C:\n  a : int\n");
}

TEST(Paths, WhatNothingDefinesIsAFinding) {
  for (const char* type : {"Flag", "List[torch.Flag]", "Set[int]", "Dict[int]", "__torch__"}) {
    EXPECT_THAT(findingsOf(withCode(inMethod(concat(", a: ", type), "pass"))),
                ElementsAre(HasSubstr("unknown-type: ")))
        << type;
  }
  for (const char* type :
       {"torch.Tensor", "LongTensor", "_size_2_t", "BroadcastingList2[int]", "Tuple[()]",
        "int | None", "list[tuple[int]]", "dict[str, list]", "tuple", "Await[RRef[Future[Device]]]",
        "torch.jit.Future[torch.jit._Await[int]]"}) {
    expectEdits(inMethod(concat(", a: ", type), "pass"));
  }
  EXPECT_THAT(findingsOf(withCode(inMethod(", a", "# type: (Flag) -> int\n    pass"))),
              ElementsAre(HasSubstr("unknown-type: ")));
  const auto withConstants = [](const std::string& opcodes) {
    Members members = savedModel({});
    members[kConstants].second = "\x80\2" + opcodes + '.';
    return findingsOf(members);
  };
  const auto tagged = [](const char* type) {
    return concat(globalOpcode("torch.jit._pickle", "restore_type_tag"), ']', stringOpcode(type),
                  "\x86R\x85");
  };
  EXPECT_THAT(withConstants("]"), ElementsAre(HasSubstr("it does not hold a tuple")));
  EXPECT_THAT(withConstants(tagged("List[Flag]")), ElementsAre(HasSubstr("unknown-type: ")));
  EXPECT_THAT(withConstants(tagged("List[")), ElementsAre(HasSubstr("unknown-type: ")));
  for (const char* global :
       {"numpy\ndtype", "torch\nSize", "torch\nMyStorage", "torch._utils\n_rebuild"}) {
    EXPECT_THAT(withConstants(concat('c', global, "\n\x85")),
                ElementsAre(HasSubstr("unknown-global: ")));
  }
  EXPECT_THAT(
      withConstants("(ctorch\nFloat8_e5m2Storage\nctorch\nper_tensor_affine\nctorch._tensor\n"
                    "_rebuild_from_type_v2\nctorch._utils\n_rebuild_tensor_v2\ncmy\nTensor\nt"),
      IsEmpty());
}

TEST(Choices, AreTakenWhereTheyFit) {
  const Members members =
      withCode(inMethod(", é: int, ö: int, a: int", "return torch.size(é, ö), __torch__.net.ü") +
               "  def ä(self):\n    pass\ndef ü():\n  pass\n");
  EXPECT_THAT(repaired(members, {{{"é", "size"}, {"ä", "n_f6"}}}),
              HasSubstr("return torch.size(size, n_f6_2), __torch__.net.n_fc\n  def n_f6("));
  for (const auto& [old, chosen, reason] : std::vector<std::array<std::string, 3>>{
           {"é", "a", "in use there"},
           {"ä", "f", "in use there"},
           {"ü", "Net", "in use there"},
           {"é", "if", "choose an ASCII identifier"},
           {"é", "from", "choose an ASCII identifier"},
           {"é", "range", "choose an ASCII identifier"},
           {"ä", "__init__", "choose an ASCII identifier"},
           {"é", "b", "chosen twice"},
           {"a", "c", "nothing of that name needs a new one"}}) {
    EXPECT_THAT(repaired(members, {{{old, chosen}, {"ö", "b"}}}), HasSubstr(reason));
  }
  EXPECT_THAT(repaired(savedModel({}), {{{"a", "b"}}}), HasSubstr("nothing of that name"));
  EXPECT_THAT(repaired(withCode("class Net(NamedTuple):\n  é : int\n"), {{{"é", "_a"}}}),
              HasSubstr("no such field"));
  Members two = savedModel({"a-b"});
  two.emplace_back("m/code/__torch__/c.py", "");
  EXPECT_THAT(repaired(two, {{{"a-b", "c"}}}), HasSubstr("already; choose another name"));
}

}  // namespace
}  // namespace tslex::support
