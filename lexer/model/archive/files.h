// What the library and the command both know of files.
#pragma once

#include <cerrno>
#include <cstddef>
#include <new>
#include <string_view>
#include <system_error>

#include <tslex/model.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

// The bytes that model::identify() is given.
inline constexpr std::size_t kHeadSize = 8192;

[[noreturn]] inline void throwSystemError() {
  if (errno == ENOMEM) {
    throw std::bad_alloc();
  }
  throw model::Refusal(std::generic_category().message(errno));
}

// macOS stores a file's metadata in `._NAME`.
inline bool isAppleDouble(std::string_view path) {
  return path.substr(path.rfind('/') + 1).starts_with("._");
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
