// Places and numbers in a run of bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

struct Range {
  std::size_t start;
  std::size_t end;

  std::string_view in(std::string_view text) const { return text.substr(start, end - start); }
};

inline std::uint64_t littleEndian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t at = bytes.size(); at-- > 0;) {
    value = value << 8 | static_cast<unsigned char>(bytes[at]);
  }
  return value;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
