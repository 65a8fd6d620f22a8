// Code that PyTorch's printer never writes, and repairs that cannot be made.
#include "model/archive/pickle.h"
#include "model/words.h"
#include "models.h"
#include "support/scaling.h"

namespace tslex::support {
namespace {

using detail::saved::concat;
using detail::saved::globalOpcode;
using detail::saved::Pickle;
using detail::saved::stringOpcode;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(HandWritten, NamesAreFoundInEveryForm) {
  for (const std::string body : {
           "uninitialized(int, X)",
           "annotate(int, 1, X)",
           "isinstance(X)",
           "getattr(X, X)",
           "getattr(X, 'a', 1)",
           "X += 1",
           "a, b = c, X = 1, 2",
           "a, b, X = 1, 2",
           "CONSTANTS[X]",
           "return (X).a+X",
           "return 1.5,000, X",
           "torch.index(X, torch.count(X), torch.remove(X))",
           "torch.__contains__(X, (a).b)",
           "a = (1, self)[2], X",
           "getattr(X, 'a' 'b')",
       }) {
    std::string marked = inMethod(", X", body);
    for (std::size_t at = marked.find('X'); at != std::string::npos; at = marked.find('X')) {
      marked.replace(at, 1, "<<é|n_e9>>");
    }
    expectEdits(marked);
  }
  expectEdits(inMethod("", "<<NoneType|NoneType_>> = 1"));
  expectEdits(inMethod(", <<Ellipsis|Ellipsis_>>", "return <<Ellipsis|Ellipsis_>>"));
  expectEdits("class Net:  # (a):\n  __forward_pre_hooks__ = []\n  __annotations__[0] = int\n");
}

TEST(HandWritten, AParameterThatIsALiteralIsASyntaxError) {
  for (const char* name : {"None", "True", "False", "1"}) {
    expectRefusal(inMethod(concat(", ", name, ": int"), "pass"), "expected ident");
  }
}

TEST(HandWritten, AGenericTypeNeedsItsArguments) {
  for (const char* type : {"Optional[int, int]", "List[]", "_size_2_u"}) {
    EXPECT_THAT(findingsOf(withCode(inMethod(concat(", a: ", type, ", b: ", type), "pass"))),
                ElementsAre(HasSubstr("unknown-type: ")));
  }
  expectEdits(inMethod(", a: Union[str, bool]=30000000000, b: List[float]=30000000000", "pass"));
  EXPECT_THAT(findingsOf(withCode(inMethod(", a: __torch__.net.g", "pass") + "def g():\n  pass\n")),
              ElementsAre(HasSubstr("missing-class: ")));
}

TEST(HandWritten, WhatPyTorchDoesNotCompileIsNotBlamed) {
  expectEdits(inMethod("", "pass") +
              "def g(a: Flag, b: __torch__.torch.classes.my.C):\n"
              "  ops.my.fast(ops.prim.ConstantMKLDNNTensor(), 1,024)\n");
}

TEST(HandWritten, AnUnknownEscapeInAnAttributesNameIsRefused) {
  expectRefusal(inMethod("", R"(return getattr(self, "\x41"))"), "refuses the escape");
}

TEST(Floats, TwoDeclaredFloatsMakeAFloat) {
  expectEdits(inMethod(", c: float",
                       "if c:\n      b = self.a\n    else:\n      b = c\n"
                       "    d = b\n    d = 30000000000<<|.>>") +
              "  a : float\n");
}

TEST(Repair, RefusesToMoveAMemberThatTwoModulesShare) {
  Members members = withCode(inMethod("", "__torch__.a/b.g(__torch__.a.b.g())"));
  members.emplace_back("m/code/__torch__/a/b.py", "def g():\n  pass\n");
  EXPECT_THAT(repaired(members), HasSubstr("several modules share the member"));
}

TEST(Repair, RefusesPastItsLimit) {
  const std::string key(1000, '\xE9');
  Members members = withCode("class Net(Module):\n  __annotations__[\"" + key +
                             "\"] = int\n  def f(self):\n    self." + key + " = 1\n");
  members[kPickle].second =
      pickleOfNet(concat(stringOpcode(key), "q\1(", expand("$repeat 70000:h\1$"), "t"));
  EXPECT_THAT(repaired(members), HasSubstr("64 MiB"));
}

TEST(Repair, EditsATypeThatComesFromTheMemo) {
  Members members = savedModel({"a-b"});
  const std::string tag = globalOpcode("torch.jit._pickle", "restore_type_tag");
  members[kConstants].second = concat(
      "\x80\2(", tag, "q\1]", stringOpcode("List[__torch__.a-b.Net]"), "q\2\x86Rh\1]h\2\x86Rh\2t.");
  const std::string bytes = repaired(members, {}, kConstants);
  const Pickle pickle(bytes);
  EXPECT_EQ(pickle.string(1).text, "List[__torch__.a_b.Net]");
  EXPECT_EQ(pickle.string(2).text, "List[__torch__.a-b.Net]");
}

TEST(Repair, TellsAnEscapedNameFromOneThatLooksEscaped) {
  Members members = withCode(
      "class Net(Module):\n  __annotations__[\"a\\\"] = int\n  __annotations__[\"a\\134\"] = "
      "int\n");
  members[kPickle].second =
      pickleOfNet(concat(stringOpcode("a\\"), 'N', stringOpcode("a\\134"), "N"));
  // As in PyTorch's own archives, the members get no date.
  std::string archive = zipped(members);
  for (std::size_t at = archive.find("PK\1\2"); at != std::string::npos;
       at = archive.find("PK\1\2", at + 1)) {
    archive.replace(at + 12, 4, 4, '\0');
  }
  EXPECT_THAT(unzipped(repairedArchive(archive))[kCode].second,
              HasSubstr("[\"a\\134\"] = int\n  __annotations__[\"a\\134134\"]"));
}

// Such members follow the code in a frozen model.
TEST(Repair, AlignsAMemberWhateverItHolds) {
  Members members = savedModel({"net", "class"});
  const std::string likeAHeader = "PK\3\4" + std::string(26, '\1');
  members.insert(members.end(), {{"m/constants/0", ""},
                                 {"m/constants/1", likeAHeader},
                                 {"m/constants/2", "the last weights"}});
  const std::string bytes = repairedArchive(zipped(members));
  EXPECT_EQ(unzipped(bytes).end()[-2].second, likeAHeader);
  EXPECT_EQ(bytes.find(likeAHeader) % 64, 0U);
  EXPECT_EQ(bytes.find("the last weights") % 64, 0U);
}

TEST(Lite, OnlyAPickledNameThatItsUnpicklerRefusesIsAFault) {
  Members members = savedModel({"class"});
  members.emplace_back("m/bytecode.pkl", "\x80\2N.");
  EXPECT_THAT(findingsOf(members), ElementsAre(HasSubstr("lite-only: ")));
}

TEST(Locales, AnyOtherSeparatorIsRefused) {
  expectRefusal(inMethod(", a.2\u202F048: int", "pass"), "a locale that groups digits");
  expectEdits(inMethod(", <<a.2b048|a_2b048>>: int, <<a.2--048|a_2__048>>: int", "pass"));
}

}  // namespace
}  // namespace tslex::support
