#include "ploy/model/families.hpp"

namespace ploy::model {
namespace {

Subscripted split_at(std::string_view name, std::size_t open) {
    if (open == std::string_view::npos || !name.ends_with(']') || open + 2 == name.size()) return {name};
    return {name.substr(0, open), name.substr(open + 1, name.size() - open - 2)};
}

}  // namespace

Subscripted split_subscript(std::string_view name) { return split_at(name, name.find('[')); }

Subscripted split_member(std::string_view name) { return split_at(name, name.rfind('[')); }

std::string member_name(std::string_view family, std::string_view value) {
    return std::string(family).append("[").append(value).append("]");
}

}  // namespace ploy::model
