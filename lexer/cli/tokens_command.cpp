#include <tslex/core/printable.h>
#include <tslex/core/tokens.h>
#include <tslex/tokenize.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include "commands.h"
#include "input.h"

namespace tslex::cli {
namespace {

using detail::printable;

// A short string, always copied as 32 bytes: a fixed-size memcpy is branchless.
struct Field {
  std::array<char, 32> bytes{};
  std::size_t size = 0;

  void assign(std::string_view text) { size = text.copy(bytes.data(), bytes.size()); }
};

// Standard output, in blocks.
class Buffer {
 public:
  template <class... Pieces>
  TSLEX_INLINE void append(const Pieces&... pieces) {
    (add(pieces), ...);
  }

  void flush() { print({bytes_.data(), std::exchange(size_, 0)}, stdout); }

 private:
  TSLEX_INLINE void add(std::string_view text) {
    if (TSLEX_UNLIKELY(text.size() > bytes_.size() - size_)) {
      flush();
      return print(text, stdout);
    }
    std::memcpy(bytes_.data() + size_, text.data(), text.size());
    size_ += text.size();
  }

  TSLEX_INLINE void add(const Field& field) {
    if (TSLEX_UNLIKELY(field.bytes.size() > bytes_.size() - size_)) {
      flush();
    }
    std::memcpy(&bytes_[size_], field.bytes.data(), field.bytes.size());
    size_ += field.size;
  }

  TSLEX_INLINE void add(std::size_t number) {
    constexpr std::size_t kMostDigits = 20;
    if (TSLEX_UNLIKELY(bytes_.size() - size_ < kMostDigits)) {
      flush();
    }
    char* const start = &bytes_[size_];
    size_ +=
        static_cast<std::size_t>(std::to_chars(start, start + kMostDigits, number).ptr - start);
  }

  std::array<char, std::size_t{64} * 1024> bytes_;
  std::size_t size_ = 0;
};

class TokenPrinter {
 public:
  explicit TokenPrinter(Format format) : isJson_(format == Format::JsonLines) {}

  // Returns whether the text lexes.
  bool printAll(const std::string& name, bool isNamed, std::string_view text) {
    const std::string opening = isJson_   ? "{\"file\":" + asJson(name) + ",\"kind\":"
                                : isNamed ? printable(name) + ':'
                                          : "";
    detail::TextCursor cursor{text};
    Place place;
    Field line;
    std::size_t lineNumber = 0;  // In `line`.
    const Error error = forEachToken(text, [&](int kind, std::size_t start, std::size_t end) {
      walkTo(cursor, start, place);
      if (place.line != lineNumber) {
        lineNumber = place.line;
        line.size = static_cast<std::size_t>(
            std::to_chars(line.bytes.begin(), line.bytes.end(), lineNumber).ptr -
            line.bytes.begin());
      }
      if (isJson_) {
        buffer_.append(opening, nameOf(kind), ",\"start\":", start, ",\"end\":", end,
                       ",\"line\":", line, ",\"column\":", place.column, ",\"text\":\"");
        appendEscaped(text.substr(start, end - start));
        buffer_.append("\"}\n");
      } else {
        buffer_.append(opening, line, ":", place.column, "\t", nameOf(kind), "\t");
        appendEscaped(text.substr(start, end - start));
        buffer_.append("\n");
      }
    });
    buffer_.flush();
    return !error;
  }

 private:
  TSLEX_INLINE void appendEscaped(std::string_view text) {
    const auto isPlain = [&](char byte) {
      return byte >= ' ' && byte <= '~' && (!isJson_ || (byte != '"' && byte != '\\'));
    };
    return std::all_of(text.begin(), text.end(), isPlain) ? buffer_.append(text)
                                                          : appendInPieces(text);
  }

  // Escaping makes a text up to six times as long, so a long one is done in pieces.
  TSLEX_NOINLINE void appendInPieces(std::string_view text) {
    constexpr std::size_t kPieceSize = 16384;
    while (!text.empty()) {
      detail::TextCursor cursor{text};
      while (cursor.position < std::min(kPieceSize, text.size())) {
        readCharacter(cursor);
      }
      const std::string_view piece = text.substr(0, cursor.position);
      const std::string escaped = isJson_ ? asJson(piece) : printable(piece);
      buffer_.append(std::string_view(escaped).substr(isJson_, escaped.size() - (isJson_ ? 2 : 0)));
      text.remove_prefix(piece.size());
    }
  }

  const Field& nameOf(int kind) {
    Field& name = names_[detail::bulk::codeOf(kind)];
    if (TSLEX_UNLIKELY(name.size == 0)) {
      name.assign(isJson_ ? asJson(kindName(kind)) : kindName(kind));
    }
    return name;
  }

  bool isJson_;
  std::array<Field, 256> names_;
  Buffer buffer_;
};

void printLexicalError(const std::string& name, std::string_view text) {
  const model::Options onlyErrors{{std::begin(model::kRules), std::end(model::kRules)}};
  print(render(name, model::checkText(text, onlyErrors), Format::Text, stderr), stderr);
}

}  // namespace

ExitCode printTokens(const Selection& selection, Format format) {
  ExitCode code = kClean;
  TokenPrinter printer(format);
  const auto printText = [&](const std::string& name, bool isNamed, std::string_view text) {
    if (!printer.printAll(name, isNamed, text)) {
      printLexicalError(name, text);
      code = std::max(code, kFindings);
    }
  };
  std::size_t passedOver = 0;
  for (const Input& input : expandFolders(selection)) {
    const std::string name = displayName(input.path);
    try {
      const OpenInput opened(input);
      if (opened.model()) {
        opened.model()->forEachCode([&](const std::string& member, std::string_view text) {
          printText(std::string(name).append("/").append(member), true, text);
        });
      } else if (opened.text()) {
        printText(name, selection.paths.size() > 1 || selection.paths[0] != input.path,
                  *opened.text());
      } else {
        ++passedOver;
      }
    } catch (const std::exception& error) {
      print(renderFailure(name, causeIn(error)), stderr);
      code = kTrouble;
    }
  }
  print(describePassedOver(passedOver), stderr);
  return code;
}

}  // namespace tslex::cli
