#include "goals/goal_selection.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/agent/detail/archive.hpp"
#include "ploy/core/detail/hasher.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {
namespace {

bool goes_before(const Ranking::Candidate& one, const Ranking::Candidate& other) {
    if (one.rank != other.rank) return one.rank > other.rank;
    return one.favoured != other.favoured ? one.favoured : one.goal < other.goal;
}

GoalStatus standing_in(const Domain& domain, StateView state, GoalId goal) {
    if (!domain.wanted(goal, state)) return GoalStatus::unwanted;
    return domain.met(goal, state) ? GoalStatus::met : GoalStatus::waiting;
}

}  // namespace

GoalSelection::GoalSelection(const Domain& domain, std::pmr::memory_resource* memory)
    : records_(domain.goals().size(), memory), seen_(domain.initial_state(), memory) {}

void GoalSelection::enable(GoalId goal, bool enabled) {
    at(goal).disabled = !enabled;
    touch();
}

void GoalSelection::reweight(GoalId goal, GoalWeight weight) {
    rare().weights.resize(records_.size());
    rare_->weights[goal.index()] = weight;
    touch();
}

void GoalSelection::reconsider() {
    if (rare_) rare_->exhausted_until = 0;
    mark_all_stale();
}

void GoalSelection::mark_stale(GoalId goal) {
    if (!goal.valid()) return;
    at(goal).stale = true;
    touch();
    if (goal == current()) plan_unchecked_ = true;
}

void GoalSelection::mark_all_stale() {
    for (std::size_t goal = 0; goal < records_.size(); ++goal) mark_stale(GoalId(goal));
}

void GoalSelection::mark_drifted(GoalId goal) {
    at(goal).drifted = true;
    wake_at_ = std::min(wake_at_, drift_allowed_at_);
}

void GoalSelection::note_facts(const Relevance& relevance, const State& state) {
    if (state == seen_) return;
    Impact on_all = relevance.impact_on_rules(state, seen_);
    for (const GoalId hold : relevance.holds()) {
        if (standing(hold) == GoalStatus::met) on_all = std::max(on_all, relevance.impact_on(hold, state, seen_));
    }
    for (std::size_t index = 0; index < records_.size(); ++index) {
        const GoalId goal(index);
        if (!has_answer(goal)) continue;
        const Impact impact = std::max(on_all, relevance.impact_on(goal, state, seen_));
        if (impact == Impact::decisive) mark_stale(goal);
        if (impact != Impact::drift) continue;
        mark_drifted(goal);
        if (goal == current()) plan_unchecked_ = true;
    }
    seen_ = state;
}

void GoalSelection::note_step_taken(const Relevance& relevance, const State& state) {
    seen_ = state;
    for (std::size_t index = 0; index < records_.size(); ++index) {
        Record& record = records_[index];
        if (record.answer == Answer::paused) mark_stale(GoalId(index));
        // The step may be one that a hold forbids to another goal, whose search therefore never came this way.
        if (record.hopeless() && !relevance.holds().empty()) record.stale = true;
    }
}

void GoalSelection::note_moved(const Relevance& relevance, TargetId target) {
    // Distances change what plans cost, but never whether there is one.
    if (relevance.matters(target, current())) mark_drifted(current());
}

void GoalSelection::release_drift(double now, double interval) {
    wake_at_ = never;
    if (interval == never || std::ranges::none_of(records_, &Record::drifted)) return;
    if (now < drift_allowed_at_) {
        wake_at_ = drift_allowed_at_;
        return;
    }
    for (std::size_t index = 0; index < records_.size(); ++index) {
        if (std::exchange(records_[index].drifted, false)) mark_stale(GoalId(index));
    }
    drift_allowed_at_ = now + nearly(interval);
}

void GoalSelection::begin_round(double now) {
    const double exhausted_until = rare_ ? rare_->exhausted_until : 0;
    for (Record& record : records_) {
        if (!record.stale) continue;
        if (record.answer == Answer::out_of_budget && now < exhausted_until) {
            wake_at_ = std::min(wake_at_, exhausted_until);
        } else {
            record.answer = Answer::none;
        }
    }
    changed_ = false;
}

Ranking::Candidate GoalSelection::candidate_for(const Domain& domain, StateView state, GoalId goal) const {
    double priority = priority_of(domain, goal, state, weights());
    if (std::isnan(priority)) priority = -never;
    const double margin = goal == current() ? domain.agent().commitment.value_or(0) : 0;
    return {goal, priority, priority + margin, margin > 0};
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
        const GoalStatus now = record.disabled ? GoalStatus::disabled : standing_in(domain, state, goal);
        if (std::exchange(record.standing, now) != GoalStatus::met && now == GoalStatus::met) {
            for (Record& other : records_) {
                if (other.undone_by.index() == index) other.set_undone_by({});
            }
        }
        if (now != GoalStatus::waiting) record.reported = false;
        const bool held = has_holds && now == GoalStatus::met && domain[goal].hold;
        if (now == GoalStatus::waiting || held || (goal == current() && follows_through(committed))) {
            ranking.candidates.push_back(candidate_for(domain, state, goal));
        }
    }
    std::ranges::sort(ranking.candidates, goes_before);
    if (has_holds) note_holds(domain, state, ranking);
}

std::span<const GoalId> GoalSelection::held_for(const Domain& domain, StateView state, GoalId goal,
                                                Ranking& ranking) const {
    // Commitment plays no part here: it must not let a lower goal break a hold.
    const double priority = candidate_for(domain, state, goal).priority;
    ranking.held.clear();
    for (const Ranking::Candidate& other : ranking.candidates) {
        const bool higher = other.priority != priority ? other.priority > priority : other.goal < goal;
        if (higher && standing(other.goal) == GoalStatus::met && domain[other.goal].hold) {
            ranking.held.push_back(other.goal);
        }
    }
    std::ranges::sort(ranking.held);
    return ranking.held;
}

void GoalSelection::note_holds(const Domain& domain, StateView state, Ranking& ranking) {
    for (const Ranking::Candidate& candidate : ranking.candidates) {
        if (standing(candidate.goal) != GoalStatus::waiting) continue;
        Hasher hasher;
        for (const GoalId goal : held_for(domain, state, candidate.goal, ranking)) hasher.id(goal);
        const auto held = static_cast<std::uint32_t>(hasher.value());
        if (std::exchange(at(candidate.goal).held, held) != held) mark_stale(candidate.goal);
    }
}

void GoalSelection::begin_search(GoalId goal) {
    at(goal).stale = false;
    at(goal).drifted = false;
}

void GoalSelection::set_current(GoalId goal) {
    current_ = goal;
    if (goal.valid()) at(goal).reported = false;
}

void GoalSelection::reset() {
    current_ = {};
    announced_ = {};
    plan_unchecked_ = false;
    wake_at_ = never;
    drift_allowed_at_ = 0;
    touch();
    reconsider();
}

void GoalSelection::report_plan(const Domain& domain, std::span<const ActionId> steps, Cause cause,
                                EventQueue& events) {
    events.emit_plan(domain, current(), steps, cause);
    no_plan_reported_ = false;
    const Id<GoalTag> last = std::exchange(announced_, current_);
    if (last == current_) return;
    Record& own = at(current());
    if (own.loop == Loop::none && own.undone_by.valid() && own.undone_by == last) own.loop = Loop::restored;
    for (std::size_t index = 0; index < records_.size(); ++index) {
        Record& other = records_[index];
        if (other.standing != GoalStatus::met || other.loop == Loop::reported) continue;
        if (!disturbs(domain, steps, domain.goals()[index])) continue;
        if (other.undone_by == current_ && other.loop == Loop::restored) {
            other.loop = Loop::reported;
            events.emit(domain, {.kind = EventKind::loop, .goal = current(), .other_goal = GoalId(index)});
        }
        other.set_undone_by(current());
    }
}

void GoalSelection::report_passed_over(const Domain& domain, EventQueue& events) {
    for (std::size_t index = 0; index < records_.size(); ++index) {
        Record& record = records_[index];
        if (!record.lacks_plan() || std::exchange(record.reported, true)) continue;
        events.emit(domain, {.kind = EventKind::passed_over, .cause = record.cause(), .goal = GoalId(index)});
    }
}

void GoalSelection::report_no_plan(const BlueprintData& shared, StateView state, Ranking& ranking, EventQueue& events) {
    if (std::ranges::none_of(records_, &Record::lacks_plan)) {
        no_plan_reported_ = false;
        return;
    }
    if (no_plan_reported_) return;
    rank(shared, state, false, ranking);
    for (const Ranking::Candidate& candidate : ranking.candidates) {
        Record& record = at(candidate.goal);
        if (!record.lacks_plan()) continue;
        no_plan_reported_ = true;
        record.reported = true;
        return events.emit(shared.domain,
                           {.kind = EventKind::no_plan, .cause = record.cause(), .goal = candidate.goal});
    }
}

void GoalSelection::fields(Archive& archive, const State& state) {
    archive("current", current_);
    archive("announced", announced_);
    archive("changed", changed_);
    archive("plan_unchecked", plan_unchecked_);
    archive("no_plan_reported", no_plan_reported_);
    archive.amount("wake_at", wake_at_, never);
    archive.amount("drift_allowed_at", drift_allowed_at_, never);
    if (archive.reading()) seen_ = state;
    if (archive.reading() || seen_ != state) archive("seen", seen_);
    if (archive.reading() || rare_.or_empty().exhausted_until > 0) {
        archive.field("exhausted", [&] { archive.amount("until", rare().exhausted_until, never); });
    }
    archive.by_name<GoalId>("records", records_.size(), [&](GoalId goal) {
        using enum GoalStatus;
        Record& record = at(goal);
        archive("held", record.held);
        archive("undone_by", record.undone_by);
        archive.choice("standing", record.standing, {disabled, unwanted, met, waiting});
        archive.choice("answer", record.answer, {Answer::none, Answer::no_plan, Answer::out_of_budget, Answer::paused});
        archive.choice("loop", record.loop, {Loop::none, Loop::restored, Loop::reported});
        archive("disabled", record.disabled);
        archive("stale", record.stale);
        archive("drifted", record.drifted);
        archive("reported", record.reported);
    });
    archive.by_name<GoalId>("weights", weights().size(), [&](GoalId goal) {
        if (archive.reading()) rare().weights.resize(records_.size());
        GoalWeight& weight = rare_->weights[goal.index()];
        archive.amount("scale", weight.scale);
        archive("extra", weight.extra);
        archive.require(std::isfinite(weight.extra), "a number is infinite");
    });
}

}  // namespace ploy::detail
