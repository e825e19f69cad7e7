#include "channels/side_runs.hpp"

#include <algorithm>

#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {
namespace {

void pass_side_goal(Archive& archive, ThingGoal& goal) {
    archive("goal", goal.goal);
    archive("goal_thing", goal.thing);
    if (archive.reading() && archive.domain()[goal.goal].thing_type.valid() == (goal.thing == Thing::none)) goal = {};
}

}  // namespace

void SideRun::fields(Archive& archive) {
    ActionChannel::fields(archive);
    pass_side_goal(archive, goal);
    archive("is_early_step", is_early_step);
    archive("rest", rest);
    archive("thing_position", thing_position);
    // Its action may be gone from the file.
    if (archive.reading() && !live()) static_cast<void>(end(Ending::cancelled));
}

void SideRuns::Pause::fields(Archive& archive) {
    pass_side_goal(archive, goal);
    archive.amount("until", until);
}

SideRun& SideRuns::free_run() {
    const auto found = std::ranges::find(runs, false, &SideRun::live);
    return found != runs.end() ? *found : runs.emplace_back();
}

bool SideRuns::any_live() const { return std::ranges::any_of(runs, &SideRun::live); }

void SideRuns::fields(Archive& archive) {
    archive("runs", runs);
    archive("pauses", pauses);
    archive("seen", seen);
    pass_side_goal(archive, first_goal);
    archive("has_changed", has_changed);
    archive.amount("wake_at", wake_at, never);
    if (archive.reading()) std::erase_if(pauses, [](const Pause& pause) { return !pause.goal.goal.valid(); });
}

}  // namespace ploy::detail
