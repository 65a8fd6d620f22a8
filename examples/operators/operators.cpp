// Lists the operators that the models in a folder call, and how often. It needs no LibTorch.
#include <tslex/model.h>
#include <tslex/tokenize.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iostream>
#include <map>
#include <string>

namespace {

using Counts = std::map<std::string, int>;

// Saved code calls aten::add as `torch.add(`, and any other operator as `ops.space.name(`.
bool countOperators(std::string_view code, Counts& counts) {
  tslex::TokenList tokens;
  const bool lexes = !tslex::tokenize(code, tokens);
  std::string path;
  for (const auto [kind, start, end] : tokens) {
    if (kind == tslex::TK_IDENT || kind == '.') {
      path += kind == '.' ? "::" : code.substr(start, end - start);
      continue;
    }
    if (kind == '(' && path.rfind("torch::", 0) == 0) {
      ++counts[path.replace(0, 5, "aten")];
    } else if (kind == '(' && path.rfind("ops::", 0) == 0) {
      ++counts[path.substr(5)];
    }
    path.clear();
  }
  return lexes;
}

// A control character in a file's name must not reach the terminal.
std::string nameOf(const std::filesystem::path& file) {
  std::string name = file.string();
  std::replace_if(
      name.begin(), name.end(), [](unsigned char byte) { return std::iscntrl(byte); }, '?');
  return name;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    throw std::invalid_argument("usage: operators FOLDER");
  }
  Counts counts;
  for (const auto& file : std::filesystem::recursive_directory_iterator(argv[1])) {
    try {
      if (file.is_regular_file()) {
        tslex::model::Model(file).forEachCode([&](const std::string&, std::string_view code) {
          if (!countOperators(code, counts)) {
            std::cerr << nameOf(file) << ": counted in part. tslex check says why\n";
          }
        });
      }
    } catch (const tslex::model::Refusal& refusal) {
      std::cerr << nameOf(file) << ": " << refusal.what() << '\n';
    }
  }
  for (const auto& [name, count] : counts) {
    std::cout << count << '\t' << name << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
