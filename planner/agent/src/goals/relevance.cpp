#include "goals/relevance.hpp"

#include <algorithm>

namespace ploy::detail {

bool disturbs(const Domain& domain, std::span<const ActionId> actions, const GoalInfo& goal) {
    for (const ActionId action : actions) {
        for (const EffectInfo& effect : domain[action].effects) {
            const auto reads = [&](const Expression& condition) {
                return std::ranges::binary_search(condition.reads(), effect.fact);
            };
            if (std::ranges::any_of(goal.conditions, reads)) return true;
        }
    }
    return false;
}

// A goal's search also uses whatever keeps a held goal met.
bool Relevance::matters(ActionId action, GoalId goal) const {
    const auto uses = [&](GoalId user) { return shared_.domain.can_serve(action, user); };
    return goal.valid() && (has_rules_ || uses(goal) || std::ranges::any_of(holds(), uses));
}

bool Relevance::matters(TargetId target, GoalId goal) const {
    const auto uses = [&](GoalId user) {
        return std::ranges::binary_search(shared_.analysis->sensitivities.goals[user.index()].targets, target);
    };
    return goal.valid() && (has_rules_ || uses(goal) || std::ranges::any_of(holds(), uses));
}

Impact Relevance::impact_on(GoalId goal, StateView now, StateView then) const {
    const auto differs_within = [&](const Mask& mask) {
        for (std::size_t word = 0; word < mask.size(); ++word) {
            if (((now[word] ^ then[word]) & mask[word]) != 0) return true;
        }
        return false;
    };
    const Sensitivity& sensitivity = shared_.analysis->sensitivities.goals[goal.index()];
    if (differs_within(sensitivity.exact)) return Impact::decisive;
    if (!differs_within(sensitivity.compared)) return Impact::none;
    // Undefined is a third truth value, as neither a comparison nor its opposite then holds.
    const auto crossed = [&](const Expression& threshold) {
        const double is = threshold.evaluate(now);
        const double was = threshold.evaluate(then);
        return (is > 0) != (was > 0) || (is == 0) != (was == 0);
    };
    if (std::ranges::any_of(sensitivity.thresholds, crossed)) return Impact::decisive;
    return differs_within(sensitivity.drifting) ? Impact::drift : Impact::none;
}

Impact Relevance::impact_on_rules(StateView now, StateView then) const {
    if (!has_rules_) return Impact::none;
    const Mask& floats = shared_.analysis->sensitivities.floats;
    const Mask& own_bits = shared_.analysis->sensitivities.own_bits;
    Impact impact = Impact::none;
    for (std::size_t word = 0; word < floats.size(); ++word) {
        const std::uint64_t changed = (now[word] ^ then[word]) & own_bits[word];
        if ((changed & ~floats[word]) != 0) return Impact::decisive;
        if (changed != 0) impact = Impact::drift;
    }
    return impact;
}

}  // namespace ploy::detail
