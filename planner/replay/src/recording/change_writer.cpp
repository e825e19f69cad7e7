#include "recording/change_writer.hpp"

#include <algorithm>

#include "mind.hpp"
#include "records.hpp"

namespace ploy::detail::recording {
namespace {

void write_point(Output& out, const Point& point) {
    for (const double coordinate : point) out.number(coordinate);
}

/// Writes the id and the value of each item that differs from what is `known`, and an end if there was any.
template <class T, class Read, class Write>
void write_differences(Output& out, std::vector<T>& known, Read read, Write write) {
    const std::size_t start = out.size();
    for (std::size_t index = 0; index < known.size(); ++index) {
        const T value = read(index);
        if (value == known[index]) continue;
        out.count(index + 1);
        write(known[index] = value);
    }
    if (out.size() > start) out.count(0);
}

}  // namespace

void write_steps(Output& out, std::span<const ActionId> steps) {
    out.count(steps.size());
    for (const ActionId step : steps) out.count(step.index());
}

ChangeWriter::ChangeWriter(const Domain& domain)
    : domain_(domain),
      state_(domain.initial_state()),
      places_(domain.targets().size()),
      goals_(domain.goals().size()),
      health_(domain.slots().size()) {
    // As much room as an agent starts with, so that few tracks ever grow.
    plan_.reserve(12);
    overlay_.reserve(2);
    cooldowns_.reserve(4);
}

bool ChangeWriter::write(Output& out, const Agent& agent, const Point& position) {
    const Mind& mind = *Mind::of(agent);
    const std::size_t start = out.size();
    unsigned sections = 0;
    out.byte(0);
    std::size_t end = out.size();
    const auto close = [&](Section section) {
        if (std::exchange(end, out.size()) != out.size()) sections |= bit_of(section);
    };

    write_facts(out, mind.state);
    close(Section::facts);
    if (agent.position() != origin_) write_point(out, position_ = origin_ = agent.position());
    close(Section::origin);
    if (position != position_) write_point(out, position_ = position);
    close(Section::position);
    write_places(out, mind);
    close(Section::places);
    write_decision(out, agent);
    close(Section::decision);
    write_goals(out, agent);
    close(Section::goals);
    write_health(out, mind);
    close(Section::health);
    write_overlay(out, agent.overlay());
    close(Section::overlay);

    out.overwrite(start, sections, 1);
    return sections != 0;
}

bool ChangeWriter::write_waits(Output& out, const Agent& agent) {
    const std::span<const Overlay::Wait> waits = agent.overlay().waits();
    const auto cooldown = [&](const Overlay::Wait& wait) {
        return std::pair(wait.action, find_record(*Mind::of(agent), wait.action)->ready_at);
    };
    if (std::ranges::equal(waits, cooldowns_, {}, cooldown)) return false;
    cooldowns_.clear();
    for (const Overlay::Wait& wait : waits) {
        cooldowns_.push_back(cooldown(wait));
        out.id(wait.action);
        out.number(wait.seconds);
    }
    out.count(0);
    return true;
}

/// Facts go by value and not as packed bits, whose layout may differ between releases.
void ChangeWriter::write_facts(Output& out, StateView state) {
    if (std::ranges::equal(state, state_.words())) return;
    const std::span<const FactInfo> facts = domain_.facts();
    for (std::size_t index = 0; index < facts.size(); ++index) {
        if (!facts[index].writable()) continue;
        const double value = domain_.get(state, FactId(index));
        if (value == domain_.get(state_, FactId(index))) continue;
        out.id(FactId(index));
        out.number(value);
    }
    out.count(0);
    state_.assign(state);
}

void ChangeWriter::write_places(Output& out, const Mind& mind) {
    write_differences(
        out, places_, [&](std::size_t target) { return mind.extras->targets[target].effective().place; },
        [&](const Place& place) {
            out.count(static_cast<std::uint64_t>(place.status));
            write_point(out, place.position);
        });
}

void ChangeWriter::write_decision(Output& out, const Agent& agent) {
    const std::span<const ActionId> plan = agent.plan();
    Decision now{.goal = agent.goal(), .action = agent.action(), .max_nodes = agent.blueprint().options().max_nodes};
    if (!plan.empty() && !now.action.valid()) now.cooling = agent.cooldown(plan.front());
    now.flags = static_cast<unsigned>(agent.controller()) | (agent.active() ? 0 : inactive_flag) |
                (agent.thinking() ? thinking_flag : 0) | (now.cooling > 0 ? cooling_flag : 0) |
                (now.max_nodes != usual_budget ? budget_flag : 0) | (agent.locked() ? locked_flag : 0);
    if (now == decision_ && std::ranges::equal(plan, plan_)) return;
    decision_ = now;
    plan_.assign(plan.begin(), plan.end());
    out.count(now.flags);
    out.id(now.goal);
    out.id(now.action);
    write_steps(out, plan);
    if ((now.flags & cooling_flag) != 0) out.number(now.cooling);
    if ((now.flags & budget_flag) != 0) out.count(now.max_nodes);
}

void ChangeWriter::write_goals(Output& out, const Agent& agent) {
    const Mind& mind = *Mind::of(agent);
    const auto weights = agent.goal_weights();
    const auto read = [&](std::size_t goal) {
        const GoalWeight weight = weights.empty() ? GoalWeight() : weights[goal];
        // Only the planner keeps statuses up to date, and the switch holds under any controller.
        const GoalStatus status = mind.goals[goal].disabled ? GoalStatus::disabled : agent.status(GoalId(goal));
        return Recording::Goal{status, weight.scale, weight.extra};
    };
    write_differences(out, goals_, read, [&](const Recording::Goal& goal) {
        out.count(static_cast<std::uint64_t>(goal.status));
        out.number(goal.scale);
        out.number(goal.extra);
    });
}

void ChangeWriter::write_health(Output& out, const Mind& mind) {
    write_differences(
        out, health_, [&](std::size_t slot) { return mind.extras->health[slot]; },
        [&](double health) { out.number(health); });
}

void ChangeWriter::write_overlay(Output& out, const Overlay& overlay) {
    const auto adjustment = [](const Overlay::Entry& entry) {
        return Adjustment{entry.action, (entry.enabled ? 0 : disabled_flag) | (entry.rule ? ruled_flag : 0),
                          entry.scale, entry.extra};
    };
    if (std::ranges::equal(overlay.entries(), overlay_, {}, adjustment)) return;
    overlay_.clear();
    for (const Overlay::Entry& entry : overlay.entries()) {
        const Adjustment& next = overlay_.emplace_back(adjustment(entry));
        out.id(next.action);
        out.count(next.flags);
        out.number(next.scale);
        out.number(next.extra);
    }
    out.count(0);
}

}  // namespace ploy::detail::recording
