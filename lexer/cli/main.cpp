#include <absl/flags/flag.h>
#include <absl/flags/parse.h>
#include <tslex/tokenize.h>

#include <algorithm>
#include <cstdlib>

#include "commands.h"

ABSL_FLAG(std::string, format, "text", "text or jsonl");

namespace tslex::cli {
namespace {

constexpr std::string_view kHelp =
    R"(Lexes TorchScript: source, operator schemas, printed graphs and saved models.

Usage:
  tslex tokens [--format=text|jsonl] FILE...   print each token's line, column, kind and text
  tslex check PATH...                          report errors, and what PyTorch would misread
  tslex --help | --version

A FILE is text, a saved model (.pt, .ptl), or - for standard input. A PATH can also be a folder,
which stands for the .py, .ir, .pt and .ptl files under it.

Examples:
  tslex check model.pt                         find out why a saved model will not load
  tslex check src/ models/
  echo 'a is not None' | tslex tokens -
  tslex tokens --format=jsonl model.pt | jq -r 'select(.kind == "ident").text'

Exit code: 0 if clean, 1 with findings, 2 for wrong usage or input that cannot be read.
)";

ExitCode misuse(const std::string& problem) {
  print("tslex: " + printable(problem) + "\nTry tslex --help.\n", stderr);
  return kTrouble;
}

// The arguments that are not flags. Abseil exits with 1 on a bad flag, which here means findings.
std::vector<std::string> parseFlags(int argc, char** argv) {
  static bool isParsing = true;
  static_cast<void>(std::atexit([] {
    if (isParsing) {
      std::_Exit(misuse("wrong usage"));
    }
  }));
  const std::vector<char*> rest = absl::ParseCommandLine(argc, argv);
  isParsing = false;
  return {rest.begin() + 1, rest.end()};
}

ExitCode run(int argc, char** argv) {
  // Abseil's own help lists flags by source file, and exits with 1.
  for (int i = 1; i < argc && std::string_view(argv[i]) != "--"; ++i) {
    const std::string_view argument = argv[i];
    if (argument == "--help" || argument == "-h" || argument == "--version") {
      print(argument == "--version" ? "tslex " TSLEX_VERSION "\n" : kHelp, stdout);
      return kClean;
    }
  }
  const std::vector<std::string> arguments = parseFlags(argc, argv);
  if (arguments.empty()) {
    print(kHelp, stderr);
    return kTrouble;
  }
  const std::string& command = arguments[0];
  const std::vector<std::string> paths(arguments.begin() + 1, arguments.end());
  const std::string format = absl::GetFlag(FLAGS_format);
  if (command != "tokens" && command != "check") {
    return misuse("no command is called '" + command + "': use tokens or check");
  }
  if (format != "text" && (format != "jsonl" || command != "tokens")) {
    return misuse("--format takes text, or jsonl with the tokens command");
  }
  if (paths.empty() || std::count(paths.begin(), paths.end(), "-") > 1) {
    return misuse(command + " needs files, among which - stands once for standard input");
  }
  if (TokenList none; const Error error = tokenize("", none)) {
    return misuse(std::string(causeOf(error.fault)));
  }
  return command == "check"
             ? check(paths)
             : printTokens(paths, format == "text" ? Format::Text : Format::JsonLines);
}

}  // namespace
}  // namespace tslex::cli

int main(int argc, char** argv) {
  return tslex::cli::run(argc, argv);
}
