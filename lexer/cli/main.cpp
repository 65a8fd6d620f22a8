#include <tslex/core/printable.h>
#include <tslex/tokenize.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <new>

#include "commands.h"

namespace tslex::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  tslex check model.pt                  find out why a saved model will not load
  tslex fix model.pt -o fixed.pt        write one that does
  tslex check models/ --format=jsonl
  echo 'a is not None' | tslex tokens -

Exit code: 0 if clean, 1 with findings, 2 for wrong usage or input that cannot be read.
)";

constexpr const char* kCheckExamples = R"(Examples:
  tslex check model.pt
  tslex check models/ --ignore external-operator
  tslex check --as=script functions.py
  tslex check src/ --include '*.py'

Exit code: 0 if clean or with only notes, 1 with findings, 2 for input that cannot be read.
)";

constexpr const char* kFixExamples = R"(Examples:
  tslex fix model.pt -o fixed.pt
  tslex fix model.pt -o fixed.pt --rename größe=size --format=jsonl

Exit code: 0 if OUT was written, 2 if not. MODEL is never changed.
)";

constexpr const char* kTokensExamples = R"(Examples:
  echo 'a is not None' | tslex tokens -
  tslex tokens --format=jsonl model.pt | jq -r 'select(.kind == "ident").text'
)";

ExitCode misuse(std::string_view problem) {
  print("tslex: " + detail::printable(problem) + "\nTry tslex --help.\n", stderr);
  return kTrouble;
}

// CLI11 reads `[a,b]` as a list, and has no switch for that. A zero byte after the bracket stops
// it. The result is in reverse order, as App::parse takes it.
std::vector<std::string> guarded(int argc, char** argv) {
  std::vector<std::string> arguments;
  while (--argc > 0) {
    std::string& argument = arguments.emplace_back(argv[argc]);
    argument.append(argument.ends_with(']') ? 1 : 0, '\0');
  }
  return arguments;
}

std::string withoutGuard(const std::string& argument) {
  return argument.substr(0, argument.find('\0'));
}

ExitCode run(int argc, char** argv) {
  CLI::App app("Checks and repairs saved TorchScript models, and lexes TorchScript.", "tslex");
  app.set_version_flag("--version", "tslex " TSLEX_VERSION);
  app.require_subcommand(0, 1);

  Selection selection;
  std::string format = "text";
  const auto addFormat = [&](CLI::App* command) {
    command->add_option("--format", format, "How to print")
        ->check(CLI::IsMember({"text", "jsonl"}).description(""))
        ->type_name("text|jsonl");
  };
  const auto addReader = [&](const char* name, const char* purpose, const char* examples) {
    CLI::App* const command = app.add_subcommand(name, purpose)->footer(examples);
    command
        ->add_option("PATH", selection.paths,
                     "A saved model, a text, a folder, or - for standard input")
        ->required()
        ->type_name("")
        ->transform(withoutGuard);
    addFormat(command);
    command->add_option("--include", selection.globs, "In folders, also take the files that match")
        ->type_name("GLOB")
        ->transform(withoutGuard)
        ->allow_extra_args(false);
    return command;
  };

  CLI::App* const checking = addReader(
      "check", "Say why PyTorch would refuse or misread a model or a text", kCheckExamples);
  std::string reading = "tokens";
  checking->add_option("--as", reading, "With script, check the syntax of texts too")
      ->check(CLI::IsMember({"tokens", "script"}).description(""))
      ->type_name("script");
  std::vector<std::string> ignored;
  checking->add_option("--ignore", ignored, "Leave out the findings of a rule")
      ->check(CLI::IsMember(
                  std::vector<std::string>(std::begin(model::kRules), std::end(model::kRules)))
                  .description(""))
      ->type_name("RULE")
      ->allow_extra_args(false)
      ->delimiter(',');

  CLI::App* const fixing =
      app.add_subcommand("fix", "Respell a saved model so that PyTorch loads it")
          ->footer(kFixExamples);
  std::string input;
  std::string output;
  fixing->add_option("MODEL", input, "A saved model, or - for standard input")
      ->required()
      ->type_name("")
      ->transform(withoutGuard);
  fixing->add_option("-o,--output", output, "Where to write the repaired model")
      ->required()
      ->type_name("OUT")
      ->transform(withoutGuard);
  std::vector<std::string> renames;
  fixing->add_option("--rename", renames, "Choose the new name of something that needs one")
      ->type_name("OLD=NEW")
      ->transform(withoutGuard)
      ->allow_extra_args(false);
  addFormat(fixing);

  addReader("tokens", "Print each token's line, column, kind and text", kTokensExamples);
  app.footer(kExamples);

  try {
    app.parse(guarded(argc, argv));
  } catch (const CLI::CallForHelp&) {
    print(app.help(), stdout);
    return kClean;
  } catch (const CLI::CallForVersion&) {
    print(app.version() + '\n', stdout);
    return kClean;
  } catch (const CLI::ParseError& error) {
    return misuse(error.what());
  }
  if (app.get_subcommands().empty()) {
    print(app.help(), stderr);
    return kTrouble;
  }
  if (std::count(selection.paths.begin(), selection.paths.end(), "-") > 1) {
    return misuse("- can stand only once for standard input");
  }
  if (TokenList none; const Error error = tokenize("", none)) {
    return misuse(causeOf(error.fault));
  }
  model::FixOptions repair;
  for (const std::string& rename : renames) {
    // An old name can hold `=`, and a new one cannot.
    const std::size_t sign = rename.rfind('=');
    if (sign == std::string::npos) {
      return misuse("--rename takes OLD=NEW, and not " + rename);
    }
    if (!repair.newNames.emplace(rename.substr(0, sign), rename.substr(sign + 1)).second) {
      return misuse("--rename is given twice for " + rename.substr(0, sign));
    }
  }
  const Format chosen = format == "text" ? Format::Text : Format::JsonLines;
  return *fixing ? fix(input, output, chosen, repair)
         : *checking
             ? check(selection, chosen, {{ignored.begin(), ignored.end()}}, reading == "script")
             : printTokens(selection, chosen);
}

}  // namespace
}  // namespace tslex::cli

int main(int argc, char** argv) try {
  return tslex::cli::run(argc, argv);
} catch (const std::bad_alloc&) {
  tslex::cli::exitOutOfMemory();
}
