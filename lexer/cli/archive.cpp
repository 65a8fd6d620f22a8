#include "archive.h"

#include <absl/cleanup/cleanup.h>
#include <absl/status/statusor.h>
#include <absl/strings/str_format.h>
#include <unistd.h>
#include <zip.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace tslex::cli {
namespace {

constexpr zip_uint64_t kMebibyte = zip_uint64_t{1} << 20;
// The code of a large model is a few megabytes.
constexpr zip_uint64_t kLargestMember = 128 * kMebibyte;
constexpr zip_uint64_t kLargestTotal = 1024 * kMebibyte;

// PyTorch puts everything in one top folder, whose name varies. torch.package nests code deeper.
bool isCode(std::string_view member) {
  const std::string_view inner = member.substr(std::min(member.find('/'), member.size()));
  return inner.ends_with(".py") &&
         (inner.starts_with("/code/") || inner.starts_with("/.data/ts_code/code/"));
}

// Checks all the declared sizes before anything is unpacked.
absl::StatusOr<std::vector<zip_stat_t>> listCode(zip_t* archive) {
  std::vector<zip_stat_t> members;
  zip_uint64_t total = 0;
  bool isCheckpoint = false;
  for (zip_int64_t index = 0, count = zip_get_num_entries(archive, 0); index < count; ++index) {
    zip_stat_t member;
    if (zip_stat_index(archive, static_cast<zip_uint64_t>(index), 0, &member) != 0) {
      return absl::DataLossError(absl::StrFormat("a damaged archive: %s", zip_strerror(archive)));
    }
    isCheckpoint = isCheckpoint || std::string_view(member.name).ends_with("/data.pkl");
    if (!isCode(member.name)) {
      continue;
    }
    if (member.encryption_method != ZIP_EM_NONE) {
      return absl::PermissionDeniedError("an encrypted archive; PyTorch cannot read it either");
    }
    if (member.size > kLargestMember) {
      return absl::ResourceExhaustedError(
          absl::StrFormat("%s unpacks to %d bytes, past the limit of %d MiB", member.name,
                          member.size, kLargestMember / kMebibyte));
    }
    total += member.size;
    members.push_back(member);
  }
  if (total > kLargestTotal) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("its code unpacks to %d bytes, past the limit of %d MiB", total,
                        kLargestTotal / kMebibyte));
  }
  if (members.empty()) {
    return absl::NotFoundError(isCheckpoint
                                   ? "a checkpoint from torch.save, with no TorchScript in it"
                                   : "a zip archive with no TorchScript in it");
  }
  return members;
}

absl::StatusOr<std::string> unpack(zip_t* archive, const zip_stat_t& member) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive, member.index, 0), zip_fclose);
  // Asking for one byte more reaches the checksum, and shows a size that was understated.
  std::string text(member.size + 1, '\0');
  const zip_int64_t size = file ? zip_fread(file.get(), text.data(), text.size()) : -1;
  const bool isWhole = size == static_cast<zip_int64_t>(member.size);
  if (!isWhole || zip_fread(file.get(), &text.back(), 1) != 0) {
    const char* const why = !file                 ? zip_strerror(archive)
                            : size < 0 || isWhole ? zip_file_strerror(file.get())
                                                  : "its size is not the declared one";
    return absl::DataLossError(absl::StrFormat("a damaged archive: %s: %s", member.name, why));
  }
  text.pop_back();
  return text;
}

// Takes over the archive, which is null if opening it gave the error.
absl::Status visitOpened(const std::string& name, zip_t* archive, zip_error_t& error,
                         SourceVisitor visit) {
  const absl::Cleanup close = [&] {
    zip_discard(archive);
    zip_error_fini(&error);
  };
  if (archive == nullptr) {
    return absl::DataLossError(
        zip_error_code_zip(&error) == ZIP_ER_NOZIP
            ? "a truncated archive: the index at its end is missing"
            : absl::StrFormat("a truncated or damaged archive: %s", zip_error_strerror(&error)));
  }
  const auto members = listCode(archive);
  if (!members.ok()) {
    return members.status();
  }
  absl::Status status;
  for (const zip_stat_t& member : *members) {
    const auto text = unpack(archive, member);
    if (text.ok()) {
      visit({name + '/' + member.name, *text, true});
    }
    status.Update(text.status());
  }
  return status;
}

}  // namespace

absl::Status visitArchive(const std::string& name, std::FILE* file, SourceVisitor visit) {
  const int descriptor = dup(fileno(file));
  int code = 0;
  zip_t* const archive = zip_fdopen(descriptor, 0, &code);
  if (archive == nullptr) {
    close(descriptor);
  }
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  return visitOpened(name, archive, error, visit);
}

absl::Status visitArchive(const std::string& name, std::string_view bytes, SourceVisitor visit) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  zip_t* const archive = zip_open_from_source(source, ZIP_RDONLY, &error);
  if (archive == nullptr) {
    zip_source_free(source);
  }
  return visitOpened(name, archive, error, visit);
}

}  // namespace tslex::cli
