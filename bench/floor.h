#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "support/driver.h"

namespace tslex::bench {

// A pass that hands out the sources' tokens from a list, and returns their number.
std::function<std::size_t()> floorFor(const std::vector<support::SourcePtr>& sources);

}  // namespace tslex::bench
