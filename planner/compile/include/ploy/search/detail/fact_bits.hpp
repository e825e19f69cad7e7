#pragma once

#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// Sets the bits that hold a stored fact, in words that are laid out as a State's.
void mark_bits_of(const Domain& domain, FactId fact, std::span<std::uint64_t> words);

}  // namespace ploy::detail
