// The schema parser's three entry points. Each leaves to LibTorch's what tslex does not build.
#include "prebuilt.h"
#include "schemas.h"

namespace tslex::frontend {

Declaration parsePrebuilt(const std::string& text, [[maybe_unused]] bool allowTypevars) {
  static const auto kPrebuilt = prebuilt(&torch::jit::parseSchemaOrName);
  return kPrebuilt(text TSLEX_AND_TYPEVARS(allowTypevars));
}

}  // namespace tslex::frontend

namespace torch::jit {

namespace frontend = tslex::frontend;

frontend::Declaration parseSchemaOrName(
    const std::string& text TSLEX_AND_TYPEVARS(bool typevars)) try {
  return frontend::buildSchemaOrName(text, TSLEX_TYPEVARS(typevars));
} catch (const frontend::LeftToLibTorch&) {
  return frontend::parsePrebuilt(text, TSLEX_TYPEVARS(typevars));
}

c10::FunctionSchema parseSchema(const std::string& text TSLEX_AND_TYPEVARS(bool typevars)) try {
  return frontend::buildSchema(text, TSLEX_TYPEVARS(typevars));
} catch (const frontend::LeftToLibTorch&) {
  static const auto kPrebuilt = frontend::prebuilt(&parseSchema);
  return kPrebuilt(text TSLEX_AND_TYPEVARS(typevars));
}

c10::OperatorName parseName(const std::string& text) try {
  return frontend::buildName(text);
} catch (const frontend::LeftToLibTorch&) {
  static const auto kPrebuilt = frontend::prebuilt(&parseName);
  return kPrebuilt(text);
}

}  // namespace torch::jit
