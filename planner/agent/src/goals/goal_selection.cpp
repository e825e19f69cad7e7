#include "goals/goal_selection.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/detail/hasher.hpp"
#include "ploy/search/plan.hpp"

// Which goals are wanted, and whose answers are out of date. What is reported and saved is in goal_reports.cpp.
namespace ploy::detail {
namespace {

bool wins_tie(const Ranking::Candidate& one, const Ranking::Candidate& other) {
    return one.order != other.order ? one.order < other.order : one.goal.goal < other.goal.goal;
}

GoalStatus standing_in(const Domain& domain, StateView state, GoalId goal) {
    if (!domain.wanted(goal, state)) return GoalStatus::unwanted;
    return domain.met(goal, state) ? GoalStatus::met : GoalStatus::waiting;
}

std::pair<Thing, std::size_t> sort_key(const ThingGoal& goal) { return {goal.thing, goal.goal.index()}; }

constexpr auto key_of_record = [](const auto& one) { return sort_key(one.goal); };

}  // namespace

void Ranking::sort() {
    std::ranges::sort(candidates,
                      [](const Candidate& one, const Candidate& other) { return one.merit().beats(other.merit()); });
}

GoalSelection::GoalSelection(const Domain& domain, std::pmr::memory_resource* memory)
    : records_(memory), seen_(domain.initial_state(), memory) {
    records_.resize(domain.goals().size());
    for (std::size_t goal = 0; goal < records_.size(); ++goal)
        records_[goal].is_summary = domain.goals()[goal].thing_type.valid();
}

GoalSelection::RecordOfThing* GoalSelection::find(const ThingGoal& goal) const {
    if (!rare_) return nullptr;
    const auto found = std::ranges::lower_bound(rare_->of_things, sort_key(goal), {}, key_of_record);
    return found != rare_->of_things.end() && sort_key(found->goal) == sort_key(goal) ? &*found : nullptr;
}

GoalSelection::Record& GoalSelection::edit(const ThingGoal& goal) {
    if (goal.thing == Thing::none) return records_[goal.goal.index()];
    if (RecordOfThing* known = find(goal)) return known->record;
    auto& records = rare().of_things;
    const RecordOfThing fresh{{GoalId(goal.goal.index()), goal.thing}, at(goal), true};
    return records.insert(std::ranges::lower_bound(records, sort_key(goal), {}, key_of_record), fresh)->record;
}

void GoalSelection::enable(GoalId goal, bool enabled) {
    edit({goal}).disabled = !enabled;
    touch();
}

void GoalSelection::reweight(GoalId goal, GoalWeight weight) {
    rare().weights.resize(records_.size());
    rare_->weights[goal.index()] = weight;
    touch();
}

void GoalSelection::reconsider() {
    if (rare_) rare_->exhausted_until = 0;
    mark_all_stale(Trigger::game);
}

void GoalSelection::mark_stale(const ThingGoal& goal, Trigger trigger) {
    if (!goal.goal.valid()) return;
    Record& record = edit(goal);
    const bool has_cause = record.stale && record.pending != Trigger::none;
    if (!has_cause && has_answer(goal, record)) record.pending = trigger;
    record.stale = true;
    touch();
    if (goal == current()) plan_unchecked_ = true;
}

void GoalSelection::mark_all_stale(Trigger trigger) {
    for_each_record([&](const ThingGoal& goal, Record&) { mark_stale(goal, trigger); });
    touch();
}

void GoalSelection::mark_drifted(const ThingGoal& goal, Trigger trigger) {
    Record& record = edit(goal);
    if (!record.stale && (!record.drifted || trigger != Trigger::things)) record.pending = trigger;
    record.drifted = true;
    wake_at_ = std::min(wake_at_, drift_allowed_at_);
}

void GoalSelection::nudge(const ThingGoal& goal, Trigger trigger) {
    const Record& record = at(goal);
    const bool is_restless = record.answer == Answer::paused || record.answer == Answer::put_off ||
                             (record.was_in_vain && record.trigger == trigger);
    is_restless ? mark_drifted(goal, trigger) : mark_stale(goal, trigger);
}

void GoalSelection::doubt_plan(Trigger trigger) {
    touch();
    if (!current_.valid()) return;
    plan_unchecked_ = true;
    if (Record& record = edit(current()); !record.stale && !record.drifted) record.pending = trigger;
}

void GoalSelection::note_kept_out(const ThingGoal& goal, const ThingClaim& claim) {
    rare().hindrances.push_back({goal, claim.thing, claim.holder, !claim.claimant.valid()});
}

Thing GoalSelection::kept_from() const {
    for (const Hindrance& one : rare_.or_empty().hindrances) {
        if (!one.is_on_target && lacks_plan(one.goal) && !stale(one.goal)) return one.claimed;
    }
    return Thing::none;
}

void GoalSelection::retry_claimed(bool at_once) {
    for (const Hindrance& one : rare().hindrances) {
        if (one.is_on_target || !lacks_plan(one.goal)) continue;
        at_once ? mark_stale(one.goal, Trigger::claim) : mark_drifted(one.goal, Trigger::claim);
    }
}

void GoalSelection::retry_cut_off() {
    for_each_record([&](const ThingGoal& goal, Record& record) {
        if (record.was_cut_off && record.lacks_plan() && !record.drifted) mark_drifted(goal);
    });
}

void GoalSelection::note_facts(const Relevance& relevance, const State& state, Urgency urgency) {
    if (state == seen_) return;
    Impact on_all = relevance.impact_on_rules(state, seen_);
    for (const GoalId hold : relevance.holds()) {
        if (standing({hold}) == GoalStatus::met || records_[hold.index()].is_summary)
            on_all = std::max(on_all, relevance.impact_on(hold, state, seen_));
    }
    for_each_record([&](const ThingGoal& goal, Record& record) {
        if (!has_answer(goal, record)) return;
        const Impact impact = std::max(on_all, relevance.impact_on(goal.goal, state, seen_));
        if (impact != Impact::none && urgency == Urgency::after_step && goal == current() &&
            record.answer != Answer::paused) {
            plan_unchecked_ = search_after_step_ = true;
            return;
        }
        if (impact == Impact::decisive) mark_stale(goal, Trigger::facts);
        if (impact != Impact::drift) return;
        mark_drifted(goal);
        if (goal == current()) plan_unchecked_ = true;
    });
    seen_ = state;
}

void GoalSelection::note_step_taken(const Relevance& relevance, const State& state) {
    seen_ = state;
    if (std::exchange(search_after_step_, false) && has_current()) mark_stale(current(), Trigger::facts);
    for_each_record([&](const ThingGoal& goal, Record& record) {
        if (record.answer == Answer::paused) mark_stale(goal, Trigger::facts);
        // The step may be one that a hold forbids to another goal, whose search therefore never came this way.
        if (record.hopeless() && !relevance.holds().empty() && !std::exchange(record.stale, true))
            record.pending = Trigger::facts;
    });
}

void GoalSelection::note_changed(const Relevance& relevance, ActionId action, Trigger trigger) {
    touch();
    for_each_record([&](const ThingGoal& goal, Record&) {
        if (relevance.matters(action, goal.goal)) mark_stale(goal, trigger);
    });
}

/// A target that goes takes plans away, and one that is swapped for another changes only what they cost.
void GoalSelection::note_target(const Relevance& relevance, TargetId target, TargetChange change, bool is_in_plan,
                                Trigger trigger) {
    for_each_record([&](const ThingGoal& goal, Record& record) {
        if (!has_answer(goal, record) || !relevance.matters(target, goal.goal)) return;
        const bool is_current = goal == current();
        const bool may_allow_plan = record.hopeless() && change == TargetChange::appeared;
        if ((is_current && is_in_plan) || may_allow_plan || record.answer == Answer::paused)
            return mark_stale(goal, trigger);
        if (change == TargetChange::appeared || (change == TargetChange::swapped && is_current)) nudge(goal, trigger);
    });
}

void GoalSelection::note_moved(const Relevance& relevance, TargetId target) {
    // Distances change what plans cost, but never whether there is one.
    if (relevance.matters(target, current().goal)) mark_drifted(current());
}

void GoalSelection::release_drift(double now, double interval) {
    wake_at_ = never;
    bool has_drifted = false;
    for_each_record([&](const ThingGoal&, Record& record) {
        // With no searches for drift, a goal that has no plan still has to learn of what could give it one.
        if (interval == never && (!record.hopeless() || (record.pending == Trigger::drift && !record.was_cut_off)))
            record.drifted = false;
        has_drifted = has_drifted || record.drifted;
    });
    if (!has_drifted) return;
    if (interval == never) interval = AgentOptions().drift_interval;
    if (now < drift_allowed_at_) {
        wake_at_ = drift_allowed_at_;
        return;
    }
    drift_allowed_at_ = now + nearly(interval);
    for_each_record([&](const ThingGoal& goal, Record& record) {
        if (!record.drifted) return;
        // In a busy world something could always help a plan that works, and seldom does.
        const bool can_wait = record.pending == Trigger::things && record.vain_searches > 0 && goal == current();
        if (can_wait && ++record.intervals_waited < 1 << std::min<int>(record.vain_searches, 3)) {
            wake_at_ = drift_allowed_at_;
            return;
        }
        record.drifted = false;
        mark_stale(goal, record.pending);
    });
}

void GoalSelection::begin_round(double now) {
    const double exhausted_until = rare_ ? rare_->exhausted_until : 0;
    for_each_record([&](const ThingGoal&, Record& record) {
        if (!record.stale) return;
        if (record.answer == Answer::out_of_budget && now < exhausted_until) {
            wake_at_ = std::min(wake_at_, exhausted_until);
        } else {
            record.answer = Answer::none;
        }
    });
    changed_ = false;
}

Ranking::Candidate GoalSelection::candidate_for(const Domain& domain, const ThingGoal& goal, double priority) const {
    if (std::isnan(priority)) priority = -never;
    if (goal != current()) return {.goal = goal, .priority = priority, .rank = priority};
    const double margin = domain.agent().commitment.value_or(0);
    const bool favoured = margin > 0 || domain[goal.goal].max_agents.has_value();
    return {.goal = goal, .priority = priority, .rank = priority + margin, .favoured = favoured};
}

bool GoalSelection::follows_through(bool committed) const {
    if (!committed || !current_.valid()) return false;
    return standing(current()) == GoalStatus::met || standing(current()) == GoalStatus::unwanted;
}

void GoalSelection::rank(const BlueprintData& shared, StateView state, bool committed, Ranking& ranking) {
    const Domain& domain = shared.domain;
    const bool has_holds = !shared.analysis->holds.empty();
    ranking.candidates.clear();
    for (std::size_t index = 0; index < records_.size(); ++index) {
        const GoalId goal(index);
        Record& record = records_[index];
        if (record.is_summary) continue;
        GoalStatus now = record.disabled ? GoalStatus::disabled : standing_in(domain, state, goal);
        if (shared.analysis->has_until_met && domain[goal].until_met) now = latch(domain, state, goal, now);
        if (std::exchange(record.standing, now) != GoalStatus::met && now == GoalStatus::met) {
            for (Record& other : records_) {
                if (other.undone_by.index() == index) other.set_undone_by({});
            }
        }
        if (now != GoalStatus::waiting) record.reported = false;
        const bool held = has_holds && now == GoalStatus::met && domain[goal].hold;
        if (now == GoalStatus::waiting || held || (index == current_.index() && follows_through(committed))) {
            ranking.candidates.push_back(candidate_for(domain, {goal}, priority_of(domain, goal, state, weights())));
            ranking.candidates.back().standing = now;
        }
    }
    if (shared.analysis->things.has_thing_goals()) rank_of_things(domain, committed, ranking);
    if (!shared.analysis->weigher.weighs_any()) ranking.sort();
    if (has_holds) note_holds(domain, state, ranking);
}

void GoalSelection::rank_of_things(const Domain& domain, bool committed, Ranking& ranking) {
    for (Record& summary : records_) {
        if (!summary.is_summary) continue;
        summary.standing = summary.disabled ? GoalStatus::disabled : GoalStatus::unwanted;
        summary.answer = Answer::no_plan;
    }
    for (RecordOfThing& one : rare().of_things) one.is_listed = false;
    for (const auto& [wanted, order] : ranking.of_things) {
        const ThingGoal goal{GoalId(wanted.goal.index()), wanted.thing};
        Record& summary = records_[goal.goal.index()];
        if (summary.disabled) continue;
        const GoalStatus now = wanted.met ? GoalStatus::met : GoalStatus::waiting;
        if (RecordOfThing* known = find(goal)) {
            known->is_listed = true;
            known->record.standing = now;
        }
        if (summary.standing != GoalStatus::waiting) summary.standing = now;
        if (!wanted.met && !lacks_plan(goal)) summary.answer = Answer::none;
        if (wanted.met && !domain[goal.goal].hold && !(committed && goal == current())) continue;
        Ranking::Candidate& candidate = ranking.candidates.emplace_back(candidate_for(domain, goal, wanted.priority));
        candidate.standing = now;
        candidate.order = order + 1;
    }
    for (RecordOfThing& one : rare_->of_things) {
        if (one.is_listed) continue;
        one.record.standing = records_[one.goal.goal.index()].disabled ? GoalStatus::disabled : GoalStatus::unwanted;
        // With its thing gone it has no priority, and the step that it follows through is short.
        if (one.goal == current() && follows_through(committed))
            ranking.candidates.push_back(
                {.goal = one.goal, .standing = one.record.standing, .priority = never, .rank = never});
    }
    forget_idle_records();
}

void GoalSelection::forget_idle_records() {
    std::erase_if(rare_->of_things, [&](const RecordOfThing& one) {
        return one.record.standing != GoalStatus::waiting && one.goal != current() &&
               one.record.answer != Answer::paused;
    });
    std::erase_if(rare_->hindrances,
                  [&](const Hindrance& one) { return one.goal.thing != Thing::none && !find(one.goal); });
}

void GoalSelection::find_held(const Domain& domain, StateView state, const ThingGoal& goal, Ranking& ranking) const {
    // Commitment plays no part here: it must not let a lower goal break a hold.
    const auto listed = std::ranges::find(ranking.candidates, goal, &Ranking::Candidate::goal);
    const Ranking::Candidate own = listed != ranking.candidates.end()
                                       ? *listed
                                       : candidate_for(domain, goal, priority_of(domain, goal.goal, state, weights()));
    ranking.held.clear();
    ranking.held_of_things.clear();
    for (const Ranking::Candidate& other : ranking.candidates) {
        if (other.standing != GoalStatus::met || !domain[other.goal.goal].hold) continue;
        if (other.priority != own.priority ? other.priority < own.priority : !wins_tie(other, own)) continue;
        other.goal.thing == Thing::none ? ranking.held.push_back(other.goal.goal)
                                        : ranking.held_of_things.push_back(other.goal);
    }
    std::ranges::sort(ranking.held);
    std::ranges::sort(ranking.held_of_things, {}, sort_key);
}

void GoalSelection::note_holds(const Domain& domain, StateView state, Ranking& ranking) {
    for_each_record([&](const ThingGoal& goal, Record& record) {
        if (record.standing != GoalStatus::waiting) return;
        find_held(domain, state, goal, ranking);
        Hasher hasher;
        for (const GoalId held : ranking.held) hasher.id(held);
        for (const ThingGoal& held : ranking.held_of_things)
            hasher.word(static_cast<std::uint64_t>(held.thing) + held.goal.index());
        const auto held = static_cast<std::uint32_t>(hasher.value());
        const std::uint32_t before = std::exchange(record.held, held);
        // A thing's goal gets its record only as it is searched for, under these same holds.
        if (before != held && (before != 0 || goal.thing == Thing::none)) mark_stale(goal, Trigger::facts);
    });
}

void GoalSelection::begin_search(const ThingGoal& goal) {
    Record& record = edit(goal);
    record.stale = false;
    record.drifted = false;
    record.was_in_vain = true;
    record.intervals_waited = 0;
    record.was_cut_off = false;
    record.trigger = record.pending == Trigger::none ? Trigger::goal : record.pending;
    record.pending = Trigger::none;
    if (rare_) std::erase_if(rare_->hindrances, [&](const Hindrance& one) { return one.goal == goal; });
}

void GoalSelection::note_confirmed(const ThingGoal& goal) {
    constexpr std::uint8_t most_doublings = 3;
    Record& record = edit(goal);
    record.is_confirmed = true;
    if (record.trigger == Trigger::things && record.vain_searches < most_doublings) ++record.vain_searches;
}

void GoalSelection::set_current(const ThingGoal& goal) {
    if (current_.valid() && goal != current()) edit(current()).pending = Trigger::none;
    current_ = goal.goal;
    if (rare_ || goal.thing != Thing::none) rare().current_thing = goal.thing;
    if (!goal.goal.valid()) return;
    Record& record = edit(goal);
    record.reported = false;
    record.was_in_vain = false;
    record.vain_searches = 0;
}

void GoalSelection::reset() {
    set_current({});
    announced_ = {};
    plan_unchecked_ = false;
    wake_at_ = never;
    drift_allowed_at_ = 0;
    touch();
    reconsider();
}

}  // namespace ploy::detail
