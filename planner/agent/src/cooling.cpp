#include "cooling.hpp"

#include <algorithm>

#include "changes.hpp"
#include "records.hpp"

namespace ploy::detail {
namespace {

bool pays_for_waits(const Mind& mind) { return mind.extras && mind.domain().wait_cost() > 0; }

/// A cheap action with a short cooldown would otherwise cut in on a slower one every time, just before its end.
bool run_is_half_done(const Mind& mind) {
    if (!mind.action().valid()) return false;
    const std::optional<double>& duration = mind.domain()[mind.run.action].duration;
    return duration && 2 * mind.run.worked >= nearly(*duration);
}

void note_cooled(Mind& mind, ActionId action) {
    const Deliberation& thought = mind.thought;
    if (!pays_for_waits(mind)) return;
    if (can_matter(mind, action, thought.searching)) mark_stale(mind, thought.searching);
    const bool awaited = !mind.plan.empty() && mind.plan.front() == action;
    if (thought.weighed_waits && !awaited && !run_is_half_done(mind) && can_matter(mind, action, thought.goal)) {
        mark_stale(mind, thought.goal);
    }
}

}  // namespace

double cooldown_left(const Mind& mind, ActionId action) {
    const ActionRecord* record = find_record(mind, action);
    return record ? std::max(0.0, record->ready_at - mind.time) : 0;
}

void start_cooldown(Mind& mind, ActionId action, double now) {
    const double cooldown = mind.domain()[action].cooldown;
    if (cooldown <= 0) return;
    record_of(mind, action).ready_at = now + nearly(cooldown);
    mind.extras->overlay.set_wait(action, cooldown_left(mind, action));
}

void list_waits(Mind& mind) {
    for (const ActionRecord& record : mind.extras->records) {
        mind.extras->overlay.set_wait(record.action, cooldown_left(mind, record.action));
    }
}

void count_down(Mind& mind) {
    Overlay& overlay = mind.extras->overlay;
    // Backwards, since a wait that runs out leaves the list.
    for (std::size_t index = overlay.waits().size(); index-- > 0;) {
        const ActionId action = overlay.waits()[index].action;
        const double left = cooldown_left(mind, action);
        overlay.set_wait(action, left);
        if (left == 0) note_cooled(mind, action);
    }
}

bool waits_matter(const Mind& mind, GoalId goal) {
    return pays_for_waits(mind) && std::ranges::any_of(mind.extras->overlay.waits(), [&](const Overlay::Wait& wait) {
               return can_matter(mind, wait.action, goal);
           });
}

bool waits_have_changed(const Mind& mind) {
    const auto cooling = [&](ActionId step) { return mind.extras->overlay.wait(step) > 0; };
    return mind.thought.weighed_waits || (pays_for_waits(mind) && std::ranges::any_of(mind.plan, cooling));
}

}  // namespace ploy::detail
