// torch::jit::Parser, on tslex's grammar.
#include <torch/csrc/jit/frontend/parse_string_literal.h>
#include <torch/csrc/jit/frontend/parser.h>
#include <tslex/syntax.h>

#include "../syntax/script_grammar.h"
#include "lowering.h"

static_assert(TSLEX_DROPIN);

namespace tslex::frontend {
namespace {

namespace jit = torch::jit;
using detail::grammar::Failure;

// This fits a stack of 8 MiB. PyTorch's parser has no limit, and overflows it at 10,000 brackets.
constexpr std::size_t kDeepestNesting = 20'000;

// Takes tokens from the Lexer one at a time, because PyTorch's importer advances it too, and
// expects it to be at the token after a definition.
class LexerReader : public detail::grammar::StrictReader {
 public:
  LexerReader(jit::Lexer& lexer, ParsedText& parsed) : lexer_(lexer), parsed_(parsed) { note(); }

  int kind() const { return kind_; }
  std::uint32_t index() const { return count_ - 1; }
  std::string_view spelling() const {
    const TokenList::Token& token = parsed_.tokens.back();
    return parsed_.text.substr(token.start, token.end - token.start);
  }
  [[gnu::noinline]] void advance() {
    lexer_.nextIf(kind_);
    note();
  }

 private:
  void note() {
    const jit::Token& token = lexer_.cur();
    kind_ = token.kind;
    parsed_.tokens.push_back({kind_, static_cast<std::uint32_t>(token.range.start()),
                              static_cast<std::uint32_t>(token.range.end())});
    ++count_;
  }

  jit::Lexer& lexer_;
  ParsedText& parsed_;
  std::uint32_t count_ = 0;
  int kind_ = 0;
};

using Grammar = detail::grammar::ScriptGrammar<LexerReader>;

// Throws what PyTorch's parser would, in the way that ErrorReport is meant to be thrown.
// NOLINTBEGIN(cert-err*, misc-throw-by-value-*, bugprone-exception-copy-*)
[[noreturn]] void report(const Failure& failure, jit::Lexer& lexer, const ParsedText& parsed) {
  using Cause = Failure::Cause;
  const auto atNode = [&](const char* message) {
    return jit::ErrorReport(lower(parsed, failure.at)->range()) << message;
  };
  switch (failure.cause) {
    case Cause::Unexpected:
      lexer.expected(jit::kindToString(failure.expectedKind));
    case Cause::NoAssignment:
      C10_THROW_ERROR(Error, "type.present() INTERNAL ASSERT FAILED: expected newline but found '" +
                                 lexer.cur().kindString() + "' here:\n" +
                                 detail::printable(lexer.cur().range.str(), "\t\r\n"));
    case Cause::Escape: {
      const auto [kind, start, end] = parsed.tokens[failure.at];
      jit::parseStringLiteral(jit::SourceRange(parsed.source, start, end),
                              std::string(parsed.text.substr(start, end - start)));
      break;
    }
    case Cause::TooDeep:
      throw jit::ErrorReport(lexer.cur()) << detail::grammar::describeDepthLimit(kDeepestNesting);
    case Cause::TypeCommentLength:
      lower(parsed, failure.at);  // LibTorch refuses to merge the comment.
      break;
    case Cause::ComprehensionAmongItems:
      throw atNode(" expected a single list comprehension within '[' , ']'");
    case Cause::AnnotatedTargets:
      throw atNode("Annotated multiple assignment is not supported in python");
    case Cause::AugmentedTargets:
      throw atNode(" augmented assignment can only have one LHS expression");
    default:
      break;
  }
  lexer.reportError("tslex_frontend refuses this, and this PyTorch does not");
}
// NOLINTEND(cert-err*, misc-throw-by-value-*, bugprone-exception-copy-*)

}  // namespace
}  // namespace tslex::frontend

namespace torch::jit {

using tslex::frontend::Grammar;

struct ParserImpl {
  explicit ParserImpl(const std::shared_ptr<Source>& source) : lexer(source) {
    const StringCordView& cord = source->text_str();
    TORCH_CHECK(cord.size() <= tslex::syntax::kLargestText,
                "tslex_frontend cannot parse a source of 2 GiB or more");
    parsed.source = source;
    if (cord.size() != 0 && cord.piece(0).size() == cord.size()) {
      parsed.text = tslex::detail::dropin::standardView(cord.piece(0));
    } else {
      joined = cord.str();
      parsed.text = joined;
    }
  }

  template <class Rule>
  TreeRef parse(Rule rule) {
    using namespace tslex::frontend;
    parsed.tokens.clear();
    parsed.nodes.clear();
    try {
      Grammar grammar({lexer, parsed}, parsed.nodes, kDeepestNesting);
      rule(grammar);
    } catch (const Failure& failure) {
      report(failure, lexer, parsed);
    }
    return lower(parsed, parsed.nodes.size() - 1);
  }

  Lexer lexer;
  std::string joined;  // The text of a source in several pieces.
  tslex::frontend::ParsedText parsed;
};

Parser::Parser(const std::shared_ptr<Source>& src) : pImpl(std::make_unique<ParserImpl>(src)) {}

Parser::~Parser() = default;

Lexer& Parser::lexer() {
  return pImpl->lexer;
}

TreeRef Parser::parseFunction(bool is_method) {
  return pImpl->parse([&](Grammar& grammar) { grammar.function(is_method); });
}

TreeRef Parser::parseClass() {
  return pImpl->parse([](Grammar& grammar) { grammar.classDefinition(); });
}

Decl Parser::parseTypeComment() {
  return Decl(pImpl->parse([](Grammar& grammar) { grammar.typeComment(); }));
}

Expr Parser::parseExp() {
  return Expr(pImpl->parse([](Grammar& grammar) { grammar.expression(); }));
}

}  // namespace torch::jit
