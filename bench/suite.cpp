#include "suite.h"

#include <tslex/core/tokens.h>

#include "support/documents.h"

namespace tslex::bench {

std::vector<Workload> readWorkloads(const std::filesystem::path& folder) {
  std::vector<Workload> workloads;
  for (const std::filesystem::path entry : {"schemas.txt", "serialized", "source", "ir"}) {
    Workload& workload = workloads.emplace_back(Workload{entry.stem(), {}});
    for (support::Document& document : support::readDocuments(folder / entry)) {
      workload.texts.push_back(std::move(document.text));
    }
  }
  return workloads;
}

std::size_t countTokens(std::string_view text) {
  std::size_t count = 0;
  forEachToken(text, [&](int, std::size_t, std::size_t) { ++count; });
  return count;
}

}  // namespace tslex::bench
