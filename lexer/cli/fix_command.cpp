#include <sys/stat.h>
#include <tslex/core/printable.h>
#include <unistd.h>
#include "model/words.h"

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "commands.h"
#include "input.h"

namespace tslex::cli {
namespace {

namespace fs = std::filesystem;
using detail::printable;

const char* volatile unfinished = nullptr;

extern "C" void removeUnfinished(int signal) {
  if (unfinished != nullptr) {
    unlink(unfinished);
  }
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(raise(signal));
}

// A temporary file in the destination's folder, renamed over it atomically on commit.
class AtomicFile {
 public:
  explicit AtomicFile(fs::path destination)
      : destination_(std::move(destination)), path_(destination_.parent_path() / ".tslex-XXXXXX") {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      if (std::signal(signal, removeUnfinished) == SIG_IGN) {
        static_cast<void>(std::signal(signal, SIG_IGN));
      }
    }
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // The write then fails, with a message.
    const int descriptor = mkstemp(path_.data());
    require(descriptor >= 0);
    unfinished = path_.c_str();
    const mode_t mask = umask(0);
    umask(mask);
    struct stat old {};
    fchmod(descriptor, stat(destination_.c_str(), &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask);
    file_.reset(fdopen(descriptor, "w+b"));
  }
  AtomicFile(const AtomicFile&) = delete;
  ~AtomicFile() {
    if (unfinished != nullptr) {
      unlink(unfinished);
    }
    unfinished = nullptr;
  }

  std::FILE* stream() {
    require(file_ != nullptr);
    // libzip hands over 8 KiB at a time.
    static_cast<void>(std::setvbuf(file_.get(), buffer_.data(), _IOFBF, buffer_.size()));
    return file_.get();
  }

  void commit() {
    require(std::fclose(file_.release()) == 0 &&
            std::rename(path_.c_str(), destination_.c_str()) == 0);
    unfinished = nullptr;
  }

 private:
  void require(bool succeeded) const {
    if (!succeeded) {
      const std::string cause = std::generic_category().message(errno);
      throw model::Refusal("cannot write " + destination_.native() + ": " + cause);
    }
  }

  fs::path destination_;
  std::string path_;
  std::string buffer_ = std::string(std::size_t{256} * 1024, '\0');
  File file_;
};

fs::path destinationOf(const std::string& input, const std::string& output) {
  std::error_code absent;
  if (fs::equivalent(input == "-" ? "/dev/stdin" : input, output, absent)) {
    throw model::Refusal("the output is the model itself, which fix never changes");
  }
  if (output == "-" || (fs::exists(output, absent) && !fs::is_regular_file(output, absent))) {
    throw model::Refusal("the output must be a regular file, which " + output + " is not");
  }
  return fs::weakly_canonical(output);
}

}  // namespace

ExitCode fix(const std::string& input, const std::string& output) try {
  const fs::path destination = destinationOf(input, output);
  const OpenInput opened({input, true, {}});
  if (!opened.model()) {
    throw model::Refusal("not a saved model: it is not a zip archive");
  }
  if (output.ends_with(".ptl") && hasFinding(opened.model()->check({{}, true}), "no-bytecode")) {
    throw model::Refusal("the output is named .ptl, but the model has no bytecode; name it .pt");
  }
  AtomicFile file(destination);
  const model::Repair repair = opened.model()->fix(file.stream());
  file.commit();
  std::string summary;
  for (const auto& [role, from, to] : repair.renamings) {
    summary +=
        detail::saved::concat("Renamed the ", role, " `", printable(from), "` to `", to, "`.\n");
  }
  print(summary + "Wrote " + printable(output) +
            (repair.isChanged ? ".\n" : ", an exact copy: there was nothing to repair.\n"),
        stdout);
  return kClean;
} catch (const std::exception& error) {
  print(renderFailure(displayName(input), "not repaired: " + causeIn(error)), stderr);
  return kTrouble;
}

}  // namespace tslex::cli
