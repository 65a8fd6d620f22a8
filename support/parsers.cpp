#include "parsers.h"

#include <torch/csrc/jit/frontend/function_schema_parser.h>
#include <torch/csrc/jit/frontend/parser.h>
#include <tslex/core/compiler.h>
#include <tslex/torch/cord.h>
#include <tslex/torch/private_members.h>

#include <optional>

namespace tslex::TSLEX_RELEASE::detail::dropin {
struct ErrorContext {
  friend constexpr auto memberOf(ErrorContext);
};
extern template struct Expose<ErrorContext, &torch::jit::ErrorReport::context>;
}  // namespace tslex::TSLEX_RELEASE::detail::dropin

namespace tslex::support {
namespace {

namespace jit = torch::jit;
namespace dropin = detail::dropin;

// Not recursive, because a chain of operators is a tree as deep as it is long.
void describe(const jit::TreeRef& root, std::string& details) {
  for (std::vector<jit::TreeRef> pending = {root}; !pending.empty();) {
    const jit::TreeRef tree = std::move(pending.back());
    pending.pop_back();
    details += tree->isAtom() ? c10::str(" '", tree->stringValue(), "'")
                              : c10::str(" ", tree->kind(), "/", tree->trees().size(), "@",
                                         tree->range().start(), "-", tree->range().end());
    pending.insert(pending.end(), tree->trees().rbegin(), tree->trees().rend());
  }
}

// What PyTorch's importer does around the Parser. It would never end on an import with no line end.
void importCode(jit::Parser& parser, Parsed* details) {
  jit::Lexer& lexer = parser.lexer();
  if (lexer.cur().kind == jit::TK_IDENT && lexer.cur().text() == "op_version_set") {
    for (const int kind :
         {int{jit::TK_IDENT}, int{'='}, int{jit::TK_NUMBER}, int{jit::TK_NEWLINE}}) {
      lexer.expect(kind);
    }
  }
  while (lexer.cur().kind != jit::TK_EOF) {
    while (lexer.nextIf(jit::TK_IMPORT)) {
      while (lexer.cur().kind != jit::TK_NEWLINE && lexer.cur().kind != jit::TK_EOF) {
        lexer.next();
      }
      lexer.expect(jit::TK_NEWLINE);
    }
    const jit::TreeRef tree =
        lexer.cur().kind == jit::TK_CLASS_DEF ? parser.parseClass() : parser.parseFunction(false);
    if (details != nullptr) {
      describe(tree, details->value);
    }
  }
}

// The two lexers word their own errors differently, so all of those read alike here.
std::string messageOf(const std::exception& error) {
  const auto* const checked = dynamic_cast<const c10::Error*>(&error);
  std::string message = checked != nullptr ? checked->msg() : error.what();
  // The path and line of a failed assertion depend on the build and the compiler.
  if (const std::size_t path = message.find("ASSERT FAILED at \"");
      checked != nullptr && path != std::string::npos) {
    message.erase(path, message.find(", please report", path) - path);
  }
  const bool isLexical =
      message.starts_with("expected a valid token") || message.starts_with("invalid indent");
  return isLexical ? kCannotLex : message;
}

std::string parseCode(const std::string& text, Parsed* details) {
  std::optional<jit::Parser> parser;
  try {
    importCode(parser.emplace(std::make_shared<jit::Source>(text)), details);
    return kAccepts;
  } catch (const std::exception& error) {
    const std::string message = messageOf(error);
    if (details != nullptr) {
      details->message = message;
    }
    if (const auto* const report = dynamic_cast<const jit::ErrorReport*>(&error)) {
      const std::optional<jit::SourceRange> range(
          dropin::privateMember<dropin::ErrorContext>(*report));
      return refusalAt(range->start(), text.size());
    }
    return message == kCannotLex ? message
                                 : refusalAt(parser->lexer().cur().range.start(), text.size());
  }
}

Parsed readSchema(const std::string& text) try {
  const bool isName = text.find('(') == std::string::npos;
  return {isName ? c10::toString(jit::parseName(text)) : c10::toString(jit::parseSchema(text)), ""};
} catch (const std::exception& error) {
  return {"", messageOf(error)};
}

}  // namespace

#ifdef TSLEX_DROPIN
const Parsers kTslexParsers = {parseCode, readSchema};
#else
const Parsers kStockParsers = {parseCode, readSchema};

std::string refusalAt(std::size_t offset, std::size_t size) {
  // Before LibTorch 2.8, the end of a source that ends in a number or a string is at offset 0.
  const bool readsAsZero = !dropin::kHasPointerIterator<dropin::Cord> && offset == size;
  return "refuses at " + std::to_string(readsAsZero ? 0 : offset);
}
#endif

}  // namespace tslex::support
