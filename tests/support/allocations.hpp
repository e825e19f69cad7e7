#pragma once

#include <cstddef>

namespace ploy::test {

/// How often this program has called any `operator new`.
[[nodiscard]] std::size_t allocations();

}  // namespace ploy::test
