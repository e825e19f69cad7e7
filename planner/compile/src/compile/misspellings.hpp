#pragma once

#include "compile/reporter.hpp"
#include "ploy/model/document.hpp"

namespace ploy::detail {

/// Reports each target and sense that misses a built-in one by a slip. For use without a registry, when any other
/// name must be taken for a game's own.
void check_misspellings(const model::Document& document, Reporter& reporter);

}  // namespace ploy::detail
