// Access to private members of LibTorch's classes.
#pragma once

#include "../core/compiler.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

// Access checks do not apply to the arguments of an explicit instantiation. So after
//
//   struct Tag { friend constexpr auto memberOf(Tag); };
//   extern template struct Expose<Tag, &Class::member>;
//
// memberOf(Tag()) is that pointer. With `extern` it is a declaration, which unlike a definition
// may stand in every translation unit.
template <class Tag, auto kMember>
struct Expose {
  friend constexpr auto memberOf(Tag /*tag*/) { return kMember; }
};

template <class Tag, class Class>
TSLEX_INLINE auto& privateMember(Class& object) {
  constexpr auto kMember = memberOf(Tag());
  return object.*kMember;
}

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
