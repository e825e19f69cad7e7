#include "execution/predictions.hpp"

#include <algorithm>
#include <utility>

#include "blueprint_data.hpp"
#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {

void Predictions::note_start(const Domain& domain, ActionId action, StateView before, StateView after) {
    entries_.clear();
    for (const EffectInfo& effect : domain[action].effects) {
        if (!is_prediction(domain, effect)) continue;
        entries_.push_back({effect.fact, domain.get(before, effect.fact), domain.get(after, effect.fact)});
    }
}

std::optional<Predictions::Result> Predictions::judge(const Domain& domain, StateView state) {
    if (!finished_.action.valid()) return std::nullopt;
    const auto came_true = [&](const Entry& entry) {
        const double actual = domain.get(state, entry.fact);
        const model::FactType type = domain[entry.fact].type;
        if (type == model::FactType::boolean || type == model::FactType::enumeration) return actual == entry.after;
        // A number that has gone further than predicted has come true as well.
        return entry.after < entry.before ? actual <= entry.after : actual >= entry.after;
    };
    return Result{std::exchange(finished_, {}), std::ranges::all_of(entries_, came_true)};
}

void Predictions::Entry::fields(Archive& archive) {
    archive("fact", fact);
    if (!fact.valid()) return;
    if (!archive.fact_value("before", fact, before) || !archive.fact_value("after", fact, after)) fact = {};
}

void Predictions::fields(Archive& archive) {
    archive("entries", entries_);
    archive("finished", finished_);
    if (!archive.reading()) return;
    std::erase_if(entries_, [](const Entry& entry) { return !entry.fact.valid(); });
    const ActionInfo& action = archive.domain()[finished_.action];
    if (!action.max_tries) finished_ = {};
    if (!has_place(action)) finished_ = {finished_.action};
}

}  // namespace ploy::detail
