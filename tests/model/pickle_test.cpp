#include "model/archive/pickle.h"
#include <gmock/gmock.h>
#include "model/words.h"

#include "support/allocations.h"
#include "support/generator.h"
#include "support/model_properties.h"

namespace tslex::support {
namespace {

using namespace detail::saved;
using namespace std::string_literals;
using Use = Pickle::String::Use;

std::string pickled(const std::string& opcodes) {
  return "\x80\2" + opcodes + '.';
}

TEST(Pickle, TellsAKeyFromTheSameStringAsAValue) {
  const std::string bytes =
      pickled(concat(globalOpcode("a.b", "C"), ")\x81}(", stringOpcode("k"), "q\1h\1ub"));
  const Pickle pickle(bytes);
  EXPECT_EQ(pickle.damage, "");
  ASSERT_EQ(pickle.stringCount(), 2U);
  EXPECT_EQ(pickle.string(0).use, Use::Attribute);
  EXPECT_EQ(pickle.string(1).use, Use::Other);
  EXPECT_EQ(pickle.string(1).text, "k");
  EXPECT_EQ(pickle.global(0).module, "a.b");
}

TEST(Pickle, OpcodesInsideAStringAreText) {
  const std::string bytes = pickled(stringOpcode(globalOpcode("__torch__.a-b", "C")));
  EXPECT_EQ(Pickle(bytes).globalCount(), 0U);
}

TEST(Pickle, ReadsEveryOpcodeThatPyTorchDoes) {
  const std::string bytes = pickled(concat(
      "(G12345678N\x88\x89]Na](NNeK\1M12J1234\x8A\b12345678\x8D\1\0\0\0\0\0\0\0s"s,
      "r\0\1\0\0j\0\1\0\0"s,
      "(NNl(NNdNNsN\x85NN\x86NNN\x87J\xFF\xFF\xFF\xFFN\x85\x86\x8A\b\0\0\0\0\1\0\0\0N\x85\x86"s,
      globalOpcode("torch.jit._pickle", "restore_type_tag"), ']', stringOpcode("List[int]"),
      "\x86RNNRt"));
  const Pickle pickle(bytes);
  EXPECT_EQ(pickle.damage, "");
  EXPECT_EQ(pickle.string(pickle.stringCount() - 1).use, Use::Type);
  ASSERT_EQ(pickle.offsets.size(), 2U);
  EXPECT_EQ(pickle.offsets[0].value, -1);
  EXPECT_EQ(pickle.offsets[1].value, std::int64_t{1} << 32);
}

TEST(Pickle, DamageHasItsCauseAndPlace) {
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"\x80\4N.", "not a protocol 2 pickle, at byte 0"},
           {"\x80\2N", "cut short, at byte 3"},
           {pickled("X\xFF\xFF\xFF\xFF"), "cut short, at byte 2"},
           {pickled("\x8D\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"), "cut short"},
           {pickled("cno line end"), "cut short"},
           {pickled("NN"), "exactly one value"},
           {pickled("NR"), "lacks its operands"},
           {pickled("Nt"), "lacks its mark"},
           {pickled("NN(\x86t"), "lacks its mark"},
           {pickled("}(Nu"), "a key with no value"},
           {pickled("h\7"), "has not stored"},
           {pickled("\x8A\1\1"), "not of 8 bytes"},
           {pickled("NQ"), "tensor's data is malformed"},
           {pickled("(NNNNNtQ"), "tensor's data is malformed"},
           {pickled("N0"), "does not read, at byte 3"}}) {
    EXPECT_THAT(Pickle(bytes).damage, testing::HasSubstr(cause));
  }
}

TEST(Pickle, NothingIsKeptInTooFewBits) {
  std::string opcodes = "(";
  for (std::uint32_t index = 0; index < 70'000; ++index) {
    opcodes += concat(stringOpcode(std::to_string(index)), 'r', integerOpcode(index).substr(1));
  }
  const std::string longest(70'000, 'a');
  const std::string bytes = pickled(concat(opcodes, stringOpcode(longest), "j\1\0\0\0j\1\1\1\0t"s));
  const Pickle pickle(bytes);
  ASSERT_EQ(pickle.damage, "");
  EXPECT_EQ(pickle.string(pickle.stringCount() - 3).text, longest);
  EXPECT_EQ(pickle.string(pickle.stringCount() - 2).text, "1");
  EXPECT_EQ(pickle.string(pickle.stringCount() - 1).text, "65793");
  EXPECT_EQ(checkPickle(bytes), "");
}

TEST(Pickle, AClaimedSizeTakesNoMemory) {
  const std::string bytes = pickled("X\xFF\xFF\xFF\x0F");
  EXPECT_LT(allocationsOf([&] { const Pickle pickle(bytes); }).bytes, 10'000U);
}

TEST(Pickle, SurvivesEveryCutAndRandomDamage) {
  const std::string whole = savedModel({})[1].second;
  Generator generator(1);
  for (std::size_t round = 0; round < 5000; ++round) {
    std::string bytes = whole.substr(0, round < whole.size() ? round : whole.size());
    if (round >= whole.size()) {
      bytes[generator.below(bytes.size())] = generator.bytes(1)[0];
    } else {
      ASSERT_NE(Pickle(bytes).damage, "");
    }
    ASSERT_EQ(checkPickle(bytes), "");
  }
}

}  // namespace
}  // namespace tslex::support
