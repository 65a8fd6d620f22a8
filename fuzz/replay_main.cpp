// Runs a target on every file under the given paths, with no fuzzing engine.
#include <iostream>

#include "support/documents.h"
#include "support/scaling.h"
#include "target.h"

int main(int argc, char** argv) try {
  std::size_t passed = 0;
  std::size_t failed = 0;
  for (int i = 1; i < argc; ++i) {
    for (const auto& document : tslex::support::readDocuments(argv[i])) {
      if (const auto problem = tslex::fuzz::check(tslex::support::expand(document.text))) {
        ++(problem->empty() ? passed : failed);
        if (!problem->empty()) {
          std::cout << document.name << ": " << *problem << '\n';
        }
      }
    }
  }
  std::cout << "Judged " << passed + failed << " inputs, with " << failed << " findings\n";
  return failed == 0 && passed > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
