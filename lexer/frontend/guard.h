// What the load-time checks share. They run before any other library's initializers.
#pragma once

#include <filesystem>
#include <string>

namespace tslex::frontend {

// Prints the cause and ends the process: the loader gives an initializer no way to fail.
[[noreturn]] void refuseToRun(const std::string& cause);

// Ends the process if `folder` holds another libtorch_cpu than the one that is loaded.
void requireLoadedLibTorch(const std::filesystem::path& folder);

}  // namespace tslex::frontend
