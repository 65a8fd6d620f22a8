// The ways in which text can fail to be TorchScript.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler.h"

namespace tslex::TSLEX_RELEASE {

enum class Fault {
  None,
  StrayCharacter,
  StrayBackslash,
  StrayCarriageReturn,
  NotUtf8,
  UnterminatedString,
  StringContinuedByCrlf,
  InvalidIndent,
  // Only from tslex::tokenize, and with no source location.
  TooLarge,
  NoSuchKernel,
};

namespace detail {
inline constexpr std::string_view kLexicalCauses[] = {
    "",
    "no token starts with this character",
    "a backslash outside a string must be the last character of a line that has begun",
    "a carriage return with more text after it; end lines with LF or CRLF",
    "a stray byte that is not UTF-8",
    "an unterminated string",
    "a backslash cannot continue a string across CRLF; end lines with LF",
    "the indentation matches no enclosing block",
};
}  // namespace detail

// A fault and the bytes that it concerns: one character, or the indentation of a line.
struct Error {
  Fault fault = Fault::None;
  std::size_t start = 0;
  std::size_t end = 0;

  constexpr explicit operator bool() const { return fault != Fault::None; }
};

}  // namespace tslex::TSLEX_RELEASE
