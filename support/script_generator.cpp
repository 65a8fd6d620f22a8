#include <map>
#include <sstream>
#include <vector>

#include "syntax_properties.h"

namespace tslex::support {
namespace {

using Words = std::vector<std::string>;

// A capital letter is a rule, whose first alternatives end soonest. `;` ends a line, and `>>>` and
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

}  // namespace

std::string generateScript(Generator& generator) {
  Words words;
  int budget = 5 + static_cast<int>(generator.below(40));
  expand("T", budget, generator, words);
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

}  // namespace tslex::support
