#include "stock_parsers.h"

#include <torch/csrc/jit/frontend/function_schema_parser.h>
#include <torch/csrc/jit/frontend/parser.h>
#include <tslex/core/compiler.h>
#include <tslex/torch/cord.h>
#include <tslex/torch/private_members.h>
#include "frontend/comparison/describe.h"
#include "frontend/schema_interface.h"

#include <optional>

namespace tslex::TSLEX_RELEASE::detail::dropin {
struct ErrorContext {
  friend constexpr auto memberOf(ErrorContext);
};
extern template struct Expose<ErrorContext, &torch::jit::ErrorReport::context>;
}  // namespace tslex::TSLEX_RELEASE::detail::dropin

namespace tslex::support {

namespace jit = torch::jit;
namespace dropin = detail::dropin;

std::string refusalAt(std::size_t offset, std::size_t size) {
  // Before LibTorch 2.8, the end of a source that ends in a number or a string is at offset 0.
  const bool readsAsZero = !dropin::kHasPointerIterator<dropin::Cord> && offset == size;
  return "refuses at " + std::to_string(readsAsZero ? 0 : offset);
}

std::string verdictOfParser(const std::string& text) {
  std::optional<jit::Parser> parser;
  try {
    comparison::importCode(parser.emplace(std::make_shared<jit::Source>(text)),
                           [](const jit::TreeRef& /*tree*/) {});
    return kAccepts;
  } catch (const jit::ErrorReport& report) {
    const std::optional<jit::SourceRange> range(
        dropin::privateMember<dropin::ErrorContext>(report));
    return refusalAt(range->start(), text.size());
  } catch (const std::exception& error) {
    const std::string message = comparison::describe(error);
    const std::string words = message.substr(0, message.find('\n'));  // The rest shows the source.
    return words.ends_with(": expected a valid token") || words.ends_with(": invalid indent level")
               ? kCannotLex
               : refusalAt(parser->lexer().cur().range.start(), text.size());
  }
}

bool survivesMissingDefaults() {
  return frontend::kSurvivesMissingDefaults;
}

std::string shapeOfSchema(const std::string& text) try {
  const c10::FunctionSchema schema = jit::parseSchema(text);
  return c10::str(schema.arguments().size(), " -> ", schema.returns().size());
} catch (const std::exception&) {
  try {
    jit::parseName(text);
    return "name";
  } catch (const std::exception&) {
    return "";
  }
}

}  // namespace tslex::support
