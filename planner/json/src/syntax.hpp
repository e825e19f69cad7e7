#pragma once

#include <limits>
#include <string>
#include <string_view>

#include "tree.hpp"

namespace ploy::json::detail {

/// Parses bytes in any Unicode encoding, and stops at the first syntax error. True where the tree now holds the whole
/// text. A repeated key is reported, but does not stop it.
[[nodiscard]] bool parse(std::string bytes, std::string name, Tree& tree, Mistakes& mistakes);

[[nodiscard]] std::string too_large_message();

/// What a number that overflows is read as, with its sign.
inline constexpr double largest_real = std::numeric_limits<double>::max();
/// Whether a JSON number is written with neither a point nor an exponent.
[[nodiscard]] inline bool is_whole(std::string_view number) {
    return number.find_first_of(".eE") == std::string_view::npos;
}

}  // namespace ploy::json::detail
