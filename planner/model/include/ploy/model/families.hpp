#pragma once

#include <string>
#include <string_view>

/// The names of a family's members, such as `held[log]`.
namespace ploy::model {

/// A name taken apart. One without an index is all `family`.
struct Subscripted {
    std::string_view family;
    std::string_view index;
};

/// For a name in an expression, whose index may have one too: `held[input[self.recipe]]`.
[[nodiscard]] Subscripted split_subscript(std::string_view name);
/// At the last index, which suits actions and goals, since their names can be any text.
[[nodiscard]] Subscripted split_member(std::string_view name);
[[nodiscard]] std::string member_name(std::string_view family, std::string_view value);

}  // namespace ploy::model
