// What each token does in an expression or an assignment.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include <tslex/core/compiler.h>
#include <tslex/core/token_list.h>

namespace tslex::TSLEX_RELEASE::detail::grammar {

// Precedence levels, lowest first. 0 stands for no operator.
enum Level : std::uint8_t {
  kConditional = 1,
  kBoolean,
  kNegation,
  kComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kSum,
  kProduct,
  kPower,
};

struct Operator {
  std::uint8_t prefix;
  std::uint8_t infix;
  bool assigns;
};

inline constexpr auto kOperatorTable = [] {
  std::array<Operator, 256> table{};
  const auto infix = [&](Level level, std::initializer_list<int> kinds) {
    for (const int kind : kinds) {
      table[bulk::codeOf(kind)].infix = level;
    }
  };
  infix(kConditional, {TK_IF, TK_FOR});
  infix(kBoolean, {TK_AND, TK_OR});
  infix(kComparison, {TK_IN, TK_NOTIN, TK_IS, TK_ISNOT, '<', '>', TK_EQ, TK_NE, TK_LE, TK_GE});
  infix(kBitOr, {'|'});
  infix(kBitXor, {'^'});
  infix(kBitAnd, {'&'});
  infix(kShift, {TK_LSHIFT, TK_RSHIFT});
  infix(kSum, {'+', '-'});
  infix(kProduct, {'*', '/', '%', '@', TK_FLOOR_DIV});
  infix(kPower, {TK_POW});
  table[bulk::codeOf(TK_NOT)].prefix = table['~'].prefix = kNegation;
  table['-'].prefix = table['*'].prefix = kProduct;
  for (const int kind : std::initializer_list<int>{
           '=', TK_PLUS_EQ, TK_MINUS_EQ, TK_TIMES_EQ, TK_DIV_EQ, TK_MOD_EQ, TK_POW_EQ, TK_BIT_OR_EQ,
           TK_BIT_AND_EQ, TK_BIT_XOR_EQ, TK_LSHIFT_EQ, TK_RSHIFT_EQ}) {
    table[bulk::codeOf(kind)].assigns = true;
  }
  return table;
}();

constexpr const Operator& operatorOf(int kind) {
  return kOperatorTable[bulk::codeOf(kind)];
}

}  // namespace tslex::TSLEX_RELEASE::detail::grammar
