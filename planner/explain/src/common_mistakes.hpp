#pragma once

#include "ploy/core/diagnostic.hpp"
#include "ploy/model/document.hpp"

namespace ploy::explain::detail {

/// Keys that are each right, but together do what their author can hardly have meant.
void warn_of_common_mistakes(const model::Document& document, Diagnostics& warnings);

}  // namespace ploy::explain::detail
