// Inputs with the tokens that they must give, spelled out from the language's rules.
#pragma once

#include <tslex/core/fault.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tslex::support {

struct RuleExample {
  std::string_view rule;
  std::string_view text;
  std::string_view kinds;
  std::string_view stockKinds;
};

// clang-format off
inline constexpr RuleExample kRuleExamples[] = {
    {"word-boundary", "x is nothing", "ident is ident eof", "ident is_not ident eof"},
    {"word-boundary", "x is notNone", "ident is ident eof", "ident is_not None eof"},
    {"word-boundary", "x is not2", "ident is ident eof", "ident is_not number eof"},
    {"word-boundary", "not index", "not ident eof", "not_in ident eof"},
    {"word-boundary", "not in_", "not ident eof", "not_in ident eof"},
    {"two-word-spacing", "x is  not y", "ident is_not ident eof", "ident is not ident eof"},
    {"two-word-spacing", "x not\fin y", "ident not_in ident eof", "ident not in ident eof"},
    {"two-word-spacing", "x not\\\nin y", "ident not_in ident eof", "ident not in ident eof"},
    {"two-word-spacing", "[is # c\n\nnot]", "[ is_not ] eof", "[ is not ] eof"},
    {"non-ascii-names", "\xC3\xA9t\xC3\xA9", "ident eof", "error"},
    {"non-ascii-names", "def\xCC\x81 x", "ident ident eof", "def error"},
    {"non-ascii-names", "\xF0\x90\x90\x80_1.\xE6\xA8\xA1", "ident . ident eof", "error"},
    {"line-ends", "x \\\r\ny", "ident ident eof", "ident error"},
    {"line-ends", "x\ry", "ident error", "ident ident eof"},
    {"line-ends", "x # c\ry\n", "ident error", "ident newline eof"},
    {"line-ends", "x\n\r# c\n", "ident error", "ident newline eof"},
    {"byte-order-mark", "\xEF\xBB\xBFx\ny", "ident newline ident eof", "error"},
    {"byte-order-mark", "\xEF\xBB\xBF x\n y", "ident newline ident eof", "error"},
    {"byte-order-mark", "\xEF\xBB\xBF", "eof", "error"},
    {"last-line", "x\n y", "ident indent ident newline dedent eof", "ident indent ident eof"},
    {"last-line", "x\n y\n  z # c", "ident indent ident indent ident newline dedent dedent eof",
                                    "ident indent ident indent ident eof"},
    {"last-line", "x\n y\\\n", "ident indent ident newline dedent eof", "ident indent ident eof"},
    {"type-ignore", "x # type: ignore", "ident eof", "ident type_comment ident eof"},
    {"type-ignore", "x # type:ignore[a]", "ident eof", "ident type_comment ident [ ident ] eof"},
    {"type-ignore", "x # type:\t ignore\n", "ident newline eof", "ident type_comment ident newline eof"},
    {"stray-bracket", "]\nx", "] newline ident eof", "] ident eof"},
    {"stray-bracket", "}(\nx", "} ( ident eof", "} ( newline ident eof"},
};

struct Example {
  std::string_view text;
  std::string_view expected;
};

// The kinds, where both lexers agree.
inline constexpr Example kLayoutExamples[] = {
    {"", "eof"},
    {"  \n\n # c\n  ", "eof"},
    {"x", "ident eof"},
    {"x\n", "ident newline eof"},
    {"x\r\n\r\ny \r \r\n\r", "ident newline ident newline eof"},
    {"x # c\r\n", "ident newline eof"},
    {"  x\n  y\n      ", "ident newline ident newline eof"},
    {"a\n b\n  c\nd", "ident indent ident indent ident newline dedent dedent ident eof"},
    {"a\n b\n  c\n d\n", "ident indent ident indent ident newline dedent ident newline dedent eof"},
    {"a\n\tb\n c\n", "ident indent ident newline ident newline dedent eof"},
    {"a\n b\n# c\n\n   # d\n e\n", "ident indent ident newline ident newline dedent eof"},
    {"a\n  b\n c", "ident indent ident error"},
    {" a\nb", "ident error"},
    {"a\n (b", "ident indent ( ident eof"},
    {"(\n[\n{\n}\n]\n)\nx", "( [ { } ] ) newline ident eof"},
    {"a \\\n  b", "ident ident eof"},
    {"a\n\\\n  b", "ident newline ident eof"},
    {"a \\ \nb", "ident error"},
    {"a\n  # type: b\n", "ident indent type_comment ident newline dedent eof"},
    {"# type: ignore_me", "type_comment ident eof"},
    {"#type: a\n#  type: b\n# c # type: d", "eof"},
    {"a is not b not in c", "ident is_not ident not_in ident eof"},
    {"is not in", "is_not in eof"},
    {"not not in", "not not_in eof"},
    {"is\nnot", "is newline not eof"},
    {"(is # type: a\nnot)", "( is type_comment ident not ) eof"},
    {"is no not i", "is ident not ident eof"},
    {"continued Ellipsis_ NoneTypes de def_ _if", "ident ident ident ident ident ident eof"},
    {"# \xFF\x01\n'\xFF\x01'", "string_literal eof"},
    {"a;", "ident error"},
};

// The texts, where both lexers agree.
inline constexpr Example kSplitExamples[] = {
    {"0 007 1. .5 1.5 1e5 1E+5 1.e-5 1j 2.5e3j", "0|007|1.|.5|1.5|1e5|1E+5|1.e-5|1j|2.5e3j"},
    {"0xff 0XAj 0x.8 0x1. 0x1.8p-2 0x1P2 0x1e+1", "0xff|0XAj|0x.8|0x1.|0x1.8p-2|0x1P2|0x1e|+|1"},
    {"0x 0x. 0xg 0x1p 0x1p+ 00x1", "0|x|0|x|.|0|xg|0x1|p|0x1|p|+|00|x1"},
    {"1e 1e- 1ej 1jj 3J 1_0 0b1 0o7", "1|e|1|e|-|1|ej|1j|j|3|J|1|_0|0|b1|0|o7"},
    {"1.2.3 1...  ..5 .e1 -1 inf nan", "1.2|.3|1.|.|.|.|.5|.|e1|-|1|inf|nan"},
    {"12345678901234567890123.5", "12345678901234567890123.5"},
    {R"('' "" 'a' "a" '"' "'")", R"(''|""|'a'|"a"|'"'|"'")"},
    {R"('\'' "\\" '#' b"a")", R"('\''|"\\"|'#'|b|"a")"},
    {R"('''''' """a"b""c""" '''\'''' """a"""")", R"(''''''|"""a"b""c"""|'''\''''|"""a"""|error)"},
    {"'''a\nb''' 'a\\\nb' 'a\rb' '''\\\r\n'''", "'''a\nb'''|'a\\\nb'|'a\rb'|'''\\\r\n'''"},
    {"<<= <=> <== **= *** //= ->> .... := != ! =", "<<=|<=>|<=|=|**=|**|*|//|=|->|>|...|.|:|=|!=|!|="},
};

struct ErrorExample {
  std::string_view text;
  Fault fault;
  std::size_t line;
  std::size_t column;
  std::string_view opening;
};

inline constexpr ErrorExample kErrorExamples[] = {
    {"a = $b", Fault::StrayCharacter, 1, 5, "expected a valid token but found '$'"},
    {"\xEF\xBB\xBF`", Fault::StrayCharacter, 1, 1, "expected a valid token but found '`'"},
    {"a\n\xC3\xA9\xE2\x82\xAC", Fault::StrayCharacter, 2, 2, "expected a valid token but found '\xE2\x82\xAC' U+20AC"},
    {"\xF0\x9F\x94\xA5", Fault::StrayCharacter, 1, 1, "expected a valid token but found '\xF0\x9F\x94\xA5' U+1F525"},
    {"\xCC\x81x", Fault::StrayCharacter, 1, 1, "expected a valid token but found '\xCC\x81' U+0301"},
    {"a \xEF\xBB\xBF", Fault::StrayCharacter, 1, 3, "expected a valid token but found '\xEF\xBB\xBF' U+FEFF"},
    {"\x1B[2J", Fault::StrayCharacter, 1, 1, R"(expected a valid token but found '\x1B')"},
    {"\xC2\x9B", Fault::StrayCharacter, 1, 1, R"(expected a valid token but found '\xC2\x9B' U+009B)"},
    {"caf\xE9 = 1", Fault::NotUtf8, 1, 4, R"(expected a valid token but found '\xE9')"},
    {"a\xE6\xA8", Fault::NotUtf8, 1, 2, R"(expected a valid token but found '\xE6')"},
    {"a \\ b", Fault::StrayBackslash, 1, 3, R"(expected a valid token but found '\')"},
    {"a\\", Fault::StrayBackslash, 1, 2, R"(expected a valid token but found '\')"},
    {"# a\rb", Fault::StrayCarriageReturn, 1, 4, R"(expected a valid token but found '\x0D')"},
    {"a\nb = 'c\nd'", Fault::UnterminatedString, 2, 5, "expected a valid token but found '''"},
    {R"("""a"")", Fault::UnterminatedString, 1, 1, R"(expected a valid token but found '"')"},
    {"'a\\", Fault::UnterminatedString, 1, 1, "expected a valid token but found '''"},
    {"'a\\\r\nb'", Fault::StringContinuedByCrlf, 1, 1, "expected a valid token but found '''"},
    {"a\n    b\n  c", Fault::InvalidIndent, 3, 1, "invalid indent level 2"},
};
// clang-format on

inline std::vector<std::string> exampleTexts() {
  std::vector<std::string> texts;
  const auto addAll = [&](const auto& examples) {
    for (const auto& example : examples) {
      texts.emplace_back(example.text);
    }
  };
  addAll(kRuleExamples);
  addAll(kLayoutExamples);
  addAll(kSplitExamples);
  addAll(kErrorExamples);
  return texts;
}

}  // namespace tslex::support
