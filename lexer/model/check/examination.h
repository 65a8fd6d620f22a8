// An archive, read as PyTorch would read it, and all that the rules find in it.
#pragma once

#include <tslex/core/compiler.h>
#include "findings.h"
#include "model/program/program.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

struct Examination {
  // Both must outlive it.
  Examination(const Archive& archive, const model::Options& options);

  Program program;
  Findings findings;
  // For a model with bytecode: what would stop torch.jit.load, and not the lite interpreter.
  Findings jitOnly;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
