#include "schemas.h"

#include <c10/util/SmallVector.h>
#include <torch/csrc/jit/frontend/schema_type_parser.h>
#include <tslex/core/compiler.h>
#include <tslex/core/tokens.h>

#include <algorithm>

#include "../syntax/schema_grammar.h"
#include "arguments.h"

namespace torch::jit {

// For a release with no opaque types. Where LibTorch declares the function, that one is called.
template <class = void>
bool isRegisteredOpaqueType(const std::string& /*name*/) {
  return false;
}

}  // namespace torch::jit

namespace tslex::frontend {
namespace {

using syntax::Node;
using syntax::NodeKind;

// Sized so that few schemas allocate.
using Tokens = c10::SmallVector<TokenList::Token, 128>;
using Nodes = c10::SmallVector<Node, 160>;
using Progress = detail::BasicProgress<c10::SmallVector<std::size_t, 2>>;

// Far beyond any real schema. The rest is left to LibTorch.
constexpr std::size_t kLongestSchema = std::size_t{1} << 24;
constexpr std::size_t kDeepestType = 100;

class SchemaBuilder {
 public:
  SchemaBuilder(std::string_view text, bool allowTypevars)
      : text_(text), allowTypevars_(allowTypevars) {}

  std::optional<NameOrSchema> build() {
    if (text_.size() > kLongestSchema || !parse()) {
      return std::nullopt;
    }
    const std::size_t end = nodes_.front().endToken;
    const bool hasOverload = end > 2 && tokens_[end - 2].kind == '.';
    const std::size_t nameEnd = hasOverload ? end - 2 : end;
    const std::string_view overload = spelling(end - hasOverload, end);
    if (overload == "default" || overload.substr(0, 2) == "__") {
      return std::nullopt;
    }
    const Node& results = *(&nodes_.back() - 1);
    if (results.kind == NodeKind::Omitted) {
      return c10::OperatorName(joined(0, nameEnd), std::string(overload));
    }
    const Node& arguments = *(&results - results.size);
    std::vector<c10::Argument> taken;
    std::vector<c10::Argument> returned;
    if (!appendAll(arguments, taken) || !appendAll(results, returned)) {
      return std::nullopt;
    }
    return std::make_optional<NameOrSchema>(
        std::in_place_type<c10::FunctionSchema>, joined(0, nameEnd), std::string(overload),
        std::move(taken), std::move(returned), isVariadic(arguments), isVariadic(results));
  }

 private:
  // This and those below return false, or null, for what is left to LibTorch.
  bool parse() try {
    const auto note = [&](int kind, std::size_t start, std::size_t end) {
      tokens_.emplace_back() = {kind, static_cast<std::uint32_t>(start),
                                static_cast<std::uint32_t>(end)};
    };
    forEachToken<const decltype(note)&, Progress>(text_, note);
    using Reader = detail::grammar::ListReader<Tokens>;
    detail::grammar::SchemaGrammar<Reader, Nodes>({text_, tokens_}, nodes_, kDeepestType).schema();
    return true;
  } catch (const detail::grammar::Failure&) {
    return false;
  }

  std::string_view spelling(std::size_t firstToken, std::size_t endToken) const {
    const std::size_t start = tokens_[firstToken].start;
    return {text_.data() + start, firstToken == endToken ? 0 : tokens_[endToken - 1].end - start};
  }
  std::string_view spelling(const Node& node) const {
    return spelling(node.firstToken, node.endToken);
  }

  // The tokens with no space between them.
  std::string joined(std::size_t firstToken, std::size_t endToken) const {
    const auto* const last = &tokens_[endToken - 1];
    const auto* const first = &tokens_[firstToken];
    if (std::equal(first, last, first + 1,
                   [](auto& one, auto& next) { return one.end == next.start; })) {
      return std::string(spelling(firstToken, endToken));
    }
    std::string text;
    for (std::size_t token = firstToken; token < endToken; ++token) {
      text += spelling(token, token + 1);
    }
    return text;
  }

  Packed packed(const Node& node) const {
    return {text_, tokens_[node.firstToken].start, spelling(node).size()};
  }

  static bool isVariadic(const Node& list) {
    return list.size > 1 && (&list - 1)->kind == NodeKind::Ellipsis;
  }

  bool appendAll(const Node& list, std::vector<c10::Argument>& arguments) {
    c10::SmallVector<const Node*, 16> lastFirst;
    for (std::size_t back = 1; back < list.size; back += lastFirst.back()->size) {
      lastFirst.push_back(&list - back);
    }
    arguments.reserve(lastFirst.size());
    bool isKeywordOnly = false;
    return std::all_of(lastFirst.rbegin(), lastFirst.rend(), [&](const Node* node) {
      isKeywordOnly |= node->kind == NodeKind::KeywordOnly;
      return node->kind != NodeKind::Argument || append(*node, isKeywordOnly, arguments);
    });
  }

  bool append(const Node& argument, bool isKeywordOnly, std::vector<c10::Argument>& all) {
    const Node& value = *(&argument - 1);
    const Node& name = *(&value - value.size);
    const Node& type = *(&name - 1);
    const ArgumentSpelling key{packed(type), packed(value), allowTypevars_};
    if (const Prototype* const known = Prototype::find(key)) {
      known->appendTo(all, spelling(name), isKeywordOnly);
      return hasNoOpaqueName(*known);
    }
    std::unique_ptr<Prototype> learned = learn(key, type);
    if (!learned) {
      return false;
    }
    learned->appendTo(all, spelling(name), isKeywordOnly);
    Prototype::remember(std::move(learned));
    return true;
  }

  // A program can make any name opaque at any time, so that answer is never remembered. LibTorch
  // takes a lock to give it, so it is asked once for each name in the schema.
  bool hasNoOpaqueName(const Prototype& prototype) {
    for (std::size_t index = 0; index < prototype.typeNames().size(); ++index) {
      const Packed& key = prototype.keyOfTypeName(index);
      if (std::find(asked_.begin(), asked_.end(), key) == asked_.end()) {
        if (torch::jit::isRegisteredOpaqueType(prototype.typeNames()[index])) {
          return false;
        }
        if (asked_.size() < asked_.capacity()) {
          asked_.push_back(key);
        }
      }
    }
    return true;
  }

  TSLEX_COLD std::unique_ptr<Prototype> learn(const ArgumentSpelling& key, const Node& type) const {
    std::vector<std::string> names;
    for (const Node* node = &type - (type.size - 1); node <= &type; ++node) {
      if (node->kind == NodeKind::TypeName || node->kind == NodeKind::GenericType) {
        const bool isPath = node->kind == NodeKind::TypeName;
        names.push_back(joined(node->firstToken, isPath ? node->endToken : node->firstToken + 1));
        if (torch::jit::isRegisteredOpaqueType(names.back())) {
          return nullptr;
        }
      } else if (node->kind == NodeKind::MutatedType && tokens_[node->endToken - 1].kind == '!') {
        return nullptr;  // The alias set of `Tensor!` is numbered by its position in the schema.
      }
    }
    try {
      return std::make_unique<Prototype>(key, std::move(names));
    } catch (const std::exception&) {
      return nullptr;  // LibTorch's message must show the whole schema.
    }
  }

  std::string_view text_;
  bool allowTypevars_;
  Tokens tokens_;
  Nodes nodes_;
  c10::SmallVector<Packed, 8> asked_;
};

}  // namespace

std::optional<NameOrSchema> build(std::string_view text, bool allowTypevars) {
  return SchemaBuilder(text, allowTypevars).build();
}

}  // namespace tslex::frontend
