#include "channels/channel_use.hpp"

#include "ploy/model/detail/built_in_kinds.hpp"

namespace ploy::detail {

ChannelUse::ChannelUse(const Domain& domain) : actions_(domain.actions()) {
    if (domain.channels().empty()) return;
    serving_.resize(domain.goals().size());
    reads_thing_.resize(actions_.size());
    for (std::size_t index = 0; index < actions_.size(); ++index) {
        const ActionInfo& action = actions_[index];
        if (action.uses == Channels::whole_agent) continue;
        reads_thing_[index] = action.strategy && model::mentions_self(action.strategy->parameters);
        for (std::size_t goal = 0; goal < serving_.size(); ++goal) {
            if (domain.can_serve(ActionId(index), GoalId(goal))) serving_[goal].emplace_back(index);
        }
    }
}

bool ChannelUse::clash(const ThingAction& one, const ThingAction& other) const {
    const ActionInfo& first = actions_[one.action.index()];
    const ActionInfo& second = actions_[other.action.index()];
    if (first.uses == Channels::whole_agent || second.uses == Channels::whole_agent) return true;
    // An agent has one place in a queue.
    if (&first == &second || overlap(first.uses, second.uses) || (first.claim && second.claim)) return true;
    return first.thing_type.valid() && first.thing_type == second.thing_type && one.thing != other.thing &&
           (reads_thing_[one.action.index()] || reads_thing_[other.action.index()]);
}

}  // namespace ploy::detail
