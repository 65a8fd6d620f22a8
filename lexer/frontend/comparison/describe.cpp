#include "describe.h"

#include <torch/csrc/api/include/torch/version.h>

#include <set>
#include <sstream>
#include <typeinfo>
#include <vector>

namespace tslex::comparison {
namespace {

// In the oldest releases a range that is made from offsets has no iterator, and token_text()
// crashes.
constexpr bool kRangesHaveText = TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 201;

// NOLINTBEGIN(misc-no-recursion): as deep as a type.
void write(const c10::AliasInfo& alias, std::ostream& out) {
  out << (alias.isWrite() ? " written" : " read");
  for (const auto* const sets : {&alias.beforeSets(), &alias.afterSets()}) {
    std::set<std::string> names;
    for (const c10::Symbol& set : *sets) {
      names.insert(set.toQualString());
    }
    out << " {" << c10::Join("|", names) << '}';
  }
  for (const c10::AliasInfo& contained : alias.containedTypes()) {
    write(contained, out << " of");
  }
}

void write(const c10::Type& type, std::ostream& out) {
  out << ' ' << c10::typeKindToString(type.kind()) << '<' << type.str();
  for (const c10::TypePtr& contained : type.containedTypes()) {
    write(*contained, out);
  }
  out << '>';
}

void write(const c10::IValue& value, std::ostream& out) {
  out << ' ' << value.tagKind() << ' ';
  if (value.isList()) {
    out << value.toList().elementType()->str();
    for (const c10::IValue& item : value.toListRef()) {
      write(item, out);
    }
  } else if (value.isDouble()) {
    out << std::hexfloat << value.toDouble() << std::defaultfloat;
  } else {
    out << value;
  }
}
// NOLINTEND(misc-no-recursion)

void write(const c10::Argument& argument, std::ostream& out) {
  out << " [" << argument.name();
  write(*argument.type(), out);
  write(*argument.real_type(), out);
  out << (argument.N() ? " size " + std::to_string(*argument.N()) : "")
      << (argument.kwarg_only() ? " keyword-only" : "") << (argument.is_out() ? " out" : "");
  if (argument.default_value()) {
    write(*argument.default_value(), out);
  }
  if (argument.alias_info() != nullptr) {
    write(*argument.alias_info(), out);
  }
  out << ']';
}

}  // namespace

// Not recursive, because a chain of operators is a tree as deep as it is long.
std::string describe(const torch::jit::TreeRef& root) {
  std::string text;
  for (std::vector<const torch::jit::Tree*> pending = {root.get()}; !pending.empty();) {
    const torch::jit::Tree& tree = *pending.back();
    pending.pop_back();
    text += ' ' + std::to_string(tree.kind());
    if (tree.isAtom()) {
      text += '\'' + tree.stringValue() + '\'';
      continue;
    }
    const torch::jit::SourceRange& range = tree.range();
    text += '/' + std::to_string(tree.trees().size()) + '@' + std::to_string(range.start()) + '-' +
            std::to_string(range.end()) + (range.source() == root->range().source() ? ':' : '?');
    if (kRangesHaveText && !range.token_text().empty()) {
      text += range.token_text()[0];
    }
    for (auto child = tree.trees().rbegin(); child != tree.trees().rend(); ++child) {
      pending.push_back(child->get());
    }
  }
  return text;
}

std::string describe(const c10::OperatorName& name) {
  return name.name + " overload '" + name.overload_name + '\'';
}

std::string describe(const c10::FunctionSchema& schema) {
  std::ostringstream out;
  out << describe(schema.operator_name());
  for (const c10::Argument& argument : schema.arguments()) {
    write(argument, out);
  }
  out << (schema.is_vararg() ? " ... ->" : " ->");
  for (const c10::Argument& result : schema.returns()) {
    write(result, out);
  }
  out << (schema.is_varret() ? " ..." : "");
  return out.str();
}

std::string describe(const std::exception& error) {
  const auto* const checked = dynamic_cast<const c10::Error*>(&error);
  std::string message = checked != nullptr ? checked->msg() : error.what();
  const std::string headline = message.substr(0, message.find('\n'));
  for (const std::string_view opening :
       {"expected a valid token", "invalid indent level", "INTERNAL ASSERT FAILED"}) {
    if (const std::size_t start = headline.find(opening); start != std::string::npos) {
      message.resize(start + opening.size());
      break;
    }
  }
  return std::string(" throws ") + typeid(error).name() + ": " + message;
}

}  // namespace tslex::comparison
