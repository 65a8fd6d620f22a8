#include "scaling.h"

#include <algorithm>
#include <charconv>

namespace tslex::support {
namespace {

constexpr char kMark = '$';

bool isFull(const std::string& text) {
  return text.size() >= kLargestExpansion;
}

void repeat(std::string& text, std::size_t count, std::string_view piece) {
  for (; count > 0 && !isFull(text); --count) {
    text += piece;
  }
}

void nest(std::string& text, std::size_t count, std::string_view piece) {
  count = isFull(text) ? 0 : count;
  text.append(count, '(').append(piece).append(1, '\n').append(count, ')');
}

void indent(std::string& text, std::size_t count, std::string_view piece) {
  for (const char byte : '\n' + std::string(piece)) {
    text.append(1, byte).append(byte == '\n' && !isFull(text) ? count : 0, ' ');
  }
}

void blocks(std::string& text, std::size_t count, std::string_view piece) {
  for (std::size_t depth = 1; depth <= count && !isFull(text); ++depth) {
    text.append(1, '\n').append(depth, ' ').append(piece);
  }
}

void pad(std::string& text, std::size_t count, std::string_view piece) {
  // At the start of a line, blanks would be indentation.
  if (text.size() + 2 <= count && (text.empty() || text.back() == '\n')) {
    text.append(count - 1 - text.size(), '#').append(1, '\n');
  }
  text.append(count - std::min(count, text.size()), ' ').append(piece);
}

using Expansion = void (*)(std::string&, std::size_t, std::string_view);
constexpr std::pair<std::string_view, Expansion> kExpansions[] = {
    {"repeat ", repeat}, {"nest ", nest}, {"indent ", indent}, {"blocks ", blocks}, {"pad ", pad}};

// Calls `write(text, expansion, count, piece)` for each directive, and copies the rest.
template <class Write>
std::string rewrite(std::string_view input, Write write) {
  std::string text;
  for (std::size_t mark = 0; (mark = input.find(kMark)) != std::string_view::npos;) {
    text += input.substr(0, mark);
    input.remove_prefix(mark + 1);
    const std::string_view body = input.substr(0, input.find(kMark));
    const auto* const entry = std::ranges::find_if(
        kExpansions, [&](const auto& known) { return body.starts_with(known.first); });
    std::size_t count = 0;
    std::string_view rest;
    if (entry != std::end(kExpansions) && body.size() < input.size()) {
      rest = {std::from_chars(body.begin() + entry->first.size(), body.end(), count).ptr,
              body.end()};
    }
    if (rest.starts_with(':')) {
      write(text, entry->second, std::min(count, kLargestExpansion), rest.substr(1));
      input.remove_prefix(body.size() + 1);
    } else {
      text += kMark;
    }
  }
  return text += input;
}

}  // namespace

std::string expand(std::string_view input) {
  return rewrite(input, [](std::string& text, Expansion expansion, std::size_t count,
                           std::string_view piece) { expansion(text, count, piece); });
}

std::string withoutDirectives(std::string_view input) {
  return rewrite(input, [](std::string& text, Expansion, std::size_t, std::string_view piece) {
    text += piece;
  });
}

void addDirective(std::string& text, const Growth& growth, std::size_t longest,
                  Generator& generator) {
  // A counter that wraps is zero only at the limit itself, so that count is the likeliest.
  const std::size_t near = growth.count - 8 + generator.below(generator.below(2) == 0 ? 16 : 80);
  const std::size_t count = generator.below(2) == 0 ? growth.count : near;
  const std::string opening =
      kMark + std::string(growth.directive) + ' ' + std::to_string(count) + ':';
  if (longest < opening.size() + 2) {
    return;
  }
  text.resize(std::min(text.size(), longest - opening.size() - 1));
  // Most texts have an error somewhere, and nothing after it is read.
  const std::size_t start = generator.below(1 + generator.below(1 + text.size()));
  const std::size_t end = std::min(
      {start + 1 + generator.below(growth.longestPiece), text.find(kMark, start), text.size()});
  text.insert(end, 1, kMark).insert(start, opening);
}

}  // namespace tslex::support
