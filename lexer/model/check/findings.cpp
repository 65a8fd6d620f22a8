#include "findings.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include <tslex/core/place.h>
#include <tslex/core/printable.h>
#include "model/words.h"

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

struct RuleInfo {
  std::string_view name;
  Severity severity;
  bool isCurable;
};

constexpr RuleInfo kRuleInfos[] = {
#define TSLEX_INFO(enumerator, name, severity, isCurable) {name, Severity::severity, isCurable},
    TSLEX_FORALL_RULES(TSLEX_INFO)
#undef TSLEX_INFO
        {{}, Severity::Error, false}};

std::string inOneLine(const std::string& message, const Where& where) {
  const std::string line = where.offset ? concat(':', placeOf(where.text, *where.offset).line) : "";
  return where.member.empty() ? message : concat(printable(where.member), line, ": ", message);
}

}  // namespace

void Findings::add(Rule rule, std::string message, Where where, std::optional<Severity> severity) {
  const RuleInfo& info = kRuleInfos[static_cast<std::size_t>(rule)];
  const Severity level = severity.value_or(info.severity);
  const bool isFault = level != Severity::Note;
  if (isFault && firstFault_.empty()) {
    firstFault_ = inOneLine(message, where);
  }
  if (isFault && !info.isCurable && firstIncurableFault_.empty()) {
    firstIncurableFault_ = inOneLine(message, where);
  }
  if (rule != Rule::Lexical && options_.ignoredRules.contains(info.name)) {
    return;
  }
  showsFault_ |= isFault;
  // A verdict on the whole model comes last, and the limit never takes it away.
  const bool isVerdict = rule >= Rule::LiteOnly && rule <= Rule::Repair;
  if (isVerdict || ++counts_[static_cast<std::size_t>(level)] <= model::Report::kMostFindings) {
    shown_.push_back(
        {{level, info.name, std::move(message), std::string(where.member), {}}, where, isVerdict});
  } else {
    ++omitted_;
  }
}

model::Report Findings::report() const {
  std::vector<Entry> entries = shown_;
  std::stable_sort(entries.begin(), entries.end(), [](const Entry& left, const Entry& right) {
    const auto order = [](const Entry& entry) {
      return std::tuple(entry.isVerdict, entry.where.offset ? entry.where.member : "",
                        entry.where.offset);
    };
    return order(left) < order(right);
  });
  model::Report report{{}, omitted_, !showsFault_};
  TextCursor cursor{{}};
  Place place;
  for (auto& [finding, where, isVerdict] : entries) {
    if (where.offset) {
      if (cursor.text.data() != where.text.data()) {
        cursor = {where.text};
        place = {};
      }
      walkTo(cursor, *where.offset, place);
      finding.location = {*where.offset, place, {}, {}};
      addExcerpt(where.text, *finding.location);
    }
    report.findings.push_back(std::move(finding));
  }
  return report;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
