// The drop-in on a cord against the reference on contiguous text.
#include "support/properties.h"
#include "support/sources.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  const auto [text, script] = splitScript(input);
  // Each byte of the script is a cut. One script in four also cuts at regular intervals.
  const bool isRegular = script.size() % 4 == 1;
  std::vector<std::size_t> cuts;
  if (isRegular) {
    cuts = support::cutsEvery(1 + static_cast<unsigned char>(script[0]) % 4U, text);
  }
  for (const char byte : script) {
    cuts.push_back(static_cast<unsigned char>(byte) * (1 + text.size() / 256) % (text.size() + 1));
  }
  return support::checkCord(text, cuts);
}
