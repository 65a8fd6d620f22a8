#include "inputs.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "archive.h"

namespace tslex::cli {
namespace {

namespace fs = std::filesystem;

// Of a text file, or of an archive that comes through a pipe. Tokens take up to nine times this.
constexpr std::size_t kLargestInput = std::size_t{1} << 30;
constexpr std::size_t kHeadSize = 8192;

absl::Status systemError(int code) {
  return absl::UnavailableError(std::generic_category().message(code));
}

bool isNamedAsModel(const fs::path& path) {
  return path.extension() == ".pt" || path.extension() == ".ptl";
}

void addFolder(const fs::path& folder, std::vector<Input>& inputs) {
  for (std::vector<fs::path> pending = {folder}; !pending.empty();) {
    const fs::path current = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(current, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      std::error_code unreadable;  // Opening the file will say so.
      if (entry->is_directory(unreadable)) {
        // A link to a folder could lead in a circle.
        if (!entry->is_symlink(unreadable)) {
          pending.push_back(path);
        }
      } else if ((path.extension() == ".py" || path.extension() == ".ir" || isNamedAsModel(path)) &&
                 !entry->is_other(unreadable)) {
        inputs.push_back({path, {}});
      }
    }
    if (error) {
      inputs.push_back({current, systemError(error.value())});
    }
  }
}

// Appends up to `size` bytes, and says whether that many were there.
bool readMore(std::FILE* file, std::size_t size, std::string& bytes) {
  const std::size_t old = bytes.size();
  bytes.resize(old + size);
  bytes.resize(old + std::fread(&bytes[old], 1, size, file));
  return bytes.size() == old + size;
}

absl::Status readRest(std::FILE* file, std::size_t knownSize, std::string& bytes) {
  for (bool more = knownSize <= kLargestInput; more && bytes.size() <= kLargestInput;) {
    const std::size_t wanted = knownSize >= bytes.size() ? knownSize + 1 : 2 * bytes.size();
    more = std::feof(file) == 0 &&
           readMore(file, std::min(wanted, kLargestInput + 1) - bytes.size(), bytes);
  }
  if (std::ferror(file) != 0) {
    return systemError(errno);
  }
  return std::max(knownSize, bytes.size()) > kLargestInput
             ? absl::ResourceExhaustedError("larger than the limit of 1 GiB")
             : absl::OkStatus();
}

// Why bytes that open so are not UTF-8 text, if that is plain.
absl::Status notText(std::string_view head) {
  if (head.starts_with("\x80") && head.substr(1).starts_with('\x02')) {
    return absl::InvalidArgumentError("a pickled checkpoint, with no TorchScript in it");
  }
  if (head.size() >= 8 && head.substr(4, 4) == "PTMF") {
    return absl::InvalidArgumentError("a flatbuffer model, with bytecode and no TorchScript in it");
  }
  const auto isZero = [&](std::size_t at) { return head[at] == '\0'; };
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") ||
      (head.size() >= 4 && isZero(0) == isZero(2) && isZero(1) == isZero(3) &&
       isZero(0) != isZero(1))) {
    return absl::InvalidArgumentError("UTF-16 or UTF-32 text; save it as UTF-8");
  }
  // Each escape adds three bytes, so this asks whether a tenth of them need one.
  if (10 * (printable(head, "\t\n\v\f\r").size() - head.size()) >
      3 * std::max<std::size_t>(head.size(), 20)) {
    return absl::InvalidArgumentError("a binary file, not TorchScript or a saved model");
  }
  return absl::OkStatus();
}

absl::Status lexFile(const std::string& path, std::FILE* file, TokenList& tokens,
                     LexedVisitor visit) {
  const std::string name = displayName(path);
  const auto lexMember = [&](const Source& member) {
    visit(member, tokenize(member.text, tokens));
  };
  struct stat info {};
  const bool isRegular = fstat(fileno(file), &info) == 0 && S_ISREG(info.st_mode);

  std::string bytes;
  readMore(file, kHeadSize, bytes);
  const bool isZip = bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
  if (isZip && isRegular) {
    return visitArchive(name, file, lexMember);
  }
  // Strings and comments may hold any byte, so a file is only taken for binary if it cannot lex.
  absl::Status kind = notText(bytes);
  if (!isZip && std::ferror(file) == 0) {
    if (isNamedAsModel(path)) {
      return kind.ok() ? absl::InvalidArgumentError("not a saved model: it is no zip archive")
                       : kind;
    }
    if (!kind.ok()) {
      const PlacedError error = tokenize(bytes, tokens);
      if (error.fault == Fault::StrayCharacter ||
          (error.fault == Fault::NotUtf8 && error.start + 4 <= bytes.size())) {
        return kind;
      }
    }
  }
  if (absl::Status status =
          readRest(file, isRegular ? static_cast<std::size_t>(info.st_size) : 0, bytes);
      !status.ok()) {
    return status;
  }
  if (isZip) {
    return visitArchive(name, bytes, lexMember);
  }
  const PlacedError error = tokenize(bytes, tokens);
  if (error && !kind.ok()) {
    return kind;
  }
  visit({name, bytes}, error);
  return absl::OkStatus();
}

}  // namespace

std::vector<Input> expandFolders(const std::vector<std::string>& paths) {
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    if (std::error_code error; path == "-" || !fs::is_directory(path, error)) {
      inputs.push_back({path, {}});
      continue;
    }
    const auto before = static_cast<std::ptrdiff_t>(inputs.size());
    addFolder(path, inputs);
    if (inputs.begin() + before == inputs.end()) {
      inputs.push_back(
          {path, absl::NotFoundError("a folder with no .py, .ir, .pt or .ptl file in it")});
    }
    std::sort(inputs.begin() + before, inputs.end(),
              [](const Input& left, const Input& right) { return left.path < right.path; });
  }
  return inputs;
}

std::string displayName(const std::string& path) {
  return path == "-" ? "<stdin>" : path;
}

absl::Status lexInput(const std::string& path, TokenList& tokens, LexedVisitor visit) try {
  if (path == "-") {
    return lexFile(path, stdin, tokens, visit);
  }
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  return file ? lexFile(path, file.get(), tokens, visit) : systemError(errno);
} catch (const std::bad_alloc&) {
  return absl::ResourceExhaustedError("out of memory");
}

}  // namespace tslex::cli
