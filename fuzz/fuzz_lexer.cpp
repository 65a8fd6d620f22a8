// The drop-in against the reference, on a buffer with no terminator.
#include "harness/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
#ifdef TSLEX_HAS_LIBTORCH
  return harness::checkDropIn(input);
#else
  return harness::checkCore(input);
#endif
}
