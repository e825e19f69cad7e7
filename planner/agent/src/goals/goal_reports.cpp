#include <algorithm>
#include <cmath>

#include "goals/goal_selection.hpp"
#include "ploy/agent/detail/archive.hpp"

// What a GoalSelection tells the game, and what it saves.
namespace ploy::detail {
namespace {

void pass_goal(Archive& archive, ThingGoal& goal) {
    archive("goal", goal.goal);
    archive("thing", goal.thing);
}

/// Whether what was read is a goal with a thing exactly if it needs one.
bool is_sound(const Domain& domain, const ThingGoal& goal) {
    return goal.goal.valid() && domain[goal.goal].thing_type.valid() == (goal.thing != Thing::none);
}

}  // namespace

void GoalSelection::report_plan(const Domain& domain, const PlanExecution& plan, EventQueue& events) {
    const ThingGoal goal = current();
    events.emit_plan(domain,
                     {.kind = EventKind::plan,
                      .cause = plan.approximate() ? Cause::approximate : Cause::none,
                      .goal = goal.goal,
                      .trigger = at(goal).trigger,
                      .thing = goal.thing},
                     plan.steps(), plan.things());
    no_plan_reported_ = false;
    const Id<GoalTag> last = std::exchange(announced_, current_);
    if (last == current_) return;
    Record& own = records_[current_.index()];
    if (own.loop == Loop::none && own.undone_by.valid() && own.undone_by == last) own.loop = Loop::restored;
    for (std::size_t index = 0; index < records_.size(); ++index) {
        Record& other = records_[index];
        if (other.is_summary || other.standing != GoalStatus::met || other.loop == Loop::reported) continue;
        if (!disturbs(domain, plan.steps(), domain.goals()[index])) continue;
        if (other.undone_by == current_ && other.loop == Loop::restored) {
            other.loop = Loop::reported;
            events.emit(domain,
                        {.kind = EventKind::loop, .goal = goal.goal, .other_goal = GoalId(index), .thing = goal.thing});
        }
        other.set_undone_by(goal.goal);
    }
}

void GoalSelection::report_confirmed(const Domain& domain, EventQueue& events) {
    const ThingGoal goal = current();
    if (!std::exchange(edit(goal).is_confirmed, false)) return;
    events.emit(domain,
                {.kind = EventKind::confirm, .goal = goal.goal, .trigger = at(goal).trigger, .thing = goal.thing});
}

Event GoalSelection::lack_of_plan(EventKind kind, const ThingGoal& goal) const {
    Event event{.kind = kind,
                .cause = at(goal).answer == Answer::out_of_budget ? Cause::out_of_budget : Cause::unreachable,
                .goal = goal.goal,
                .trigger = at(goal).trigger,
                .thing = goal.thing};
    for (const Hindrance& one : rare_.or_empty().hindrances) {
        if (one.goal != goal) continue;
        event.cause = Cause::claimed;
        event.claimed = one.claimed;
        event.holder = one.holder;
    }
    return event;
}

void GoalSelection::report_passed_over(const Domain& domain, EventQueue& events) {
    for_each_record([&](const ThingGoal& goal, Record& record) {
        if (record.lacks_plan() && !std::exchange(record.reported, true))
            events.emit(domain, lack_of_plan(EventKind::passed_over, goal));
    });
}

void GoalSelection::report_first_without_plan(const Domain& domain, const Ranking& ranking, EventQueue& events) {
    for (const Ranking::Candidate& candidate : ranking.candidates) {
        if (!lacks_plan(candidate.goal)) continue;
        no_plan_reported_ = true;
        edit(candidate.goal).reported = true;
        return events.emit(domain, lack_of_plan(EventKind::no_plan, candidate.goal));
    }
}

void GoalSelection::Record::fields(Archive& archive) {
    archive("held", held);
    archive("undone_by", undone_by);
    archive.choice("standing", standing,
                   {GoalStatus::disabled, GoalStatus::unwanted, GoalStatus::met, GoalStatus::waiting});
    archive.choice(
        "answer", answer,
        {Answer::none, Answer::no_plan, Answer::out_of_budget, Answer::paused, Answer::priced, Answer::put_off});
    archive.choice("loop", loop, {Loop::none, Loop::restored, Loop::reported});
    archive("disabled", disabled);
    archive("stale", stale);
    archive("drifted", drifted);
    archive("reported", reported);
    archive("is_confirmed", is_confirmed);
    archive("was_cut_off", was_cut_off);
    archive("was_in_vain", was_in_vain);
    archive("vain_searches", vain_searches);
    archive("intervals_waited", intervals_waited);
    for (const auto& [name, cause] : {std::pair("pending", &pending), std::pair("trigger", &trigger)}) {
        using enum Trigger;
        archive.choice(name, *cause, {none, goal, facts, things, target, claim, action, drift, game});
    }
}

void GoalSelection::thing_fields(Archive& archive) {
    struct Saved {
        ThingGoal goal;
        Record record;
        void fields(Archive& archive) {
            pass_goal(archive, goal);
            record.fields(archive);
        }
    };
    struct SavedHindrance : Hindrance {
        void fields(Archive& archive) {
            pass_goal(archive, goal);
            archive("claimed", claimed);
            archive("holder", holder);
            archive("is_on_target", is_on_target);
        }
    };
    archive("current", rare().current_thing);
    archive.list<Saved>(
        "records",
        [&](const auto& put) {
            for (const RecordOfThing& one : rare_->of_things) put(Saved{one.goal, one.record});
        },
        [&](const Saved& saved) {
            if (saved.goal.thing != Thing::none && is_sound(archive.domain(), saved.goal))
                edit(saved.goal) = saved.record;
        });
    archive.list<SavedHindrance>(
        "hindrances",
        [&](const auto& put) {
            for (const Hindrance& one : rare_->hindrances) put(SavedHindrance{one});
        },
        [&](const SavedHindrance& saved) {
            if (is_sound(archive.domain(), saved.goal)) rare_->hindrances.push_back(saved);
        });
}

void GoalSelection::fields(Archive& archive, const State& state) {
    archive("current", current_);
    archive("announced", announced_);
    archive("changed", changed_);
    archive("plan_unchecked", plan_unchecked_);
    archive("search_after_step", search_after_step_);
    archive("no_plan_reported", no_plan_reported_);
    archive.amount("wake_at", wake_at_, never);
    archive.amount("drift_allowed_at", drift_allowed_at_, never);
    if (archive.reading()) seen_ = state;
    if (archive.reading() || seen_ != state) archive("seen", seen_);
    const Rare& held = rare_.or_empty();
    if (archive.reading() || held.exhausted_until > 0) {
        archive.field("exhausted", [&] { archive.amount("until", rare().exhausted_until, never); });
    }
    archive.by_name<GoalId>("records", records_.size(), [&](GoalId goal) { records_[goal.index()].fields(archive); });
    archive.by_name<GoalId>("weights", weights().size(), [&](GoalId goal) {
        if (archive.reading()) rare().weights.resize(records_.size());
        GoalWeight& weight = rare_->weights[goal.index()];
        archive.amount("scale", weight.scale);
        archive("extra", weight.extra);
        archive.require(std::isfinite(weight.extra), "a number is infinite");
    });
    if (archive.reading() || !held.of_things.empty() || !held.hindrances.empty())
        archive.field("of_things", [&] { thing_fields(archive); });
    if (archive.reading() || !still_wanted().empty()) latch_fields(archive);
    if (!archive.reading() || is_sound(archive.domain(), current())) return;
    current_ = {};
    if (rare_) rare_->current_thing = Thing::none;
}

}  // namespace ploy::detail
