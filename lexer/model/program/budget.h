// Keeps the memory of an analysis linear in its input, with a small factor.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <tslex/core/compiler.h>
#include <tslex/model.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

class Budget {
 public:
  static constexpr std::size_t kPerByteOfCode = 10;
  static constexpr std::size_t kPerByteOfPickle = 5;
  static constexpr std::size_t kPerHashEntry = 96;

  void earn(std::size_t bytes) { left_ += bytes; }
  std::size_t left() const { return left_; }

  // For memory that is given back before the next member is read.
  void require(std::size_t bytes) const {
    if (TSLEX_UNLIKELY(bytes > left_)) {
      throw model::Refusal(
          "it is so dense with tokens or names that reading it would pass the limit of eleven "
          "times its size in memory");
    }
  }

  void spend(std::size_t bytes) {
    require(bytes);
    left_ -= bytes;
  }

  template <class List>
  auto& append(List& list, typename List::value_type item) {
    // A vector holds its items twice while it grows.
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some items are pointers.
    spend(sizeof item * (requires { list.capacity(); } ? 2 : 1));
    return list.emplace_back(std::move(item));
  }

 private:
  std::size_t left_ = std::size_t{16} << 20;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
