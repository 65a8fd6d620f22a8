// The tests that every form of tslex must pass. A test program instantiates them with its lexers.
#pragma once

#include <gtest/gtest.h>
#include "reference/checker.h"

#include <ostream>
#include <string>

namespace tslex::support {

struct NamedLexer {
  std::string name;
  reference::AnyLexer lex;
};

inline std::ostream& operator<<(std::ostream& out, const NamedLexer& lexer) {
  return out << lexer.name;
}

class Language : public testing::TestWithParam<NamedLexer> {};

}  // namespace tslex::support
