// Turns errors into the exceptions that PyTorch's callers expect.
#pragma once

#include <torch/csrc/jit/frontend/source_range.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include "../core/message.h"
#include "cord_cursor.h"

namespace tslex::dropin {

[[noreturn]] TSLEX_COLD inline void throwAt(const torch::jit::SourceRange& range,
                                            const std::string& what) {
  // LibTorch takes quadratic time to underline a range of many lines.
  constexpr std::size_t kLongestUnderline = 4096;
  const std::size_t end = std::min(range.end(), range.start() + kLongestUnderline);
  const std::string excerpt = torch::jit::SourceRange(range.source(), range.start(), end).str();
  throw std::runtime_error(what + ":\n" + printable(excerpt, "\t\r\n"));
}

[[noreturn]] TSLEX_COLD inline void throwError(const std::shared_ptr<torch::jit::Source>& source,
                                               const Error& error) {
  const Cord& cord = source->text_str();
  const std::size_t line = source->lineno_for_offset(error.start);
  CordCursor cursor(cord.iter_for_pos(source->offset_for_line(line)));
  // A source that is cut from a file knows its first line; any other says 0.
  Place place{line + std::max<std::size_t>(source->lineno_to_source_lineno(0), 1), 1};
  if (error.start < cord.size()) {
    walkTo(cursor, error.start, place);
  }
  throwAt({source, error.start, error.end},
          headline(error.fault, copyText(cord, error.start, error.end - error.start)) + " (" +
              std::string(causeOf(error.fault)) + "; line " + std::to_string(place.line) +
              ", column " + std::to_string(place.column) + ") here");
}

}  // namespace tslex::dropin
