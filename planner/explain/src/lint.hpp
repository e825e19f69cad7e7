#pragma once

#include <set>
#include <span>

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::explain::detail {

/// Warns of facts that nothing mentions, and of a part's actions and goals that none of its states enables.
void warn_of_unused(const model::Document& document, std::span<const Domain> domains, Diagnostics& warnings);

/// Adds every text among a component's parameters, but for its notes.
void gather_texts(const Value& parameters, std::set<std::string_view>& texts);

/// Warns of keys that are each valid, but together are unlikely to do what the author meant.
void warn_of_common_mistakes(const model::Document& document, Diagnostics& warnings);

}  // namespace ploy::explain::detail
