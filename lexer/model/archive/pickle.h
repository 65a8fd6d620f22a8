// What a pickle in a saved model refers to. Its opcodes are read, and nothing is ever executed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include <tslex/core/compiler.h>
#include "bytes.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// Each range is that of a whole opcode, and each view is into the bytes, which are at most 1 GiB.
class Pickle {
 public:
  struct Global {
    Range range;
    std::string_view module;
    std::string_view name;
  };

  // A string pushed by BINUNICODE, or from the memo by BINGET.
  struct String {
    enum class Use : std::uint32_t { Other, Attribute, Type };

    Range range;
    std::string_view text;
    std::uint32_t origin;  // The index of the String whose BINUNICODE holds the text.
    std::uint32_t owner;   // For an Attribute, the index of its class's Global.
    Use use;
  };

  struct Storage {
    std::uint32_t key;  // The index of a String.
    bool isEmpty;       // PyTorch then reads no member for it.
  };

  // An integer that opens a tuple, before another tuple. In a .debug_pkl that is a code offset.
  struct Offset {
    Range range;
    std::int64_t value;
  };

  explicit Pickle(std::string_view bytes);

  std::size_t globalCount() const { return globals_.size(); }
  Global global(std::size_t index) const;
  std::size_t stringCount() const { return strings_.size(); }
  String string(std::size_t index) const;

  std::deque<Storage> storages;
  std::deque<Offset> offsets;
  bool isTuple = false;
  std::optional<std::uint32_t> classOfResult;  // The index of a Global, if it holds an object.
  std::string damage;                          // Why PyTorch's unpickler would stop, or empty.

 private:
  class Machine;

  // Small, because an opcode of two bytes can add one.
  struct GlobalRecord {
    std::uint32_t start;
    std::uint32_t moduleSize;
    std::uint32_t nameSize;
  };
  struct StringRecord {
    std::uint32_t start;
    std::uint32_t origin;
    std::uint32_t owner : 30;
    String::Use use : 2;
  };

  std::string_view bytes_;
  std::deque<GlobalRecord> globals_;
  std::deque<StringRecord> strings_;
};

std::string globalOpcode(std::string_view module, std::string_view name);
std::string stringOpcode(std::string_view text);
std::string integerOpcode(std::uint32_t value);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
