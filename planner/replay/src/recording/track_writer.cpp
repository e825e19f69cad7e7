#include "recording/track_writer.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>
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
void write_plain(Output& out, Thing thing) { write_thing(out, thing); }
void write_plain(Output& out, const Recording::Goal& goal) {
    write_plain(out, goal.status);
    out.number(goal.scale);
    out.number(goal.extra);
}

void write_plain(Output& out, const ThingGoal& goal) {
    out.id(goal.goal);
    write_thing(out, goal.thing);
}

Recording::Recollection recollection_of(const Memory& memory) {
    // Both change in every tick.
    const auto coarse = [](double share) { return std::ceil(share * 20) / 20; };
    return {memory.subject.thing,     memory.position,           memory.how,
            coarse(memory.awareness), coarse(memory.confidence), memory.noticed};
}

void write_steps(Output& out, std::span<const ActionId> steps) {
    out.count(steps.size());
    for (const ActionId step : steps) out.count(step.index());
}

void write_things(Output& out, std::span<const Thing> things) {
    out.count(things.size());
    for (const Thing thing : things) write_thing(out, thing);
}

void write_extra_fields(Output& out, const Event& event, std::span<const Thing> step_things) {
    const auto write = [&](ExtraField field, const auto& value) {
        out.count(all_values<EventField>.size() + static_cast<std::size_t>(field) + 1);
        out.sized(value);
    };
    if (event.thing != Thing::none) write(ExtraField::thing, [&] { write_thing(out, event.thing); });
    if (event.claimed != Thing::none) write(ExtraField::claimed, [&] { write_thing(out, event.claimed); });
    if (event.holder != Thing::none) write(ExtraField::holder, [&] { write_thing(out, event.holder); });
    if (event.trigger != Trigger::none) write(ExtraField::trigger, [&] { write_plain(out, event.trigger); });
    if (!step_things.empty()) write(ExtraField::step_things, [&] { write_things(out, step_things); });
}

void write_event_field(Output& out, const EventQueue& events, const Event& event, EventField field) {
    switch (field) {
        case EventField::action: return out.id(event.action);
        case EventField::goal: return out.id(event.goal);
        case EventField::other_goal: return out.id(event.other_goal);
        case EventField::steps: return write_steps(out, events.steps_of(event));
        case EventField::slot: return out.id(event.slot);
        case EventField::state: return out.id(event.state);
        case EventField::cause: return out.count(static_cast<std::uint64_t>(event.cause));
        case EventField::reason: return out.text(events.refusal_of(event));
    }
}

}  // namespace

void TrackWriter::add_list(RecordKind kind) {
    tick_.body().count(0);
    tick_.add(kind, track_);
}

template <class T>
inline void TrackWriter::write_value(RecordKind kind, T& known, const T& now) {
    if (!update_known(known, now)) return;
    write_plain(tick_.body(), now);
    tick_.add(kind, track_);
}

/// Lists the id and the value of each item that differs. `now` gives an item by its position.
template <class T, class Now>
inline void TrackWriter::write_items(RecordKind kind, std::vector<T>& known, Now now) {
    for (std::size_t index = 0; index < known.size(); ++index) {
        if (!update_known<T>(known[index], now(index))) continue;
        tick_.body().count(index + 1);
        write_plain(tick_.body(), known[index]);
    }
    if (tick_.body().size() > 0) add_list(kind);
}

void TrackWriter::write(EntryWriter& entries, const AgentParts& agent, const Point& position) {
    if (!known_ || known_->domain != agent.domain()) {
        known_ = fresh_moment(agent.domain());
        overlay_.clear();
        cooldowns_.clear();
        // As much room as an agent starts with, so that few tracks ever allocate again.
        known_->plan.reserve(12);
        overlay_.reserve(2);
        cooldowns_.reserve(4);
        tick_.body().count(entries.build_of(agent.domain()));
        tick_.add(RecordKind::become, track_);
    }
    write_changes(agent, position);
    if (!agent.events.published().empty()) write_events(entries, agent);
}

void TrackWriter::write_changes(const AgentParts& agent, const Point& position) {
    Recording::Moment& known = *known_;
    const Targets& targets = agent.targets.or_empty();
    const Overlay& overlay = agent.history.or_empty().overlay();
    const GoalSelection& goals = agent.planner.goals();
    const std::span<const ActionId> plan = agent.planner.plan().steps();

    // An `origin` record moves the position too, so most games never need a `position` record.
    if (targets.position() != known.origin) known.position = targets.position();
    write_value(RecordKind::origin, known.origin, targets.position());
    write_value(RecordKind::position, known.position, position);
    write_value(RecordKind::goal, known.goal, goals.current().goal);
    write_value(RecordKind::action, known.action, agent.channel.action());
    write_value(RecordKind::controller, known.controller, agent.controls.chosen());
    write_value(RecordKind::active, known.active, agent.controls.active());
    write_value(RecordKind::thinking, known.thinking, agent.planner.thinking());
    write_value(RecordKind::locked, known.locked, agent.channel.locked(agent.domain()));
    write_value(RecordKind::approximate, known.approximate, agent.planner.plan().approximate());
    write_value(RecordKind::max_nodes, known.max_nodes, agent.shared().options.max_nodes);
    const bool between_steps = !known.action.valid() && !plan.empty();
    write_value(RecordKind::cooling, known.cooling, between_steps ? overlay.wait(plan.front()) : 0.0);
    write_plan(plan);
    write_facts(agent.facts.state());
    write_value(RecordKind::handle, known.thing, agent.thing);
    if (agent.targets) {
        write_places(targets);
        write_value(RecordKind::action_thing, known.action_thing,
                    known.action.valid() ? agent.channel.step().thing : Thing::none);
    }
    if (agent.near) write_neighbourhood(agent);
    if (agent.sides) write_beside(*agent.sides);
    if (agent.analysis().has_until_met) write_still_wanted(goals.still_wanted());
    if (const Bidding* bidding = agent.planner.bidding()) write_taken(bidding->lost);
    if (agent.perceiver) write_memories(agent.perceiver->memories.all());
    write_items(RecordKind::goals, known.goals, [&, weights = goals.weights()](std::size_t id) {
        const GoalWeight weight = weights.empty() ? GoalWeight() : weights[id];
        // Only the planner keeps statuses up to date, but a goal can be disabled under any controller.
        const GoalStatus status = goals.enabled(GoalId(id)) ? goals.status(GoalId(id)) : GoalStatus::disabled;
        return Recording::Goal{status, weight.scale, weight.extra};
    });
    write_items(RecordKind::health, known.health, [&](std::size_t id) { return agent.facts.health(SlotId(id)); });
    write_overlay(overlay);
    write_waits(overlay, agent.time);
}

void TrackWriter::write_neighbourhood(const AgentParts& agent) {
    Recording::Moment& known = *known_;
    write_value(RecordKind::goal_thing, known.goal_thing, agent.planner.goals().current().thing);
    write_plan_things(agent.planner.plan().things());
    const Awareness awareness = agent.awareness();
    if (awareness.knows_all != known.knows_all || awareness.self != known.self) {
        known.knows_all = awareness.knows_all;
        known.self = awareness.self;
        write_plain(tick_.body(), known.knows_all);
        write_plain(tick_.body(), known.self);
        tick_.add(RecordKind::awareness, track_);
    }
    write_set(RecordKind::exceptions, known.exceptions, awareness.exceptions);
    write_set(RecordKind::remembered, known.remembered, awareness.remembered);
    write_beliefs(awareness.beliefs);
    write_claims(agent.near->claims);
    write_avoided(agent.history.or_empty().setbacks());
}

void TrackWriter::write_places(const Targets& now) {
    std::vector<Place>& known = known_->places;
    bool are_claims_same = true;
    for (std::size_t index = 0; index < known.size(); ++index) {
        const Place place = now.place(TargetId(index));
        const Place before = std::exchange(known[index], place);
        are_claims_same = are_claims_same && before.claimed == place.claimed;
        if (before.status == place.status && before.position == place.position) continue;
        tick_.body().count(index + 1);
        write_plain(tick_.body(), place.status);
        write_plain(tick_.body(), place.position);
    }
    if (tick_.body().size() > 0) add_list(RecordKind::places);
    if (are_claims_same) return;
    for (std::size_t index = 0; index < known.size(); ++index) {
        if (known[index].claimed) tick_.body().count(index + 1);
    }
    add_list(RecordKind::claimed_places);
}

void TrackWriter::write_plan_things(std::span<const Thing> now) {
    if (std::ranges::equal(now, known_->plan_things)) return;
    known_->plan_things.assign(now.begin(), now.end());
    write_things(tick_.body(), now);
    tick_.add(RecordKind::plan_things, track_);
}

void TrackWriter::write_set(RecordKind kind, std::vector<Thing>& known, std::span<const Thing> now) {
    if (std::ranges::equal(now, known)) return;
    toggled_.clear();
    std::ranges::set_symmetric_difference(known, now, std::back_inserter(toggled_));
    std::erase(toggled_, Thing::none);
    known.assign(now.begin(), now.end());
    HandleSteps handles;
    for (const Thing thing : toggled_) handles.write(tick_.body(), thing);
    add_list(kind);
}

void TrackWriter::write_claims(std::span<const ThingClaim> now) {
    const auto lasts = [](const ThingClaim& claim) {
        return claim.kind != ThingClaim::Kind::seat && claim.kind != ThingClaim::Kind::goal &&
               claim.thing != Thing::none;
    };
    const auto recorded = [](const ThingClaim& claim) {
        return std::tuple(claim.thing, claim.kind, claim.fact, claim.amount);
    };
    claims_.clear();
    std::ranges::copy_if(now, std::back_inserter(claims_), lasts);
    if (std::ranges::equal(claims_, known_->claims, {}, recorded, recorded)) return;
    known_->claims = claims_;
    for (const ThingClaim& claim : claims_) {
        write_plain(tick_.body(), claim.thing);
        write_plain(tick_.body(), claim.kind);
        write_plain(tick_.body(), claim.fact);
        write_plain(tick_.body(), claim.amount);
    }
    add_list(RecordKind::claims);
}

void TrackWriter::write_avoided(const Setbacks& now) {
    avoided_.clear();
    now.list_avoided(avoided_);
    if (!update_known(known_->avoided, avoided_)) return;
    for (const ThingAction& step : avoided_) {
        write_plain(tick_.body(), step.action);
        write_plain(tick_.body(), step.thing);
    }
    add_list(RecordKind::avoided);
}

void TrackWriter::write_beside(const SideRuns& now) {
    beside_.clear();
    for (const SideRun& run : now.runs) {
        if (run.live()) beside_.push_back({{run.action(), run.step().thing}, run.goal});
    }
    if (!update_known(known_->beside, beside_)) return;
    for (const Recording::Run& run : beside_) {
        write_plain(tick_.body(), run.step.action);
        write_plain(tick_.body(), run.step.thing);
        write_plain(tick_.body(), run.goal);
    }
    add_list(RecordKind::beside);
}

void TrackWriter::write_still_wanted(std::span<const ThingGoal> now) {
    if (std::ranges::equal(now, known_->goal_memory.still_wanted)) return;
    known_->goal_memory.still_wanted.assign(now.begin(), now.end());
    for (const ThingGoal& goal : now) write_plain(tick_.body(), goal);
    add_list(RecordKind::still_wanted);
}

void TrackWriter::write_taken(std::span<const Bidding::Lost> now) {
    std::vector<TakenGoal>& known = known_->goal_memory.taken;
    const auto is_same = [](const TakenGoal& a, const TakenGoal& b) {
        return a.goal == b.goal && a.holder == b.holder;
    };
    if (std::ranges::equal(now, known, is_same)) return;
    known.assign(now.begin(), now.end());
    for (const TakenGoal& taken : now) {
        write_plain(tick_.body(), taken.goal);
        write_plain(tick_.body(), taken.holder);
        write_plain(tick_.body(), taken.cost);
    }
    add_list(RecordKind::taken);
}

void TrackWriter::write_memories(std::span<const Memory> now) {
    std::vector<Recording::Recollection>& known = known_->memories;
    if (std::ranges::equal(now, known, {}, recollection_of)) return;
    known.resize(now.size());
    std::ranges::transform(now, known.begin(), recollection_of);
    Output& out = tick_.body();
    out.count(known.size());
    for (const Recording::Recollection& one : known) {
        write_plain(out, one.thing);
        write_plain(out, one.position);
        write_plain(out, one.how);
        write_plain(out, one.awareness * 20);
        write_plain(out, one.confidence * 20);
        write_plain(out, one.noticed);
    }
    tick_.add(RecordKind::memories, track_);
}

void TrackWriter::write_beliefs(const Beliefs& now) {
    KeptBeliefs& known = known_->beliefs;
    if (std::ranges::equal(now.things, known.things) &&
        (now.things.empty() || std::ranges::equal(now.words, known.words)))
        return;
    known.assign(now);
    const Domain& domain = known_->domain;
    Output& out = tick_.body();
    believed_.assign(known_->state);
    for (const Belief& belief : now.things) {
        const ThingTypeInfo& type = domain.thing_types()[belief.type.index()];
        std::ranges::copy(now.words.subspan(belief.first_word, type.words),
                          believed_.words().subspan(type.first_word).begin());
        out.id(belief.type);
        write_plain(out, belief.thing);
        write_plain(out, belief.position);
        for (const FactId fact : type.facts) {
            if (domain[fact].writable()) out.number(domain.get(believed_, fact));
        }
    }
    add_list(RecordKind::beliefs);
}

void TrackWriter::write_events(EntryWriter& entries, const AgentParts& agent) {
    const TickWriter::Mark start = tick_.mark();
    Output& out = tick_.body();
    std::uint32_t checksum = 0;
    for (const Event& event : agent.events.published()) {
        const Domain* retired = agent.events.retired_domain_of(event);
        out.count(entries.build_of(retired ? *retired : agent.domain()));
        write_plain(out, event.kind);
        const EventFields fields = info_of(event.kind).fields;
        for (const EventField field : all_values<EventField>) {
            if (!fields.has(field)) continue;
            out.count(static_cast<std::uint64_t>(field) + 1);
            out.sized([&] { write_event_field(out, agent.events, event, field); });
        }
        write_extra_fields(out, event, agent.events.things_of(event));
        checksum = crc32(out.bytes(), checksum);
        add_list(RecordKind::event);
    }
    // An agent that has not ticked since it was last recorded still shows the same events.
    if (!update_known(last_events_, {agent.time, checksum})) tick_.rewind(start);
}

void TrackWriter::write_plan(std::span<const ActionId> now) {
    if (std::ranges::equal(now, known_->plan)) return;
    known_->plan.assign(now.begin(), now.end());
    write_steps(tick_.body(), now);
    tick_.add(RecordKind::plan, track_);
}

/// Facts are stored by value and not as packed bits, whose layout may differ between releases.
void TrackWriter::write_facts(const State& now) {
    if (now == known_->state) return;
    const Domain& domain = known_->domain;
    const std::span<const FactInfo> facts = domain.facts();
    const auto write_those = [&](RecordKind kind, const auto& is_wanted) {
        for (std::size_t index = 0; index < facts.size(); ++index) {
            if (!is_wanted(facts[index])) continue;
            const double value = domain.get(now, FactId(index));
            if (value == domain.get(known_->state, FactId(index))) continue;
            tick_.body().id(FactId(index));
            tick_.body().number(value);
        }
        if (tick_.body().size() > 0) add_list(kind);
    };
    write_those(RecordKind::facts, [](const FactInfo& fact) { return fact.writable(); });
    if (!domain.thing_types().empty())
        write_those(RecordKind::counts, [](const FactInfo& fact) { return fact.kind == FactKind::count; });
    known_->state.assign(now);
}

void TrackWriter::write_overlay(const Overlay& now) {
    if (std::ranges::equal(now.entries(), overlay_, {}, OverlayTerm::of)) return;
    overlay_.clear();
    Output& out = tick_.body();
    for (const Overlay::Entry& entry : now.entries()) {
        const OverlayTerm& next = overlay_.emplace_back(OverlayTerm::of(entry));
        out.id(next.action);
        out.count((next.enabled ? 0 : disabled_flag) | (next.ruled ? has_rule_flag : 0));
        out.number(next.scale);
        out.number(next.extra);
    }
    add_list(RecordKind::overlay);
}

/// A reader counts the waits down, so they are written only when one starts or ends.
void TrackWriter::write_waits(const Overlay& now, double time) {
    const auto is_known = [&](const Overlay::Wait& wait, const std::pair<ActionId, double>& known) {
        // The sum is rounded differently in each tick.
        return wait.action == known.first && std::abs(time + wait.seconds - known.second) <= 1e-14 * known.second;
    };
    if (std::ranges::equal(now.waits(), cooldowns_, is_known)) return;
    cooldowns_.clear();
    for (const Overlay::Wait& wait : now.waits()) {
        cooldowns_.emplace_back(wait.action, time + wait.seconds);
        tick_.body().id(wait.action);
        tick_.body().number(wait.seconds);
    }
    add_list(RecordKind::waits);
}

}  // namespace ploy::detail::recording
