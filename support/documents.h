// Reads lexer inputs from disk.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tslex::support {

struct Document {
  std::string name;
  std::string text;
};

// A file, or every file under a folder in order of name. Each line of a `schemas.txt` is a
// document of its own, as it is in real use. Throws if something cannot be read.
std::vector<Document> readDocuments(const std::filesystem::path& path);

}  // namespace tslex::support
