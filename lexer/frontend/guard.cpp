// Stops a process in which this library would do nothing, or would run beside another LibTorch.
#include "guard.h"

#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <vector>

namespace tslex::frontend {
namespace {

namespace fs = std::filesystem;

struct Fingerprint {
  std::size_t codeSize;
  std::size_t unwindIndexSize;
};

// The LibTorch that this library was compiled against, from InspectLibTorch.cmake.
constexpr struct {
  const char* version;
  const char* path;
  Fingerprint fingerprint;
} kBuiltFor{TSLEX_BUILT_FOR};

struct LoadedObject {
  fs::path path;
  Fingerprint fingerprint;
  bool isThisLibrary;
};

int describe(dl_phdr_info* info, std::size_t /*size*/, void* objects) {
  LoadedObject object{info->dlpi_name, {}, false};
  const auto ownOffset = reinterpret_cast<ElfW(Addr)>(&describe) - info->dlpi_addr;
  std::for_each_n(info->dlpi_phdr, info->dlpi_phnum, [&](const ElfW(Phdr) & segment) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
      object.fingerprint.codeSize = segment.p_memsz;
      object.isThisLibrary |= ownOffset - segment.p_vaddr < segment.p_memsz;
    } else if (segment.p_type == PT_GNU_EH_FRAME) {
      object.fingerprint.unwindIndexSize = segment.p_memsz;
    }
  });
  static_cast<std::vector<LoadedObject>*>(objects)->push_back(object);
  return 0;
}

// In the order in which the loader looks for symbols.
std::vector<LoadedObject> loadedObjects() {
  std::vector<LoadedObject> objects;
  dl_iterate_phdr(describe, &objects);
  return objects;
}

auto findByPrefix(const std::vector<LoadedObject>& objects, std::string_view name) {
  return std::find_if(objects.begin(), objects.end(), [&](const LoadedObject& object) {
    return object.path.filename().native().rfind(name, 0) == 0;
  });
}

constexpr const char* kLibTorch = "libtorch_cpu.so";

std::string builtFor() {
  return std::string("it was built for PyTorch ") + kBuiltFor.version + " at " + kBuiltFor.path;
}

// The first priority that is open to programs, so that it precedes the parsers' own initializers.
[[gnu::constructor(101)]] void guard() {
  const std::vector<LoadedObject> objects = loadedObjects();
  const auto libtorch = findByPrefix(objects, kLibTorch);
  if (libtorch == objects.end()) {
    refuseToRun(builtFor() + ", and no " + kLibTorch + " is loaded.");
  }
  if (std::none_of(objects.begin(), libtorch, [](const auto& one) { return one.isThisLibrary; })) {
    refuseToRun(
        "it was loaded after LibTorch, which would keep its own parsers. In C++, link it to the "
        "program itself, before LibTorch. In Python, import tslex_frontend before torch.");
  }
  if (libtorch->fingerprint.codeSize != kBuiltFor.fingerprint.codeSize ||
      libtorch->fingerprint.unwindIndexSize != kBuiltFor.fingerprint.unwindIndexSize) {
    refuseToRun(builtFor() + ", and the loaded " + libtorch->path.native() +
                " is a different build. Rebuild it for this LibTorch.");
  }
  // Under LD_PRELOAD, our run path can win over that of a program that has another LibTorch.
  if (const auto facade = findByPrefix(objects, "libtorch.so"); facade != objects.end()) {
    requireLoadedLibTorch(facade->path.parent_path());
  }
}

}  // namespace

void refuseToRun(const std::string& cause) {
  static_cast<void>(std::fprintf(stderr, "tslex_frontend cannot run: %s\n", cause.c_str()));
  _exit(1);
}

void requireLoadedLibTorch(const fs::path& folder) {
  const std::vector<LoadedObject> objects = loadedObjects();
  const fs::path& loaded = findByPrefix(objects, kLibTorch)->path;
  const fs::path wanted = folder / kLibTorch;
  if (fs::exists(wanted) && !fs::equivalent(wanted, loaded)) {
    refuseToRun(builtFor() + ", and this program uses " + wanted.native() +
                ". Rebuild it for that LibTorch.");
  }
}

}  // namespace tslex::frontend
