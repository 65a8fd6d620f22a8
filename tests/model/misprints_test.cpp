// What the printer loses, and how findings are filtered.
#include "model/words.h"
#include "models.h"
#include "support/scaling.h"

namespace tslex::support {
namespace {

using detail::saved::concat;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kFloat = "30000000000<<|.>>";
const std::string kInteger = "30000000000";

TEST(Misprints, ALargeFloatGetsItsPointWhereADeclaredTypeProvesIt) {
  const std::string callees =
      "  def g(self, a: int, b: float):\n    pass\n  a : float\n"
      "class T(NamedTuple):\n  a : int\n  b : float\ndef h(a: List[float]):\n  pass\n";
  for (const std::string& body : {
           concat("return -", kFloat),
           concat("self.a = ", kFloat),
           concat("(self).g(", kInteger, ", ", kFloat, ", )"),
           concat("__torch__.net.T(", kInteger, ", ", kFloat, ')'),
           concat("_0 = [", kFloat, ", 1.5, ", kFloat, "]\n    __torch__.net.h(_0, )"),
           concat("annotate(Dict[int, float], {", kInteger, ": ", kFloat, "})"),
           concat("b : Optional[float] = None\n    b = ", kFloat),
           concat("b : Tuple[int, float] = (", kInteger, ", ", kFloat, ')'),
           concat("if a:\n      b, c = ", kFloat, ", ", kInteger,
                  "\n    else:\n      b, c = ", kFloat, ", 1\n    return b"),
           concat("if a:\n      b = ", kFloat, "\n    else:\n      b = self.a"),
           concat("b = float(a)\n    b = float(a)\n    while a:\n      b = ", kFloat),
           concat("b = annotate(List[float], [])\n    torch.append(b, ", kFloat,
                  ")\n    torch.insert(b, ", kInteger, ", ", kFloat, ')'),
           concat("b : Dict[int, float] = {}\n    torch._set_item(b, 1, ", kFloat,
                  ")\n    torch.setdefault(b, 1, ", kFloat, ')'),
           concat("b : Union[float, str] = ", kFloat,
                  "\n    c : Union[float, number] = ", kInteger),
           concat("return [[", kFloat, "], [1.5]][a][0]"),
           concat("return (", kInteger, ", 1.5)[1]"),
           concat("return torch.mul(a, ", kInteger, ')'),
           concat("b : Union[int, float] = ", kInteger, "\n    return unchecked_cast(float, b)"),
           concat("def g():\n      return ", kInteger),
           concat(
               "self.a = 3000000000\n    self.a = 300000000000000000\n    self.a = 30000000000.5"),
       }) {
    expectEdits(inMethod(", a", body, " -> float") + callees);
  }
  expectEdits(inMethod(
      concat(", a: float=", kFloat, ", b: int=", kInteger, ", c: number=", kInteger), "pass"));
  expectEdits(concat("class Net(Module):\n  a : Final[Tuple[float, int]] = (", kFloat, ", ",
                     kInteger, ")\n"));
  expectEdits(inMethod(", <<a.1,024|a_1_024>>: float=30<<,|>>000<<,|>>000<<,|>>000<<|.>>", "pass"));
}

TEST(Misprints, KeywordOnlyArgumentsGetTheirStarAndTheirKeywords) {
  expectEdits(inMethod(", a: int=1, l: List[int], <<|*, >><<é|n_e9>>: int, b: int=2",
                       "(self).f(1, [], <<|n_e9=getattr(>>self<<.if|, \"if\")>>, <<|b=>>3, )\n"
                       "    __torch__.net.g(1, <<|b=>>2, )\n    __torch__.net.g(1, b=2)") +
              "def g(a: int=1, <<|*, >>b: int):\n  pass\n");
  expectEdits(inMethod(", a: int=1, b: List[int], c: BroadcastingList2[int], *, d: int", "pass"));
  expectRefusal(inMethod(", a: int=1, b: int", "(CONSTANTS.c0).f(1, 2, )"), "not every call of it");
}

TEST(Misprints, ABackslashInAnEnumIsTextUnlessARepairWroteIt) {
  const std::string start = "class Net(Module):\n  a : __torch__.net.E\nclass E(Enum):\n  a = ";
  expectEdits(start + "\"C:\\<<|134>>001\"\n");
  expectEdits(start + "\"C:\\134001\"\n");
  expectEdits(start + "<<inf|1e999>>\n  b = -<<inf|1e999>>\n");
  expectEdits(start + "\"<<\"\"|\\042\\042>>\"\n");
}

TEST(Misprints, AConstantWithNoValueHasItsAdvice) {
  const std::string code =
      inMethod("", "return ops.prim.ConstantMKLDNNTensor(), ops.prim.ConstantMKLDNNTensor()");
  EXPECT_THAT(findingsOf(withCode(code)), ElementsAre(HasSubstr("mkldnn-constant: ")));
  expectRefusal(code, "save the frozen model instead, and optimize it after loading");
}

TEST(Filters, AnIgnoredNameHidesNoSyntaxErrorAndNoEscape) {
  const model::Options options{{"non-ascii-names"}};
  EXPECT_THAT(findingsOf(withCode(inMethod(", é: int", "return é é"))),
              ElementsAre(HasSubstr("non-ascii-names: "), HasSubstr("syntax: ")));
  EXPECT_THAT(findingsOf(withCode(inMethod(", é: int", "return é é")), options),
              ElementsAre(HasSubstr("syntax: ")));
  EXPECT_THAT(findingsOf(withCode(inMethod(", é: int", R"(return é, "\x41")")), options),
              ElementsAre(HasSubstr("string-escape: ")));
  EXPECT_THAT(
      findingsOf(withCode(inMethod(", é: int", "return é é")), {{"non-ascii-names", "syntax"}}),
      ElementsAre(HasSubstr("not-checked: ")));
}

TEST(Filters, AnIgnoredFaultThatFixRefusesTakesTheOfferAway) {
  EXPECT_THAT(findingsOf(withCode(inMethod(", é: Flag", "pass")), {{"unknown-type"}}),
              ElementsAre(HasSubstr("non-ascii-names: ")));
}

TEST(Filters, NotesDoNotCrowdOutTheRepair) {
  std::string body = "pass";
  for (int index = 0; index < 150; ++index) {
    body += concat("\n    ops.my.op", index, "()");
  }
  const std::vector<std::string> findings = findingsOf(withCode(inMethod(", é: int", body)));
  EXPECT_EQ(findings.size(), 102U);
  EXPECT_THAT(findings.back(), HasSubstr("repair: "));
}

// With a frame for each link, these would overflow the stack.
TEST(Bounds, AChainOfAnyLengthIsRead) {
  for (const char* body : {"return a$repeat 100000: + a$", "return self$repeat 50000:.f()[0]$",
                           "if a:\n      pass$repeat 50000:\n    elif a:\n      pass$"}) {
    expectEdits(inMethod(", a", expand(body)));
  }
}

// In quadratic time these would outlast the test's time limit.
TEST(Bounds, ALongNameOrAnUnendedStringIsReadOnce) {
  std::string parameters;
  for (int index = 0; index < 50'000; ++index) {
    parameters += concat(", é", index);
  }
  const std::string code = concat("class Net(Module):\n  def ", std::string(2'000'000, 'f'),
                                  "(self", parameters, "):\n    pass\n");
  EXPECT_THAT(findingsOf(withCode(code)).back(), HasSubstr("repair: "));
  expectEdits("class Net(Module):\n  __buffers__ = [" + expand("$repeat 400000:\"a\"+$") + "1]\n");
}

TEST(Bounds, TooDenseATextIsRefused) {
  const std::string code = inMethod(", a", "return a[" + expand("$repeat 1000000::,$") + ']');
  EXPECT_THAT(repaired(withCode(code)), HasSubstr("eleven times its size"));
  EXPECT_THROW(model::checkScript(code), model::Refusal);
}

}  // namespace
}  // namespace tslex::support
