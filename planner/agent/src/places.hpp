#pragma once

#include <memory_resource>
#include <vector>

#include "argument_checks.hpp"
#include "mind.hpp"

namespace ploy::detail {

/// Who holds what, for one tick. It is built afresh from the agents each tick, so no claim can outlive its plan or
/// its agent.
class Claims {
public:
    explicit Claims(std::pmr::memory_resource* memory) : entries_(memory) {}

    void clear() { entries_.clear(); }
    /// Adds the claims that an agent brings into the tick. Of two on one thing, the first stands.
    void collect(const Mind& mind);
    /// Follows the last `collect`.
    void sort();
    /// False if another agent holds the thing.
    bool take(Thing thing, const Mind* mind);
    [[nodiscard]] bool taken(Thing thing, const Mind* asker) const;

private:
    struct Entry {
        Thing thing = Thing::none;
        std::size_t order = 0;
        const Mind* holder = nullptr;
    };
    std::pmr::vector<Entry> entries_;
};

[[nodiscard]] Result<> check_target(const Target& target);
void update_target(Mind& mind, TargetId id, const Target& target);
/// Asks the host where the agent and its targets are, and looks up which of those others have claimed.
void locate(Mind& mind);
/// What the last action to start is done to, if that is a thing.
[[nodiscard]] Thing thing_of_run(const Mind& mind);
/// Whether the action's target is there to be had.
[[nodiscard]] bool target_available(const Mind& mind, ActionId action);
/// Claims what the running action and the plan need, and lets the rest go. False if another agent was first.
bool settle_claims(Mind& mind);

}  // namespace ploy::detail
