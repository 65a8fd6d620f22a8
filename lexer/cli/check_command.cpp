#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "commands.h"
#include "input.h"

namespace tslex::cli {
namespace {

struct Request {
  Format format;
  const model::Options& options;
  bool isScript;
};

struct Result {
  enum class Kind { PassedOver, NotChecked, Model, Text };

  Kind kind = Kind::PassedOver;
  ExitCode code = kClean;
  std::string findings;
  std::string failure;
};

model::Report reportOn(const Input& input, const Request& request, Result& result) try {
  const OpenInput opened(input);
  if (opened.text()) {
    result.kind = Result::Kind::Text;
    const bool isScript = request.isScript && !input.path.ends_with(".ir");
    return (isScript ? model::checkScript : model::checkText)(*opened.text(), request.options);
  }
  if (opened.model()) {
    model::Options options = request.options;
    options.isForLiteInterpreter = input.path.ends_with(".ptl");
    model::Report report = opened.model()->check(options);
    result.kind =
        hasFinding(report, "not-checked") ? Result::Kind::NotChecked : Result::Kind::Model;
    return report;
  }
  return {};
} catch (const model::NotAModel& other) {
  if (other.kind != model::FileKind::Flatbuffer && other.kind != model::FileKind::PythonPackage) {
    throw;
  }
  result.kind = Result::Kind::NotChecked;
  model::Report report;
  if (!request.options.ignoredRules.contains("not-checked")) {
    report.findings.push_back({model::Severity::Note, "not-checked", other.what(), {}, {}});
  }
  return report;
}

Result checkOne(const Input& input, const Request& request) {
  Result result;
  const std::string name = displayName(input.path);
  try {
    const model::Report report = reportOn(input, request, result);
    result.findings = render(name, report, request.format, stdout);
    result.code = report.isClean ? kClean : kFindings;
  } catch (const std::exception& error) {
    result = {Result::Kind::Text, kTrouble, {}, renderFailure(name, causeIn(error))};
    if (request.format == Format::JsonLines) {
      const model::Finding failure{model::Severity::Error, "unreadable", causeIn(error), {}, {}};
      result.findings = render(name, {{failure}, 0, false}, request.format, stdout);
    }
  }
  return result;
}

// Prints results in the order of the inputs, whichever thread finishes first.
class OrderedPrinter {
 public:
  explicit OrderedPrinter(std::size_t count) : count_(count) {}

  void add(std::size_t index, Result result) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(index, std::move(result));
    for (; !waiting_.empty() && waiting_.begin()->first == printed_; ++printed_) {
      const Result ready = std::move(waiting_.extract(waiting_.begin()).mapped());
      if (!ready.findings.empty() || !ready.failure.empty()) {
        eraseProgress();
        print(ready.findings, stdout);
        print(ready.failure, stderr);
      }
      code_ = std::max(code_, ready.code);
      passedOver_ += ready.kind == Result::Kind::PassedOver;
      texts_ += ready.kind == Result::Kind::Text;
      cleanModels_ += ready.kind == Result::Kind::Model && ready.code == kClean;
    }
    if (isWatched_ && Clock::now() >= nextProgress_) {
      print("\rChecked " + std::to_string(printed_ + waiting_.size()) + " of " +
                std::to_string(count_) + " files",
            stderr);
      showsProgress_ = true;
      nextProgress_ = Clock::now() + std::chrono::milliseconds(100);
    }
  }

  ExitCode finish() {
    eraseProgress();
    const auto counted = [](std::size_t count, const std::string& noun) {
      return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
    };
    if (cleanModels_ > 0) {
      print("No fault found in " + counted(cleanModels_, "model") +
                ". Not checked: types, and whether your PyTorch has each operator.\n",
            stderr);
    } else if (isWatched_ && code_ == kClean && texts_ > 0) {
      print("No findings in " + counted(texts_, "file") + ".\n", stderr);
    }
    print(describePassedOver(passedOver_), stderr);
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
  std::size_t count_;
  std::map<std::size_t, Result> waiting_;
  std::size_t printed_ = 0;
  std::size_t passedOver_ = 0;
  std::size_t texts_ = 0;
  std::size_t cleanModels_ = 0;
  ExitCode code_ = kClean;
  bool isWatched_ = isTerminal(stderr);
  bool showsProgress_ = false;
  Clock::time_point nextProgress_ = Clock::now() + std::chrono::milliseconds(250);
};

}  // namespace

ExitCode check(const Selection& selection, Format format, const model::Options& options,
               bool isScript) {
  const std::vector<Input> inputs = expandFolders(selection);
  OrderedPrinter printer(inputs.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < inputs.size(); index = next++) {
        printer.add(index, checkOne(inputs[index], {format, options, isScript}));
      }
    } catch (const std::bad_alloc&) {
      exitOutOfMemory();
    }
  };
  {
    std::vector<std::jthread> others;
    try {
      while (others.size() + 1 <
             std::min<std::size_t>(inputs.size(), std::thread::hardware_concurrency())) {
        others.emplace_back(work);
      }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    work();
  }
  return printer.finish();
}

}  // namespace tslex::cli
