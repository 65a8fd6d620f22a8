#include "zip_stream.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

struct Streams {
  std::FILE* input;
  std::FILE* output;
  zip_uint64_t inputSize;
  bool hidesUtf8Flags;
  zip_error_t error;
};

// Bit 11 of the flags, which stand 8 bytes into each entry of the central directory.
void hideUtf8Flags(char* bytes, std::size_t size) {
  const std::string_view text(bytes, size);
  for (std::size_t at = text.find("PK\1\2"); at < size && at + 9 < size;
       at = text.find("PK\1\2", at + 1)) {
    bytes[at + 9] &= ~0x08;
  }
}

bool seek(std::FILE* file, const void* request) {
  const auto& arguments = *static_cast<const zip_source_args_seek_t*>(request);
  return fseeko(file, arguments.offset, arguments.whence) == 0;
}

zip_int64_t serve(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
  Streams& streams = *static_cast<Streams*>(state);
  const auto resultOrError = [&](bool succeeded, int code, zip_uint64_t result = 0) -> zip_int64_t {
    if (!succeeded) {
      zip_error_set(&streams.error, code, errno);
    }
    return succeeded ? static_cast<zip_int64_t>(result) : -1;
  };
  switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_WRITABLE |
             ZIP_SOURCE_MAKE_COMMAND_BITMASK(ZIP_SOURCE_BEGIN_WRITE_CLONING);
    case ZIP_SOURCE_STAT:
      zip_stat_init(static_cast<zip_stat_t*>(data));
      static_cast<zip_stat_t*>(data)->size = streams.inputSize;
      static_cast<zip_stat_t*>(data)->valid = ZIP_STAT_SIZE;
      return sizeof(zip_stat_t);
    case ZIP_SOURCE_READ: {
      const std::size_t count = std::fread(data, 1, size, streams.input);
      if (streams.hidesUtf8Flags) {
        hideUtf8Flags(static_cast<char*>(data), count);
      }
      return resultOrError(std::ferror(streams.input) == 0, ZIP_ER_READ, count);
    }
    case ZIP_SOURCE_SEEK:
      return resultOrError(seek(streams.input, data), ZIP_ER_SEEK);
    case ZIP_SOURCE_TELL:
      return ftello(streams.input);
    // The members before the first change keep their offsets, and so their alignment.
    case ZIP_SOURCE_BEGIN_WRITE_CLONING:
      return resultOrError(copyStart(streams.input, streams.output, size), ZIP_ER_WRITE);
    case ZIP_SOURCE_WRITE:
      return resultOrError(std::fwrite(data, 1, size, streams.output) == size, ZIP_ER_WRITE, size);
    case ZIP_SOURCE_SEEK_WRITE:
      return resultOrError(seek(streams.output, data), ZIP_ER_WRITE);
    case ZIP_SOURCE_TELL_WRITE:
      return ftello(streams.output);
    case ZIP_SOURCE_COMMIT_WRITE:
      return resultOrError(std::fflush(streams.output) == 0, ZIP_ER_WRITE);
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data(&streams.error, data, size);
    case ZIP_SOURCE_FREE:
      delete &streams;
      return 0;
    default:
      return 0;
  }
}

}  // namespace

zip_t* openZip(std::FILE* input, std::FILE* output, bool hidesUtf8Flags, zip_error_t& error) {
  const off_t size = fseeko(input, 0, SEEK_END) == 0 ? ftello(input) : -1;
  // libzip would take an empty file for a new archive.
  if (size <= 0) {
    zip_error_set(&error, size == 0 ? ZIP_ER_NOZIP : ZIP_ER_READ, errno);
    return nullptr;
  }
  auto streams = std::make_unique<Streams>(
      Streams{input, output, static_cast<zip_uint64_t>(size), hidesUtf8Flags, {}});
  zip_source_t* const source = zip_source_function_create(serve, streams.get(), &error);
  if (source == nullptr) {
    return nullptr;
  }
  Streams* const owned = streams.release();
  zip_t* const archive = zip_open_from_source(source, output == nullptr ? ZIP_RDONLY : 0, &error);
  // Opening has read the whole central directory, and members must come through unchanged.
  owned->hidesUtf8Flags = false;
  if (archive == nullptr) {
    zip_source_free(source);
  }
  return archive;
}

bool copyStart(std::FILE* input, std::FILE* output, zip_uint64_t size) {
  // Sized for the CPU cache. From malloc, because an exception must not unwind through libzip.
  constexpr zip_uint64_t kChunk = zip_uint64_t{256} * 1024;
  const std::unique_ptr<void, decltype(&std::free)> buffer(std::malloc(kChunk), std::free);
  bool isFine = buffer && fseeko(input, 0, SEEK_SET) == 0;
  for (std::size_t count = 1; isFine && count > 0; size -= count) {
    count = std::fread(buffer.get(), 1, std::min(size, kChunk), input);
    isFine = std::ferror(input) == 0 && std::fwrite(buffer.get(), 1, count, output) == count;
  }
  return isFine;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
