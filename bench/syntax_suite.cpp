// The syntax check, with its tokenizing, against PyTorch's Parser on the code of saved models.
#include "model/syntax.h"

#include <memory>
#include <stdexcept>

#include "suite.h"
#include "support/parsers.h"

namespace tslex::bench {
namespace {

// `accepts` leaves the text's tokens uncounted, so they are counted once beforehand.
template <class Accepts>
void addSyntaxCheck(const Workload& workload, const std::string& name, Accepts accepts) {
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
        return support::kStockParsers.code(text, nullptr) == support::kAccepts;
      });
      addSyntaxCheck(
          workload, "tslex", [tokens = std::make_shared<TokenList>()](const std::string& text) {
            return !tokenize(text, *tokens) && !detail::saved::findSyntaxError(text, *tokens);
          });
    }
  }
}

}  // namespace tslex::bench
