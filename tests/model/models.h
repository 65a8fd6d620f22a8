// Small models from a text of code, and what check and fix make of them.
#pragma once

#include <gmock/gmock.h>
#include <tslex/model.h>
#include "model/archive/pickle.h"

#include <string>
#include <vector>

#include "support/model_properties.h"

namespace tslex::support {

// In the result of savedModel().
inline constexpr std::size_t kPickle = 1;
inline constexpr std::size_t kCode = 2;
inline constexpr std::size_t kConstants = 4;

inline std::vector<std::string> findingsOf(const Members& members,
                                           const model::Options& options = {}) {
  const MemoryFile file = fileOf(zipped(members));
  std::vector<std::string> findings;
  for (const model::Finding& finding : model::Model(file.get()).check(options).findings) {
    findings.push_back(std::string(finding.rule) + ": " + finding.message);
  }
  return findings;
}

inline std::string repairedArchive(std::string_view archive,
                                   const model::FixOptions& options = {}) {
  const MemoryFile input = fileOf(archive);
  const MemoryFile output = fileOf("");
  model::Model(input.get()).fix(output.get(), options);
  return bytesOf(output.get());
}

// One member of the repaired model, or the reason why there is none.
inline std::string repaired(const Members& members, const model::FixOptions& options = {},
                            std::size_t member = kCode) try {
  return unzipped(repairedArchive(zipped(members), options))[member].second;
} catch (const model::Refusal& refusal) {
  return refusal.what();
}

// The pickle holds an object of the class __torch__.net.Net.
inline Members withCode(const std::string& code) {
  Members members = savedModel({});
  members[kCode].second = code;
  return members;
}

// The pickle of such an object. `items` are the opcodes of its keys and values.
inline std::string pickleOfNet(const std::string& items) {
  return "\x80\2" + detail::saved::globalOpcode("__torch__.net", "Net") + ")\x81}(" + items + "ub.";
}

inline std::string inMethod(const std::string& parameters, const std::string& body,
                            const std::string& result = "") {
  return "class Net(Module):\n  def f(self" + parameters + ")" + result + ":\n    " + body + "\n";
}

// Code with each edit marked as `<<old|new>>`, before or after the edits.
inline std::string sideOf(std::string code, bool isNew) {
  for (std::size_t start = code.find("<<"); start != std::string::npos; start = code.find("<<")) {
    const std::size_t bar = code.find('|', start);
    const std::size_t end = code.find(">>", bar);
    code.replace(
        start, end + 2 - start,
        isNew ? code.substr(bar + 1, end - bar - 1) : code.substr(start + 2, bar - start - 2));
  }
  return code;
}

// With no edit marked, it must also have no finding.
inline void expectEdits(const std::string& code) {
  const Members members = withCode(sideOf(code, false));
  EXPECT_EQ(repaired(members), sideOf(code, true));
  EXPECT_EQ(findingsOf(members).empty(), sideOf(code, false) == code) << code;
}

inline void expectRefusal(const std::string& code, const std::string& reason) {
  using testing::HasSubstr;
  EXPECT_THAT(repaired(withCode(code)), HasSubstr(reason)) << code;
  EXPECT_THAT(findingsOf(withCode(code)), testing::Not(testing::Contains(HasSubstr("repair: "))));
}

}  // namespace tslex::support
