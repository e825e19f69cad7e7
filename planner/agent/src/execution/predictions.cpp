#include "execution/predictions.hpp"

#include <algorithm>
#include <utility>

#include "blueprint_data.hpp"
#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {

void Predictions::note_start(const Domain& domain, ActionId action, StateView before, StateView after) {
    const ActionId owner = domain.channels().empty() ? ActionId() : action;
    std::erase_if(entries_,
                  [&](const Entry& entry) { return !owner.valid() || !entry.action.valid() || entry.action == owner; });
    for (const EffectInfo& effect : domain[action].effects) {
        if (!is_prediction(domain, effect)) continue;
        entries_.push_back({owner, effect.fact, domain.get(before, effect.fact), domain.get(after, effect.fact)});
    }
}

bool Predictions::judge(const Domain& domain, StateView state) {
    const PlanStep step = finished_.front();
    finished_.erase(finished_.begin());
    const auto came_true = [&](const Entry& entry) {
        if (entry.action.valid() && entry.action != step.action) return true;
        const double actual = domain.get(state, entry.fact);
        const model::FactType type = domain[entry.fact].type;
        if (type == model::FactType::boolean || type == model::FactType::enumeration) return actual == entry.after;
        // A number that has gone further than predicted has come true as well.
        return entry.after < entry.before ? actual <= entry.after : actual >= entry.after;
    };
    return std::ranges::all_of(entries_, came_true);
}

void Predictions::Entry::fields(Archive& archive) {
    if (archive.reading() || action.valid()) archive("action", action);
    archive("fact", fact);
    if (!fact.valid()) return;
    if (!archive.fact_value("before", fact, before) || !archive.fact_value("after", fact, after)) fact = {};
}

void Predictions::fields(Archive& archive) {
    archive("entries", entries_);
    PlanStep first = finished();
    std::vector<PlanStep> others(finished_.begin() + (finished_.empty() ? 0 : 1), finished_.end());
    archive("finished", first);
    if (archive.reading() || !others.empty()) archive("also_finished", others);
    if (!archive.reading()) return;
    std::erase_if(entries_, [](const Entry& entry) { return !entry.fact.valid(); });
    finished_.clear();
    others.insert(others.begin(), first);
    for (const PlanStep& step : others) {
        const ActionInfo& action = archive.domain()[step.action];
        if (action.max_tries) finished_.push_back(has_place(action) ? step : PlanStep{step.action});
    }
}

}  // namespace ploy::detail
