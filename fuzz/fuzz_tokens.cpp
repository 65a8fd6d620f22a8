// The core and the drop-in against the reference, with mutations that know about tokens.
#include "support/generator.h"
#include "support/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  std::string problem = support::checkCore(input);
#ifdef TSLEX_HAS_LIBTORCH
  problem += support::checkDropIn(input);
#endif
  return problem;
}

void tslex::fuzz::mutate(std::string& input, std::size_t longest, unsigned seed) {
  support::Generator generator(seed);
  if (generator.below(16) == 0) {
    input = generator.text();
  } else {
    generator.mutate(input);
  }
  input.resize(std::min(input.size(), longest));
}
