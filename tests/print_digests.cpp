// Prints the token kinds, and a digest of the tokens of each part of a corpus folder.
#include <cstdint>
#include <iostream>
#include <map>

#include "support/core_lexer.h"
#include "support/documents.h"
#include "support/torch_lexers.h"

namespace {

using namespace tslex;

// FNV-1a over text, so that neither byte order nor word size matters.
struct Digest {
  std::uint64_t value = 0xCBF29CE484222325;

  void add(const std::string& text) {
    for (const char byte : text + ';') {
      value = (value ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
  }

  template <class... Numbers>
  void addNumbers(Numbers... numbers) {
    (add(std::to_string(numbers)), ...);
  }
};

#ifdef TSLEX_HAS_LIBTORCH
constexpr auto kLex = support::lexWithDropIn;
#else
constexpr auto kLex = support::lexWithCore;
#endif

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    throw std::runtime_error("usage: print_digests CORPUS_FOLDER");
  }
  std::cout
      << "# Every platform and LibTorch must give this. Update it with ./dev generate digests.\n";
  for (const KindInfo& info : kKinds) {
    std::cout << info.kind << " \"" << info.name << "\" \"" << info.spelling << "\"\n";
  }
  std::map<std::string, Digest> digests;
  for (const support::Document& document : support::readDocuments(argv[1])) {
    const auto name = std::filesystem::path(document.name).lexically_relative(argv[1]);
    if (*name.begin() == "models") {
      continue;
    }
    Digest& digest = digests[name.parent_path() == "found" ? "found/*" : name.string()];
    const reference::Outcome outcome = kLex(document.text);
    for (const reference::Token& token : outcome.tokens) {
      digest.addNumbers(token.kind, token.start, token.end);
      digest.add(token.text);
    }
    if (const auto& failure = outcome.failure) {
      digest.addNumbers(static_cast<int>(failure->fault), failure->line, failure->column);
    }
  }
  for (const auto& [name, digest] : digests) {
    std::cout << name << ' ' << std::hex << digest.value << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
