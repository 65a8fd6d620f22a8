// Every Fault in words. The drop-in needs only the lexical ones, and does not include this.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler.h"
#include "fault.h"

namespace tslex::TSLEX_RELEASE {

constexpr std::string_view causeOf(Fault fault) {
  return fault == Fault::TooLarge       ? "the text is 4 GiB or more"
         : fault == Fault::NoSuchKernel ? "TSLEX_KERNEL names no kernel that this machine can run"
                                        : detail::kLexicalCauses[static_cast<std::size_t>(fault)];
}

}  // namespace tslex::TSLEX_RELEASE
