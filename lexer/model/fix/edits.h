// Replacements in a text or a pickle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "model/archive/bytes.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

class Edits {
 public:
  // An empty range inserts, after earlier insertions and before any replacement that starts there.
  // Throws Refusal past the limits.
  void replace(Range range, std::string_view text);

  bool empty() const { return edits_.empty(); }

  // Throws Refusal if two overlap.
  std::string applyTo(std::string_view original);

  // After applyTo(), where an offset of the original has gone. Inserted text goes with what
  // follows.
  std::size_t moved(std::size_t offset) const;

 private:
  struct Edit {
    std::uint32_t start;
    std::uint32_t end;
    std::uint32_t textStart;  // In texts_, and after applyTo() in its result.
    std::uint32_t textSize;
  };

  std::vector<Edit> edits_;
  std::string texts_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
