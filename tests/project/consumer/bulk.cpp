#include <tslex/tokenize.h>

#include <iostream>

int main(int /*argc*/, char** argv) {
  tslex::TokenList tokens;
  const tslex::PlacedError error = tslex::tokenize(argv[1], tokens);
  for (const auto token : tokens) {
    std::cout << tslex::kindName(token.kind) << ';';
  }
  return error ? 1 : 0;
}
