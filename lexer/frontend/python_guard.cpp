// Under LD_PRELOAD this library brings its LibTorch into whatever Python it meets, before any
// torch package is chosen. An audit hook stops that Python from importing another one on top.
#include <sys/types.h>

#include <string_view>

#include "guard.h"

// Python's C interface. Weak, because most hosts are not Python.
// NOLINTBEGIN(readability-identifier-naming)
#define TSLEX_IF_PYTHON extern "C" [[gnu::weak, gnu::visibility("default")]]
TSLEX_IF_PYTHON int Py_IsInitialized();
TSLEX_IF_PYTHON int PySys_AddAuditHook(int (*hook)(const char*, void*, void*), void* data);
TSLEX_IF_PYTHON void* PyTuple_GetItem(void* tuple, ssize_t index);
TSLEX_IF_PYTHON void* PyUnicode_EncodeFSDefault(void* text);
TSLEX_IF_PYTHON char* PyBytes_AsString(void* bytes);
TSLEX_IF_PYTHON void Py_DecRef(void* object);
TSLEX_IF_PYTHON void PyErr_Clear();
// NOLINTEND(readability-identifier-naming)

namespace tslex::frontend {
namespace {

// Empty if the item is not a string.
std::string textOf(void* tuple, ssize_t index) {
  void* const item = PyTuple_GetItem(tuple, index);
  void* const bytes = item != nullptr ? PyUnicode_EncodeFSDefault(item) : nullptr;
  if (bytes == nullptr) {
    PyErr_Clear();
    return {};
  }
  std::string text = PyBytes_AsString(bytes);
  Py_DecRef(bytes);
  return text;
}

// The arguments of "import" are the module's name and, for an extension, its file.
int onAuditEvent(const char* event, void* arguments, void* /*data*/) {
  if (std::string_view(event) == "import" && textOf(arguments, 0) == "torch._C") {
    if (const std::filesystem::path file = textOf(arguments, 1); !file.empty()) {
      requireLoadedLibTorch(file.parent_path() / "lib");
    }
  }
  return 0;
}

[[gnu::constructor]] void addHook() {
  // Once Python runs, the call needs the GIL. By then tslex_frontend.py has made this check.
  if (PySys_AddAuditHook != nullptr && Py_IsInitialized() == 0) {
    PySys_AddAuditHook(onAuditEvent, nullptr);
  }
}

}  // namespace
}  // namespace tslex::frontend
