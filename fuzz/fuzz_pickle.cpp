// The pickle reader, on any opcodes.
#include "support/model_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  return support::checkPickle("\x80\2" + std::string(input));
}
