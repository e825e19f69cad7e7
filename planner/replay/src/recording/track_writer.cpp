#include "recording/track_writer.hpp"

#include "agent_core.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "checksum.hpp"
#include "recording/index.hpp"

namespace ploy::detail::recording {
namespace {

/// Sets `known` to `now`, and returns whether that changed it.
template <class T>
bool update_known(T& known, const T& now) {
    if (known == now) return false;
    known = now;
    return true;
}

void write_plain(Output& out, double number) { out.number(number); }
void write_plain(Output& out, const Point& point) {
    for (const double coordinate : point) out.number(coordinate);
}
template <class Tag>
void write_plain(Output& out, NamedId<Tag> id) {
    out.id(id);
}
template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
void write_plain(Output& out, T whole) {
    out.count(static_cast<std::uint64_t>(whole));
}

void write_steps(Output& out, std::span<const ActionId> steps) {
    out.count(steps.size());
    for (const ActionId step : steps) out.count(step.index());
}

/// Writes the id and the value of each item that differs from what is `known`, and then the id 0 if there was any.
template <class T, class Read, class Write>
void write_differences(Output& out, std::vector<T>& known, Read read, Write write) {
    for (std::size_t index = 0; index < known.size(); ++index) {
        if (!update_known<T>(known[index], read(index))) continue;
        out.count(index + 1);
        write(known[index]);
    }
    if (out.size() > 0) out.count(0);
}

void write_event_field(Output& out, const Agent& agent, const Event& event, EventField field) {
    switch (field) {
        case EventField::action: return out.id(event.action);
        case EventField::goal: return out.id(event.goal);
        case EventField::other_goal: return out.id(event.other_goal);
        case EventField::steps: return write_steps(out, agent.steps_of(event));
        case EventField::slot: return out.id(event.slot);
        case EventField::state: return out.id(event.state);
        case EventField::cause: return out.count(static_cast<std::uint64_t>(event.cause));
        case EventField::reason: return out.text(agent.refusal_of(event));
    }
}

}  // namespace

void TrackWriter::write(TickWriter& tick, EntryWriter& entries, const Agent& agent, const Point& position) {
    if (!known_ || known_->domain != agent.domain()) {
        become(agent.domain());
        tick.body().count(entries.build_of(agent.domain()));
        tick.add(RecordKind::become, track_);
    }
    write_changes(tick, agent, position);
    if (!agent.events().empty()) write_events(tick, entries, agent);
}

void TrackWriter::become(const Domain& domain) {
    known_ = fresh_moment(domain);
    overlay_.clear();
    cooldowns_.clear();
    // As much room as an agent starts with, so that few tracks ever allocate again.
    known_->plan.reserve(12);
    overlay_.reserve(2);
    cooldowns_.reserve(4);
}

void TrackWriter::write_changes(TickWriter& tick, const Agent& agent, const Point& position) {
    Recording::Moment& known = *known_;
    Output& out = tick.body();
    const auto add = [&](RecordKind kind) {
        if (out.size() > 0) tick.add(kind, track_);
    };
    const auto add_value = [&]<class T>(RecordKind kind, T& last, const T& now) {
        if (!update_known(last, now)) return;
        write_plain(out, now);
        tick.add(kind, track_);
    };

    // An `origin` record moves the position too, so most games never need a `position` record.
    const Point origin = agent.position();
    if (origin != known.origin) known.position = origin;
    add_value(RecordKind::origin, known.origin, origin);
    add_value(RecordKind::position, known.position, position);
    add_value(RecordKind::goal, known.goal, agent.goal());
    add_value(RecordKind::action, known.action, agent.action());
    add_value(RecordKind::controller, known.controller, agent.controller());
    add_value(RecordKind::active, known.active, agent.active());
    add_value(RecordKind::thinking, known.thinking, agent.thinking());
    add_value(RecordKind::locked, known.locked, agent.locked());
    add_value(RecordKind::max_nodes, known.max_nodes, agent.blueprint().options().max_nodes);
    const std::span<const ActionId> plan = agent.plan();
    const bool between_steps = !plan.empty() && !known.action.valid();
    add_value(RecordKind::cooling, known.cooling, between_steps ? agent.cooldown(plan.front()) : 0.0);

    write_plan(out, plan);
    add(RecordKind::plan);
    write_facts(out, agent.state());
    add(RecordKind::facts);
    write_places(out, agent);
    add(RecordKind::places);
    write_goals(out, agent);
    add(RecordKind::goals);
    write_health(out, agent);
    add(RecordKind::health);
    write_overlay(out, agent.overlay());
    add(RecordKind::overlay);
    write_waits(out, agent);
    add(RecordKind::waits);
}

void TrackWriter::write_events(TickWriter& tick, EntryWriter& entries, const Agent& agent) {
    const TickWriter::Mark start = tick.mark();
    Output& out = tick.body();
    std::uint32_t checksum = 0;
    for (const Event& event : agent.events()) {
        out.count(entries.build_of(agent.domain_of(event)));
        out.count(static_cast<std::uint64_t>(event.kind));
        const EventFields fields = info_of(event.kind).fields;
        for (const EventField field : all_values<EventField>) {
            if (!fields.has(field)) continue;
            out.count(static_cast<std::uint64_t>(field) + 1);
            out.sized([&] { write_event_field(out, agent, event, field); });
        }
        out.count(0);
        checksum = crc32(out.bytes(), checksum);
        tick.add(RecordKind::event, track_);
    }
    // An agent that has not ticked since it was last recorded still shows the same events.
    if (!update_known(last_events_, {agent.time(), checksum})) tick.rewind(start);
}

/// Facts are stored by value and not as packed bits, whose layout may differ between releases.
void TrackWriter::write_facts(Output& out, StateView state) {
    if (std::ranges::equal(state, known_->state.words())) return;
    const Domain& domain = known_->domain;
    const std::span<const FactInfo> facts = domain.facts();
    for (std::size_t index = 0; index < facts.size(); ++index) {
        if (!facts[index].writable()) continue;
        const double value = domain.get(state, FactId(index));
        if (value == domain.get(known_->state, FactId(index))) continue;
        out.id(FactId(index));
        out.number(value);
    }
    out.count(0);
    known_->state.assign(state);
}

void TrackWriter::write_plan(Output& out, std::span<const ActionId> plan) {
    if (std::ranges::equal(plan, known_->plan)) return;
    known_->plan.assign(plan.begin(), plan.end());
    write_steps(out, plan);
}

void TrackWriter::write_places(Output& out, const Agent& agent) {
    write_differences(
        out, known_->places, [&](std::size_t target) { return agent.target(TargetId(target)).place; },
        [&](const Place& place) {
            write_plain(out, place.status);
            write_plain(out, place.position);
        });
}

void TrackWriter::write_goals(Output& out, const Agent& agent) {
    const auto weights = agent.goal_weights();
    // Asked directly, since the Agent would look each id up again, for every goal in every tick.
    const GoalSelection& goals = agent.core()->planner.goals();
    const auto read = [&](std::size_t index) {
        const GoalWeight weight = weights.empty() ? GoalWeight() : weights[index];
        // Only the planner keeps statuses up to date, but a goal can be disabled under any controller.
        const GoalStatus status = goals.enabled(GoalId(index)) ? goals.status(GoalId(index)) : GoalStatus::disabled;
        return Recording::Goal{status, weight.scale, weight.extra};
    };
    write_differences(out, known_->goals, read, [&](const Recording::Goal& goal) {
        write_plain(out, goal.status);
        out.number(goal.scale);
        out.number(goal.extra);
    });
}

void TrackWriter::write_health(Output& out, const Agent& agent) {
    write_differences(
        out, known_->health, [&](std::size_t slot) { return agent.health(SlotId(slot)); },
        [&](double health) { out.number(health); });
}

void TrackWriter::write_overlay(Output& out, const Overlay& overlay) {
    if (std::ranges::equal(overlay.entries(), overlay_, {}, OverlayTerm::of)) return;
    overlay_.clear();
    for (const Overlay::Entry& entry : overlay.entries()) {
        const OverlayTerm& next = overlay_.emplace_back(OverlayTerm::of(entry));
        out.id(next.action);
        out.count((next.enabled ? 0 : disabled_flag) | (next.ruled ? has_rule_flag : 0));
        out.number(next.scale);
        out.number(next.extra);
    }
    out.count(0);
}

/// A reader counts the waits down, so they are written only when one starts or ends.
void TrackWriter::write_waits(Output& out, const Agent& agent) {
    const std::span<const Overlay::Wait> waits = agent.overlay().waits();
    const auto ready_at = [&](ActionId action) { return agent.time() + agent.cooldown(action); };
    const auto is_known = [&](const Overlay::Wait& wait, const std::pair<ActionId, double>& known) {
        // The sum is rounded differently in each tick.
        return wait.action == known.first && std::abs(ready_at(wait.action) - known.second) <= 1e-14 * known.second;
    };
    if (std::ranges::equal(waits, cooldowns_, is_known)) return;
    cooldowns_.clear();
    for (const Overlay::Wait& wait : waits) {
        cooldowns_.emplace_back(wait.action, ready_at(wait.action));
        out.id(wait.action);
        out.number(wait.seconds);
    }
    out.count(0);
}

}  // namespace ploy::detail::recording
