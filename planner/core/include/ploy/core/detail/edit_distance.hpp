#pragma once

#include <cstddef>
#include <string_view>

namespace ploy::text {

/// Longer names are cut short in messages, and are not compared.
inline constexpr std::size_t longest_quote = 80;

/// Insertions, deletions, changes and swaps of neighbours that turn one text into the other, ignoring case.
/// `to` is no longer than `longest_quote`.
[[nodiscard]] std::size_t edit_distance(std::string_view from, std::string_view to);

}  // namespace ploy::text
