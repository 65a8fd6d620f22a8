// One opened file: a saved model, a text, or something to pass over.
#pragma once

#include <tslex/model.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "folders.h"

namespace tslex::cli {

// The path `-` is standard input.
std::string displayName(const std::string& path);

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

class OpenInput {
 public:
  // Throws model::Refusal if it cannot be read, and model::NotAModel if it is no text either.
  explicit OpenInput(const Input& input);

  // At most one is set. Neither is, for a file in a folder that is of no concern.
  const std::optional<model::Model>& model() const { return model_; }
  const std::optional<std::string_view>& text() const { return text_; }

 private:
  struct Free {
    void operator()(char* memory) const { std::free(memory); }
  };

  void open(const Input& input);
  void takeAsText(const Input& input, const model::NotAModel& other);
  bool mayBeText() const;
  void readUpTo(std::size_t size);
  void readAll();
  std::string_view bytes() const { return {bytes_.get(), size_}; }

  // From malloc, because realloc can grow it without a copy.
  std::unique_ptr<char, Free> bytes_;
  std::size_t size_ = 0;
  std::size_t sizeOnDisk_ = 0;
  bool hasReadAll_ = false;
  File file_;
  std::optional<model::Model> model_;
  std::optional<std::string_view> text_;
};

}  // namespace tslex::cli
