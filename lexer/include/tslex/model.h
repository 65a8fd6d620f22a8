// Reads, checks and repairs saved TorchScript models, with no LibTorch. Link tslex::model.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/compiler.h"
#include "model/finding.h"

namespace tslex::TSLEX_RELEASE {
namespace detail::saved {
class Archive;
}

namespace model {

// A file cannot be read, or a model cannot be repaired. what() gives the cause, and is printable.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What a file is, if it is not an archive with TorchScript in it.
enum class FileKind {
  Flatbuffer,  // PyTorch loads these two, but there is no code in them to read.
  PythonPackage,
  Checkpoint,
  BrokenModel,     // It starts as PyTorch's archives do.
  BrokenDownload,  // A Git LFS pointer, a web page, or nothing at all.
  OtherArchive,
  Binary,
  Text,
};

struct NotAModel : Refusal {
  NotAModel(FileKind what, const std::string& cause) : Refusal(cause), kind(what) {}

  FileKind kind;
};

// Classifies a file that is not a readable zip archive, from its first bytes.
NotAModel identify(std::string_view head);

struct Renaming {
  std::string role;  // Such as "argument" or "Python module".
  std::string from;
  std::string to;
};

struct FixOptions {
  // From a name that the repair has to replace, to the one to use. It makes up the others.
  std::map<std::string, std::string, std::less<>> newNames;
};

struct Repair {
  bool isChanged = false;
  std::vector<Renaming> renamings;
};

// One thread at a time may use a Model. Every call can throw Refusal or std::bad_alloc.
class Model {
 public:
  explicit Model(const std::filesystem::path& path);
  // The file must be seekable, and stay open while the Model lives.
  explicit Model(std::FILE* file);

  // Calls `visit(member, text)` for each code member. The text lives only as long as the call.
  void forEachCode(const std::function<void(const std::string&, std::string_view)>& visit) const;

  Report check(const Options& options = {}) const;

  // Writes a model that PyTorch loads, then reads it back to check it. Open `output` with "w+b".
  Repair fix(std::FILE* output, const FixOptions& options = {}) const;

 private:
  std::shared_ptr<std::FILE> ownFile_;
  std::shared_ptr<const detail::saved::Archive> archive_;
};

// What tslex refuses in a text, and what PyTorch's lexer would refuse or misread.
Report checkText(std::string_view text, const Options& options = {});

// The same, and what PyTorch's Parser would refuse in a text of functions and classes.
Report checkScript(std::string_view text, const Options& options = {});

}  // namespace model
}  // namespace tslex::TSLEX_RELEASE
