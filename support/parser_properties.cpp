#include "parser_properties.h"

#include <tslex/core/headline.h>
#include <tslex/core/printable.h>
#include "frontend/comparison/describe.h"
#include "frontend/prebuilt.h"
#include "frontend/schema_interface.h"
#include "reference/checker.h"
#include "reference/reference.h"

#include <algorithm>

#include "sources.h"
#include "syntax_properties.h"

namespace tslex::support {
namespace {

namespace jit = torch::jit;
using comparison::Entry;
using frontend::prebuilt;

// LibTorch's Parser, whose every member this program has interposed.
class PrebuiltParser {
 public:
  explicit PrebuiltParser(const SourcePtr& source) {
    static const auto kConstruct = lookUp<void(void*, const SourcePtr&)>(
        "_ZN5torch3jit6ParserC1ERKSt10shared_ptrINS0_6SourceEE");
    kConstruct(storage_, source);
  }
  PrebuiltParser(const PrebuiltParser&) = delete;
  ~PrebuiltParser() {
    static const auto kDestroy = lookUp<void(void*)>("_ZN5torch3jit6ParserD1Ev");
    kDestroy(storage_);
  }

  jit::Lexer& lexer() { return call<&jit::Parser::lexer>(); }
  jit::TreeRef parseClass() { return call<&jit::Parser::parseClass>(); }
  jit::TreeRef parseFunction(bool isMethod) { return call<&jit::Parser::parseFunction>(isMethod); }
  jit::Expr parseExp() { return call<&jit::Parser::parseExp>(); }
  jit::Decl parseTypeComment() { return call<&jit::Parser::parseTypeComment>(); }

 private:
  // A constructor or destructor has no address to give to prebuilt().
  template <class Function>
  static Function* lookUp(const char* symbol) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
  }

  template <auto kMember, class... Arguments>
  std::invoke_result_t<decltype(kMember), jit::Parser, Arguments...> call(Arguments... arguments) {
    return (reinterpret_cast<jit::Parser*>(storage_)->*prebuilt<kMember>())(arguments...);
  }

  alignas(jit::Parser) unsigned char storage_[sizeof(jit::Parser)];
};

// The tokens, if both lexers give them and the parsers' recursion on them is sure to fit the stack.
std::optional<std::vector<reference::Token>> agreedTokens(std::string_view text) {
  constexpr std::size_t kMostTokens = 400;
  reference::Outcome outcome = reference::lexAsTslex(text);
  // Before LibTorch 2.8, a number or a string that ends the source ends at offset 0.
  const bool endsInLiteral = std::ranges::any_of(outcome.tokens, [&](const auto& token) {
    return token.end == text.size() && (token.kind == TK_NUMBER || token.kind == TK_STRINGLITERAL);
  });
  if (endsInLiteral || outcome.tokens.size() > kMostTokens ||
      firstDifference(outcome, reference::lexAsStock(text), text)) {
    return std::nullopt;
  }
  return std::move(outcome.tokens);
}

// The drop-in escapes what is not printable, and shortens the underline of a long token. A zero
// byte ends a message of PyTorch's.
bool isSameMessage(std::string_view ours, std::string_view stock, bool hasLongToken) {
  const auto plain = [&](std::string_view message) {
    return printable(hasLongToken ? message.substr(0, message.find(" here:")) : message);
  };
  return plain(ours) == plain(stock) || plain(ours).starts_with(plain(stock) + "\\x00");
}

std::string compare(const std::string& ours, const std::string& stock,
                    const std::vector<reference::Token>& tokens) {
  const bool hasLongToken = std::ranges::any_of(
      tokens, [](const auto& token) { return token.text.size() > detail::kLongestUnderline; });
  const std::size_t error = stock.find(" throws ");
  return ours == stock || (error != std::string::npos && ours.starts_with(stock.substr(0, error)) &&
                           isSameMessage(ours.substr(error), stock.substr(error), hasLongToken))
             ? ""
             : "tslex gives " + printable(ours) + ", and PyTorch " + printable(stock);
}

std::string describeDeclaration(frontend::Declaration (*parse)(const std::string&, bool),
                                const std::string& text, bool allowTypevars) try {
  return std::visit([](const auto& either) { return comparison::describe(either); },
                    frontend::toVariant(parse(text, allowTypevars)));
} catch (const std::exception& error) {
  return comparison::describe(error);
}

}  // namespace

std::optional<std::string> checkParser(const std::string& text, std::size_t pieceSize) {
  const auto tokens = agreedTokens(text);
  if (!tokens) {
    return std::nullopt;
  }
  const SourcePtr whole = copiedSource(text);
  const SourcePtr given = pieceSize == 0 ? whole : cordSource(text, cutsEvery(pieceSize, text));
  const int first = tokens->empty() ? 0 : tokens->front().kind;
  const Entry entry = first == TK_TYPE_COMMENT ? Entry::TypeComment
                      : first == TK_DEF        ? Entry::Method
                                               : Entry::Expression;
  std::string problem;
  for (const Entry tried : {Entry::Import, entry}) {
    // The Lexer in the importer's hands is PyTorch's, which misreads a text in pieces.
    const SourcePtr& source = tried == Entry::Import ? whole : given;
    problem += compare(comparison::describeParse<jit::Parser>(source, tried),
                       comparison::describeParse<PrebuiltParser>(whole, tried), *tokens);
  }
  return problem;
}

std::optional<std::string> checkSchemaParser(const std::string& text) {
  const auto tokens = agreedTokens(text);
  if (!tokens || endangersLibTorch(text)) {
    return std::nullopt;
  }
  const auto ours = [](const std::string& schema, [[maybe_unused]] bool allowTypevars) {
    return jit::parseSchemaOrName(schema TSLEX_AND_TYPEVARS(allowTypevars));
  };
  std::string problem;
  for (const bool allowTypevars : {true, false}) {
    problem += compare(describeDeclaration(ours, text, allowTypevars),
                       describeDeclaration(frontend::parsePrebuilt, text, allowTypevars), *tokens);
  }
  return problem;
}

}  // namespace tslex::support
