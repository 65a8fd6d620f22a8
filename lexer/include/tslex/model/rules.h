// Every rule of `tslex check`. docs/rules.md has an example and a cure for each.
#pragma once

#include <string_view>

#include "../core/compiler.h"

// X(enumerator, name, severity, whether `fix` may cure it)
#define TSLEX_FORALL_RULES(X)                           \
  /* Of any text. */                                    \
  X(ByteOrderMark, "byte-order-mark", Warning, false)   \
  X(LastLine, "last-line", Warning, false)              \
  X(LineEnds, "line-ends", Warning, false)              \
  X(PrintedGraph, "printed-graph", Warning, false)      \
  X(Recursion, "recursion", Warning, false)             \
  X(StrayBracket, "stray-bracket", Warning, false)      \
  X(TwoWordSpacing, "two-word-spacing", Warning, false) \
  X(TypeIgnore, "type-ignore", Warning, false)          \
  X(WordBoundary, "word-boundary", Warning, false)      \
  X(Syntax, "syntax", Error, false)                     \
  /* Of names. In a text, the first is a warning. */    \
  X(NonAsciiNames, "non-ascii-names", Error, true)      \
  X(KeywordName, "keyword-name", Error, true)           \
  X(MalformedName, "malformed-name", Error, true)       \
  X(ModulePath, "module-path", Error, true)             \
  X(ShadowedName, "shadowed-name", Warning, true)       \
  /* Of what else the printer writes wrongly. */        \
  X(StringEscape, "string-escape", Error, true)         \
  X(GroupedDigits, "grouped-digits", Warning, false)    \
  X(LargeFloat, "large-float", Error, true)             \
  X(KeywordOnly, "keyword-only", Error, true)           \
  X(MkldnnConstant, "mkldnn-constant", Error, false)    \
  /* Of references. */                                  \
  X(MissingClass, "missing-class", Error, false)        \
  X(UnknownType, "unknown-type", Error, false)          \
  X(UnknownGlobal, "unknown-global", Error, false)      \
  X(ExternalClass, "external-class", Note, false)       \
  X(ExternalOperator, "external-operator", Note, false) \
  /* Of the archive. */                                 \
  X(Compression, "compression", Error, false)           \
  X(DamagedMember, "damaged-member", Error, false)      \
  X(FormatVersion, "format-version", Error, false)      \
  X(LegacyLayout, "legacy-layout", Error, false)        \
  X(MissingMember, "missing-member", Error, false)      \
  X(NoBytecode, "no-bytecode", Error, false)            \
  X(RootFolder, "root-folder", Error, false)            \
  X(Checksum, "checksum", Note, false)                  \
  X(DuplicateMember, "duplicate-member", Note, false)   \
  /* Of the whole check. */                             \
  X(LiteOnly, "lite-only", Note, false)                 \
  X(NotChecked, "not-checked", Note, false)             \
  X(Repair, "repair", Note, false)

namespace tslex::TSLEX_RELEASE::model {

inline constexpr std::string_view kRules[] = {
#define TSLEX_NAME(enumerator, name, severity, isCurable) name,
    TSLEX_FORALL_RULES(TSLEX_NAME)
#undef TSLEX_NAME
};

}  // namespace tslex::TSLEX_RELEASE::model
