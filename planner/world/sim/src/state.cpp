#include "state.hpp"

#include <algorithm>

#include "ploy/core/limits.hpp"

namespace ploy::sim::detail {

void Resident::refresh_parts() {
    const Agent& mind = actor.mind();
    const auto slots = mind.domain().slots();
    parts.resize(slots.size());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const body::Health health = actor.health(SlotId(i));
        parts[i] = {EnumValue(static_cast<std::size_t>(mind.get(slots[i].fact))),
                    health.full > 0 ? health.left / health.full : 0};
    }
}

Handle Roll::open(Kind kind, std::size_t place) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    Entry& entry = entries_[index];
    entry = {entry.generation + 1, static_cast<std::uint32_t>(place), kind};
    return {index, entry.generation};
}

void Roll::close(Handle handle) {
    entries_[handle.index].kind = Kind::free;
    free_.push_back(handle.index);
}

std::optional<std::size_t> Roll::place_of(Handle handle, Kind kind) const {
    if (handle.index >= entries_.size()) return std::nullopt;
    const Entry& entry = entries_[handle.index];
    if (entry.generation != handle.generation || entry.kind != kind) return std::nullopt;
    return entry.place;
}

const Resident* WorldState::resident(Handle handle) const {
    const auto place = roll.place_of(handle, Roll::Kind::agent);
    return place ? &residents[*place] : nullptr;
}

Resident* WorldState::resident(Handle handle) {
    const auto place = roll.place_of(handle, Roll::Kind::agent);
    return place ? &residents[*place] : nullptr;
}

void WorldState::report(Incident::Kind kind, const Resident& agent, std::string_view name, float amount, Handle other) {
    const Resident* cause = resident(other);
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
