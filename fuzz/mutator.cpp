// Adds directives to inputs, as often as a fixed share of the time allows.
//
// Coverage cannot guide a fuzzer to a counter that overflows, and a large text costs a thousand
// small ones. So no directive is inherited: each mutation drops them, and some add a new one.
#include <chrono>
#include <cstdint>
#include <iterator>

#include "support/scaling.h"
#include "target.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t longest);

namespace tslex::fuzz {
namespace {

// Gives each growth an equal part of a fifth of the time.
class Budget {
 public:
  // The growth for the next input, or null. The time until the next call is charged to it.
  const support::Growth* next() {
    const Clock::time_point now = Clock::now();
    if (isGrown_) {
      spent_[turn_] += now - last_;
    }
    last_ = now;
    turn_ = (turn_ + 1) % kCount;
    const support::Growth& growth = support::kGrowths[turn_];
    // The first run is paid for in advance, or a short campaign would be all large texts.
    const auto deposit = kTimePerByte * growth.count * growth.longestPiece / 4;
    isGrown_ = (spent_[turn_] + deposit) * kCount * 5 < now - start_;
    return isGrown_ ? &growth : nullptr;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kCount = std::size(support::kGrowths);
  static constexpr std::chrono::nanoseconds kTimePerByte{200};

  Clock::time_point start_ = Clock::now();
  Clock::time_point last_;
  Clock::duration spent_[kCount] = {};
  std::size_t turn_ = 0;
  bool isGrown_ = false;
};

}  // namespace

[[gnu::weak]] void mutate(std::string& input, std::size_t longest, unsigned /*seed*/) {
  const std::size_t size = input.size();
  input.resize(std::max(size, longest));
  input.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(input.data()), size, longest));
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t longest, unsigned seed) {
  static Budget budget;
  char* const bytes = reinterpret_cast<char*>(data);
  std::string input = support::withoutDirectives({bytes, size});
  mutate(input, longest, seed);
  // A crossover can bring one from another input.
  input = support::withoutDirectives(input);
  if (const support::Growth* const growth = budget.next()) {
    support::Generator generator(seed);
    addDirective(input, *growth, longest, generator);
  }
  return input.copy(bytes, longest);
}

}  // namespace tslex::fuzz
