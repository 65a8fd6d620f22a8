#include <tslex/syntax.h>

#include <iostream>

int main(int /*argc*/, char** argv) {
  tslex::syntax::Tree tree;
  const tslex::syntax::Diagnostic error = tslex::syntax::parse(argv[1], tree);
  for (const tslex::syntax::Node& node : tree.nodes) {
    if (node.kind == tslex::syntax::NodeKind::Binary) {
      std::cout << tree.spelling(node, argv[1]) << '\n';
    }
  }
  return error ? 1 : 0;
}
