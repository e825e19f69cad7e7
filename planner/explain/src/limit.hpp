#pragma once

#include <optional>
#include <string>

#include "budgeted_search.hpp"

namespace ploy::explain::detail {

/// For a comparison with a number that cannot be met, how far the other side gets and what stops it, such as
/// "`gold` gets no higher than 15". Nothing for any other condition, or where the budget does not settle it.
[[nodiscard]] std::optional<std::string> describe_limit(const Domain& domain, const Query& query,
                                                        const Expression& condition, BudgetedSearch& searcher);

}  // namespace ploy::explain::detail
