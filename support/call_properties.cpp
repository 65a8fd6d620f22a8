// Sequences of calls on one lexer, against a model that is only an index into the right tokens.
#include "reference/checker.h"
#include "reference/reference.h"

#include <algorithm>
#include <iterator>

#include "properties.h"
#include "sources.h"
#include "torch_lexers.h"

namespace tslex::support {
namespace {

using reference::Token;

enum class Call { Next, Lookahead, NextIf, Expect, Steal, NextIfOther, ExpectOther, Report };

// A byte's low bits choose the call and its top bit the driver. Calls that always throw are rare.
Call callFor(unsigned char byte) {
  constexpr Call kOrdinary[] = {Call::Next,   Call::Lookahead, Call::NextIf,
                                Call::Expect, Call::Steal,     Call::NextIfOther};
  const unsigned choice = byte % 64U;
  return choice == 63   ? Call::Report
         : choice == 62 ? Call::ExpectOther
                        : kOrdinary[choice % std::size(kOrdinary)];
}

constexpr int kNeverLexed = TK_APPLY;

class Session {
 public:
  // With `other` the same as ours, the session goes on after a throw.
  Session(std::string_view text, const reference::Outcome& right, const Driver& other)
      : text_(text), right_(right), other_(other), takesTurns_(&other != &kTslexDriver) {}

  std::string run(const SourcePtr& source, std::string_view script) {
    const bool otherBuilds = script.size() % 2 == 1;
    if (throws([&] { lexer_ = (otherBuilds ? other_ : kTslexDriver).create(source); }) !=
        right_.tokens.empty()) {
      return "the constructor throws at the wrong time";
    }
    for (std::size_t i = 0; lexer_ && i < script.size() && problem_.empty(); ++i) {
      const auto byte = static_cast<unsigned char>(script[i]);
      step(byte < 0x80 ? kTslexDriver : other_, callFor(byte));
      if (!problem_.empty()) {
        problem_ = "call " + std::to_string(i) + ": " + problem_;
      }
    }
    return problem_;
  }

 private:
  template <class Action>
  static bool throws(Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      return isLexersError(error) ? true : throw;
    }
    return false;
  }

  const Token& tokenAt(std::size_t index) const {
    return right_.tokens[std::min(index, right_.tokens.size() - 1)];
  }

  void compare(const Token& actual, const Token& expected) {
    if ((takesTurns_ ? withTrueEnd(actual, text_) : actual) != expected) {
      problem_ = reference::describe(actual) + " against " + reference::describe(expected);
    }
  }

  void step(const Driver& driver, Call call) {
    const bool nextIsBad = right_.failure && index_ + 1 == right_.tokens.size();
    if (call == Call::Steal && nextIsBad) {
      call = Call::Next;  // A stolen token would stay current.
    }
    const bool mustThrow = call == Call::ExpectOther || call == Call::Report ||
                           (nextIsBad && call != Call::NextIfOther);
    if (throws([&] { perform(driver, call); }) != mustThrow) {
      problem_ = mustThrow ? "did not throw" : "threw";
    } else if (mustThrow && takesTurns_) {
      // Whatever PyTorch's code left behind, ours reads no freed token after it.
      throws([&] {
        while (kTslexDriver.next(lexer_.get()).kind != TK_EOF) {
        }
      });
      lexer_.reset();
    } else {
      compare(driver.cur(lexer_.get()), tokenAt(index_));
    }
  }

  void perform(const Driver& driver, Call call) {
    void* const lexer = lexer_.get();
    const Token& current = tokenAt(index_);
    switch (call) {
      case Call::Lookahead:
        return compare(driver.lookahead(lexer), tokenAt(index_ + 1));
      case Call::Report:
        return driver.reportError(lexer);
      case Call::ExpectOther:
        return compare(driver.expect(lexer, kNeverLexed), {});
      case Call::NextIfOther:
        problem_ = driver.nextIf(lexer, kNeverLexed) ? "nextIf took the wrong kind" : "";
        return;
      case Call::NextIf:
        problem_ = driver.nextIf(lexer, current.kind) ? "" : "nextIf refused the right kind";
        break;
      case Call::Next:
        compare(driver.next(lexer), current);
        break;
      case Call::Expect:
        compare(driver.expect(lexer, current.kind), current);
        break;
      case Call::Steal:
        compare(driver.steal(lexer), current);
        break;
    }
    ++index_;
  }

  std::string_view text_;
  const reference::Outcome& right_;
  const Driver& other_;
  bool takesTurns_;
  LexerPtr lexer_;
  std::size_t index_ = 0;
  std::string problem_;
};

bool isTouchedByARule(std::string_view text, const reference::Outcome& right) {
  const reference::Outcome stock = reference::lexAsStock(text);
  // After a stray bracket the depth differs even where the tokens do not.
  std::size_t depth = 0;
  for (const Token& token : right.tokens) {
    if (token.kind == '(' || token.kind == '[' || token.kind == '{') {
      ++depth;
    } else if ((token.kind == ')' || token.kind == ']' || token.kind == '}') && depth-- == 0) {
      return true;
    }
  }
  return firstDifference(stock, right, text).has_value();
}

// The parts of SharedParserData that are in the header, on the leading gap and the first token.
std::string checkSharedData(std::string_view text, const SourcePtr& source, const Token& first) {
  if (first.start == text.size()) {
    return {};
  }
  for (const auto& [start, atLineStart] :
       {std::pair(first.start, false), {first.start, true}, {0, true}}) {
    const auto ours = kTslexDriver.match(source, start, false, atLineStart);
    const auto stock = kStockDriver.match(source, start, false, atLineStart);
    if (ours.has_value() != stock.has_value() || (ours && *ours != withTrueEnd(*stock, text))) {
      return "match() differs from PyTorch's";
    }
  }
  if (kTslexDriver.isRightAssociative(first.kind) != kStockDriver.isRightAssociative(first.kind)) {
    return "isRightAssociative() differs from PyTorch's";
  }
  return {};
}

}  // namespace

std::string checkCalls(std::string_view text, std::string_view script) {
  const reference::Outcome right = reference::lexAsTslex(text);
  const bool asCord = script.size() % 4 == 3;
  const SourcePtr source = asCord ? cordSource(text, cutsEvery(5, text)) : unterminatedSource(text);
  return Session(text, right, kTslexDriver).run(source, script);
}

std::optional<std::string> checkTurns(std::string_view text, std::string_view script) {
  const reference::Outcome right = reference::lexAsTslex(text);
  if (isTouchedByARule(text, right)) {
    return std::nullopt;
  }
  const SourcePtr source = copiedSource(text);
  const std::string problem = Session(text, right, kStockDriver).run(source, script);
  return problem.empty() && !right.tokens.empty() ? checkSharedData(text, source, right.tokens[0])
                                                  : problem;
}

}  // namespace tslex::support
