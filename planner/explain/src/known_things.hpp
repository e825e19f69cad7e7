#pragma once

#include <span>
#include <string>
#include <vector>

#include "ploy/search/plan.hpp"

// The things that a query's agent knows of, and words for them.
namespace ploy::explain::detail {

/// As `Things::bind`, with the facts that the agent senses of the thing.
bool bind_as_known(const Domain& domain, const Query& query, Thing thing, State& state);
[[nodiscard]] bool knows_of(const Domain& domain, const Query& query, Thing thing);
/// Nearest first.
[[nodiscard]] std::vector<Thing> known_things(const Domain& domain, const Query& query, ThingTypeId type);
/// Of those with the same facts, only the nearest. But for walls and claims, what one allows so do the others.
[[nodiscard]] std::vector<Thing> unlike_things(const Domain& domain, const Query& query, ThingTypeId type);

/// With `to.` for each `from.` that starts a name.
[[nodiscard]] std::string with_owner_renamed(std::string words, std::string from, std::string to);
/// With the thing's name in the place of its type's, so that `mine.ore > 0` becomes `north.ore > 0`.
[[nodiscard]] std::string with_name_of(const Domain& domain, const Things* things, Thing thing, std::string words);
/// As `values_of` at the start. With no thing, it sums a type's fact up: "`mine.ore` is 0 at every `mine`".
[[nodiscard]] std::string values_among(const Domain& domain, const Query& query, std::span<const FactId> facts,
                                       Thing thing);
/// " that the agent knows of", unless it knows of all of the type.
[[nodiscard]] std::string if_only_some(const Domain& domain, const Query& query, ThingTypeId type);
/// "there is no `forge`", or the like, for a type of which the agent knows of none.
[[nodiscard]] std::string why_none(const Domain& domain, const Query& query, ThingTypeId type);

}  // namespace ploy::explain::detail
