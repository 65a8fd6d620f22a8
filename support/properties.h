// What must hold of every input. The seeded tests and the fuzzers check the same functions.
// Each returns what is wrong, or an empty string.
#pragma once

#include "reference/outcome.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tslex::support {

// The outcome is the reference lexer's, with cause and place; ranges are ordered and inside the
// text; only layout tokens are empty; and the message is valid UTF-8.
std::string checkOutcome(const reference::Outcome& outcome, std::string_view text);

std::string checkCore(std::string_view text);

// The rest need LibTorch.

std::string checkDropIn(std::string_view text);

// The reference with its rules off equals the installed lexer. That lexer recurses once per line,
// so the text should be short.
std::string checkStock(std::string_view text);

std::string checkCord(std::string_view text, const std::vector<std::size_t>& cuts);

// Each byte of `script` is one call, checked against the reference lexer's tokens.
std::string checkCalls(std::string_view text, std::string_view script);

// The same with PyTorch's code and ours taking turns on one object, up to the first throw. Gives no
// verdict on a text that a deliberate difference touches.
std::optional<std::string> checkTurns(std::string_view text, std::string_view script);

}  // namespace tslex::support
