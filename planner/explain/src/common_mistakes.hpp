#pragma once

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"

namespace ploy::explain::detail {

/// Warns of keys that are each valid, but together are unlikely to do what the author meant.
void warn_of_common_mistakes(const model::Document& document, Diagnostics& warnings);

}  // namespace ploy::explain::detail
