// Takes every finding, and keeps in bounded memory those that the user is to see.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include <tslex/model/finding.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

using model::Severity;

enum class Rule {
#define TSLEX_ENUMERATOR(enumerator, name, severity, isCurable) enumerator,
  TSLEX_FORALL_RULES(TSLEX_ENUMERATOR)
#undef TSLEX_ENUMERATOR
      Lexical,  // It has no name, so it cannot be ignored.
};

// The views must last until the report is made.
struct Where {
  std::string_view member = {};
  std::string_view text = {};
  std::optional<std::size_t> offset = {};
};

class Findings {
 public:
  explicit Findings(const model::Options& options) : options_(options) {}

  void add(Rule rule, std::string message, Where where = {}, std::optional<Severity> severity = {});

  // A fault is an error or a warning. These two take no notice of the options or of the limit, and
  // are empty if there is no such fault.
  const std::string& firstFault() const { return firstFault_; }
  const std::string& firstIncurableFault() const { return firstIncurableFault_; }

  bool showsFault() const { return showsFault_; }
  model::Report report() const;

 private:
  struct Entry {
    model::Finding finding;
    Where where;
    bool isVerdict;
  };

  const model::Options& options_;
  std::vector<Entry> shown_;
  std::array<std::size_t, 3> counts_{};
  std::size_t omitted_ = 0;
  bool showsFault_ = false;
  std::string firstFault_;
  std::string firstIncurableFault_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
