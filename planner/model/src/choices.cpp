#include "ploy/model/detail/choices.hpp"

#include <algorithm>

namespace ploy::syntax {
namespace {

/// The position of the first node of the operand that ends at `last`.
std::size_t start_of_operand(std::span<const Node> nodes, std::size_t last) {
    std::size_t first = last;
    for (int missing = operand_count(nodes[last].kind); missing > 0;) missing += operand_count(nodes[--first].kind) - 1;
    return first;
}

}  // namespace

std::vector<std::size_t> outcomes(std::span<const Node> nodes) {
    std::vector<std::size_t> found;
    for (std::vector<std::size_t> rest{nodes.size() - 1}; !rest.empty();) {
        const std::size_t last = rest.back();
        rest.pop_back();
        if (nodes[last].kind == Kind::choice) {
            rest.insert(rest.end(), {last - 1, start_of_operand(nodes, last - 1) - 1});
        } else {
            found.push_back(last);
        }
    }
    return found;
}

SpreadComparisons::SpreadComparisons(std::span<const Node> nodes) : nodes_(nodes) {
    if (std::ranges::find(nodes, Kind::choice, &Node::kind) == nodes.end()) return;
    roles_.resize(nodes.size());
    for (std::size_t sign = 0; sign < nodes.size(); ++sign) {
        if (nodes[sign].kind != Kind::equal && nodes[sign].kind != Kind::not_equal) continue;
        const std::size_t right = sign - 1;
        const std::size_t left = start_of_operand(nodes, right) - 1;
        spread(left, right, sign);
        spread(right, left, sign);
    }
}

void SpreadComparisons::spread(std::size_t name, std::size_t choice, std::size_t sign) {
    if (nodes_[name].kind != Kind::name || nodes_[choice].kind != Kind::choice) return;
    const std::vector<std::size_t> branches = outcomes(nodes_.first(choice + 1));
    if (std::ranges::any_of(branches, [&](std::size_t branch) { return nodes_[branch].kind != Kind::name; })) return;
    for (const std::size_t branch : branches) roles_[branch] = {.name = name, .sign = sign};
    roles_[name].moved = roles_[sign].moved = true;
}

std::optional<std::array<Node, 3>> SpreadComparisons::at(std::size_t node) const {
    if (roles_.empty() || roles_[node].sign == 0) return std::nullopt;
    const Role& role = roles_[node];
    return std::array{nodes_[std::min(node, role.name)], nodes_[std::max(node, role.name)], nodes_[role.sign]};
}

}  // namespace ploy::syntax
