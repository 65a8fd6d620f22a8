#include "reference/characters.h"
#include "reference/checker.h"
#include "reference/reference.h"

#include <sstream>

#include "core_lexer.h"
#include "properties.h"

namespace tslex::support {
namespace {

bool isCleanUtf8(std::string_view text) {
  while (!text.empty()) {
    const reference::Character character = reference::firstCharacter(text);
    if (character.size == 0 || character.value == '\x1B') {
      return false;
    }
    text.remove_prefix(character.size);
  }
  return true;
}

std::string checkRanges(const reference::Outcome& outcome, std::size_t textSize) {
  const reference::Token* previous = nullptr;
  for (const reference::Token& token : outcome.tokens) {
    const bool mayBeEmpty =
        token.kind == TK_NEWLINE || token.kind == TK_DEDENT || token.kind == TK_EOF;
    const bool isInOrder =
        previous == nullptr ||
        token.start >= (token.kind == TK_DEDENT ? previous->start : previous->end);
    if (!isInOrder || token.end > textSize || token.end < token.start + (mayBeEmpty ? 0 : 1)) {
      return "bad range: " + reference::describe(token);
    }
    previous = &token;
  }
  return {};
}

}  // namespace

std::string checkOutcome(const reference::Outcome& outcome, std::string_view text) {
  if (const auto difference = firstDifference(outcome, reference::lexAsTslex(text), text)) {
    std::ostringstream problem;
    problem << "differs from the reference at " << *difference;
    return problem.str();
  }
  if (outcome.failure && outcome.failure->fault == Fault::None) {
    return "the message names no cause: " + outcome.failure->message;
  }
  if (outcome.failure && !isCleanUtf8(outcome.failure->message)) {
    return "the message is not printable UTF-8";
  }
  return checkRanges(outcome, text.size());
}

std::string checkCore(std::string_view text) {
  return checkOutcome(lexWithCore(text), text);
}

}  // namespace tslex::support
