// Just enough of types to tell whose member a name is, and where a float is wanted.
#pragma once

#include <cstdint>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

using TypeId = std::uint32_t;

// An Optional is the type in it. A type refers only to types that were added before it.
struct Type {
  enum class Kind : std::uint8_t {
    Plain,  // It holds no float and no class of the model's.
    Float,
    Any,
    List,        // Of `a`. So are Future, Await and RRef.
    Tuple,       // Of `b` types, from Program::items[a] on.
    Dict,        // From `a` to `b`.
    Definition,  // An object of the class Program::definitions[a], or that function.
    Unknown,     // It can hold only what `a` and `b` can.
    // These wait for other modules, and link() replaces them.
    Path,      // Program::references[a]
    MemberOf,  // Of `a`, called Program::memberNames[b].
    ItemOf,    // Of `a`, at index `b`.
    ResultOf,  // Of calling `a`.
    Merged,    // A variable that is assigned an `a` and a `b`.
  };

  Kind kind;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

inline constexpr TypeId kPlainType = 0;
inline constexpr TypeId kFloatType = 1;
inline constexpr TypeId kAnyType = 2;
inline constexpr std::uint32_t kUnknownIndex = UINT32_MAX;

using LiteralId = std::uint32_t;

// Where a value has integers that may be floats. The printer drops the point of a whole float from
// 1e10 on, until it turns to exponents at 1e17.
struct LargeLiteral {
  enum class Kind : std::uint8_t {
    Absent,
    Integer,  // At the offsets from `a` to `b`.
    Item,     // In `a`, which is the item at index `b`. A dictionary's key is 0, and its value 1.
    Element,  // In `a`, which is an element of a list.
    Picked,   // In whichever element of the list `a` this value is.
    Both,     // In `a` and in `b`.
  };

  Kind kind;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

inline constexpr LiteralId kNoLiteral = 0;

}  // namespace tslex::TSLEX_RELEASE::detail::saved
