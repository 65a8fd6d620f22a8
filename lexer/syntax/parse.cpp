#include <tslex/core/rounds.h>
#include <tslex/syntax.h>

#include "diagnostics.h"
#include "schema_grammar.h"
#include "script_grammar.h"

namespace tslex::TSLEX_RELEASE::syntax {

using namespace detail::grammar;

Diagnostic parse(std::string_view text, Tree& tree, Goal goal) {
  const std::string_view bounded = text.size() > kLargestText ? "" : text;
  return parseTokens(text, detail::bulk::runRounds(detail::bulk::noRound, bounded, tree.tokens),
                     tree, goal);
}

Diagnostic parseTokens(std::string_view text, const Error& error, Tree& tree, Goal goal) try {
  tree.nodes.clear();
  if (text.size() > kLargestText) {
    return {Diagnostic::Cause::Limit, 0, "the text is 2 GiB or more"};
  }
  using Reader = ListReader<TokenList>;
  const Reader reader(text, tree.tokens);
  // Most code has fewer nodes than tokens.
  tree.nodes.reserve(tree.tokens.size());
  if (goal == Goal::Schema) {
    SchemaGrammar<Reader>(reader, tree.nodes, kDeepestNesting).schema();
  } else if (ScriptGrammar<Reader> grammar(reader, tree.nodes, kDeepestNesting);
             goal == Goal::Script) {
    grammar.script();
  } else {
    grammar.expression();
    grammar.expectEnd();
  }
  return {};
} catch (const Failure& failure) {
  return diagnose(failure, text, error, tree);
}

}  // namespace tslex::TSLEX_RELEASE::syntax
