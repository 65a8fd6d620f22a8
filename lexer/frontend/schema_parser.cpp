// The schema parser's three entry points. Each leaves to LibTorch's what tslex does not build.
#include "prebuilt.h"
#include "schemas.h"

namespace tslex::frontend {

Declaration parsePrebuilt(const std::string& text, [[maybe_unused]] bool allowTypevars) {
  return prebuilt<&torch::jit::parseSchemaOrName>()(text TSLEX_AND_TYPEVARS(allowTypevars));
}

namespace {

NameOrSchema parse(const std::string& text, bool allowTypevars) {
  std::optional<NameOrSchema> built = build(text, allowTypevars);
  return built ? std::move(*built) : toVariant(parsePrebuilt(text, allowTypevars));
}

}  // namespace
}  // namespace tslex::frontend

namespace torch::jit {

namespace frontend = tslex::frontend;

frontend::Declaration parseSchemaOrName(const std::string& text TSLEX_AND_TYPEVARS(bool typevars)) {
  return std::visit([](auto either) { return frontend::Declaration(std::move(either)); },
                    frontend::parse(text, TSLEX_TYPEVARS(typevars)));
}

// LibTorch's parseSchema and parseName are called only for their errors about the wrong kind.
c10::FunctionSchema parseSchema(const std::string& text TSLEX_AND_TYPEVARS(bool typevars)) {
  auto parsed = frontend::parse(text, TSLEX_TYPEVARS(typevars));
  auto* const schema = std::get_if<c10::FunctionSchema>(&parsed);
  return schema != nullptr ? std::move(*schema)
                           : frontend::prebuilt<&parseSchema>()(text TSLEX_AND_TYPEVARS(typevars));
}

c10::OperatorName parseName(const std::string& text) {
  auto parsed = frontend::parse(text, true);
  auto* const name = std::get_if<c10::OperatorName>(&parsed);
  return name != nullptr ? std::move(*name) : frontend::prebuilt<&parseName>()(text);
}

}  // namespace torch::jit
