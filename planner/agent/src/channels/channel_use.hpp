#pragma once

#include <vector>

#include "ploy/search/things.hpp"

namespace ploy::detail {

/// What running several actions at once needs to know of a Domain. Empty for one with no channels.
class ChannelUse {
public:
    explicit ChannelUse(const Domain& domain);

    /// Whether the two can never run at the same time.
    [[nodiscard]] bool clash(const ThingAction& one, const ThingAction& other) const;
    /// The actions with `uses` that the goal's plans can have.
    [[nodiscard]] std::span<const ActionId> serving(GoalId goal) const { return serving_[goal.index()]; }

private:
    std::span<const ActionInfo> actions_;
    std::vector<std::vector<ActionId>> serving_;
    /// By action: whether its `do` reads the facts of its thing, of which a state holds one for each type.
    std::vector<bool> reads_thing_;
};

}  // namespace ploy::detail
