#include "findings.h"

#include <algorithm>
#include <utility>

#include <tslex/core/place.h>
#include <tslex/core/printable.h>
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// Of a longer line, this many bytes are shown on each side of the place.
constexpr std::size_t kContext = 100;

std::string onOneLine(std::string_view bytes) {
  std::string text = printable(bytes, "\t");
  std::replace(text.begin(), text.end(), '\t', ' ');
  return text;
}

void addExcerpt(std::string_view text, model::Location& location) {
  const std::size_t offset = location.offset;
  const std::size_t from = characterStart(text, offset - std::min(offset, kContext));
  std::string_view before = text.substr(from, offset - from);
  const std::size_t lineStart = before.rfind('\n') + 1;
  before.remove_prefix(from + lineStart == 0 && before.starts_with(kByteOrderMark)
                           ? kByteOrderMark.size()
                           : lineStart);
  location.before = (lineStart == 0 && from > 0 ? "..." : "") + onOneLine(before);

  const std::size_t to = characterStart(text, std::min(text.size(), offset + kContext));
  const std::string_view after = text.substr(offset, to - offset);
  const std::size_t lineEnd = std::min(after.find('\n'), after.find("\r\n"));
  location.after = onOneLine(after.substr(0, lineEnd)) +
                   (lineEnd == std::string_view::npos && to < text.size() ? "..." : "");
}

}  // namespace

bool Findings::admits(Severity severity, std::string_view rule) {
  if (options_->ignoredRules.contains(rule)) {
    return false;
  }
  report_.isClean &= severity == Severity::Note;
  const bool fits = ++counts_[static_cast<std::size_t>(severity)] <= model::Report::kMostFindings;
  report_.omitted += !fits;
  return fits;
}

void Findings::add(Severity severity, std::string_view rule, std::string message,
                   std::string member) {
  if (admits(severity, rule)) {
    report_.findings.push_back({severity, rule, std::move(message), std::move(member), {}});
  }
}

void Findings::addAt(std::size_t offset, Severity severity, std::string_view rule,
                     std::string message) {
  if (admits(severity, rule)) {
    unlocated_.emplace(offset, model::Finding{severity, rule, std::move(message), {}, {}});
  }
}

void Findings::locate(std::string_view text, const std::string& member) {
  TextCursor cursor{text};
  Place place;
  for (auto& [offset, finding] : std::exchange(unlocated_, {})) {
    walkTo(cursor, offset, place);
    finding.location = {offset, place, {}, {}};
    addExcerpt(text, *finding.location);
    finding.member = member;
    report_.findings.push_back(std::move(finding));
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
