// The LibTorch that this library was compiled against. InspectLibTorch.cmake defines it.
#pragma once

#include <cstddef>

namespace tslex::frontend {

struct Fingerprint {
  std::size_t codeSize;
  std::size_t unwindIndexSize;
};

struct BuiltFor {
  const char* version;
  const char* path;
  Fingerprint fingerprint;
};

extern const BuiltFor kBuiltFor;

}  // namespace tslex::frontend
