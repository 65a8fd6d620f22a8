// What must hold of the model library. Each check returns what is wrong, or an empty string.
#pragma once

#include <string>
#include <string_view>

#include "zipped.h"

namespace tslex::support {

// The names in a model of one class.
struct Names {
  std::string module = "net";  // Below __torch__.
  std::string attribute = "gain";
  std::string argument = "x";
  std::string text = "text";
};

// The archive that PyTorch would write, with every flaw of its printer.
Members savedModel(const Names& names);

// Of any bytes: a Refusal is the only exception, messages are printable, check names fix exactly
// where that works, its output checks clean, and fixing that changes nothing.
std::string checkArchive(std::string_view bytes);

// The same, and that the model is repaired, with its attribute's name and its text kept.
std::string checkRepair(const Names& names);

// Each range is an opcode of the right kind, and the pickle with each string written anew reads the
// same.
std::string checkPickle(std::string_view bytes);

}  // namespace tslex::support
