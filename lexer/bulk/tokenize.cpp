// Chooses the kernel.
#include <tslex/core/rounds.h>
#include <tslex/tokenize.h>

#include <cstdlib>

namespace tslex::TSLEX_RELEASE {
namespace {

const Kernel* chooseKernel() {
  const char* const wanted = std::getenv("TSLEX_KERNEL");
  for (const Kernel& kernel : kernels()) {
    if (wanted == nullptr || *wanted == '\0' || kernel.name == wanted) {
      return &kernel;
    }
  }
  return nullptr;
}

}  // namespace

PlacedError tokenize(std::string_view text, TokenList& out) {
  static const Kernel* const kernel = chooseKernel();
  return kernel != nullptr ? tokenize(text, out, *kernel)
                           : detail::bulk::refuseWhole(Fault::NoSuchKernel, out);
}

}  // namespace tslex::TSLEX_RELEASE
