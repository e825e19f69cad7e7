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
};

[[nodiscard]] Signature signature_of(const Domain& domain);

}  // namespace ploy::detail
