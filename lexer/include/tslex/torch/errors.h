// Turns errors into the exceptions that PyTorch's callers expect.
#pragma once

#include <torch/csrc/jit/frontend/source_range.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>

#include "../core/compiler.h"
#include "../core/headline.h"
#include "../core/place.h"
#include "../core/printable.h"
#include "cord_cursor.h"
#include "exception.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

// A stream, because its operator<< is out of line. Appending to a std::string would be inlined.
struct Message {
  TSLEX_COLD void operator()(std::string_view piece) { stream << piece; }

  std::ostringstream stream;
};

// These return the exception, so that throwing it has none of their frames to unwind.

TSLEX_COLD inline Exception exceptionAt(const std::shared_ptr<torch::jit::Source>& source,
                                        std::size_t start, std::size_t end, Message& write) {
  std::ostringstream excerpt;
  torch::jit::SourceRange(source, start, std::min(end, start + kLongestUnderline))
      .highlight(excerpt);
  write(":\n");
  writePrintable(excerpt.str(), "\t\r\n", write);
  return exceptionSaying(write.stream.str());
}

// The message is the pieces, joined, and then the underlined range.
TSLEX_COLD inline Exception exceptionAt(const torch::jit::SourceRange& range,
                                        std::initializer_list<std::string_view> pieces) {
  Message write;
  for (const std::string_view piece : pieces) {
    write(piece);
  }
  return exceptionAt(range.source(), range.start(), range.end(), write);
}

TSLEX_COLD inline Exception exceptionFor(const std::shared_ptr<torch::jit::Source>& source,
                                         const Error& error) {
  const std::size_t line = source->lineno_for_offset(error.start);
  const Cord::Iterator origin = source->text_str().begin();
  CordReader reader(origin);
  CordCursor cursor{&reader, source->offset_for_line(line)};
  // A source that is cut from a file knows its first line; any other says 0.
  Place place{line + std::max<std::size_t>(source->lineno_to_source_lineno(0), 1), 1};
  walkTo(cursor, error.start, place);
  Message write;
  writeHeadline(error, cursor, write);
  write(" (");
  write(kLexicalCauses[static_cast<std::size_t>(error.fault)]);
  writeNumber("; line %zu", place.line, write);
  writeNumber(", column %zu) here", place.column, write);
  return exceptionAt(source, error.start, error.end, write);
}

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
