#include "agent_core.hpp"

#include <algorithm>

namespace ploy::detail {

AgentParts::AgentParts(const Blueprint& from, std::pmr::memory_resource* resource)
    : controls(from.data().analysis->controller.kind),
      events(resource),
      facts(from.domain(), resource),
      blueprint(from),
      planner(domain(), resource) {
    constexpr std::size_t usual_cooldowns = 4;
    const std::size_t cooldowns = std::min(analysis().actions_with_cooldown, usual_cooldowns);
    if (cooldowns > 0) history.emplace(resource).reserve_cooldowns(cooldowns);
    if (!domain().thing_types().empty()) near.emplace(resource);
    if (!domain().channels().empty()) sides.emplace(resource).seen = facts.state();
    if (analysis().perception.remembers || analysis().perception.sounds) perceiver.emplace(resource);
    if (near || perceiver || !domain().targets().empty()) targets.emplace(resource).place(domain());
}

void AgentParts::fields(Archive& archive) {
    archive.amount("time", time);
    // Equal agents have different handles.
    if (!archive.hashing()) archive("thing", thing);
    archive.field("controls", [&] { controls.fields(archive, memory()); });
    archive("facts", facts);
    archive("channel", channel);
    if (sides) archive("sides", *sides);
    archive("events", events);
    archive.field("planner", [&] { planner.fields(archive, facts.state(), memory()); });
    // A box that is empty counts as none.
    if (archive.reading() || !targets.or_empty().empty()) {
        archive.field("targets", [&] { targets.ensure(memory()).fields(archive); });
    }
    if (perceiver && analysis().perception.remembers && (archive.reading() || !perceiver->empty()))
        archive("memory", *perceiver);
    if (near && (archive.reading() || !near->empty())) archive("things", *near);
    if (archive.reading() || !history.or_empty().empty()) {
        archive.field("history", [&] { history.ensure(memory()).fields(archive, time); });
    }
}

}  // namespace ploy::detail
