#include <absl/flags/flag.h>
#include <absl/flags/parse.h>
#include <absl/flags/usage.h>
#include <benchmark/benchmark.h>
#include <valgrind/callgrind.h>

#include <iostream>
#include <memory>
#include <thread>

#include "suite.h"
#include "support/allocations.h"

ABSL_FLAG(std::string, inputs, TSLEX_WORKLOADS,
          "a folder that holds schemas.txt, serialized/, source/ and ir/");
ABSL_FLAG(bool, after_thread, false,
          "start a thread first, which makes every shared_ptr count atomic");

namespace tslex::bench {
namespace {

void measure(benchmark::State& state, const std::string& name, const Workload& workload,
             const Pass& pass) {
  std::size_t tokens = 0;
  // These do nothing unless the program runs under callgrind.
  CALLGRIND_START_INSTRUMENTATION;
  const support::Allocations allocations = support::allocationsOf([&] {
    while (state.KeepRunning()) {
      tokens += pass();
    }
  });
  CALLGRIND_DUMP_STATS_AT(name.c_str());
  CALLGRIND_STOP_INSTRUMENTATION;
  state.counters["allocations"] = {static_cast<double>(allocations.count),
                                   benchmark::Counter::kAvgIterations};
  state.counters["tokens"] = {static_cast<double>(tokens), benchmark::Counter::kAvgIterations};
  // From the tokens read, because PyTorch's lexer can stop halfway through a cord.
  std::size_t allBytes = 0;
  std::size_t allTokens = 0;
  for (const std::string& text : workload.texts) {
    allBytes += text.size();
    allTokens += countTokens(text);
  }
  state.SetBytesProcessed(
      static_cast<std::int64_t>(tokens * allBytes / std::max<std::size_t>(allTokens, 1)));
  state.counters["tokens_per_second"] = {static_cast<double>(tokens), benchmark::Counter::kIsRate};
}

}  // namespace

void add(const std::string& pattern, const Workload& workload, const std::string& lexer,
         std::function<Pass()> prepare) {
  const std::string name = pattern + "/" + workload.name + "/" + lexer;
  const auto run = [name, &workload, prepare = std::move(prepare),
                    pass = std::make_shared<Pass>()](benchmark::State& state) {
    if (!*pass) {
      *pass = prepare();
      // A first pass binds symbols and grows buffers, at a cost that varies with the heap's layout.
      (*pass)();
    }
    measure(state, name, workload, *pass);
  };
  benchmark::RegisterBenchmark(name.c_str(), run);
}

}  // namespace tslex::bench

int main(int argc, char** argv) try {
  absl::SetProgramUsageMessage("tslex benchmarks. Also takes Google Benchmark's flags.");
  benchmark::Initialize(&argc, argv);
  absl::ParseCommandLine(argc, argv);
  if (absl::GetFlag(FLAGS_after_thread)) {
    std::thread([] {}).join();
  }
  const auto workloads = tslex::bench::readWorkloads(absl::GetFlag(FLAGS_inputs));
#ifdef TSLEX_TIMES_PARSERS
  tslex::bench::addParserBenchmarks(workloads);
#else
  tslex::bench::addDropInBenchmarks(workloads);
  tslex::bench::addBulkBenchmarks(workloads);
  tslex::bench::addSyntaxBenchmarks(workloads);
#endif
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
