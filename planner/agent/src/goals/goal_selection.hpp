#pragma once

#include <array>
#include <memory_resource>
#include <span>
#include <vector>

#include "box.hpp"
#include "clock.hpp"
#include "event_queue.hpp"
#include "execution/plan_execution.hpp"
#include "goals/relevance.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/search/detail/thing_goals.hpp"
#include "things/targets.hpp"

namespace ploy::detail {

/// What searching has said of a goal, other than a plan.
enum class Answer : std::uint8_t {
    none,
    paused,
    no_plan,
    out_of_budget,
    /// It has a plan that the agent has not taken, whose cost is in its Bidding.
    priced,
    /// Its search was taking long while the agent was idle.
    put_off,
};

/// The goals to work on or to hold, best first. It is scratch memory.
struct Ranking {
    struct Candidate {
        ThingGoal goal;
        GoalStatus standing = GoalStatus::waiting;
        /// For ties: 0 for the agent's own goals, and then by when the things were added.
        std::uint64_t order = 0;
        double priority = 0;
        /// The priority with the current goal's commitment added.
        double rank = 0;
        /// It wins a tie: it is the current goal, and has a commitment or is a job.
        bool favoured = false;
        /// For a goal whose cost is weighed, these and `rank` are the best that a plan could make them.
        double least_cost = 0;
        double tie_cost = 0;

        [[nodiscard]] Merit merit() const { return {rank, favoured, tie_cost, order, goal.goal.index()}; }
    };

    explicit Ranking(std::pmr::memory_resource* memory)
        : of_things(memory), candidates(memory), held(memory), held_of_things(memory), weighed(memory) {}

    void sort();

    /// What the ranking is made from, beside the agent's own goals.
    std::pmr::vector<GoalOfThing> of_things;
    std::pmr::vector<Candidate> candidates;
    std::pmr::vector<GoalId> held;
    std::pmr::vector<ThingGoal> held_of_things;
    /// By goal, how many things' costs a choice has weighed.
    std::pmr::vector<std::uint8_t> weighed;
};

/// Which goals one agent wants, which it works on, and whose last search is out of date. It runs no search itself.
/// A thing's goal has a record only while it is the current one, or has an answer.
class GoalSelection {
public:
    GoalSelection(const Domain& domain, std::pmr::memory_resource* memory);

    [[nodiscard]] ThingGoal current() const {
        return {GoalId(current_.index()), rare_ ? rare_->current_thing : Thing::none};
    }
    [[nodiscard]] bool has_current() const { return current_.valid(); }
    /// As of the last `rank`: `disabled`, `unwanted`, `met` or `waiting`.
    [[nodiscard]] GoalStatus standing(const ThingGoal& goal) const { return at(goal).standing; }
    [[nodiscard]] GoalStatus status(GoalId goal) const {
        // From tables, since a Recorder asks of every goal in every tick, and branches here cannot be predicted.
        static constexpr std::array by_answer{GoalStatus::waiting,       GoalStatus::waiting, GoalStatus::no_plan,
                                              GoalStatus::out_of_budget, GoalStatus::waiting, GoalStatus::waiting};
        const Record& record = records_[goal.index()];
        const std::array if_waiting{by_answer[static_cast<std::size_t>(record.answer)], GoalStatus::current};
        return std::array{record.standing,
                          if_waiting[goal.index() == current_.index()]}[record.standing == GoalStatus::waiting];
    }
    [[nodiscard]] bool lacks_plan(const ThingGoal& goal) const { return at(goal).lacks_plan(); }
    [[nodiscard]] bool is_priced(const ThingGoal& goal) const { return at(goal).answer == Answer::priced; }
    /// As in a Query.
    [[nodiscard]] std::span<const ThingGoal> still_wanted() const { return rare_.or_empty().still_wanted; }
    [[nodiscard]] bool is_put_off(const ThingGoal& goal) const { return at(goal).answer == Answer::put_off; }
    /// Something that matters has changed since its last search began.
    [[nodiscard]] bool stale(const ThingGoal& goal) const { return at(goal).stale; }
    [[nodiscard]] bool enabled(GoalId goal) const { return !at({goal}).disabled; }
    /// A thing whose claims have left a goal without a plan, if any has.
    [[nodiscard]] Thing kept_from() const;
    /// By goal, or empty.
    [[nodiscard]] std::span<const GoalWeight> weights() const {
        return rare_ ? std::span<const GoalWeight>(rare_->weights) : std::span<const GoalWeight>();
    }

    // Changes. Each makes a review due if it matters.
    void touch() { changed_ = true; }
    void enable(GoalId goal, bool enabled);
    void reweight(GoalId goal, GoalWeight weight);
    void reconsider();
    void mark_stale(const ThingGoal& goal, Trigger trigger);
    void mark_all_stale(Trigger trigger);
    /// As `mark_stale`, but not more often than `drift_interval` allows.
    void mark_drifted(const ThingGoal& goal, Trigger trigger = Trigger::drift);
    /// For a change that may come on every tick. Of the goals that have an answer and for which `matters` is true, it
    /// marks as stale those that such changes have not lately sent searching in vain, and the others as drifted.
    template <class Matters>
    void nudge_if(Trigger trigger, Matters matters) {
        for_each_record([&](const ThingGoal& goal, Record& record) {
            if (has_answer(goal, record) && matters(goal)) nudge(goal, trigger);
        });
    }
    /// Its search found a thing that another agent got first. In such a crowd the next will too, so it is put off.
    void note_outrun() {
        Record& record = edit(current());
        record.was_in_vain = true;
        record.vain_searches = 2;
    }
    /// Has the current plan walked through again.
    void doubt_plan(Trigger trigger);
    /// For the goals that claims have left without a plan: at once, or else now and then.
    void retry_claimed(bool at_once);
    /// Marks the goals that care how the facts differ from those last seen.
    void note_facts(const Relevance& relevance, const State& state, Urgency urgency = Urgency::now);
    /// The facts have changed exactly as the running step said. The rest of a cheapest plan is still cheapest then,
    /// and a goal that had no plan still has none.
    void note_step_taken(const Relevance& relevance, const State& state);
    /// An action has become usable or unusable, or has changed its cost.
    void note_changed(const Relevance& relevance, ActionId action, Trigger trigger);
    /// `is_in_plan` says that a step of the current plan has the target.
    void note_target(const Relevance& relevance, TargetId target, TargetChange change, bool is_in_plan,
                     Trigger trigger);
    void note_moved(const Relevance& relevance, TargetId target);

    // Reviewing.
    [[nodiscard]] bool review_due(double now) const { return changed_ || now >= wake_at_; }
    /// Begins a review: turns drift into staleness, unless it last did so within `interval` seconds.
    void release_drift(double now, double interval);
    /// Lets stale goals be searched for again. Only between rounds, or facts that change each tick would keep a round
    /// from ever reaching the lower goals.
    void begin_round(double now);
    /// Brings each goal's standing up to date. `committed` says that the current goal's running step has committed.
    /// If the Domain weighs costs, the ranking is left unsorted.
    void rank(const BlueprintData& shared, StateView state, bool committed, Ranking& ranking);
    /// Brings `still_wanted` up to date with the things' goals that are wanted now.
    void latch_of_things(const Domain& domain, const Query& query, std::span<const GoalOfThing> wanted);
    /// Whether a committed step is left to finish, although the current goal is met or no longer wanted.
    [[nodiscard]] bool follows_through(bool committed) const;
    /// The higher goals that a plan for this one must leave met. It needs a fresh ranking, and lists them there.
    void find_held(const Domain& domain, StateView state, const ThingGoal& goal, Ranking& ranking) const;
    /// Whether something that the current goal's plan reads has changed since that was checked.
    [[nodiscard]] bool plan_unchecked() const { return plan_unchecked_; }
    void note_plan_checked() { plan_unchecked_ = false; }

    // Searching.
    /// As `mark_stale`, from inside a review.
    void owe_search(const ThingGoal& goal) { edit(goal).stale = true; }
    void begin_search(const ThingGoal& goal);
    void set_answer(const ThingGoal& goal, Answer answer) { edit(goal).answer = answer; }
    /// Its search has found no plan, which this claim may be the cause of.
    void note_kept_out(const ThingGoal& goal, const ThingClaim& claim);
    /// It is tried again now and then, since the agent or the place may move.
    void note_cut_off(const ThingGoal& goal) { edit(goal).was_cut_off = true; }
    void retry_cut_off();
    /// Its search has found nothing better than the plan that the agent has.
    void note_confirmed(const ThingGoal& goal);
    /// No goal that has run out of budget is tried again before `until`.
    void note_exhausted(double until) { rare().exhausted_until = until; }
    void set_current(const ThingGoal& goal);
    /// Forgets the current goal and all timers.
    void reset();
    /// After a move to another Domain. `same_problem` says whether a goal's last answer still holds.
    template <class SameProblem>
    void note_new_domain(SameProblem same_problem) {
        for_each_record([&](const ThingGoal& goal, Record& record) {
            if (has_answer(goal, record) && goal.thing == Thing::none && same_problem(goal.goal)) return;
            record.stale = true;
            if (has_answer(goal, record)) record.pending = Trigger::game;
        });
        if (rare_) rare_->exhausted_until = 0;
        plan_unchecked_ = current_.valid();
        touch();
    }

    // Events, each of which is reported once.
    /// Also warns if the plan leaves a met goal for the second time, having been called back to it.
    void report_plan(const Domain& domain, const PlanExecution& plan, EventQueue& events);
    void report_confirmed(const Domain& domain, EventQueue& events);
    void report_passed_over(const Domain& domain, EventQueue& events);
    /// For when there is no current goal. `rank` gives a fresh ranking.
    template <class Rank>
    void report_no_plan(const Domain& domain, EventQueue& events, Rank rank) {
        bool lacks_any = false;
        for_each_record([&](const ThingGoal&, const Record& record) { lacks_any = lacks_any || record.lacks_plan(); });
        no_plan_reported_ = no_plan_reported_ && lacks_any;
        if (lacks_any && !no_plan_reported_) report_first_without_plan(domain, rank(), events);
    }

    /// `state` is the agent's.
    void fields(Archive& archive, const State& state);

private:
    /// Progress towards a `loop` warning.
    enum class Loop : std::uint8_t {
        none,
        /// The agent has gone back to this goal since `undone_by` un-met it.
        restored,
        reported,
    };
    struct Record {
        /// A hash of the goals that its plan must leave met.
        std::uint32_t held = 0;
        /// The goal whose plan last threatened to un-meet this one.
        Id<GoalTag> undone_by;
        GoalStatus standing = GoalStatus::unwanted;
        Answer answer = Answer::none;
        Loop loop = Loop::none;
        bool disabled = false;
        bool stale = false;
        bool drifted = false;
        /// Its lack of a plan has had its event.
        bool reported = false;
        /// It is that of a thing type, and only sums up those of the things.
        bool is_summary = false;
        /// Its last search found nothing better than the plan that the agent had, and has had no event.
        bool is_confirmed = false;
        /// Its last search found no plan, and no way to some place.
        bool was_cut_off = false;
        /// Its last search changed nothing.
        bool was_in_vain = false;
        /// The searches in a row that things have caused and that have found no better plan, and the drift intervals
        /// that have passed since the last.
        std::uint8_t vain_searches = 0;
        std::uint8_t intervals_waited = 0;
        /// What will have caused its next search, and what caused its last.
        Trigger pending = Trigger::none;
        Trigger trigger = Trigger::none;

        [[nodiscard]] bool hopeless() const { return answer == Answer::no_plan || answer == Answer::out_of_budget; }
        [[nodiscard]] bool lacks_plan() const { return hopeless() && standing == GoalStatus::waiting; }
        void fields(Archive& archive);
        void set_undone_by(GoalId goal) {
            undone_by = goal;
            if (loop == Loop::restored) loop = Loop::none;
        }
    };
    struct RecordOfThing {
        ThingGoal goal;
        Record record;
        /// The last ranking had it.
        bool is_listed = false;
    };

    /// A claim that has left a goal without a plan.
    struct Hindrance {
        ThingGoal goal;
        Thing claimed = Thing::none;
        Thing holder = Thing::none;
        /// It is on what a target stands for, and `Targets` sees when that is let go.
        bool is_on_target = false;
    };

    struct Rare {
        explicit Rare(std::pmr::memory_resource* memory)
            : weights(memory), of_things(memory), hindrances(memory), still_wanted(memory) {}
        std::pmr::vector<GoalWeight> weights;
        double exhausted_until = 0;
        Thing current_thing = Thing::none;
        /// In ascending order of thing, and then of goal.
        std::pmr::vector<RecordOfThing> of_things;
        std::pmr::vector<Hindrance> hindrances;
        /// In the same order as `of_things`.
        std::pmr::vector<ThingGoal> still_wanted;
    };

    /// Null if it has no record.
    [[nodiscard]] RecordOfThing* find(const ThingGoal& goal) const;
    [[nodiscard]] const Record& at(const ThingGoal& goal) const {
        static const Record fresh{.standing = GoalStatus::waiting};
        if (goal.thing == Thing::none) return records_[goal.goal.index()];
        const RecordOfThing* known = find(goal);
        return known ? known->record : fresh;
    }
    /// The reference lasts until the next call.
    Record& edit(const ThingGoal& goal);
    template <class Visit>
    void for_each_record(Visit visit) {
        for (std::size_t index = 0; index < records_.size(); ++index) {
            if (!records_[index].is_summary) visit(ThingGoal{GoalId(index)}, records_[index]);
        }
        if (!rare_) return;
        for (RecordOfThing& one : rare_->of_things) visit(one.goal, one.record);
    }
    Rare& rare() { return rare_.ensure(records_.memory()); }
    /// Only such a goal can go stale.
    [[nodiscard]] bool has_answer(const ThingGoal& goal, const Record& record) const {
        return record.answer != Answer::none || (goal.goal.index() == current_.index() && goal == current());
    }
    void nudge(const ThingGoal& goal, Trigger trigger);
    [[nodiscard]] Ranking::Candidate candidate_for(const Domain& domain, const ThingGoal& goal, double priority) const;
    void rank_of_things(const Domain& domain, bool committed, Ranking& ranking);
    void forget_idle_records();
    void note_holds(const Domain& domain, StateView state, Ranking& ranking);
    [[nodiscard]] Event lack_of_plan(EventKind kind, const ThingGoal& goal) const;
    void report_first_without_plan(const Domain& domain, const Ranking& ranking, EventQueue& events);
    void thing_fields(Archive& archive);
    /// The standing of an own goal with `until_met`, given the one that it would have without.
    GoalStatus latch(const Domain& domain, StateView state, GoalId goal, GoalStatus standing);
    void latch_fields(Archive& archive);

    bool changed_ = true;
    bool plan_unchecked_ = false;
    /// The current goal is to be searched for once the running step has had its effects.
    bool search_after_step_ = false;
    bool no_plan_reported_ = false;
    Id<GoalTag> current_;
    /// When a change that was put off falls due.
    double wake_at_ = never;
    double drift_allowed_at_ = 0;
    /// The goal of the last `plan` event.
    Id<GoalTag> announced_;
    SmallVector<Record, 1> records_;
    /// The state that the `stale` marks are up to date with.
    State seen_;
    Box<Rare> rare_;
};

}  // namespace ploy::detail
