#include "zipped.h"

#include <sys/mman.h>
#include <zip.h>

#include <stdexcept>

namespace tslex::support {
namespace {

void require(bool holds) {
  if (!holds) {
    throw std::logic_error("the support cannot make or read an archive");
  }
}

}  // namespace

std::string zipped(const Members& members) {
  zip_source_t* const buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* const archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  for (const auto& [name, content] : members) {
    const zip_int64_t index = zip_file_add(
        archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    require(index >= 0);
    zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
  }
  zip_stat_t whole{};
  require(zip_close(archive) == 0 && zip_source_stat(buffer, &whole) == 0);
  std::string bytes(whole.size, '\0');
  zip_source_open(buffer);
  zip_source_read(buffer, bytes.data(), bytes.size());
  zip_source_close(buffer);
  zip_source_free(buffer);
  return bytes;
}

Members unzipped(std::string_view archive) {
  zip_t* const opened = zip_open_from_source(
      zip_source_buffer_create(archive.data(), archive.size(), 0, nullptr), ZIP_RDONLY, nullptr);
  require(opened != nullptr);
  Members members;
  zip_stat_t entry;
  while (zip_stat_index(opened, members.size(), ZIP_FL_ENC_RAW, &entry) == 0) {
    std::string& content = members.emplace_back(entry.name, std::string(entry.size, '\0')).second;
    zip_file_t* const file = zip_fopen_index(opened, entry.index, 0);
    zip_fread(file, content.data(), content.size());
    zip_fclose(file);
  }
  zip_discard(opened);
  return members;
}

MemoryFile fileOf(std::string_view bytes) {
  MemoryFile file(fdopen(memfd_create("archive", 0), "w+b"), std::fclose);
  require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size());
  return file;
}

std::string bytesOf(std::FILE* file) {
  require(fseeko(file, 0, SEEK_END) == 0);
  std::string bytes(static_cast<std::size_t>(ftello(file)), '\0');
  std::rewind(file);
  require(std::fread(bytes.data(), 1, bytes.size(), file) == bytes.size());
  return bytes;
}

}  // namespace tslex::support
