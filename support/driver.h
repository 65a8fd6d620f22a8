// Calls into one implementation of torch::jit::Lexer, from code that has included neither.
//
// driver.cpp is compiled twice, against PyTorch's header and against ours. A lexer that one driver
// made can be handed to the other, as happens at the boundary with prebuilt LibTorch.
#pragma once

#include "reference/outcome.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

namespace torch::jit {
struct Source;
}

namespace tslex::support {

using SourcePtr = std::shared_ptr<torch::jit::Source>;
using LexerPtr = std::shared_ptr<void>;

struct Driver {
  // Appends each token to the list, up to the end or a throw.
  void (*drain)(const SourcePtr& source, std::vector<reference::Token>& tokens);
  LexerPtr (*create)(const SourcePtr& source);
  reference::Token (*cur)(void* lexer);
  reference::Token (*next)(void* lexer);
  reference::Token (*lookahead)(void* lexer);
  reference::Token (*expect)(void* lexer, int kind);
  bool (*nextIf)(void* lexer, int kind);
  // Moves from cur(), then advances with nextIf.
  reference::Token (*steal)(void* lexer);
  void (*reportError)(void* lexer);
  // SharedParserData::match at an offset.
  std::optional<reference::Token> (*match)(const SourcePtr& source, std::size_t offset,
                                           bool inBrackets, bool atLineStart);
  bool (*isRightAssociative)(int kind);
};

extern const Driver kStockDriver;
extern const Driver kTslexDriver;

}  // namespace tslex::support
