#pragma once

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"

namespace ploy::explain::detail {

/// Keys that are each right, but together do what their author can hardly have meant.
void warn_of_slips(const model::Document& document, Diagnostics& warnings);

}  // namespace ploy::explain::detail
