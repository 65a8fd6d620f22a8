// A saved model's zip archive, with its members found as PyTorch's reader finds them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tslex/core/compiler.h>

struct zip;

namespace tslex::TSLEX_RELEASE::detail::saved {

struct Member {
  std::string name;  // Raw bytes, with the root folder.
  std::uint64_t index;
  std::uint64_t size;
  std::uint32_t checksum;
  int compression;
  bool isEncrypted;
  bool isFromPyTorch;  // It has no date, as PyTorch's writer leaves it and no other does.
  bool isRenamed = false;
  bool isRemoved = false;
  bool hasDifferentCopy = false;  // Another member has this name and other content.
  std::shared_ptr<const std::string> newContent = nullptr;

  bool canUnpack() const { return !isEncrypted && (compression == 0 || compression == 8); }
};

struct Content {
  std::shared_ptr<const std::string> bytes;  // Null if it was not read, or is damaged.
  bool hasRightChecksum = true;
  std::string damage;  // Why it cannot be unpacked, or empty.
};

std::string lowerCased(std::string_view text);

// A copy shares the file, and can be changed in memory without affecting the original.
class Archive {
 public:
  // nullopt if the file has no central directory. `damage` is set if it has one that cannot be
  // read.
  static std::optional<Archive> open(std::FILE* file, std::string& damage);

  const std::vector<Member>& members() const { return members_; }

  // The first member's folder, with its slash. Empty if that member is in none.
  const std::string& root() const { return root_; }

  // By its path below the root. As in PyTorch, ASCII case does not matter.
  const Member* find(std::string_view path) const;

  // Of members with one name, find() gives the first until this is called.
  void preferLastCopies();

  Content read(const Member& member) const;

  // Each of these removes the member's other copies.
  void replace(const Member& member, std::string content);
  void rename(const Member& member, std::string_view path);
  void remove(const Member& member);

  // Unchanged members are copied without recompression, in constant memory.
  void write(std::FILE* output) const;

 private:
  Archive() = default;
  Member& onlyCopyOf(const Member& member);

  std::FILE* file_ = nullptr;
  std::shared_ptr<zip> zip_;
  bool hasMisdeclaredNames_ = false;
  std::string root_;
  std::vector<Member> members_;
  std::unordered_map<std::string, std::vector<std::size_t>> copies_;  // By lower-cased name.
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
