// fix on what PyTorch would save, whatever its names are. The input is a string, an attribute, a
// module and an argument, with zero bytes between them.
#include "support/model_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  const auto next = [&](std::size_t longest) {
    return takeUpTo(input, {"\0", 1}).substr(0, longest);
  };
  // Leaves out the bytes that PyTorch could not have saved there, or that no reader could tell
  // from the code around them.
  const auto among = [](std::string name, std::string_view allowed) {
    std::erase_if(name, [&](char byte) {
      return std::isalnum(static_cast<unsigned char>(byte)) == 0 && (byte & 0x80) == 0 &&
             allowed.find(byte) == std::string_view::npos;
    });
    return name;
  };
  constexpr std::size_t kLongestName = 500;
  support::Names names;
  names.text = next(input.size());
  names.attribute = next(kLongestName);
  if (std::string module = among(next(kLongestName), "_- +()'/"); !module.empty()) {
    names.module = std::move(module);
  }
  names.argument = 'x' + among(next(kLongestName), "_-") + ".1";
  return names.attribute.starts_with("__") ? std::nullopt : Verdict(support::checkRepair(names));
}
