#pragma once

#include <optional>
#include <span>

#include "ploy/explain/steps.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::explain::detail {

/// A query with its own copy of the start and the things, so that it can be asked what changing them would do.
class Scenario {
public:
    /// All else that the query points to must outlive it.
    Scenario(const Domain& domain, const Query& query);

    /// Its start is given, and has its counts up to date. Valid until this is changed or moved.
    [[nodiscard]] Query query() const;

    void apply(std::span<const Change> changes);
    /// Goes on from the last of these steps. The origin stays, and so the agent knows of the same things.
    void advance(std::span<const WalkedStep> steps);
    /// Adds things of the same type, position and facts.
    void add_copies(Thing thing, std::size_t count);

private:
    void copy_facts(StateView state, Thing to);
    void recount();

    const Domain* domain_;
    Query query_;
    State start_;
    std::optional<Things> things_;
};

/// The start of a Scenario's query with the facts of a thing bound, if there is one.
[[nodiscard]] State start_with(const Domain& domain, const Query& query, Thing thing);

}  // namespace ploy::explain::detail
