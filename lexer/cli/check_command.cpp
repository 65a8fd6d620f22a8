#include <absl/strings/str_format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <thread>

#include "commands.h"
#include "findings.h"
#include "inputs.h"
#include "report.h"

namespace tslex::cli {
namespace {

struct Result {
  std::string findings;
  std::string failure;
};

Result checkOne(const Input& input, TokenList& tokens) {
  Result result;
  const auto inspect = [&](const Source& source, const Error& error) {
    const Warnings warnings = findWarnings(source, tokens);
    result.findings += render(source, warnings.first, stdout);
    if (warnings.count > Warnings::kMost) {
      absl::StrAppendFormat(&result.findings, "%s: note: %d more warnings are not shown\n",
                            printable(source.name), warnings.count - Warnings::kMost);
    }
    if (error) {
      result.findings += render(source, {explain(error, source.text, tokens)}, stdout);
    }
  };
  const absl::Status status =
      input.status.ok() ? lexInput(input.path, tokens, inspect) : input.status;
  if (!status.ok()) {
    result.failure = renderFailure(input.path, status);
  }
  return result;
}

// Prints results in the order of the inputs, whichever thread finishes first.
class OrderedPrinter {
 public:
  explicit OrderedPrinter(std::size_t count) : results_(count) {}

  void add(std::size_t index, Result result) {
    const std::lock_guard lock(mutex_);
    results_[index] = std::move(result);
    ++finished_;
    for (; printed_ < results_.size() && results_[printed_]; ++printed_) {
      const Result ready = std::move(*results_[printed_]);
      if (!ready.findings.empty() || !ready.failure.empty()) {
        eraseProgress();
        print(ready.findings, stdout);
        print(ready.failure, stderr);
        code_ = std::max(code_, ready.failure.empty() ? kFindings : kTrouble);
      }
    }
    if (isWatched_ && Clock::now() >= nextProgress_) {
      print(absl::StrFormat("\rChecked %d of %d files", finished_, results_.size()), stderr);
      showsProgress_ = true;
      nextProgress_ = Clock::now() + std::chrono::milliseconds(100);
    }
  }

  ExitCode finish() {
    eraseProgress();
    if (isWatched_ && code_ == kClean) {
      print(absl::StrFormat("No findings in %d file%s.\n", finished_, finished_ == 1 ? "" : "s"),
            stderr);
    }
    return code_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void eraseProgress() {
    if (std::exchange(showsProgress_, false)) {
      print("\r\x1B[K", stderr);
    }
  }

  std::mutex mutex_;
  std::vector<std::optional<Result>> results_;
  std::size_t finished_ = 0;
  std::size_t printed_ = 0;
  ExitCode code_ = kClean;
  bool isWatched_ = isTerminal(stderr);
  bool showsProgress_ = false;
  Clock::time_point nextProgress_ = Clock::now() + std::chrono::milliseconds(250);
};

}  // namespace

ExitCode check(const std::vector<std::string>& paths) {
  const std::vector<Input> inputs = expandFolders(paths);
  OrderedPrinter printer(inputs.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    TokenList tokens;
    for (std::size_t index = next++; index < inputs.size(); index = next++) {
      printer.add(index, checkOne(inputs[index], tokens));
    }
  };
  std::vector<std::thread> others;
  while (others.size() + 1 <
         std::min<std::size_t>(inputs.size(), std::thread::hardware_concurrency())) {
    others.emplace_back(work);
  }
  work();
  for (std::thread& thread : others) {
    thread.join();
  }
  return printer.finish();
}

}  // namespace tslex::cli
