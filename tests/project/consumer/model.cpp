#include <tslex/model.h>

#include <iostream>

int main(int /*argc*/, char** argv) {
  const tslex::model::Model model(argv[1]);
  model.forEachCode(
      [](const std::string& member, std::string_view /*text*/) { std::cout << member << '\n'; });
  for (const tslex::model::Finding& finding : model.check().findings) {
    std::cout << finding.message << '\n';
  }
}
