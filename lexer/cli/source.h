#pragma once

#include <absl/functional/function_ref.h>
#include <tslex/core/message.h>

#include <string>
#include <string_view>

namespace tslex::cli {

using namespace detail;

// One text to lex: a file, or a member of an archive.
struct Source {
  std::string name;  // For a member, ARCHIVE/MEMBER.
  std::string_view text;
  bool isInArchive = false;
};

// The text lives only as long as the call.
using SourceVisitor = absl::FunctionRef<void(const Source&)>;

}  // namespace tslex::cli
