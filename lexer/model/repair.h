// Respells a model so that PyTorch reads what its printer meant.
#pragma once

#include <vector>

#include <tslex/core/compiler.h>
#include <tslex/model.h>
#include "archive.h"
#include "survey.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

struct Repaired {
  Archive archive;  // Changed only in memory.
  model::Repair summary;
};

// Throws Refusal where a repair would change what the model computes, or its state_dict.
Repaired repair(const Survey& survey);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
