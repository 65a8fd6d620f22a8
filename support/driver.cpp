#include "driver.h"

#include "either_lexer.h"

namespace tslex::support {
namespace {

namespace jit = torch::jit;

EitherLexer& as(void* lexer) {
  return *static_cast<EitherLexer*>(lexer);
}

// The token is not const, because text() is not const in every release.
template <class AnyToken>
reference::Token record(AnyToken&& token) {
  TORCH_CHECK(token.range.source(), "a token has no source");
  return {token.kind, token.range.start(), token.range.end(), token.text()};
}

void drain(const SourcePtr& source, std::vector<reference::Token>& tokens) {
  EitherLexer lexer(source);
  // A token is noted before next(), which throws if the one after it is bad.
  for (bool more = true; more;) {
    const reference::Token& noted = tokens.emplace_back(record(lexer.cur()));
    const EitherToken token = lexer.next();
    TORCH_CHECK(token.kind == noted.kind && token.range.start() == noted.start &&
                    token.range.end() == noted.end && token.range.source() == source &&
                    token.range.source().use_count() > 0,
                "next() did not return the current token with a shared_ptr to its Source");
    more = token.kind != jit::TK_EOF;
  }
}

reference::Token steal(void* lexer) {
  const int kind = as(lexer).cur().kind;
  reference::Token token = record(EitherToken(std::move(as(lexer).cur())));
  as(lexer).nextIf(kind);
  return token;
}

std::optional<reference::Token> match(const SourcePtr& source, std::size_t offset, bool inBrackets,
                                      bool atLineStart) {
  int kind = 0;
  jit::StringCordView::Iterator start;
  jit::StringCordView::Iterator end;
  if (!jit::sharedParserData().match(source->text_str().iter_for_pos(offset), inBrackets,
                                     atLineStart, &kind, &start, &end)) {
    return std::nullopt;
  }
  return record(EitherToken(kind, jit::SourceRange(source, start, end.pos())));
}

}  // namespace

#ifdef TSLEX_DROPIN
const Driver kTslexDriver = {
#else
const Driver kStockDriver = {
#endif
    drain,
    [](const SourcePtr& source) -> LexerPtr { return std::make_shared<EitherLexer>(source); },
    [](void* lexer) { return record(as(lexer).cur()); },
    [](void* lexer) { return record(as(lexer).next()); },
    [](void* lexer) { return record(as(lexer).lookahead()); },
    [](void* lexer, int kind) { return record(as(lexer).expect(kind)); },
    [](void* lexer, int kind) { return as(lexer).nextIf(kind); },
    steal,
    [](void* lexer) { as(lexer).reportError("reported"); },
    match,
    [](int kind) { return jit::sharedParserData().isRightAssociative(kind); },
};

}  // namespace tslex::support
