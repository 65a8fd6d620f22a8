#include <absl/flags/flag.h>
#include <absl/flags/parse.h>
#include <tslex/tokenize.h>

#include <algorithm>

#include "commands.h"
#include "source.h"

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

ExitCode run(int argc, char** argv) {
  // Left to itself, abseil would exit with 1, which here means findings, and echo a bad flag raw.
  for (int i = 1; i < argc && std::string_view(argv[i]) != "--"; ++i) {
    const std::string argument = argv[i];
    if (argument == "--help" || argument == "-h" || argument == "--version") {
      print(argument == "--version" ? "tslex " TSLEX_VERSION "\n" : kHelp, stdout);
      return kClean;
    }
    if (argument == "--format" && i + 1 < argc) {
      ++i;
    } else if (argument.size() > 1 && argument[0] == '-' && !argument.starts_with("--format=")) {
      return misuse("unknown or incomplete flag: " + argument);
    }
  }
  const std::vector<char*> rest = absl::ParseCommandLine(argc, argv);
  const std::vector<std::string> arguments(rest.begin() + 1, rest.end());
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
