// check and fix on any archive, or on a sound one with other members in it.
//
// An input that is no archive is a list of members, each a line `==> NAME` and then its content. It
// replaces the member of that name, or removes it if it has none. What comes before the first such
// line is the model's pickle, its class, or more methods of that class.
#include "support/model_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  if (input.starts_with("PK")) {
    return support::checkArchive(input);
  }
  constexpr std::string_view kHeading = "\n==> ";
  support::Members members = support::savedModel({"a-b", "class", "x", ""});
  const std::string opening = takeUpTo(input, kHeading);
  std::string& content = members[opening.starts_with('\x80') ? 1 : 2].second;
  content =
      opening.starts_with('\x80') || opening.starts_with("class") ? opening : content + opening;
  while (!input.empty()) {
    // libzip writes no member whose name has a zero byte, is too long or ends in a slash.
    std::string name = takeUpTo(input, "\n").substr(0, 1000);
    std::ranges::replace(name, '\0', '0');
    name += name.empty() || name.ends_with('/') ? "_" : "";
    std::erase_if(members, [&](const auto& member) { return member.first == name; });
    if (std::string bytes = takeUpTo(input, kHeading); !bytes.empty() || members.empty()) {
      members.emplace_back(name, std::move(bytes));
    }
  }
  return support::checkArchive(support::zipped(members));
}
