// The kinds of torch::jit::Source that a lexer can be given.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "driver.h"

namespace tslex::support {

// Owns a terminated copy, which PyTorch's lexer needs to stay in bounds.
SourcePtr copiedSource(std::string_view text);

// A DONT_COPY view of an exact-size heap buffer.
SourcePtr unterminatedSource(std::string_view text);

// A cord whose pieces each have an exact-size heap buffer. The cuts may come in any order.
SourcePtr cordSource(std::string_view text, std::vector<std::size_t> cuts);

// The cuts that make pieces of one size.
std::vector<std::size_t> cutsEvery(std::size_t pieceSize, std::string_view text);

}  // namespace tslex::support
