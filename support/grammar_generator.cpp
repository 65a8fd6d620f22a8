#include <map>
#include <sstream>
#include <vector>

#include "syntax_properties.h"

namespace tslex::support {
namespace {

using Words = std::vector<std::string>;

// A word in capitals is a rule, whose first alternatives end soonest. `;` ends a line, and `>>>`
// and
// `<<<` open and close a block.
const std::map<std::string, Words> kGrammar = {
    {"T",
     {"F", "class c : B", "class c ( E ) : B", "import a . b ; T", "T T",
      "op_version_set = 1 ; F"}},
    {"F",
     {"def f ( ) : pass ;", "def f ( P ) : B", "def f ( P , P , ) -> E : B",
      "def f ( P , * , P ) : S", "def f ( P ) : >>> C ; S <<<", "def f ( P , P ) : >>> C ; S <<<",
      "def f ( ) : C S"}},
    {"P", {"a", "a : E", "a = E", "a : E = E"}},
    {"C", {"#_type: ( )", "#_type: ( E )", "#_type: ( E , E ) -> E"}},
    {"B", {">>> pass ; <<<", ">>> S <<<", ">>> S S <<<", ">>> S S S <<<"}},
    {"S",
     {"pass ;",
      "L ;",
      "L = L ;",
      "L = L = L ;",
      "L : E ;",
      "L : E = L ;",
      "L : E = L = L ;",
      "L A L ;",
      "L : E A L ;",
      "return ;",
      "return L ;",
      "raise E ;",
      "assert E ;",
      "assert E , E ;",
      "break ;",
      "continue ;",
      "global a , b ;",
      "del E , E ;",
      "if E : B",
      "if E : B elif E : B else : B",
      "while E : B",
      "for a , b in E , : B",
      "for E in E : B",
      "with E as a , E : B",
      "F"}},
    {"A", {"+=", "-=", "*=", "/=", "%=", "**=", "|=", "&=", "^=", "<<=", ">>="}},
    {"L", {"E", "E", "E , E", "E ,"}},
    {"E",
     {"a",
      "1",
      "a",
      "'s'",
      "None",
      "True",
      "False",
      "NoneType",
      "...",
      "Ellipsis",
      "( )",
      "( L )",
      "U E",
      "E O E",
      "E O E",
      "E if E else E",
      "E for a in E",
      "[ E for E in E ]",
      "[ ]",
      "[ E , E , ]",
      "{ }",
      "{ E : E }",
      "{ E : E for a in E }",
      "{ E : E , E : E }",
      "E . a",
      "E ( )",
      "E ( E , a = E , )",
      "E [ I ]",
      "E [ I , I ]",
      "Q Q"}},
    {"I", {"E", ":", "E :", ": E", ": :", "E : E : E", ": : E"}},
    {"U", {"-", "not", "~", "*"}},
    {"O", {"+", "-", "*",  "/",  "//", "%",  "@",  "**",     "<<", ">>",     "&",   "^", "|",
           "<", ">", "<=", ">=", "==", "!=", "in", "not_in", "is", "is_not", "and", "or"}},
    {"Q",
     {"'s'", R"('\\x')", R"('\a\b\f\n\t\v\"')", R"("""\101\377""")", R"('\r')", R"('\400')",
      R"('\01')", R"('\x41')", R"('\0)+')", R"('\18a')"}},
    // Schemas.
    {"SCHEMA",
     {"OP ( ) -> ( )", "OP", "OP ( ARGS ) -> RESULTS", "OP ( ARGS ) -> RESULTS ;",
      "OP ( ARGS , ARGS ) -> RESULTS", "OP ( ARGS , * , ARGS ) -> RESULTS"}},
    {"OP", {"a::b", "a", "aten::b.c", "a : : b . c", "prim::a", "a.b", "a::b", "a::b.default"}},
    {"ARGS",
     {"TYPE a", "TYPE b", "TYPE a , ARGS", "DEFAULTED", "DEFAULTED", "TYPE [ 2 ] ALIAS a",
      "TYPE [ 3 ] ? a = VALUE", "TYPE a = VALUE", "..."}},
    {"DEFAULTED",
     {"int a = 1", "float a = -1e-5", "str a = Q", "int[2] a = 1", "bool a = True",
      "SymInt[] a = [ 1 , -2 ]", "TYPE ? a = None", "ScalarType ? a = long", "Scalar a = VALUE",
      "Device a = 'cpu'", "float[] a = [ ]", "complex a = 1j"}},
    {"RESULTS", {"TYPE", "TYPE a", "( TYPE , TYPE a )", "( )", "...", "( TYPE , ... )"}},
    {"TYPE",
     {"NAME", "NAME", "NAME", "NAME ALIAS", "Tensor ALIAS", "TYPE [ ]", "TYPE [ ] ALIAS", "TYPE ?",
      "( TYPE , TYPE )", "( )", "Dict ( str , TYPE ) ALIAS", "Future ( TYPE )", "RRef ( TYPE )",
      "Await ( TYPE )", "Union ( int , TYPE )"}},
    {"NAME",
     {"Tensor", "int", "SymInt", "float", "bool", "str", "Scalar", "ScalarType", "Layout", "Device",
      "Generator", "t", "Any", "None", "NoneType", "Dimname", "SymBool", "a.b",
      "__torch__.torch.classes.quantized.LinearPackedParamsBase"}},
    {"ALIAS", {"", "( a )", "( a ! )", "( a | b -> * )", "( * | )", "( b ! -> a | b )", "!"}},
    {"VALUE", {"1", "None", "- 2", "0.5", "False", "Q", "Mean", "float32", "[ VALUE , VALUE ]"}},
};

// NOLINTNEXTLINE(misc-no-recursion): the budget ends it.
void expand(const std::string& word, int& budget, Generator& generator, Words& words) {
  const auto rule = kGrammar.find(word);
  if (rule == kGrammar.end()) {
    return words.push_back(word);
  }
  const Words& choices = rule->second;
  std::istringstream choice(choices[--budget > 0 ? generator.below(choices.size()) : 0]);
  for (std::string next; choice >> next;) {
    expand(next, budget, generator, words);
  }
}

std::string generate(const std::string& rule, Generator& generator) {
  Words words;
  int budget = 5 + static_cast<int>(generator.below(40));
  expand(rule, budget, generator, words);
  for (std::size_t edits = generator.below(3); edits > 0; --edits) {
    std::string& word = words[generator.below(words.size())];
    const std::string other = generator.below(2) == 0
                                  ? words[generator.below(words.size())]
                                  : fragments()[generator.below(fragments().size())];
    word = Words{"", other, std::string(word).append(" ").append(other)}[generator.below(3)];
  }
  std::string text;
  std::size_t depth = 0;
  for (std::string& word : words) {
    depth += word == ">>>" ? 1 : word == "<<<" && depth > 0 ? -1 : 0;
    if (word == ";" || word == ">>>" || word == "<<<") {
      text += text.ends_with('\n') ? "" : "\n";
    } else if (!word.empty()) {
      text += text.empty() || text.ends_with('\n') ? std::string(depth, ' ') : " ";
      text += word == "#_type:"  ? "# type:"
              : word == "not_in" ? "not in"
              : word == "is_not" ? "is not"
                                 : word;
    }
  }
  return text;
}

}  // namespace

std::string generateScript(Generator& generator) {
  return generate("T", generator);
}

std::string generateExpression(Generator& generator) {
  return generate("E", generator);
}

std::string generateSchema(Generator& generator) {
  return generate("SCHEMA", generator);
}

}  // namespace tslex::support
