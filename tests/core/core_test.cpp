#include <tslex/core/line_index.h>
#include <tslex/core/printable.h>
#include <tslex/core/tokens.h>
#include "reference/characters.h"

#include "support/core_lexer.h"
#include "support/lexer_suite.h"
#include "support/scaling.h"

namespace tslex::support {

INSTANTIATE_TEST_SUITE_P(Core, Language, testing::Values(NamedLexer{"core", lexWithCore}),
                         testing::PrintToStringParamName());

namespace {

constexpr int firstKind(std::string_view text) {
  return scan(TextCursor{text}, false, false).kind;
}

static_assert(firstKind("  continue with a text of some length") == TK_CONTINUE);
static_assert(firstKind("is \\\n not") == TK_ISNOT);
static_assert(firstKind("0x1p3") == TK_NUMBER);
static_assert(firstKind("\xC3\xA9") == TK_IDENT);

constexpr int countTokens(std::string_view text) {
  int count = 0;
  return forEachToken(text, [&](int, std::size_t, std::size_t) { ++count; }) ? -1 : count;
}

static_assert(countTokens("if a_name_that_fills_a_window:  # note\n  b = '''c'''\n") == 10);
static_assert(countTokens("a $") == -1);

TEST(LineIndex, GivesThePlaceOfEveryOffset) {
  Generator generator(9);
  for (const char* mark : {"", "\xEF\xBB\xBF"}) {
    std::string text = mark;
    while (text.size() < 3000) {
      text += generator.text() + expand("$repeat 30:\xE6\xA8\xA1$");
    }
    const LineIndex index(text);
    for (std::size_t offset = 0; offset <= text.size() + 200; ++offset) {
      const Place place = index.placeOf(offset);
      const Place right = placeOf(text, std::min(offset, text.size()));
      ASSERT_EQ(std::pair(place.line, place.column), std::pair(right.line, right.column)) << offset;
    }
  }
  EXPECT_EQ(LineIndex("a\n\xC3\xA9z").placeOf(4).column, 2U);
  EXPECT_EQ(LineIndex("").placeOf(0).line, 1U);
}

TEST(PackedWord, ALoadEqualsThePackedConstant) {
  const std::string text = "Ellipsis_and_more";
  for (std::size_t size = 0; size <= kPackedBytes; ++size) {
    EXPECT_EQ(loadPacked(text.data(), size), pack(text.substr(0, size), kNativeOrder));
  }
  EXPECT_EQ(loadPacked(text.data(), kPackedBytes + 1), 0U);
  EXPECT_EQ(loadPacked(text.data(), text.size()), 0U);
}

// The compiler has checked these too. Running them lets the sanitizers and coverage see them.
TEST(Spellings, TablesBuildAtRunTimeInBothByteOrders) {
  for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
    EXPECT_TRUE(findsEverySpelling({Spelling::Keyword, order}, {Spelling::Operator, order}, order));
    EXPECT_EQ(prefixMasks(order)[2], pack("\xFF\xFF", order));
  }
  const auto table = std::make_unique<ByteTable>();
  EXPECT_TRUE(table->hasBitsEnough());
  for (int byte = kEnd; byte < 256; ++byte) {
    EXPECT_EQ((*table)[byte].byteClass, kBytes[byte].byteClass);
    EXPECT_EQ((*table)[byte].leads, kBytes[byte].leads);
  }
}

TEST(Spellings, NoNearMissIsAKeyword) {
  for (const KindInfo& info : kKinds) {
    if (classify(info.spelling) != Spelling::Keyword) {
      continue;
    }
    for (std::size_t i = 0; i < info.spelling.size(); ++i) {
      std::string word(info.spelling);
      word[i] = static_cast<char>(word[i] ^ 0x20);
      EXPECT_EQ(firstKind(word + "          "), TK_IDENT) << word;
    }
    EXPECT_EQ(firstKind(std::string(info.spelling) + "0          "), TK_IDENT) << info.spelling;
  }
}

TEST(Unicode, EveryCodePointDecodesAndSurrogatesDoNot) {
  for (char32_t value = 0; value <= 0x110010; ++value) {
    const std::string bytes = reference::encode(value);
    const bool isValid = value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
    TextCursor cursor{bytes};
    ASSERT_EQ(readCharacter(cursor), isValid ? value : kNotUtf8);
    ASSERT_EQ(cursor.position, isValid ? bytes.size() : 1);
  }
}

TEST(Unicode, MalformedSequencesDoNotDecode) {
  for (const char* bytes : {"\x80", "\xBF\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF",
                            "\xF8\x88\x80\x80", "\xFF", "\xC3", "\xC3z", "\xF0\x90\x80"}) {
    TextCursor cursor{bytes};
    EXPECT_EQ(readCharacter(cursor), kNotUtf8);
    EXPECT_EQ(cursor.position, 1U);
  }
}

TEST(Unicode, ClassesArePythons) {
  // The edges of ranges, a middle dot, a digit, a no-break space and a mathematical letter.
  const struct {
    char32_t value;
    bool starts;
    bool continues;
  } characters[] = {{0xA9, false, false},   {0xAA, true, true},     {0xAB, false, false},
                    {0xB7, false, true},    {0xD6, true, true},     {0xD7, false, false},
                    {0x660, false, true},   {0xA0, false, false},   {0x1D400, true, true},
                    {0xE01EF, false, true}, {0xE01F0, false, false}};
  for (const auto& character : characters) {
    EXPECT_EQ(nameClassOf(character.value) == NameClass::Start, character.starts);
    EXPECT_EQ(nameClassOf(character.value) != NameClass::None, character.continues);
  }
}

TEST(Unicode, EveryCodePointHasTheReferencesClass) {
  for (char32_t value = 0x80; value <= 0x10FFFF; ++value) {
    const int expected = reference::isNonAsciiNameCharacter(value, true)    ? 2
                         : reference::isNonAsciiNameCharacter(value, false) ? 1
                                                                            : 0;
    ASSERT_EQ(static_cast<int>(nameClassOf(value)), expected) << static_cast<int>(value);
  }
}

TEST(Printable, EscapesWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1B\x7F\xFF\xC2\x85\xC3\xA9\n\t", "\t"),
            "a\\x1B\\x7F\\xFF\\xC2\\x85\xC3\xA9\\x0A\t");
}

// Counts every look at a byte, which shows the order of growth with no clock.
struct CountingCursor {
  TextCursor cursor;
  std::size_t* looks;

  int peek() const {
    ++*looks;
    return cursor.peek();
  }
  void advance() { cursor.advance(); }
  std::size_t offset() const { return cursor.offset(); }
};

TEST(Scanner, LooksAtEachByteABoundedNumberOfTimes) {
  for (const char* unit : {"\n", "\r", "\r ", " ", "(", "#\n", "# type: \n", "\\\n", "is ", "1.",
                           "0x", "'\\''", "\"", "a", "\xC3\xA9", "<", "not \n"}) {
    for (const char* opening : {"", "(is ", "# type:", "x\n"}) {
      std::string text = opening;
      while (text.size() < 6000) {
        text += unit;
      }
      std::size_t looks = 0;
      std::size_t nesting = 0;
      std::vector<std::size_t> indents = {0};
      Step<CountingCursor> step{{TK_NEWLINE, Fault::None, {{text}, &looks}, {{text}, &looks}}, 0};
      while (step.kind != TK_EOF && step.kind != kNoToken) {
        step = nextStep(step.end, nesting, indents);
      }
      EXPECT_LT(looks, 40 * text.size()) << opening << unit;
    }
  }
}

}  // namespace
}  // namespace tslex::support
