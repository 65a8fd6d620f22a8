// Zip archives in memory.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tslex::support {

using Members = std::vector<std::pair<std::string, std::string>>;
using MemoryFile = std::shared_ptr<std::FILE>;

std::string zipped(const Members& members);
Members unzipped(std::string_view archive);

// Open for reading and writing.
MemoryFile fileOf(std::string_view bytes);
std::string bytesOf(std::FILE* file);

}  // namespace tslex::support
