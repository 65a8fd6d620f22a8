#include "input.h"

#include <sys/stat.h>
#include <tslex/tokenize.h>
#include <unistd.h>
#include "model/archive/files.h"

#include <algorithm>
#include <cerrno>
#include <new>

namespace tslex::cli {
namespace {

using detail::saved::isAppleDouble;
using detail::saved::kHeadSize;
using detail::saved::throwSystemError;
using model::FileKind;

// Of a text file, or of an archive that comes through a pipe.
constexpr std::size_t kLargestInput = std::size_t{1} << 30;

bool isNamedAsModel(std::string_view path) {
  return path.ends_with(".pt") || path.ends_with(".pth") || path.ends_with(".ptl") ||
         path.ends_with(".jit") || path.ends_with(".torchscript");
}

// Whether to report a non-model found in a folder, rather than skip it.
bool isOfConcern(std::string_view path, FileKind kind) {
  if (kind == FileKind::BrokenModel || kind == FileKind::Flatbuffer) {
    return true;
  }
  // Python keeps lists of folders in .pth files too.
  const bool isOrdinary = kind == FileKind::Checkpoint || kind == FileKind::PythonPackage ||
                          (kind == FileKind::Text && path.ends_with(".pth"));
  return isNamedAsModel(path) && !isOrdinary && !isAppleDouble(path);
}

}  // namespace

std::string displayName(const std::string& path) {
  return path == "-" ? "<stdin>" : path;
}

OpenInput::OpenInput(const Input& input) {
  if (!input.failure.empty()) {
    throw model::Refusal(input.failure);
  }
  file_.reset(input.path == "-" ? fdopen(dup(STDIN_FILENO), "rb")
                                : std::fopen(input.path.c_str(), "rb"));
  if (!file_ && errno == ENOENT && !input.isExplicit && !isNamedAsModel(input.path)) {
    return;  // A dangling link.
  }
  if (!file_) {
    throwSystemError();
  }
  try {
    open(input);
  } catch (const model::NotAModel& other) {
    if (input.isExplicit) {
      takeAsText(input, other);
    } else if (isOfConcern(input.path, other.kind)) {
      throw;
    }
  }
}

void OpenInput::open(const Input& input) {
  struct stat info {};
  if (fstat(fileno(file_.get()), &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0 &&
      (input.path != "-" || ftello(file_.get()) == 0)) {
    sizeOnDisk_ = static_cast<std::size_t>(info.st_size);
  } else {
    // A zip archive is read from its end, so all of a pipe has to be kept.
    readUpTo(kHeadSize);
    if (bytes().find("PK\3\4") == std::string_view::npos && !mayBeText()) {
      throw model::identify(bytes());
    }
    readAll();
    file_.reset(fmemopen(bytes_.get(), size_, "rb"));
    if (!file_) {
      throwSystemError();
    }
  }
  model_.emplace(file_.get());
}

void OpenInput::takeAsText(const Input& input, const model::NotAModel& other) {
  if (size_ == 0 && !hasReadAll_) {
    std::rewind(file_.get());
    readUpTo(kHeadSize);
  }
  const bool isPlain = other.kind == FileKind::Text || size_ == 0;
  if (isNamedAsModel(input.path) || !(isPlain || (other.kind == FileKind::Binary && mayBeText()))) {
    throw other;
  }
  readAll();
  text_ = bytes();
}

// Strings and comments may hold any byte, so a file is only taken for binary if it cannot lex.
bool OpenInput::mayBeText() const {
  const std::string_view head = bytes().substr(0, kHeadSize);
  if (model::identify(head).kind != FileKind::Binary) {
    return true;
  }
  TokenList tokens;
  const Error error = tokenize(head, tokens);
  const bool isCutShort = head.size() == kHeadSize && (error.fault == Fault::UnterminatedString ||
                                                       error.start + 4 > head.size());
  return !error || isCutShort;
}

void OpenInput::readUpTo(std::size_t size) {
  char* const larger = static_cast<char*>(std::realloc(bytes_.get(), size));
  if (larger == nullptr) {
    throw std::bad_alloc();
  }
  static_cast<void>(bytes_.release());
  bytes_.reset(larger);
  size_ += std::fread(larger + size_, 1, size - size_, file_.get());
  hasReadAll_ = size_ < size;
  if (std::ferror(file_.get()) != 0) {
    throwSystemError();
  }
}

void OpenInput::readAll() {
  while (!hasReadAll_) {
    if (std::max(size_, sizeOnDisk_) > kLargestInput) {
      throw model::Refusal("larger than the limit of 1 GiB");
    }
    const std::size_t wanted =
        sizeOnDisk_ >= size_ ? sizeOnDisk_ + 1 : size_ + size_ / 8 + kHeadSize;
    readUpTo(std::min(wanted, kLargestInput + 1));
  }
}

}  // namespace tslex::cli
