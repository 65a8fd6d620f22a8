// What a pickle in a saved model refers to. Its opcodes are read, and nothing is ever executed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "edits.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// Each range is that of a whole opcode, and each view is into the pickle's bytes.
struct Pickle {
  struct Global {
    Range range;
    std::string_view module;
    std::string_view name;
  };

  // A string pushed by BINUNICODE, or from the memo by BINGET.
  struct String {
    enum class Use : std::uint8_t { Other, Attribute, Type };

    Range range;
    std::string_view text;
    std::uint32_t origin;  // The index of the String whose BINUNICODE holds the text.
    std::uint32_t owner;   // For an Attribute, the index of its class's Global.
    Use use;
  };

  struct Storage {
    std::string_view key;
    bool isEmpty;  // PyTorch then reads no member for it.
  };

  // An integer that opens a tuple, before another tuple. In a .debug_pkl that is a code offset.
  struct Offset {
    Range range;
    std::int64_t value;
  };

  std::vector<Global> globals;
  std::vector<String> strings;
  std::vector<Storage> storages;
  std::vector<Offset> offsets;
  std::string damage;  // Why PyTorch's unpickler would stop, or empty.
};

Pickle readPickle(std::string_view bytes);

std::string globalOpcode(std::string_view module, std::string_view name);
std::string stringOpcode(std::string_view text);
std::string integerOpcode(std::uint32_t value);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
