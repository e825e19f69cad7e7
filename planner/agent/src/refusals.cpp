#include <algorithm>
#include <utility>

#include "mind.hpp"
#include "ploy/agent/detail/refusal.hpp"

// The signs that a refused call leaves on an agent.
namespace ploy {

void detail::Mind::note_refusal(std::string text) {
    auto& reasons = (refusals ? *refusals : refusals.emplace(memory)).reasons;
    const auto in_use = [&](std::size_t place) {
        return reasons[place].due || std::ranges::any_of(events, [&](const Event& event) {
                   return event.kind == EventKind::refused && event.first_step == place;
               });
    };
    auto place = static_cast<std::size_t>(std::ranges::find(reasons, text, &Refusals::Reason::text) - reasons.begin());
    const bool known = place < reasons.size();
    if (!known && std::cmp_greater_equal(std::ranges::count_if(reasons, &Refusals::Reason::due), most_refusals)) return;
    if (!known && place >= most_refusals) {
        // The last that no event needs makes way, so that the first slips are kept.
        std::size_t end = place;
        while (end > 0 && in_use(end - 1)) --end;
        if (end > 0) place = end - 1;
    }
    if (place == reasons.size()) reasons.emplace_back();
    reasons[place] = {std::move(text), true};
    refusals_due = true;
}

void detail::Mind::report_refusals() {
    refusals_due = false;
    for (std::uint32_t place = 0; place < refusals->reasons.size(); ++place) {
        if (std::exchange(refusals->reasons[place].due, false)) emit({.kind = EventKind::refused, .first_step = place});
    }
}

Result<> detail::noted(Agent& agent, Result<> result) { return Mind::of(agent)->noted(std::move(result)); }

std::string_view Agent::refusal_of(const Event& event) const {
    const bool known = mind_->refusals && event.first_step < mind_->refusals->reasons.size();
    if (event.kind != EventKind::refused || !known) return {};
    return mind_->refusals->reasons[event.first_step].text;
}

Result<> Agent::check() const {
    Diagnostics problems;
    if (mind_->refusals) {
        for (const auto& reason : mind_->refusals->reasons) problems.push_back(detail::refused_call(reason.text));
    }
    const Result<> shared = blueprint().check();
    problems.insert(problems.end(), shared.error().diagnostics.begin(), shared.error().diagnostics.end());
    return Error(std::move(problems));
}

}  // namespace ploy
