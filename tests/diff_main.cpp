// Shows where PyTorch's lexer and tslex part, and which rule explains it.
// Usage: tslex_diff PATH...
// Exits with 0 if they agree, 1 if a rule explains each difference, and 2 otherwise.
#include <tslex/core/printable.h>
#include "reference/checker.h"

#include <iostream>

#include "support/documents.h"
#include "support/properties.h"
#include "support/torch_lexers.h"

namespace {

using namespace tslex;

struct Tally {
  std::size_t sources = 0;
  std::size_t tokens = 0;
  std::size_t refused = 0;
  std::size_t explained = 0;
  std::size_t unexplained = 0;
};

void compare(const support::Document& document, Tally& tally) {
  const std::string name = printable(document.name);
  const reference::Outcome ours = support::lexWithDropIn(document.text);
  ++tally.sources;
  tally.tokens += ours.tokens.size();
  tally.refused += ours.failure ? 1 : 0;
  const std::string problem =
      support::checkOutcome(ours, document.text) + support::checkStock(document.text);
  if (!problem.empty()) {
    ++tally.unexplained;
    std::cout << name << ": no rule explains this, so it is a fault: " << problem << '\n';
  } else if (const auto difference =
                 firstDifference(support::lexWithStock(document.text), ours, document.text)) {
    ++tally.explained;
    std::cout << name << ':' << difference->line << ':' << difference->column << ":\n"
              << "  PyTorch: " << difference->left << "\n  tslex:   " << difference->right << '\n';
    for (const std::string_view rule : reference::explainingRules(document.text)) {
      std::cout << "  rule:    " << rule << '\n';
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) {
    throw std::runtime_error("usage: ./dev diff FILE_OR_FOLDER...");
  }
  Tally tally;
  for (int i = 1; i < argc; ++i) {
    for (const support::Document& document : support::readDocuments(argv[i])) {
      compare(document, tally);
    }
  }
  std::cout << tally.sources << " sources, " << tally.tokens << " tokens: the lexers agree on "
            << tally.sources - tally.explained - tally.unexplained << " and differ by a rule on "
            << tally.explained << "; tslex refuses " << tally.refused << '\n';
  return tally.unexplained > 0 ? 2 : tally.explained > 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
