// Reads a model as torch.jit.load does: its pickles, and then the code that they lead to.
#pragma once

#include <functional>

#include <tslex/core/compiler.h>
#include <tslex/syntax.h>
#include "program.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// The lite interpreter reads neither the code nor constants.pkl.
enum class ReadBy { BothLoaders, JitOnly };

// Is shown what the program does not keep.
struct LoadListener {
  // `pickle` is the member that asks for it, if it holds weights.
  std::function<void(const Fetched&, ReadBy, const Member* pickle)> onMember;
  std::function<void(const Module&, const TokenList&, const ParseResult&)> onCode;
};

// Fills and links an empty program.
void load(Program& program, const LoadListener& listener);

// Settles what had to wait until every module was read and every reference resolved.
void link(Program& program);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
