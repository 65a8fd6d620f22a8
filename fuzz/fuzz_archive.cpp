// check and fix on any archive, and on a sound one with any code or any pickle in it.
#include "harness/model_properties.h"
#include "target.h"

std::string tslex::fuzz::check(std::string_view input) {
  if (input.starts_with("PK")) {
    return harness::checkArchive(input);
  }
  harness::Members members = harness::savedModel({"a-b", "class", "x", ""});
  if (input.starts_with('\x80')) {
    members[1].second = input;
  } else {
    members[2].second =
        input.starts_with("class") ? std::string(input) : members[2].second + std::string(input);
  }
  return harness::checkArchive(harness::zipped(members));
}
