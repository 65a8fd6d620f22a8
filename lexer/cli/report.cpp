#include "report.h"

#include <tslex/core/printable.h>
#include "model/words.h"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <new>
#include <nlohmann/json.hpp>

#include "output.h"

namespace tslex::cli {
namespace {

using detail::printable;
using Json = nlohmann::ordered_json;

struct Style {
  std::string name;
  const char* colour;
};

Style styleOf(model::Severity severity) {
  return severity == model::Severity::Error     ? Style{"error", "1;31"}
         : severity == model::Severity::Warning ? Style{"warning", "1;35"}
                                                : Style{"note", "1;36"};
}

// Terminal columns, which differ from characters for Chinese or an accent.
std::size_t widthOf(std::string_view text) {
  static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(kUtf8);
  std::size_t width = 0;
  for (detail::TextCursor cursor{text}; cursor.peek() != detail::kEnd;) {
    const int columns = wcwidth(static_cast<wchar_t>(readCharacter(cursor)));
    width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
  }
  uselocale(previous);
  return width;
}

std::string dumped(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string asText(const std::string& file, const model::Finding& finding, std::FILE* destination) {
  const auto [severity, colour] = styleOf(finding.severity);
  std::string where = printable(finding.member.empty() ? file : file + '/' + finding.member) + ':';
  std::string excerpt;
  if (const auto& at = finding.location) {
    where += std::to_string(at->place.line) + ':' + std::to_string(at->place.column) + ':';
    excerpt = "  " + at->before + at->after + "\n  " + std::string(widthOf(at->before), ' ') +
              painted("^", colour, destination) + '\n';
  }
  return painted(where, "1", destination) + ' ' + painted(severity + ':', colour, destination) +
         ' ' + finding.message +
         (finding.rule.empty() ? "" : " [" + std::string(finding.rule) + ']') + '\n' + excerpt;
}

std::string asJsonLine(const std::string& file, const model::Finding& finding) {
  const auto orNull = [](std::string_view text) { return text.empty() ? Json() : Json(text); };
  const auto& at = finding.location;
  return dumped({{"file", file},
                 {"member", orNull(finding.member)},
                 {"line", at ? Json(at->place.line) : Json()},
                 {"column", at ? Json(at->place.column) : Json()},
                 {"offset", at ? Json(at->offset) : Json()},
                 {"severity", styleOf(finding.severity).name},
                 {"rule", orNull(finding.rule)},
                 {"message", finding.message}}) +
         '\n';
}

}  // namespace

bool hasFinding(const model::Report& report, std::string_view rule) {
  return std::any_of(report.findings.begin(), report.findings.end(),
                     [&](const model::Finding& finding) { return finding.rule == rule; });
}

std::string asJson(std::string_view text) {
  return dumped(text);
}

std::string render(const std::string& file, const model::Report& report, Format format,
                   std::FILE* destination) {
  std::string text;
  const auto add = [&](const model::Finding& finding) {
    text += format == Format::Text ? asText(file, finding, destination) : asJsonLine(file, finding);
  };
  for (const model::Finding& finding : report.findings) {
    add(finding);
  }
  if (report.omitted > 0) {
    add({model::Severity::Note,
         {},
         std::to_string(report.omitted) +
             (report.omitted == 1 ? " more finding is not shown" : " more findings are not shown"),
         {},
         {}});
  }
  return text;
}

std::string render(const std::string& file, const std::vector<model::Renaming>& renamings,
                   Format format) {
  std::string text;
  for (const auto& [role, from, to] : renamings) {
    text +=
        format == Format::Text
            ? detail::saved::concat("Renamed the ", role, " `", printable(from), "` to `", to, "`.")
            : dumped({{"file", file}, {"role", role}, {"from", from}, {"to", to}});
    text += '\n';
  }
  return text;
}

std::string causeIn(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

std::string renderFailure(const std::string& file, const std::string& cause) {
  return printable("tslex: " + file + ": " + cause) + '\n';
}

}  // namespace tslex::cli
