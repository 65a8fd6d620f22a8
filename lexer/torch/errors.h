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

// These return the exception, so that throwing it has none of their frames to unwind.

TSLEX_COLD inline std::runtime_error exceptionAt(const torch::jit::SourceRange& range,
                                                 std::string what) {
  // LibTorch takes quadratic time to underline a range of many lines.
  constexpr std::size_t kLongestUnderline = 4096;
  const std::size_t end = std::min(range.end(), range.start() + kLongestUnderline);
  const std::string excerpt = torch::jit::SourceRange(range.source(), range.start(), end).str();
  return std::runtime_error(what.append(":\n").append(printable(excerpt, "\t\r\n")));
}

TSLEX_COLD inline std::runtime_error exceptionFor(const std::shared_ptr<torch::jit::Source>& source,
                                                  const Error& error) {
  const Cord& cord = source->text_str();
  const std::size_t line = source->lineno_for_offset(error.start);
  const std::size_t lineStart = source->offset_for_line(line);
  CordCursor cursor(cord.iter_for_pos(lineStart));
  // A source that is cut from a file knows its first line; any other says 0.
  Place place{line + std::max<std::size_t>(source->lineno_to_source_lineno(0), 1), 1};
  // By distance, because an old iterator at the end does not know its offset.
  walkTo(cursor, cursor.offset() + error.start - lineStart, place);
  std::string what = headline(error.fault, copyText(cord, error.start, error.end - error.start));
  what.append(" (").append(causeOf(error.fault));
  what.append("; line ").append(std::to_string(place.line));
  what.append(", column ").append(std::to_string(place.column)).append(") here");
  return exceptionAt({source, error.start, error.end}, std::move(what));
}

}  // namespace tslex::dropin
