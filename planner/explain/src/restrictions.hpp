#pragma once

#include <optional>
#include <string>
#include <vector>

#include "budgeted_search.hpp"
#include "ploy/explain/why.hpp"

// What keeps an agent from things that are there: claims, things that it avoids, walls, and what it does not know of.
namespace ploy::explain::detail {

/// With no claims, nothing avoided and no walls. That only adds plans, which knowing of more things need not.
[[nodiscard]] Query unhindered(Query query);

/// Why no plan may have this step, whatever comes before it. Nothing if some plan may.
[[nodiscard]] std::optional<std::string> bar_to(const Domain& domain, const Query& query, const ThingAction& step,
                                                const HolderNames& holders);

/// For a query that has no plan, the restrictions without which a search found one. Each is a root cause.
[[nodiscard]] std::vector<Reason> restrictions_to_blame(const Domain& domain, const Query& query,
                                                        const HolderNames& holders, BudgetedSearch& searcher);

/// "`bob`", or "another agent".
[[nodiscard]] std::string holder_of(const ThingClaim& claim, const Things* things, const HolderNames& holders);

}  // namespace ploy::explain::detail
