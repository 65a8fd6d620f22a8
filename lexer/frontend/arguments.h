// What a type and a default mean in this LibTorch.
//
// Releases add and remove type names, and change which defaults a type takes. So LibTorch's own
// parser is asked once about each spelling, and its answer is remembered. Its 4,000 operators have
// a few hundred spellings between them.
#pragma once

#include <ATen/core/function_schema.h>
#include <tslex/core/cursor.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tslex::frontend {

// A text with its first sixteen bytes as integers. Most are no longer, and then compare and hash
// with no loop.
struct Packed {
  static constexpr std::size_t kWord = detail::kPackedBytes;

  Packed(std::string_view whole, std::size_t start, std::size_t size)
      : text(whole.data() + start, size),
        low(detail::packAt(detail::TextCursor{whole, start}, std::min(size, kWord))),
        high(detail::packAt(detail::TextCursor{whole, start + kWord},
                            std::clamp(size, kWord, 2 * kWord) - kWord)) {}
  explicit Packed(std::string_view whole) : Packed(whole, 0, whole.size()) {}

  bool operator==(const Packed& other) const {
    return ((low ^ other.low) | (high ^ other.high) | (text.size() ^ other.text.size())) == 0 &&
           (text.size() <= 2 * kWord || text == other.text);
  }

  std::uint64_t hash() const {
    return text.size() <= 2 * kWord ? low + 3 * high : std::hash<std::string_view>()(text);
  }

  std::string_view text;
  std::uint64_t low;
  std::uint64_t high;
};

struct ArgumentSpelling {
  Packed type;
  Packed defaultValue;  // Empty if there is none.
  bool allowTypevars;
};

// An argument as LibTorch has parsed it.
class Prototype {
 public:
  // `typeNames` are those that the type mentions. Throws if LibTorch refuses the argument.
  Prototype(const ArgumentSpelling& spelling, std::vector<std::string> typeNames);
  Prototype(const Prototype&) = delete;

  // The remembered one, or null.
  static const Prototype* find(const ArgumentSpelling& spelling) {
    for (std::size_t probe = 0; probe < kMostProbes; ++probe) {
      const Prototype* const found = slotFor(spelling, probe).load(std::memory_order_acquire);
      if (found == nullptr || found->isFor(spelling)) {
        return found;
      }
    }
    return nullptr;
  }

  // Takes the prototype for good, unless it is large or there is no room.
  static void remember(std::unique_ptr<Prototype> prototype);

  const std::vector<std::string>& typeNames() const { return typeNames_; }
  const Packed& keyOfTypeName(std::size_t index) const { return typeNameKeys_[index]; }

  void appendTo(std::vector<c10::Argument>& arguments, std::string_view name,
                bool isKeywordOnly) const;

 private:
  // An insert-only hash table with linear probing. It takes no lock and has no constructor or
  // destructor, so it works during static initialization, after fork and at exit.
  static constexpr int kSlotBits = 13;
  static constexpr std::size_t kMostProbes = 16;
  static std::atomic<const Prototype*>& slotFor(const ArgumentSpelling& key, std::size_t probe) {
    static std::atomic<const Prototype*> slots[(std::size_t{1} << kSlotBits) + kMostProbes];
    constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
    return slots[(((key.type.hash() + key.allowTypevars) * kMixer ^ key.defaultValue.hash()) *
                      kMixer >>
                  (64 - kSlotBits)) +
                 probe];
  }

  bool isFor(const ArgumentSpelling& other) const {
    return spelling_.type == other.type && spelling_.defaultValue == other.defaultValue &&
           spelling_.allowTypevars == other.allowTypevars;
  }

  std::string type_;
  std::string defaultValue_;
  ArgumentSpelling spelling_;
  std::vector<std::string> typeNames_;
  std::vector<Packed> typeNameKeys_;
  c10::Argument argument_;
  c10::TypePtr fakeType_ = argument_.type();
  c10::TypePtr realType_ = argument_.real_type();
};

}  // namespace tslex::frontend
