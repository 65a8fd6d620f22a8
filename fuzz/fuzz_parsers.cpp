// The frontend's Parser and schema parser against LibTorch's own.
#include "support/parser_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  const std::string text(cutForParsers(input));
  const Verdict ofCode = support::checkParser(asCode(text));
  const Verdict ofSchema = support::checkSchemaParser(text);
  return ofCode || ofSchema ? Verdict(ofCode.value_or("") + ofSchema.value_or("")) : std::nullopt;
}
