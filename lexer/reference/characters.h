// UTF-8 and identifier classes for the reference lexer.
#pragma once

#include <tslex/core/xid_table.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include "outcome.h"

namespace tslex::reference {

inline std::string encode(char32_t value) {
  const auto byte = [](char32_t bits) { return static_cast<char>(bits); };
  const auto tail = [&](int shift) { return byte(0x80 | (value >> shift & 0x3F)); };
  if (value < 0x80) {
    return {byte(value)};
  }
  if (value < 0x800) {
    return {byte(0xC0 | value >> 6), tail(0)};
  }
  if (value < 0x10000) {
    return {byte(0xE0 | value >> 12), tail(6), tail(0)};
  }
  return {byte(0xF0 | value >> 18), tail(12), tail(6), tail(0)};
}

struct Character {
  char32_t value = 0;
  std::size_t size = 0;  // 0 if the text does not start with valid UTF-8.
};

// A sequence is valid if it is what encode() makes of some character.
inline Character firstCharacter(std::string_view text) {
  if (!text.empty() && static_cast<unsigned char>(text[0]) < 0x80) {
    return {static_cast<char32_t>(text[0]), 1};
  }
  for (std::size_t size = 2; size <= std::min<std::size_t>(text.size(), 4); ++size) {
    char32_t value = static_cast<unsigned char>(text[0]) & 0x7F >> size;
    for (const char byte : text.substr(1, size - 1)) {
      value = value << 6 | (byte & 0x3F);
    }
    if (value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF) &&
        encode(value) == text.substr(0, size)) {
      return {value, size};
    }
  }
  return {};
}

inline bool isNonAsciiNameCharacter(char32_t value, bool isFirst) {
  static const std::string classes = [] {
    std::string all;
    std::size_t length = 0;
    for (const std::uint8_t byte : kXidRuns) {
      length = length * 64 + byte / 4;
      if (byte % 4 != 3) {
        all.append(std::exchange(length, 0), static_cast<char>(byte % 4));
      }
    }
    return all;
  }();
  return value >= 0x80 && classes.at(value) >= (isFirst ? 2 : 1);
}

inline constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

// The line and column of an offset, from 1. A column counts characters.
inline std::pair<std::size_t, std::size_t> lineAndColumn(std::string_view text,
                                                         std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  std::size_t at = before.rfind('\n') + 1;
  if (at == 0 && text.starts_with(kUtf8Bom)) {
    at = kUtf8Bom.size();
  }
  std::size_t column = 1;
  for (; at < before.size(); ++column) {
    at += std::max<std::size_t>(firstCharacter(text.substr(at)).size, 1);
  }
  return {std::count(before.begin(), before.end(), '\n') + 1, column};
}

}  // namespace tslex::reference
