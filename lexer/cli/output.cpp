#include "output.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace tslex::cli {
namespace {

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void print(std::string_view text, std::FILE* stream) {
  if (text.empty()) {
    return;
  }
  const bool failed =
      std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0;
  if (failed && stream == stdout) {
    // EPIPE means that the parent ignores SIGPIPE. Exit silently, as the signal would.
    if (errno != EPIPE) {
      std::perror("tslex: cannot write");
    }
    std::_Exit(kTrouble);
  }
}

void exitOutOfMemory() {
  print("tslex: out of memory\n", stderr);
  std::_Exit(kTrouble);
}

bool isTerminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && variable("TERM") != "dumb";
}

std::string painted(const std::string& text, const char* style, std::FILE* stream) {
  return isTerminal(stream) && variable("NO_COLOR").empty()
             ? std::string("\x1B[") + style + 'm' + text + "\x1B[0m"
             : text;
}

}  // namespace tslex::cli
