#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "findings.h"
#include "inputs.h"
#include "report.h"

namespace tslex::cli {
namespace {

// In ASCII, so that no control character is left raw. A byte that is not UTF-8 becomes U+FFFD.
std::string asJson(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

class TokenPrinter {
 public:
  TokenPrinter(Format format, bool namesFiles) : format_(format), namesFiles_(namesFiles) {}

  void printAll(const Source& source, const TokenList& tokens) {
    constexpr std::size_t kBufferSize = std::size_t{64} * 1024;
    const std::string opening = format_ == Format::JsonLines ? "{\"file\":" + asJson(source.name)
                                : namesFiles_ || source.isInArchive ? printable(source.name) + ':'
                                                                    : "";
    TextCursor cursor{source.text};
    Place place;
    std::string buffer;
    for (const auto [kind, start, end] : tokens) {
      walkTo(cursor, start, place);
      const std::string_view text = source.text.substr(start, end - start);
      const std::string& name = nameOf(kind);
      if (format_ == Format::JsonLines) {
        absl::StrAppend(&buffer, opening, ",\"kind\":", name, ",\"start\":", start,
                        ",\"end\":", end, ",\"line\":", place.line, ",\"column\":", place.column,
                        ",\"text\":", text == kindName(kind) ? name : asJson(text), "}\n");
      } else {
        absl::StrAppend(&buffer, opening, place.line, ":", place.column, "\t", name, "\t",
                        printable(text), "\n");
      }
      if (buffer.size() >= kBufferSize) {
        print(buffer, stdout);
        buffer.clear();
      }
    }
    print(buffer, stdout);
  }

 private:
  const std::string& nameOf(int kind) {
    std::string& name = names_[bulk::codeOf(kind)];
    if (name.empty()) {
      name = format_ == Format::JsonLines ? asJson(kindName(kind)) : kindName(kind);
    }
    return name;
  }

  Format format_;
  bool namesFiles_;
  std::array<std::string, 256> names_;
};

}  // namespace

ExitCode printTokens(const std::vector<std::string>& paths, Format format) {
  ExitCode code = kClean;
  TokenPrinter printer(format, paths.size() > 1);
  TokenList tokens;
  for (const std::string& path : paths) {
    const absl::Status status =
        lexInput(path, tokens, [&](const Source& source, const Error& error) {
          printer.printAll(source, tokens);
          if (error) {
            print(render(source, {explain(error, source.text, tokens)}, stderr), stderr);
            code = std::max(code, kFindings);
          }
        });
    if (!status.ok()) {
      print(renderFailure(path, status), stderr);
      code = kTrouble;
    }
  }
  return code;
}

}  // namespace tslex::cli
