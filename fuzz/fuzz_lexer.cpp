// The drop-in against the reference, on a buffer with no terminator.
#include "support/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
#ifdef TSLEX_HAS_LIBTORCH
  return support::checkDropIn(input);
#else
  return support::checkCore(input);
#endif
}
