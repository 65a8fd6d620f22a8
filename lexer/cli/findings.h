// What is wrong with a text, and what PyTorch would make of it that tslex does not.
#pragma once

#include <tslex/tokenize.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "source.h"

namespace tslex::cli {

struct Finding {
  std::size_t offset;
  std::string message;
  std::string_view rule;  // Of a warning. An error has none.
};

struct Warnings {
  static constexpr std::size_t kMost = 100;

  std::vector<Finding> first;  // In order of offset.
  std::size_t count = 0;
};

Warnings findWarnings(const Source& source, const TokenList& tokens);

// `tokens` are those before the error.
Finding explain(const Error& error, std::string_view text, const TokenList& tokens);

}  // namespace tslex::cli
