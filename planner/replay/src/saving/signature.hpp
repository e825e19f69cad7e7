#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// What saved bytes hold of their Domain, to tell whether they suit another.
struct Signature {
    static constexpr std::array<std::string_view, 5> kinds{"parts", "facts", "actions", "goals", "targets"};

    /// For each of `kinds`, a hash of the names in order. Ids mean the same in two Domains where these agree.
    /// Saved agents hold them, so what they cover is fixed for good.
    std::array<std::uint64_t, kinds.size()> names{};
    /// A hash of all else that a plan or a strategy's state depends on.
    std::uint64_t tuning = 0;
    /// A hash of the agent's `body` alone.
    std::uint64_t body = 0;
};

[[nodiscard]] Signature signature_of(const Domain& domain);
[[nodiscard]] std::uint64_t signature_of(const model::Component& component);
/// Of the thing types in order, with their facts and what those can hold.
[[nodiscard]] std::uint64_t layout_signature(const Domain& domain);
/// Of an action's `do` and target, or for the invalid id, of the agent's `idle`.
[[nodiscard]] std::uint64_t run_signature(const Domain& domain, ActionId action);

}  // namespace ploy::detail
