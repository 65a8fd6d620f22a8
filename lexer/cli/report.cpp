#include "report.h"

#include <absl/strings/str_format.h>

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "inputs.h"
#include "output.h"

namespace tslex::cli {
namespace {

// Of a longer line, this many bytes are shown on each side of the caret.
constexpr std::size_t kContext = 100;

// Terminal columns, which differ from characters for Chinese or an accent.
std::size_t widthOf(std::string_view text) {
  static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(kUtf8);
  std::size_t width = 0;
  for (TextCursor cursor{text}; cursor.peek() != kEnd;) {
    const int columns = wcwidth(static_cast<wchar_t>(readCharacter(cursor)));
    width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
  }
  uselocale(previous);
  return width;
}

std::size_t characterStart(std::string_view text, std::size_t offset) {
  for (int step = 0;
       step < 3 && offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80; ++step) {
    --offset;
  }
  return offset;
}

std::string shown(std::string_view bytes) {
  std::string text = printable(bytes, "\t");
  std::replace(text.begin(), text.end(), '\t', ' ');
  return text;
}

// The line's text before the offset, and from it on.
std::pair<std::string, std::string> excerpt(std::string_view text, std::size_t offset) {
  const std::size_t from = characterStart(text, offset - std::min(offset, kContext));
  std::string_view before = text.substr(from, offset - from);
  const std::size_t lineStart = before.rfind('\n') + 1;
  before.remove_prefix(from + lineStart == 0 && before.starts_with(kByteOrderMark)
                           ? kByteOrderMark.size()
                           : lineStart);

  const std::size_t to = characterStart(text, std::min(text.size(), offset + kContext));
  std::string_view after = text.substr(offset, to - offset);
  const std::size_t lineEnd = std::min(after.find('\n'), after.find("\r\n"));
  return {(lineStart == 0 && from > 0 ? "..." : "") + shown(before),
          shown(after.substr(0, lineEnd)) +
              (lineEnd == std::string_view::npos && to < text.size() ? "..." : "")};
}

}  // namespace

std::string render(const Source& source, const std::vector<Finding>& findings,
                   std::FILE* destination) {
  std::string report;
  TextCursor cursor{source.text};
  Place place;
  for (const Finding& finding : findings) {
    const bool isError = finding.rule.empty();
    walkTo(cursor, finding.offset, place);
    const auto [before, after] = excerpt(source.text, finding.offset);
    const std::string where =
        absl::StrFormat("%s:%d:%d:", printable(source.name), place.line, place.column);
    const char* const colour = isError ? "1;31" : "1;35";
    absl::StrAppendFormat(&report, "%s %s %s%s\n  %s%s\n  %s%s\n", painted(where, "1", destination),
                          painted(isError ? "error:" : "warning:", colour, destination),
                          finding.message, isError ? "" : " [" + std::string(finding.rule) + "]",
                          before, after, std::string(widthOf(before), ' '),
                          painted("^", colour, destination));
  }
  return report;
}

std::string renderFailure(const std::string& path, const absl::Status& status) {
  return printable(absl::StrFormat("tslex: %s: %s", displayName(path), status.message())) + '\n';
}

}  // namespace tslex::cli
