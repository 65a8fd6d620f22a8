#include "archive.h"

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <limits>
#include <new>
#include <system_error>

#include <tslex/model.h>
#include "model/words.h"
#include "zip_stream.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// Returns the message for a corrupt archive. Throws for an I/O error or a failed allocation.
std::string damageIn(zip_error_t& error) {
  constexpr int kZlibOutOfMemory = -4;
  const int code = zip_error_code_zip(&error);
  const int detail = zip_error_code_system(&error);
  // libzip reports some failed allocations as corruption, so check errno too.
  if (errno == ENOMEM || code == ZIP_ER_MEMORY ||
      (code == ZIP_ER_ZLIB && detail == kZlibOutOfMemory)) {
    throw std::bad_alloc();
  }
  if (code == ZIP_ER_READ && detail != 0) {
    throw model::Refusal(std::generic_category().message(detail));
  }
  return zip_error_strerror(&error);
}

struct ZipError : zip_error_t {
  ZipError() : zip_error_t() { zip_error_init(this); }
  ZipError(const ZipError&) = delete;
  ~ZipError() { zip_error_fini(this); }
};

void applyChanges(zip_t* archive, const Member& member, bool& isFine) {
  if (member.isRemoved) {
    isFine &= zip_delete(archive, member.index) == 0;
    return;
  }
  if (member.isRenamed) {
    isFine &= zip_file_rename(archive, member.index, member.name.c_str(), 0) == 0;
  }
  if (member.newContent) {
    constexpr zip_uint32_t kFastest = 1;
    const std::string& bytes = *member.newContent;
    zip_source_t* const source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
    if (source == nullptr || zip_file_replace(archive, member.index, source, 0) != 0) {
      zip_source_free(source);
      isFine = false;
    }
    // A fixed time, so that the same input always gives the same output.
    constexpr zip_uint16_t kFirstDayOf1980 = 0x21;
    isFine &= zip_set_file_compression(archive, member.index, member.compression, kFastest) == 0 &&
              zip_file_set_dostime(archive, member.index, 0, kFirstDayOf1980, 0) == 0;
  }
}

}  // namespace

std::string lowerCased(std::string_view text) {
  std::string result(text);
  for (char& byte : result) {
    byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
  }
  return result;
}

std::optional<Archive> Archive::open(std::FILE* file, std::string& damage) {
  Archive archive;
  archive.file_ = file;
  ZipError error;
  errno = 0;
  zip_t* opened = openZip(file, nullptr, false, error);
  if (opened == nullptr && zip_error_code_zip(&error) == ZIP_ER_INCONS) {
    archive.hasMisdeclaredNames_ = true;
    opened = openZip(file, nullptr, true, error);
  }
  if (opened == nullptr) {
    const std::string cause = damageIn(error);
    damage = zip_error_code_zip(&error) == ZIP_ER_NOZIP ? "" : cause;
    return std::nullopt;
  }
  archive.zip_.reset(opened, zip_discard);

  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(opened, 0));
  archive.members_.reserve(count);
  for (zip_uint64_t index = 0; index < count; ++index) {
    zip_stat_t entry;
    if (zip_stat_index(opened, index, ZIP_FL_ENC_RAW, &entry) != 0) {
      damage = damageIn(*zip_get_error(opened));
      return std::nullopt;
    }
    // libzip reads a date of zero as November 1979.
    constexpr std::time_t kChristmas1979 = 314'928'000;
    Member& member = archive.members_.emplace_back(
        Member{entry.name, index, entry.size, entry.crc, entry.comp_method,
               entry.encryption_method != ZIP_EM_NONE, entry.mtime < kChristmas1979});
    std::vector<std::size_t>& copies = archive.copies_[lowerCased(member.name)];
    copies.push_back(index);
    if (Member& first = archive.members_[copies[0]]; first.checksum != member.checksum) {
      first.hasDifferentCopy = true;
    }
    member.hasDifferentCopy = archive.members_[copies[0]].hasDifferentCopy;
  }
  if (count > 0) {
    const std::string& first = archive.members_[0].name;
    archive.root_ = first.substr(0, first.find('/') + 1);
  }
  return archive;
}

const Member* Archive::find(std::string_view path) const {
  const auto found = copies_.find(lowerCased(concat(root_, path)));
  return found == copies_.end() ? nullptr : &members_[found->second.front()];
}

void Archive::preferLastCopies() {
  for (auto& [name, copies] : copies_) {
    std::reverse(copies.begin(), copies.end());
  }
}

Content Archive::read(const Member& member) const {
  if (member.newContent) {
    return {member.newContent, true, {}};
  }
  errno = 0;
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip_.get(), member.index, 0), zip_fclose);
  if (!file) {
    return {{}, true, damageIn(*zip_get_error(zip_.get()))};
  }
  // Read in chunks, so that a false size in the header commits no memory.
  constexpr std::uint64_t kStep = std::uint64_t{1} << 20;
  Content content;
  std::string bytes;
  zip_int64_t count = 1;
  while (count > 0 && bytes.size() < member.size) {
    const std::size_t done = bytes.size();
    if (done > 0) {
      bytes.reserve(member.size);
    }
    bytes.resize(std::min(member.size, done + kStep));
    count = zip_fread(file.get(), &bytes[done], bytes.size() - done);
    bytes.resize(done + static_cast<std::size_t>(std::max<zip_int64_t>(count, 0)));
  }
  // Reading past the end makes libzip verify the CRC, and detects an understated size.
  char extra = 0;
  const bool isWhole = bytes.size() == member.size;
  count = isWhole ? zip_fread(file.get(), &extra, 1) : count;
  zip_error_t& error = *zip_file_get_error(file.get());
  content.hasRightChecksum = zip_error_code_zip(&error) != ZIP_ER_CRC;
  if (count < 0 && content.hasRightChecksum) {
    content.damage = damageIn(error);
  } else if (count > 0 || !isWhole) {
    content.damage = "its size is not the declared one";
  } else {
    content.bytes = std::make_shared<const std::string>(std::move(bytes));
  }
  return content;
}

Member& Archive::onlyCopyOf(const Member& member) {
  std::vector<std::size_t>& copies = copies_.at(lowerCased(member.name));
  for (const std::size_t index : copies) {
    members_[index].isRemoved = index != member.index;
  }
  copies = {member.index};
  return members_[member.index];
}

void Archive::replace(const Member& member, std::string content) {
  Member& own = onlyCopyOf(member);
  own.size = content.size();
  own.isFromPyTorch = false;
  own.newContent = std::make_shared<const std::string>(std::move(content));
}

void Archive::rename(const Member& member, std::string_view path) {
  Member& own = onlyCopyOf(member);
  copies_.erase(lowerCased(own.name));
  own.name = concat(root_, path);
  own.isRenamed = true;
  copies_[lowerCased(own.name)] = {own.index};
}

void Archive::remove(const Member& member) {
  onlyCopyOf(member).isRemoved = true;
  copies_.erase(lowerCased(member.name));
}

void Archive::write(std::FILE* output) const {
  const auto isChanged = [](const Member& one) {
    return one.isRemoved || one.isRenamed || one.newContent;
  };
  if (std::none_of(members_.begin(), members_.end(), isChanged)) {
    if (!copyStart(file_, output, std::numeric_limits<zip_uint64_t>::max()) ||
        std::fflush(output) != 0) {
      throw model::Refusal("cannot write: " + std::generic_category().message(errno));
    }
    return;
  }
  ZipError error;
  errno = 0;
  std::unique_ptr<zip_t, decltype(&zip_discard)> changed(
      openZip(file_, output, hasMisdeclaredNames_, error), zip_discard);
  bool isFine = changed != nullptr;
  for (auto member = members_.begin(); isFine && member != members_.end(); ++member) {
    applyChanges(changed.get(), *member, isFine);
  }
  if (!isFine || zip_close(changed.get()) != 0) {
    zip_error_t& cause = changed ? *zip_get_error(changed.get()) : error;
    throw model::Refusal(zip_error_code_zip(&cause) == ZIP_ER_WRITE
                             ? "cannot write: " +
                                   std::generic_category().message(zip_error_code_system(&cause))
                             : "a member cannot be copied: " + damageIn(cause));
  }
  static_cast<void>(changed.release());  // zip_close has freed it.
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
