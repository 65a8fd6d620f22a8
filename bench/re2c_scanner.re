// Tuned for speed: keywords and operators are in the automaton, the terminator ends it with no
// bounds check, the list is sized once, and only non-ASCII text and phrases leave it.
#include "re2c_scanner.h"

#include <tslex/core/token_writer.h>
#include <tslex/core/indentation.h>

namespace tslex::bench {

using namespace detail;

#define EMIT(kind)                           \
  tail.push(kind, start - base, at - base); \
  goto next

bool tokenizeWithRe2c(const std::string& text, TokenList& out) {
  bulk::Writer writer(out);
  std::vector<std::size_t>& indents = writer.spareIndents();
  bulk::Tail tail = writer.reserve(2 * text.size() + 2);
  const auto* const base = reinterpret_cast<const unsigned char*>(text.c_str());
  const Lexeme<TextCursor> first = scanFirstIndentation(TextCursor{text});
  if (first.fault != Fault::None) {
    return false;
  }
  indents.assign(1, first.size());
  const unsigned char* at = base + first.end.position;
  const unsigned char* start = nullptr;
  const unsigned char* marker = nullptr;
  std::size_t nesting = 0;

next:
  at += *at == ' ';
  start = at;
  /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    blank = [ \t\v\f];
    digits = [0-9]+;
    hex = [0-9a-fA-F]+;
    decimal = (digits "."? [0-9]* | "." digits) ([eE] [+-]? digits)?;
    hexadecimal = "0" [xX] (hex "."? [0-9a-fA-F]* | "." hex) ([pP] [+-]? digits)?;
    name = [a-zA-Z_] [a-zA-Z0-9_]*;
    escape = "\\" [^\x00];
    single = [^'\\\x00] | escape;
    double = [^"\\\x00] | escape;
    string = "'" ([^'\\\n\x00] | escape)* "'" | "'''" ("'"{0,2} single)* "'''"
           | ["] ([^"\\\n\x00] | escape)* ["] | ["]{3} (["]{0,2} double)* ["]{3};
    comment = "#" [^\r\n\x00]*;

    blank+ | "\\\n" { goto next; }
    [([{] { ++nesting; EMIT(*start); }
    [)\]}] { nesting -= nesting > 0; EMIT(*start); }
    [!%&*+,./:<=>?@^|~-] { EMIT(*start); }
    "def" { EMIT(TK_DEF); }
    "<=>" { EMIT(TK_EQUIVALENT); }
    "if" { EMIT(TK_IF); }
    "else" { EMIT(TK_ELSE); }
    "elif" { EMIT(TK_ELIF); }
    "while" { EMIT(TK_WHILE); }
    "return" { EMIT(TK_RETURN); }
    "!=" { EMIT(TK_NE); }
    "==" { EMIT(TK_EQ); }
    "<=" { EMIT(TK_LE); }
    ">=" { EMIT(TK_GE); }
    "//" { EMIT(TK_FLOOR_DIV); }
    "True" { EMIT(TK_TRUE); }
    "False" { EMIT(TK_FALSE); }
    "None" { EMIT(TK_NONE); }
    "and" { EMIT(TK_AND); }
    "or" { EMIT(TK_OR); }
    "<<" { EMIT(TK_LSHIFT); }
    ">>" { EMIT(TK_RSHIFT); }
    "+=" { EMIT(TK_PLUS_EQ); }
    "-=" { EMIT(TK_MINUS_EQ); }
    "*=" { EMIT(TK_TIMES_EQ); }
    "/=" { EMIT(TK_DIV_EQ); }
    "%=" { EMIT(TK_MOD_EQ); }
    "|=" { EMIT(TK_BIT_OR_EQ); }
    "&=" { EMIT(TK_BIT_AND_EQ); }
    "^=" { EMIT(TK_BIT_XOR_EQ); }
    "<<=" { EMIT(TK_LSHIFT_EQ); }
    ">>=" { EMIT(TK_RSHIFT_EQ); }
    "**=" { EMIT(TK_POW_EQ); }
    "global" { EMIT(TK_GLOBAL); }
    "for" { EMIT(TK_FOR); }
    "in" { EMIT(TK_IN); }
    "**" { EMIT(TK_POW); }
    "->" { EMIT(TK_ARROW); }
    "raise" { EMIT(TK_RAISE); }
    "assert" { EMIT(TK_ASSERT); }
    "..." { EMIT(TK_DOTS); }
    "break" { EMIT(TK_BREAK); }
    "continue" { EMIT(TK_CONTINUE); }
    "del" { EMIT(TK_DELETE); }
    "pass" { EMIT(TK_PASS); }
    "class" { EMIT(TK_CLASS_DEF); }
    "import" { EMIT(TK_IMPORT); }
    "with" { EMIT(TK_WITH); }
    "as" { EMIT(TK_AS); }
    "Ellipsis" { EMIT(TK_ELLIPSIS); }
    "NoneType" { EMIT(TK_NONE_TYPE); }
    (decimal | hexadecimal) "j"? { EMIT(TK_NUMBER); }
    string { EMIT(TK_STRINGLITERAL); }
    "is" | "not" | name [\x80-\xFF] | "'''" | ["]{3} { goto general; }
    name { EMIT(TK_IDENT); }

    "# type:" [^\r\n\x00]* { goto general; }
    comment {
      if (*at != '\n') goto general;
      goto next;
    }
    "\n" { goto line; }
    * { goto general; }
  */

line: {
  const unsigned char* const indentation = at;
  /*!re2c
    blank* ("#" ([^ \r\n\x00] | " " [^t\r\n\x00]) [^\r\n\x00]*)? "\n" { goto line; }
    blank* {
      if (nesting > 0) goto next;
      if (*at == '#' || *at == '\r' || *at == 0) goto general;
      const LineStart begun = startLine(at - indentation, indents);
      if (begun.kind == kNoToken) goto general;
      tail.push(begun.kind, indentation - base, at - base);
      for (std::size_t i = 0; i < begun.dedents; ++i) {
        tail.push(TK_DEDENT, indentation - base, at - base);
      }
      goto next;
    }
  */
}

general: {
  const auto step = nextStep(TextCursor{text, static_cast<std::size_t>(start - base)}, nesting, indents);
  for (std::size_t i = 0; step.kind != kNoToken && i <= step.dedents; ++i) {
    tail.push(i == 0 ? step.kind : TK_DEDENT, step.start.position, step.end.position);
  }
  if (step.kind == kNoToken || step.kind == TK_EOF) {
    writer.commit(tail);
    return step.kind == TK_EOF;
  }
  at = base + step.end.position;
  goto next;
}
}

}  // namespace tslex::bench
