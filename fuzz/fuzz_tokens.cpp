// The core and the drop-in against the reference, with mutations that know about tokens.
#include "harness/generator.h"
#include "harness/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  std::string problem = harness::checkCore(input);
#ifdef TSLEX_HAS_LIBTORCH
  problem += harness::checkDropIn(input);
#endif
  return problem;
}

void tslex::fuzz::mutate(std::string& input, std::size_t longest, unsigned seed) {
  harness::Generator generator(seed);
  if (generator.below(16) == 0) {
    input = generator.text();
  } else {
    generator.mutate(input);
  }
  input.resize(std::min(input.size(), longest));
}
