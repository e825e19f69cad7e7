#include "state.hpp"

#include <algorithm>

#include "ploy/core/basics.hpp"

namespace ploy::sim::detail {

void Character::refresh_parts() {
    const Agent& mind = actor.mind();
    const auto slots = mind.domain().slots();
    if (parts.size() != slots.size()) parts.edit().resize(slots.size());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const body::Health health = actor.health(SlotId(i));
        parts[i] = {EnumValue(static_cast<std::size_t>(mind.get(slots[i].fact))),
                    health.full > 0 ? health.left / health.full : 0};
    }
}

std::optional<std::size_t> WorldState::index_in(Location::List list, Handle handle) const {
    const Location* location = handles.find(handle);
    return location && location->list == list ? std::optional(location->index) : std::nullopt;
}

const Character* WorldState::character(Handle handle) const {
    const auto place = index_in(Location::List::agents, handle);
    return place ? &characters[*place] : nullptr;
}

Character* WorldState::character(Handle handle) {
    const auto place = index_in(Location::List::agents, handle);
    return place ? &characters[*place] : nullptr;
}

void WorldState::report(Incident::Kind kind, const Character& agent, std::string_view name, float amount,
                        Handle other) {
    const Character* cause = character(other);
    pending.push_back({kind, agent.handle(), other, agent.name, cause ? cause->name : "", std::string(name), amount});
}

void collect(Diagnostics& all, const Diagnostics& more) {
    for (const Diagnostic& diagnostic : more) {
        // An error must not be lost behind a flood of warnings.
        if (all.size() >= limits::mistakes && (diagnostic.severity != Severity::error || has_errors(all))) continue;
        if (std::ranges::find(all, diagnostic) == all.end()) all.push_back(diagnostic);
    }
}

Error placed(Error error, const Path& path) {
    for (Diagnostic& diagnostic : error.diagnostics) {
        if (diagnostic.path == Path()) diagnostic.path = path;
    }
    return error;
}

}  // namespace ploy::sim::detail
