#include <tslex/core/tokens.h>

#include <iostream>

int main(int /*argc*/, char** argv) {
  const tslex::Error error = tslex::forEachToken(argv[1], [](int kind, std::size_t, std::size_t) {
    std::cout << tslex::kindName(kind) << ';';
  });
  return error ? 1 : 0;
}
