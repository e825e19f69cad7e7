#include "things/watching.hpp"

#include <cmath>

#include "ploy/core/detail/hasher.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "things/change_index.hpp"

namespace ploy::detail {
namespace {

KnownThings known_to(const AgentCore& agent) {
    return {*agent.things(), agent.domain(), agent.awareness(), agent.targets->position()};
}

void recount(AgentCore& agent) {
    if (!agent.analysis().things.has_counts()) return;
    State& before = agent.frame->workspace.before;
    before.assign(agent.facts.state());
    agent.things()->recount(agent.domain(), agent.facts.for_things(), agent.awareness(), agent.targets->position());
    if (before != agent.facts.state()) agent.touch();
}

/// Goes through the changes of one tick for one agent.
class ChangeReader {
public:
    ChangeReader(AgentCore& agent, const ThingsData& things)
        : agent_(agent),
          near_(*agent.near),
          goals_(agent.planner.goals()),
          interest_(agent.analysis().things),
          things_(things) {}

    /// False if the running action's thing is sure to be as it was bound.
    bool read() {
        const ChangeLog& log = things_.changes;
        const bool has_missed_some = near_.changes_seen < log.begin() || near_.changes_seen > log.end();
        if (std::exchange(near_.is_behind, false)) {
            note_everything();
            goals_.mark_all_stale(Trigger::things);
        }
        if (std::exchange(near_.has_learnt, false) || has_missed_some) note_everything();
        if (!has_missed_some && near_.changes_seen < log.end())
            note({log, agent_.frame->changes, near_.changes_seen, near_.own_begin, near_.own_end});
        near_.changes_seen = log.end();
        if (agent_.analysis().has_awareness) note_range();
        note_moves();
        if (must_recount_ || interest_.counts_read_state()) recount(agent_);
        return must_rebind_;
    }

private:
    void note_everything() {
        must_recount_ = must_rebind_ = true;
        goals_.doubt_plan(Trigger::things);
        goals_.nudge_if(Trigger::things, [](const ThingGoal&) { return true; });
    }

    [[nodiscard]] bool is_known(const ThingChange& change) const {
        return change.kind != ThingChange::Kind::distances &&
               known_to(agent_).would_know(change.thing, change.type, change.position);
    }

    /// Whether a plan that went there could beat the present one.
    [[nodiscard]] bool is_within_reach(const ThingChange& change) const {
        const std::optional<double>& rate = agent_.analysis().travel_rate;
        if (!rate || interest_.uses_from_afar(goals_.current().goal, change.type)) return true;
        return straight_distance(agent_.targets->position(), change.position) * *rate < near_.plan_cost;
    }

    [[nodiscard]] bool may_help(const ThingGoal& goal, const UnseenChanges& changes) const {
        const bool is_current = goal == goals_.current();
        const bool has_rules = agent_.history && agent_.history->has_rules();
        // Such a count's value in the present state says little about its values in a plan.
        const auto may_help_any = [&](const ThingChange& change) {
            return change.kind != ThingChange::Kind::distances &&
                   (has_rules || (interest_.counts_read_state() && interest_.may_change_counts(change)));
        };
        const auto helps = [&](const ThingChange& change) {
            return change.kind != ThingChange::Kind::distances && (!is_current || is_within_reach(change)) &&
                   (may_help_any(change) || interest_.may_help(goal.goal, change, things_)) && is_known(change);
        };
        const double rate = agent_.analysis().travel_rate.value_or(0);
        if (is_current && rate > 0 && !has_rules && !interest_.counts_read_state() &&
            !interest_.uses_any_from_afar(goal.goal)) {
            return changes.any_gain_near(agent_.targets->position(), 1.001 * near_.plan_cost / rate, helps);
        }
        return changes.any(
            [&](const ThingChange& sort) { return may_help_any(sort) || interest_.may_sort_help(goal.goal, sort); },
            helps);
    }

    void note_counts_and_goals(const UnseenChanges& changes) {
        const auto sort_that = [&](bool (ThingInterest::*touches)(const ThingChange&) const) {
            return [this, touches](const ThingChange& sort) {
                return sort.kind != ThingChange::Kind::distances && (interest_.*touches)(sort);
            };
        };
        const auto is_heeded = [&](const ThingChange& change) {
            return is_known(change) &&
                   agent_.planner.heeds_goals_of(agent_.situation(), agent_.frame->workspace, change.thing);
        };
        if (changes.any(sort_that(&ThingInterest::may_change_counts),
                        [&](const ThingChange& change) { return is_known(change); })) {
            must_recount_ = true;
            goals_.touch();
        } else if (changes.any(sort_that(&ThingInterest::may_change_goals), is_heeded)) {
            goals_.touch();
        }
    }

    void note(const UnseenChanges& changes) {
        const auto always = [](const ThingChange&) { return true; };
        const auto known = [&](const ThingChange& change) { return is_known(change); };
        if (changes.any([](const ThingChange& sort) { return sort.kind == ThingChange::Kind::distances; }, always))
            goals_.mark_all_stale(Trigger::things);
        // Its handle may be another thing's by now.
        agent_.each_run([&](ActionChannel& run) {
            if (!changes.any_to(run.planned().thing, always)) return;
            must_rebind_ = true;
            if (!changes.any_to(run.planned().thing,
                                [](const ThingChange& change) { return change.kind == ThingChange::Kind::removed; }))
                return;
            run.lose_target();
            run.disturb();
        });
        if (interest_.has_counts() || interest_.has_thing_goals()) note_counts_and_goals(changes);
        bool may_cost = false;
        for (const Thing thing : near_.remembered) {
            if (!changes.any_to(thing, known)) continue;
            goals_.doubt_plan(Trigger::things);
            may_cost = may_cost || changes.any_to(thing, [&](const ThingChange& change) {
                return interest_.may_cost(change) && is_known(change);
            });
        }
        goals_.nudge_if(Trigger::things, [&](const ThingGoal& goal) {
            return (may_cost && goal == goals_.current()) || changes.any_to(goal.thing, known) ||
                   may_help(goal, changes);
        });
    }

    [[nodiscard]] bool matters(Id<ThingTypeTag> type) const {
        const ThingChange arrival{.type = type};
        bool is_used = interest_.may_change_counts(arrival) || interest_.may_change_goals(arrival);
        for (std::size_t goal = 0; goal < agent_.domain().goals().size() && !is_used; ++goal)
            is_used = interest_.uses(GoalId(goal), type);
        return is_used;
    }

    /// Things come within its `awareness`, and leave it, with no change of their own.
    void note_range() {
        must_rebind_ = true;
        const KnownThings known = known_to(agent_);
        std::uint64_t hash = 0;
        for (std::size_t type = 0; type < agent_.domain().thing_types().size(); ++type) {
            if (!matters(Id<ThingTypeTag>(type))) continue;
            known.for_each(Id<ThingTypeTag>(type), [&](const ThingEntry& entry, StateView) {
                Hasher hasher;
                hasher.word(static_cast<std::uint64_t>(entry.thing));
                hash += hasher.value();
            });
        }
        if (std::exchange(near_.in_range, hash) != hash) note_everything();
    }

    void note_moves() {
        const GoalId goal = goals_.current().goal;
        std::uint64_t moves = 0;
        std::uint64_t all_moves = 0;
        for (std::size_t type = 0; type < things_.shelves.size(); ++type) {
            all_moves += things_.shelves[type].moves;
            moves += goal.valid() && interest_.uses(goal, Id<ThingTypeTag>(type)) ? things_.shelves[type].moves : 0;
        }
        if (std::exchange(near_.moves_when_bound, all_moves) != all_moves) must_rebind_ = true;
        if (std::exchange(near_.moves_seen, moves) != moves && goal.valid()) goals_.mark_drifted(goals_.current());
    }

    AgentCore& agent_;
    Neighbourhood& near_;
    GoalSelection& goals_;
    const ThingInterest& interest_;
    const ThingsData& things_;
    bool must_recount_ = false;
    bool must_rebind_ = false;
};

Thing nearest_believed(AgentCore& agent, ActionId action, ThingTypeId type) {
    Workspace& workspace = agent.frame->workspace;
    const Query query = agent.situation().query(workspace);
    Thing found = Thing::none;
    double least = never;
    known_to(agent).for_each(type, [&](const ThingEntry& entry, StateView) {
        const double distance = straight_distance(query.origin, entry.key.position);
        if (distance >= least) return;
        workspace.walk.start(agent.domain(), query);
        if (!workspace.walk.take({action, entry.thing})) return;
        found = entry.thing;
        least = distance;
    });
    return found;
}

/// Where both have changed a number, both changes count.
double agreed_value(const FactInfo& fact, double own, double of_thing, double last) {
    if (of_thing == last || !fact.writable()) return own;
    return is_number(fact.type) ? std::clamp(decimal::add(own, decimal::subtract(of_thing, last)), fact.min, fact.max)
                                : of_thing;
}

}  // namespace

void mirror(AgentCore& agent) {
    const Analysis& analysis = agent.analysis();
    Things* things = agent.things();
    if (!things || !analysis.own_type.valid() || agent.thing == Thing::none) return;
    const Domain& domain = agent.domain();
    std::pmr::vector<double>& last = agent.near->mirrored;
    if (things->type_of(agent.thing) != analysis.own_type) {
        last.clear();
        if (!agent.noted(things->add(agent.thing, analysis.own_type, agent.targets->position()))) return;
    }
    things->move(agent.thing, agent.targets->position());
    const bool is_first = last.size() != analysis.mirrored.size();
    last.resize(analysis.mirrored.size());
    for (std::size_t i = 0; i < last.size(); ++i) {
        const auto& [own, of_thing] = analysis.mirrored[i];
        const double before = domain.get(agent.facts.state(), own);
        const double theirs = things->get(agent.thing, of_thing);
        const double value = is_first ? before : agreed_value(domain[own], before, theirs, last[i]);
        if (std::isnan(value)) continue;
        if (value != before) agent.owner->set(own, value);
        last[i] = std::clamp(value, domain[of_thing].min, domain[of_thing].max);
        if (last[i] != theirs) things->set(agent.thing, of_thing, last[i]);
    }
}

void watch_things(AgentCore& agent) {
    if (const Things* things = agent.things()) {
        // Other runs, predictions and beliefs bind things too.
        if (!ChangeReader(agent, things->data()).read() && !agent.sides && !agent.history && !agent.perceiver) return;
    } else if (!std::exchange(agent.near->is_behind, true)) {
        agent.planner.goals().mark_all_stale(Trigger::things);
    }
    bind_thing_of(agent, agent.channel);
}

void bind_thing_of(AgentCore& agent, ActionChannel& run) {
    if (!run.action().valid() || !run.step().chosen || run.target_lost()) return;
    const PlanStep& step = run.step();
    const bool is_of_its_type = agent.things() && agent.things()->type_of(step.thing) ==
                                                      type_needed(agent.domain(), step.action, agent.things());
    if (is_of_its_type && bind_thing(agent, step.thing, &agent.thing_position(run))) return;
    run.lose_target();
    run.disturb();
}

bool bind_thing(AgentCore& agent, Thing thing, Point* position) {
    const ThingRecord* record = agent.things() ? known_to(agent).find(thing) : nullptr;
    if (!record) return false;
    const KnownThings known = known_to(agent);
    if (position) *position = known.key_of(thing, *record).position;
    const StateView words = known.words_of(thing, *record);
    const std::span<std::uint64_t> bound = agent.facts.for_things().words().subspan(
        agent.domain().thing_types()[record->type.index()].first_word, words.size());
    if (std::ranges::equal(words, bound)) return true;
    std::ranges::copy(words, bound.begin());
    agent.channel.disturb();
    if (agent.analysis().things.counts_read_state()) recount(agent);
    return true;
}

void write_to_thing(AgentCore& agent, const PlanStep& step, bool is_planned) {
    Things* things = agent.things();
    if (!things) return;
    const Domain& domain = agent.domain();
    const std::uint64_t first_change = things->data().changes.end();
    for (const EffectInfo& effect : domain[step.action].effects) {
        if (domain[effect.fact].thing_type.valid() && !is_prediction(domain, effect))
            things->set(step.thing, effect.fact, domain.get(agent.facts.state(), effect.fact));
    }
    if (is_planned) {
        agent.near->own_begin = first_change;
        agent.near->own_end = things->data().changes.end();
    }
    agent.near->are_claims_stale = true;
    recount(agent);
}

Thing nearest_thing_for(AgentCore& agent, ActionId action, ThingTypeId type) {
    if (!agent.things()) return Thing::none;
    Workspace& workspace = agent.frame->workspace;
    const Domain& domain = agent.domain();
    const ThingShelf& shelf = agent.things()->data().shelves[type.index()];
    const auto allows = [&](const auto& entry) {
        workspace.before.assign(agent.facts.state());
        std::ranges::copy(entry.first, workspace.before.words().subspan(domain[type].first_word).begin());
        return bool(domain.apply(action, workspace.before, workspace.after));
    };
    if (known_to(agent).goes_by_memory(type)) return nearest_believed(agent, action, type);
    if (!agent.analysis().things.counts_read_state() && std::ranges::none_of(shelf.census, allows)) return Thing::none;

    const Query query = agent.situation().query(workspace);
    workspace.walk.start(domain, query);
    NearestFirst& nearest = workspace.nearest;
    nearest.start(shelf.tree, query.origin);
    Thing found = Thing::none;
    while (const ThingEntry* entry =
               found == Thing::none ? nearest.next(domain.agent().awareness.value_or(never)).entry : nullptr) {
        if (workspace.walk.take({action, entry->thing})) found = entry->thing;
    }
    nearest.release();
    return found;
}

}  // namespace ploy::detail
