// The core and the drop-in against the reference, with mutations that know about tokens.
#include <cstdint>

#include "harness/generator.h"
#include "harness/properties.h"
#include "target.h"

std::string tslex::fuzz::check(std::string_view input) {
  std::string problem = harness::checkCore(input);
#ifdef TSLEX_HAS_LIBTORCH
  problem += harness::checkDropIn(input);
#endif
  return problem;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t maxSize, unsigned seed) {
  tslex::harness::Generator generator(seed);
  std::string text(data, data + size);
  if (generator.below(16) == 0) {
    text = generator.text();
  } else {
    generator.mutate(text);
  }
  return text.copy(reinterpret_cast<char*>(data), maxSize);
}
