#include "documents.h"

#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

namespace tslex::support {
namespace {

void append(const std::filesystem::path& file, std::vector<Document>& documents) {
  std::ifstream in(file, std::ios::binary);
  if (!in) {
    throw std::runtime_error("cannot read " + file.string());
  }
  if (file.filename() == "schemas.txt") {
    std::size_t number = 0;
    for (std::string line; std::getline(in, line);) {
      documents.push_back({file.string() + "#" + std::to_string(++number), line});
    }
  } else {
    std::ostringstream text;
    text << in.rdbuf();
    documents.push_back({file.string(), text.str()});
  }
}

}  // namespace

std::vector<Document> readDocuments(const std::filesystem::path& path) {
  std::set<std::filesystem::path> files;
  if (std::filesystem::is_directory(path)) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      if (entry.is_regular_file()) {
        files.insert(entry.path());
      }
    }
  } else {
    files.insert(path);
  }
  std::vector<Document> documents;
  for (const auto& file : files) {
    append(file, documents);
  }
  return documents;
}

}  // namespace tslex::support
