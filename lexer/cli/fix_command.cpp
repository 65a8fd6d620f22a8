#include <sys/stat.h>
#include <sys/xattr.h>
#include <tslex/core/printable.h>
#include <unistd.h>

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

// The permissions that open a file of `group` to nobody to whom the input is closed.
mode_t widestMode(const fs::path& input, gid_t group) {
  struct stat source {};
  if (stat(input.c_str(), &source) != 0 || !S_ISREG(source.st_mode)) {
    return 0777;
  }
  // The mode does not show whom an access control list shuts out.
  if (getxattr(input.c_str(), "system.posix_acl_access", nullptr, 0) > 0) {
    return source.st_mode & 0700;
  }
  const mode_t forBoth = (source.st_mode >> 3) & source.st_mode & 07;
  return source.st_gid == group ? source.st_mode : (source.st_mode & 0700) | forBoth * 011;
}

// A temporary file in the destination's folder, renamed over it atomically on commit.
class AtomicFile {
 public:
  AtomicFile(fs::path destination, const fs::path& input)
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
    const mode_t usual = stat(destination_.c_str(), &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask;
    if (struct stat own{}; fstat(descriptor, &own) == 0) {
      fchmod(descriptor, usual & widestMode(input, own.st_gid));
    }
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

fs::path destinationOf(const fs::path& input, const std::string& output) {
  const auto requireReplaceable = [&](const fs::path& path) {
    std::error_code absent;
    if (fs::equivalent(input, path, absent)) {
      throw model::Refusal("the output is the model itself, which fix never changes");
    }
    if (output == "-" || (fs::exists(path, absent) && !fs::is_regular_file(path, absent))) {
      throw model::Refusal("the output must be a regular file, which " + output + " is not");
    }
    return path;
  };
  // /dev/stdout may have no canonical path, and `absent/../a` names a file only once resolved.
  // That file may be a link, which takes a second pass.
  return requireReplaceable(fs::weakly_canonical(fs::weakly_canonical(requireReplaceable(output))));
}

}  // namespace

ExitCode fix(const std::string& input, const std::string& output, Format format,
             const model::FixOptions& options) try {
  const fs::path source = input == "-" ? "/dev/stdin" : input;
  const fs::path destination = destinationOf(source, output);
  const OpenInput opened({input, true, {}});
  if (!opened.model()) {
    throw model::Refusal("not a saved model: it is not a zip archive");
  }
  if (output.ends_with(".ptl") && hasFinding(opened.model()->check({{}, true}), "no-bytecode")) {
    throw model::Refusal("the output is named .ptl, but the model has no bytecode; name it .pt");
  }
  AtomicFile file(destination, source);
  const model::Repair repair = opened.model()->fix(file.stream(), options);
  file.commit();
  print(render(displayName(input), repair.renamings, format), stdout);
  // Standard output holds only JSON, if that is asked for.
  print("Wrote " + printable(output) +
            (repair.isChanged ? ".\n" : ", an exact copy: there was nothing to repair.\n"),
        format == Format::Text ? stdout : stderr);
  return kClean;
} catch (const std::exception& error) {
  print(renderFailure(displayName(input), "not repaired: " + causeIn(error)), stderr);
  return kTrouble;
}

}  // namespace tslex::cli
