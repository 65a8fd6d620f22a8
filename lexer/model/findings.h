// Collects findings in bounded memory.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <tslex/core/compiler.h>
#include <tslex/model/finding.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

using model::Severity;

class Findings {
 public:
  explicit Findings(const model::Options& options) : options_(&options) {}

  void add(Severity severity, std::string_view rule, std::string message, std::string member = {});

  // Adds a finding at a byte offset. The next locate() resolves it to a line and column.
  void addAt(std::size_t offset, Severity severity, std::string_view rule, std::string message);
  void locate(std::string_view text, const std::string& member = {});

  const model::Report& report() const { return report_; }
  const model::Options& options() const { return *options_; }

 private:
  bool admits(Severity severity, std::string_view rule);

  const model::Options* options_;
  model::Report report_;
  std::multimap<std::size_t, model::Finding> unlocated_;
  std::array<std::size_t, 3> counts_{};
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
