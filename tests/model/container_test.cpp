// What stands around a model's code: the kind of file, its folders and its version.
#include <gmock/gmock.h>
#include <tslex/model.h>

#include "support/model_properties.h"

namespace tslex::support {
namespace {

using model::FileKind;
using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

std::vector<std::string_view> rulesOf(const Members& members, const model::Options& options = {}) {
  const MemoryFile file = fileOf(zipped(members));
  std::vector<std::string_view> rules;
  for (const model::Finding& finding : model::Model(file.get()).check(options).findings) {
    rules.push_back(finding.rule);
  }
  return rules;
}

TEST(Container, AFileIsKnownByItsFirstBytes) {
  const std::string zip = "PK\3\4" + std::string(26, '\0');
  for (const auto& [head, kind] : std::vector<std::pair<std::string, FileKind>>{
           {zip + "m/extra/notes", FileKind::BrokenModel},
           {zip + "m/.data/version", FileKind::BrokenModel},
           {zip + "m/photo.png", FileKind::OtherArchive},
           {"<?xml version='1.0'?><Error>", FileKind::BrokenDownload},
           {"\x10\0\0\0PTMF"s, FileKind::Flatbuffer},
           {"\x80\5 and more", FileKind::Checkpoint},
           {"\x80\1 and more text than bad bytes", FileKind::Text},
           {"\x80\6 and more text than bad bytes", FileKind::Text}}) {
    EXPECT_EQ(model::identify(head).kind, kind) << head;
  }
}

TEST(Container, AModelInNoFolderIsExplained) {
  Members members = savedModel({});
  members.emplace(members.begin(), "README", "first");
  EXPECT_THAT(rulesOf(members), ElementsAre("root-folder"));
  std::erase_if(members, [](const auto& member) { return member.first == "m/version"; });
  EXPECT_THAT(rulesOf(members), ElementsAre("root-folder"));
}

TEST(Container, TheFolderThatIsNamedIsTheModels) {
  const auto messageFor = [](const std::string& folder, bool startsWithVersion) {
    Members members = savedModel({});
    members.back().first = "m/.data/version";
    for (auto& [name, content] : members) {
      name.replace(0, 2, folder);
    }
    if (startsWithVersion) {
      std::swap(members.front(), members.back());
    }
    const MemoryFile file = fileOf(zipped(members));
    return model::Model(file.get()).check().findings.at(0).message;
  };
  for (const bool startsWithVersion : {false, true}) {
    EXPECT_THAT(messageFor("out/m/", startsWithVersion), HasSubstr("it is in `out/m/`;"));
    EXPECT_THAT(messageFor("", startsWithVersion), HasSubstr("it is in no folder;"));
  }
  Members members = savedModel({});
  members.back().first = "m/extra/version";
  EXPECT_THAT(rulesOf(members), ElementsAre("missing-member"));
  members = savedModel({});
  for (auto& [name, content] : members) {
    name.replace(0, 1, ".data");
  }
  EXPECT_THAT(rulesOf(members), ElementsAre());
}

TEST(Container, AnIgnoredFaultHidesNoOther) {
  Members members = savedModel({"net", "class"});
  members.back().second = "99";
  EXPECT_THAT(rulesOf(members, {{"format-version"}}), ElementsAre("keyword-name"));
  members.pop_back();
  EXPECT_THAT(rulesOf(members, {{"missing-member"}}), ElementsAre("not-checked"));
  members = savedModel({});
  members[1].second.pop_back();
  EXPECT_THAT(rulesOf(members, {{"damaged-member"}}), ElementsAre("not-checked"));
}

TEST(Container, VersionsAndLayoutsThatPyTorchRefuses) {
  Members members = savedModel({});
  members.back().second = "-1";
  EXPECT_THAT(rulesOf(members), ElementsAre("format-version"));
  EXPECT_THAT(rulesOf({{"m/version", "1"}, {"m/model.json", "{}"}}), ElementsAre("legacy-layout"));
  EXPECT_THROW(rulesOf({{"m/model.json", "{}"}}), model::NotAModel);
}

TEST(Container, TheLiteInterpreterNeedsBytecode) {
  model::Options lite;
  lite.isForLiteInterpreter = true;
  Members members = savedModel({});
  EXPECT_THAT(rulesOf(members, lite), ElementsAre("no-bytecode"));
  lite.ignoredRules = {"no-bytecode"};
  EXPECT_THAT(rulesOf(members, lite), ElementsAre());
  lite.ignoredRules = {};
  members.emplace_back("m/bytecode.pkl", "\x80\2N.");
  EXPECT_THAT(rulesOf(members, lite), ElementsAre());
}

TEST(Container, AFullDiskIsNamed) {
  for (const Names& names : {Names{}, Names{"net", "class"}}) {
    const MemoryFile input = fileOf(zipped(savedModel(names)));
    const MemoryFile full(std::fopen("/dev/full", "w+b"), std::fclose);
    ASSERT_EQ(std::setvbuf(full.get(), nullptr, _IONBF, 0), 0);
    EXPECT_THAT([&] { model::Model(input.get()).fix(full.get()); },
                testing::ThrowsMessage<model::Refusal>(HasSubstr("No space left on device")));
  }
}

TEST(Container, AnArchiveWithNoCodeHasNoneToVisit) {
  const MemoryFile file = fileOf(zipped({{"m/version", "3"}, {"m/constants.pkl", "\x80\2)."}}));
  ASSERT_EQ(std::fflush(file.get()), 0);
  const model::Model model("/proc/self/fd/" + std::to_string(fileno(file.get())));
  EXPECT_THAT([&] { model.forEachCode({}); },
              testing::ThrowsMessage<model::Refusal>(HasSubstr("no code")));
}

}  // namespace
}  // namespace tslex::support
