// The pickle reader, on any opcodes.
#include "harness/model_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  return harness::checkPickle("\x80\2" + std::string(input));
}
