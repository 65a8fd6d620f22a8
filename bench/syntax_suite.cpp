// Building the flat tree, with its tokenizing, against PyTorch's Parser on the code of saved
// models.
#include <tslex/syntax.h>
#include <tslex/tokenize.h>

#include <memory>
#include <stdexcept>

#include "suite.h"
#include "support/stock_parsers.h"

namespace tslex::bench {
namespace {

// `accepts` leaves the text's tokens uncounted, so they are counted once beforehand.
template <class Accepts>
void addSyntaxCheck(const Workload& workload, const std::string& name, const Accepts& accepts) {
  add("syntax", workload, name, [&workload, accepts]() -> Pass {
    std::size_t count = 0;
    for (const std::string& text : workload.texts) {
      count += countTokens(text);
    }
    return [&workload, accepts, count] {
      for (const std::string& text : workload.texts) {
        if (!accepts(text)) {
          throw std::runtime_error("a text in serialized/ does not parse");
        }
      }
      return count;
    };
  });
}

}  // namespace

void addSyntaxBenchmarks(const std::vector<Workload>& workloads) {
  for (const Workload& workload : workloads) {
    if (workload.name == "serialized") {
      addSyntaxCheck(workload, "stock", [](const std::string& text) {
        return support::verdictOfParser(text) == support::kAccepts;
      });
      const auto tree = std::make_shared<syntax::Tree>();
      addSyntaxCheck(workload, "tslex", [tree](const std::string& text) {
        return !syntax::parseTokens(text, tokenize(text, tree->tokens), *tree);
      });
      addSyntaxCheck(workload, "core",
                     [tree](const std::string& text) { return !syntax::parse(text, *tree); });
    }
  }
}

}  // namespace tslex::bench
