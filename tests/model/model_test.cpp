#include <gmock/gmock.h>
#include <tslex/model.h>
#include "model/program/name_table.h"

#include <algorithm>

#include "models.h"
#include "support/generator.h"
#include "support/model_properties.h"
#include "support/scaling.h"

namespace tslex::support {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Model, RepairsEveryKindOfName) {
  Generator generator(1);
  const std::vector<std::string> pieces = {"class", "None", "a",  "_", "7",
                                           "-",     "ö",    "模", " ", "\xFF"};
  const std::vector<std::string> worse = {"\"",     "\\", "\n", "\r",   "\", ",
                                          "\"] = ", ".",  "#",  "self."};
  const auto name = [&](bool isAnything) {
    std::string text;
    for (std::size_t count = 1 + generator.below(3); count > 0; --count) {
      const auto& pool = isAnything && generator.below(2) == 0 ? worse : pieces;
      text += pool[generator.below(pool.size())];
    }
    return text;
  };
  for (int round = 0; round < 1500; ++round) {
    const Names names{name(false) + '.' + name(false), name(true), 'x' + name(false) + ".1",
                      name(true)};
    ASSERT_EQ(checkRepair(names), "") << savedModel(names)[kCode].second;
  }
}

TEST(Model, RepairsLongNamesAndFarOffsets) {
  EXPECT_EQ(checkRepair({std::string(300, '-'), std::string(300, '"'), "x" + std::string(300, '.'),
                         std::string(70'000, '\r')}),
            "");
}

TEST(Model, SurvivesDamage) {
  const std::string whole = zipped(savedModel({"a-b", "class", "x.1", "\r"}));
  Generator generator(1);
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = whole;
    bytes[generator.below(bytes.size())] = generator.bytes(1)[0];
    ASSERT_EQ(checkArchive(bytes), "") << round;
  }
}

TEST(Model, ReadsNothingBeforeTheCode) {
  for (const char* start : {".a", ",123"}) {
    EXPECT_THAT(findingsOf(withCode(start + std::string(40, ' '))),
                testing::Contains(HasSubstr("syntax: ")));
  }
}

// In quadratic time this would outlast the test's time limit.
TEST(Model, ReadsAnEndlessPathOnce) {
  const std::string path = expand("$repeat 131000:__torch__.a_b.c.$");
  EXPECT_THAT(findingsOf(withCode(inMethod("", "return " + path + path + path + path + 'd'))),
              testing::Contains(HasSubstr("missing-class: ")));
}

TEST(Model, FindsTheLongestNameThatATextStartsWith) {
  Generator generator(1);
  const auto word = [&] {
    std::string text(1 + generator.below(5), 'a');
    std::generate(text.begin(), text.end(), [&] { return "ab\xFF"[generator.below(3)]; });
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> names(generator.below(30));
    std::generate(names.begin(), names.end(), word);
    const std::string text = word();
    const auto accept = [](std::string_view name) { return name.size() != 3; };
    std::string wanted;
    for (const std::string& name : names) {
      wanted = text.starts_with(name) && accept(name) ? std::max(wanted, name) : wanted;
    }
    ASSERT_EQ(detail::saved::NameTable({names.begin(), names.end()}).findAt(text, accept), wanted);
  }
}

TEST(Model, EditsOnlyNames) {
  for (const auto& [parameters, body, newParameters, newBody] :
       std::vector<std::array<std::string, 4>>{
           {"", "return f(self.a.if, (g(1)[0]).in.class, 'self.if')  # self.if", "",
            "return f(getattr(self.a, \"if\"), getattr(getattr((g(1)[0]), \"in\"), \"class\"), "
            "'self.if')  # self.if"},
           {", NoneType: NoneType", "y : NoneType = annotate(List[NoneType], [NoneType])",
            ", NoneType_: NoneType", "y : NoneType = annotate(List[NoneType], [NoneType_])"},
           {", int: int", "return isinstance(int, (int, str)), int(int), f(int=int)", ", int_: int",
            "return isinstance(int_, (int, str)), int(int_), f(int=int_)"},
           {", a.1,024: int", "return [1,024,000, 2, CONSTANTS.c1,000, a.1,024]", ", a_1_024: int",
            "return [1024000, 2, CONSTANTS.c1000, a_1_024]"},
           {", é: int", "return [1,24, 1,0240]", ", n_e9: int", "return [1,24, 1,0240]"},
           {"", "for é, Ellipsis in a:\n      return é, Ellipsis", "",
            "for n_e9, Ellipsis_ in a:\n      return n_e9, Ellipsis_"}}) {
    EXPECT_EQ(repaired(withCode(inMethod(parameters, body))), inMethod(newParameters, newBody));
  }
}

TEST(Model, RespellsWhatAClassDeclares) {
  const std::string start = "class Net(Module):\n";
  for (const auto& [code, wanted] : std::vector<std::pair<std::string, std::string>>{
           {"  __buffers__ : int\n", "  __annotations__[\"__buffers__\"] = int\n"},
           {"  def my-step(self):\n    return (self).my-step()\n",
            "  def my_step(self):\n    return (self).my_step()\n"},
           {"  a : __torch__.net.E\nclass E(Enum):\n  a = \"C:\\new\"\n  b = \"1\n2\"\n",
            "  a : __torch__.net.E\nclass E(Enum):\n  a = \"C:\\134new\"\n  b = \"1\\0122\"\n"}}) {
    EXPECT_EQ(repaired(withCode(start + code)), start + wanted);
  }
}

TEST(Model, NewNamesCollideWithNothing) {
  EXPECT_EQ(repaired(withCode(inMethod(", x.1: int, x_1: int, X_1_2: int, x.1.1: int, x-1: int",
                                       "return x.1.1 + x.1.real + x-1"))),
            inMethod(", x_1_3: int, x_1: int, X_1_2: int, x_1_1: int, x_1_4: int",
                     "return x_1_1 + x_1_3.real + x_1_4"));
}

TEST(Model, BlamesNothingThatPyTorchLoads) {
  for (const std::string& code :
       {inMethod(", float: float", "return float"),
        inMethod("", "float = float(1)\n    return float"),
        inMethod("", "if a:\n      str = 1\n    else:\n      pass\n    return str(1)"),
        inMethod("", "return a[Ellipsis], NoneType, [1, 024], ops.prim.min(1, 2)"),
        inMethod(",\n  a : int = 1, *, b", "pass") +
            "class Unused:\n  def f(a: __torch__.gone.C, str):\n    str(1,024)\n"}) {
    EXPECT_THAT(findingsOf(withCode(code)), IsEmpty()) << code;
  }
  Members members = savedModel({});
  members.emplace_back("m/code/__torch__/unused.py", "$");
  members[0].first = "m/DATA/0";
  EXPECT_THAT(findingsOf(members), IsEmpty());
}

TEST(Model, RefusesWhatIsNotSafe) {
  const std::string buffer =
      "class Net(Module):\n  __buffers__ = [\"é\", ]\n  __annotations__[\"é\"] = Tensor\n";
  for (const auto& [code, reason] : std::vector<std::pair<std::string, std::string>>{
           {buffer + "  def f(self):\n    self.é = 1\n",
            "a buffer has that name and must keep its key"},
           {inMethod("", "return (a).name") + "class E(Enum):\n  é = 1\n",
            "could change its results"},
           {inMethod(", e: __torch__.net.E", "return str(e)") + "class E(Enum):\n  é = 1\n",
            "could change its results"},
           {inMethod(", é: int", "return [1,024]"), "whose digits a locale has grouped"},
           {inMethod(", a.2.048: int", "return 1.024"), "a locale that groups digits"},
           {inMethod(", é: int", R"(return "\x41")"), "PyTorch refuses the escape `\\x`"},
           {inMethod(", é: int", "return é +"), "expected ident but found 'newline'"}}) {
    expectRefusal(code, reason);
  }
  Members lite = savedModel({"net", "class"});
  lite.emplace_back("m/bytecode.pkl", "\x80\2N.");
  EXPECT_THAT(findingsOf(lite), ElementsAre(HasSubstr("lite-only: ")));
  EXPECT_THAT(repaired(lite), HasSubstr("it has bytecode"));
}

TEST(Model, RenamesAnEnumMemberOnlyWhereNoCodeCanShowIt) {
  const std::string types =
      "class Holder:\n  e : __torch__.net.E\n  next : __torch__.net.Holder\n"
      "class E(Enum):\n  é = 1\n";
  for (const char* call :
       {"str(a)", "print(a)", "torch.format(s, a)", "torch.percentFormat(s, a)"}) {
    for (const char* type : {"__torch__.net.E", "__torch__.net.Holder", "List[Any]"}) {
      EXPECT_THAT(repaired(withCode(inMethod(std::string(", a: ") + type, call) + types +
                                    "def g(a):\n  return é\n")),
                  HasSubstr("could change its results"));
    }
  }
  const std::string user = inMethod(", a: __torch__.net.E", "return __torch__.net.g(1)") + types;
  EXPECT_THAT(repaired(withCode(user + "def g(a: int):\n  return str(a)\n")),
              HasSubstr("n_e9 = 1"));
  EXPECT_THAT(repaired(withCode(user + "def g(a: int):\n  return str(CONSTANTS.c0)\n")),
              HasSubstr("could change its results"));
}

TEST(Model, CutsALongNameBetweenCharacters) {
  EXPECT_THAT(findingsOf(withCode(inMethod(", x" + expand("$repeat 150:é$") + ": int", "pass"))),
              testing::Contains(HasSubstr("éé...`")));
}

TEST(Model, NamesEachFaultOfTheArchive) {
  const auto without = [](std::size_t index) {
    Members members = savedModel({});
    members.erase(members.begin() + static_cast<std::ptrdiff_t>(index));
    return findingsOf(members);
  };
  EXPECT_THAT(without(0),
              ElementsAre("missing-member: it needs the weights in `m/data/0`, which are missing"));
  EXPECT_THAT(without(1), ElementsAre("missing-member: it has no `m/data.pkl`"));
  EXPECT_THAT(without(2), ElementsAre(HasSubstr("missing-class: it names `__torch__.net.Net`")));
  EXPECT_THAT(without(3), IsEmpty());
  EXPECT_THAT(without(4), ElementsAre("missing-member: it has no `m/constants.pkl`"));
  EXPECT_THAT(without(5), ElementsAre("missing-member: it has no `m/version`"));
  EXPECT_THAT(findingsOf(withCode(inMethod("", "return __torch__.net.gone(1)"))),
              ElementsAre(HasSubstr("missing-class: it names `__torch__.net.gone`")));
  Members members = savedModel({});
  members[kPickle].second.pop_back();
  EXPECT_THAT(findingsOf(members),
              ElementsAre(HasSubstr("damaged-member: it is damaged: it is cut short")));
}

TEST(Model, GivesItsCodeToAVisitor) {
  const Members members = savedModel({});
  const MemoryFile file = fileOf(zipped(members));
  Members seen;
  model::Model(file.get()).forEachCode([&](const std::string& name, std::string_view text) {
    seen.emplace_back(name, text);
  });
  EXPECT_THAT(seen, ElementsAre(members[kCode]));
  EXPECT_THROW(model::Model("/no/such/file"), model::Refusal);
}

}  // namespace
}  // namespace tslex::support
