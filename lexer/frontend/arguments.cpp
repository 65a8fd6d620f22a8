#include "arguments.h"

#include <tslex/core/compiler.h>

#include <clocale>
#include <cstddef>

#include "schema_interface.h"

namespace tslex::frontend {
namespace {

// Of a spelling in bytes, and of a default list in items.
constexpr std::size_t kLargestRemembered = 256;

// LibTorch reads `0.5` as 0 where the decimal mark is a comma, and that must not be remembered.
class InCLocale {
 public:
  InCLocale() : own_(newlocale(LC_ALL_MASK, "C", nullptr)), outer_(uselocale(own_)) {}
  InCLocale(const InCLocale&) = delete;
  ~InCLocale() { freelocale(uselocale(outer_)); }

 private:
  locale_t own_;
  locale_t outer_;
};

c10::Argument askLibTorch(const std::string& type, const std::string& value, bool allowTypevars) {
  const InCLocale locale;
  const std::string schema = "a::a(" + type + " a" + (value.empty() ? "" : "=") + value + ") -> ()";
  const NameOrSchema parsed = toVariant(parsePrebuilt(schema, allowTypevars));
  return std::get<c10::FunctionSchema>(parsed).arguments().at(0);
}

}  // namespace

Prototype::Prototype(const ArgumentSpelling& spelling, std::vector<std::string> typeNames)
    : type_(spelling.type.text),
      defaultValue_(spelling.defaultValue.text),
      spelling_{Packed(type_), Packed(defaultValue_), spelling.allowTypevars},
      typeNames_(std::move(typeNames)),
      typeNameKeys_(typeNames_.begin(), typeNames_.end()),
      argument_(askLibTorch(type_, defaultValue_, spelling.allowTypevars)) {}

void Prototype::remember(std::unique_ptr<Prototype> prototype) {
  const c10::Argument& argument = prototype->argument_;
  // A name that another thread has just made opaque may be something else again later.
  if (prototype->type_.size() + prototype->defaultValue_.size() > kLargestRemembered ||
      static_cast<std::size_t>(argument.N().value_or(0)) > kLargestRemembered ||
      argument.type()->str().find("PyObject") != std::string::npos) {
    return;
  }
  // It now lives for ever, so its types need no reference count, like PyTorch's own singletons.
  prototype->fakeType_ = c10::SingletonTypePtr<c10::Type>(argument.type().get());
  prototype->realType_ = c10::SingletonTypePtr<c10::Type>(argument.real_type().get());
  for (std::size_t probe = 0; probe < kMostProbes && prototype; ++probe) {
    const Prototype* empty = nullptr;
    if (slotFor(prototype->spelling_, probe).compare_exchange_strong(empty, prototype.get())) {
      static_cast<void>(prototype.release());
    }
  }
}

TSLEX_FLATTEN void Prototype::appendTo(std::vector<c10::Argument>& arguments, std::string_view name,
                                       bool isKeywordOnly) const {
  const auto append = [&](const auto& value) {
    const auto withAlias = [&](const auto&... alias) {
      arguments.emplace_back(std::string(name), fakeType_, realType_, argument_.N(), value,
                             isKeywordOnly, alias...);
    };
    argument_.alias_info() != nullptr ? withAlias(*argument_.alias_info()) : withAlias();
  };
  const auto& value = argument_.default_value();
  // An operator can change the list that it gets as a default, so no two schemas share one.
  value && value->isList() ? append(c10::IValue(value->toList().copy())) : append(value);
}

}  // namespace tslex::frontend
