#include "agent_core.hpp"

#include <algorithm>

namespace ploy::detail {

AgentParts::AgentParts(const Blueprint& from, std::pmr::memory_resource* resource)
    : controls(from.data().analysis->controller.kind),
      blueprint(from),
      events(resource),
      planner(domain(), resource),
      facts(from.domain(), resource) {
    constexpr std::size_t usual_cooldowns = 4;
    const std::size_t cooldowns = std::min(analysis().actions_with_cooldown, usual_cooldowns);
    if (cooldowns > 0) history.emplace(resource).reserve_cooldowns(cooldowns);
    if (analysis().uses_things) near.emplace(resource);
    if (!domain().channels().empty()) sides.emplace(resource).seen = facts.state();
    if (analysis().perception.remembers || analysis().perception.sounds) perceiver.emplace(resource);
    if (near || perceiver || !domain().targets().empty()) targets.emplace(resource).place(domain());
    if (!analysis().teams.facts.empty()) shared_values.emplace(resource).start(domain(), analysis().teams);
    if (analysis().teams.has_jobs() || analysis().weigher.weighs_any()) planner.start_bidding(resource);
    if (shared_values || planner.bidding()) targets.ensure(resource);
    if (perceiver || !domain().slots().empty()) events.keep_list();
}

void AgentParts::fields(Archive& archive) {
    archive.amount("time", time);
    // Equal agents have different handles.
    if (!archive.hashing()) archive("thing", thing);
    // It makes no difference to an agent that shares nothing.
    const bool has_team = shared_values || analysis().teams.has_jobs() || domain().agent().perception;
    if (archive.reading() || (team != Team::first && (has_team || !archive.hashing()))) {
        auto number = static_cast<std::uint64_t>(Team::first);
        if (!archive.reading()) number = static_cast<std::uint64_t>(team);
        archive("team", number);
        if (archive.reading()) team = Team{number};
    }
    if (shared_values) archive.field("shared", [&] { shared_values->fields(archive, analysis().teams); });
    archive.field("controls", [&] { controls.fields(archive, memory()); });
    archive("facts", facts);
    archive("channel", channel);
    if (sides) archive("sides", *sides);
    if (archive.reading() || last_serial > 0) archive("last_serial", last_serial);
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
