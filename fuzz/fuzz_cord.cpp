// The drop-in on a cord against the reference on contiguous text.
#include "harness/properties.h"
#include "target.h"

std::string tslex::fuzz::check(std::string_view input) {
  const auto [text, script] = splitScript(input);
  std::vector<std::size_t> cuts;
  for (const char byte : script) {
    cuts.push_back(static_cast<unsigned char>(byte) % (text.size() + 1));
  }
  return harness::checkCord(text, cuts);
}
