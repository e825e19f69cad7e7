#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ploy/model/syntax.hpp"

namespace ploy::syntax {

/// A name means an enum's value only beside that enum. So `at == if(wet, shed, yard)` is read as
/// `if(wet, at == shed, at == yard)`, and so is every such comparison of a name with an `if` among names.
class SpreadComparisons {
public:
    /// The nodes must outlive it.
    explicit SpreadComparisons(std::span<const Node> nodes);

    /// The left, the right and the sign of the comparison that takes the place of this node, if it is a branch of one.
    [[nodiscard]] std::optional<std::array<Node, 3>> at(std::size_t node) const;
    /// Whether this is the name or the sign of one, which have moved into the branches.
    [[nodiscard]] bool has_moved(std::size_t node) const { return !roles_.empty() && roles_[node].moved; }

private:
    struct Role {
        bool moved = false;
        /// For a branch, the positions of the name and the sign. No sign is at 0.
        std::size_t name = 0;
        std::size_t sign = 0;
    };

    void spread(std::size_t name, std::size_t choice, std::size_t sign);

    std::span<const Node> nodes_;
    /// By node, or empty where there is no `if`.
    std::vector<Role> roles_;
};

}  // namespace ploy::syntax
