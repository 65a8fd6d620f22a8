// Prints the name of each kernel that gives the portable one's tokens. ./dev dispatch runs it.
#include <tslex/tokenize.h>

#include <algorithm>
#include <cstdio>
#include <string>

int main() {
  std::string text;
  for (int i = 0; i < 500; ++i) {
    text += "def f(a: int,\n      b=1.5) -> str:  # note\n  return 'x' if a is not b else %c.1\n";
  }
  tslex::TokenList right;
  tslex::TokenList tokens;
  tokenize(text, right, tslex::kernels().back());
  for (const tslex::Kernel& kernel : tslex::kernels()) {
    if (!tokenize(text, tokens, kernel) &&
        std::equal(tokens.begin(), tokens.end(), right.begin(), right.end())) {
      std::printf("%s ", std::string(kernel.name).c_str());
    }
  }
}
