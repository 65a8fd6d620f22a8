#include "zip_stream.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>

#include "bytes.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// PyTorch starts each stored member at a multiple of 64 bytes, so that tensors can be mapped.
// libzip cannot, so this adds an extra field of padding to each local header that it writes.
class Aligner {
 public:
  // libzip asks for the position before a member's header, and before new content. After that
  // content it seeks back, and writes the header again.
  void notePosition(zip_int64_t position) {
    headerStart_ = position == contentStart_ ? -1 : position;
  }

  bool write(std::string_view bytes, std::FILE* output) {
    const zip_int64_t start = std::exchange(headerStart_, -1);
    if (start >= 0 && bytes.size() == kFixedSize && bytes.starts_with("PK\3\4")) {
      return writeFixedPart(bytes, static_cast<std::size_t>(start), output);
    }
    const bool endsHeader = headerLeft_ > 0 && (headerLeft_ -= bytes.size()) == 0;
    return put(bytes, output) && (!endsHeader || putPadding(output));
  }

 private:
  static constexpr std::size_t kFixedSize = 30;
  static constexpr std::size_t kAlignment = 64;
  static constexpr std::size_t kFieldHeader = 4;

  static bool put(std::string_view bytes, std::FILE* output) {
    return std::fwrite(bytes.data(), 1, bytes.size(), output) == bytes.size();
  }

  bool writeFixedPart(std::string_view bytes, std::size_t start, std::FILE* output) {
    const std::uint64_t extraSize = littleEndian(bytes.substr(28, 2));
    headerLeft_ = littleEndian(bytes.substr(26, 2)) + extraSize;
    const std::size_t end = start + kFixedSize + headerLeft_;
    const bool isStored = littleEndian(bytes.substr(8, 2)) == 0;
    const bool needsPadding = isStored && end % kAlignment != 0 && extraSize < 0xFF00;
    if (std::exchange(lastHeader_, start) != start) {
      padding_ = needsPadding ? kFieldHeader + (0 - end - kFieldHeader) % kAlignment : 0;
    }
    const bool isEmpty = littleEndian(bytes.substr(22, 4)) == 0;
    contentStart_ = isEmpty ? -1 : static_cast<zip_int64_t>(end + padding_);
    const char newSize[] = {static_cast<char>(extraSize + padding_),
                            static_cast<char>((extraSize + padding_) >> 8)};
    return put(bytes.substr(0, 28), output) && put({newSize, 2}, output);
  }

  // "FB" is the ID of PyTorch's own padding.
  bool putPadding(std::FILE* output) const {
    const char field[kFieldHeader + kAlignment] = {'F', 'B',
                                                   static_cast<char>(padding_ - kFieldHeader)};
    return put({field, padding_}, output);
  }

  zip_int64_t headerStart_ = -1;
  zip_int64_t contentStart_ = -1;
  std::size_t lastHeader_ = SIZE_MAX;
  std::size_t headerLeft_ = 0;  // Of the name and the extra fields.
  std::size_t padding_ = 0;
};

struct Streams {
  std::FILE* input;
  std::FILE* output;
  zip_uint64_t inputSize;
  bool hidesUtf8Flags;
  zip_error_t error;
  Aligner aligner;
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
  const auto notePosition = [&] {
    const zip_int64_t position = ftello(streams.output);
    streams.aligner.notePosition(position);
    return position;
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
      return resultOrError(
          streams.aligner.write({static_cast<const char*>(data), size}, streams.output),
          ZIP_ER_WRITE, size);
    case ZIP_SOURCE_SEEK_WRITE:
      return resultOrError(seek(streams.output, data) && notePosition() >= 0, ZIP_ER_WRITE);
    case ZIP_SOURCE_TELL_WRITE:
      return notePosition();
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
      Streams{input, output, static_cast<zip_uint64_t>(size), hidesUtf8Flags, {}, {}});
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
