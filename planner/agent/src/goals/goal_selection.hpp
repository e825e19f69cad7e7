#pragma once

#include <array>
#include <memory_resource>
#include <span>
#include <vector>

#include "box.hpp"
#include "clock.hpp"
#include "event_queue.hpp"
#include "goals/relevance.hpp"
#include "ploy/agent/agent.hpp"

namespace ploy::detail {

/// What searching has said of a goal, other than a plan.
enum class Answer : std::uint8_t { none, paused, no_plan, out_of_budget };

/// The goals to work on or to hold, best first. It is scratch memory.
struct Ranking {
    struct Candidate {
        GoalId goal;
        double priority = 0;
        /// The priority with the current goal's commitment added.
        double rank = 0;
        /// It wins a tie: it is the current goal, and has a commitment.
        bool favoured = false;
    };

    explicit Ranking(std::pmr::memory_resource* memory) : candidates(memory), held(memory) {}

    std::pmr::vector<Candidate> candidates;
    std::pmr::vector<GoalId> held;
};

/// Which goals one agent wants, which it works on, and whose last search is out of date. It runs no search itself.
class GoalSelection {
public:
    GoalSelection(const Domain& domain, std::pmr::memory_resource* memory);

    [[nodiscard]] GoalId current() const { return GoalId(current_.index()); }
    /// As of the last `rank`: `disabled`, `unwanted`, `met` or `waiting`.
    [[nodiscard]] GoalStatus standing(GoalId goal) const { return at(goal).standing; }
    [[nodiscard]] GoalStatus status(GoalId goal) const {
        // From tables, since a Recorder asks of every goal in every tick, and branches here cannot be predicted.
        static constexpr std::array by_answer{GoalStatus::waiting, GoalStatus::waiting, GoalStatus::no_plan,
                                              GoalStatus::out_of_budget};
        const Record& record = at(goal);
        const std::array if_waiting{by_answer[static_cast<std::size_t>(record.answer)], GoalStatus::current};
        return std::array{record.standing,
                          if_waiting[goal.index() == current_.index()]}[record.standing == GoalStatus::waiting];
    }
    [[nodiscard]] bool lacks_plan(GoalId goal) const { return at(goal).lacks_plan(); }
    /// Something that matters has changed since its last search began.
    [[nodiscard]] bool stale(GoalId goal) const { return at(goal).stale; }
    [[nodiscard]] bool enabled(GoalId goal) const { return !at(goal).disabled; }
    /// By goal, or empty.
    [[nodiscard]] std::span<const GoalWeight> weights() const {
        return rare_ ? std::span<const GoalWeight>(rare_->weights) : std::span<const GoalWeight>();
    }

    // Changes. Each makes a review due if it matters.
    void touch() { changed_ = true; }
    void enable(GoalId goal, bool enabled);
    void reweight(GoalId goal, GoalWeight weight);
    void reconsider();
    void mark_stale(GoalId goal);
    void mark_all_stale();
    /// Marks the goals that care how the facts differ from those last seen.
    void note_facts(const Relevance& relevance, const State& state);
    /// The facts have changed exactly as the running step said. The rest of a cheapest plan is still cheapest then,
    /// and a goal that had no plan still has none.
    void note_step_taken(const Relevance& relevance, const State& state);
    /// An action or a target has become usable or unusable, or has changed its cost or its thing.
    template <class ItemId>
    void note_changed(const Relevance& relevance, ItemId item) {
        touch();
        for (std::size_t goal = 0; goal < records_.size(); ++goal) {
            if (relevance.matters(item, GoalId(goal))) mark_stale(GoalId(goal));
        }
    }
    void note_moved(const Relevance& relevance, TargetId target);

    // Reviewing.
    [[nodiscard]] bool review_due(double now) const { return changed_ || now >= wake_at_; }
    /// Begins a review: turns drift into staleness, unless it last did so within `interval` seconds.
    void release_drift(double now, double interval);
    /// Lets stale goals be searched for again. Only between rounds, or facts that change each tick would keep a round
    /// from ever reaching the lower goals.
    void begin_round(double now);
    /// Brings each goal's standing up to date. `committed` says that the current goal's running step has committed.
    void rank(const BlueprintData& shared, StateView state, bool committed, Ranking& ranking);
    /// Whether a committed step is left to finish, although the current goal is met or no longer wanted.
    [[nodiscard]] bool follows_through(bool committed) const;
    /// The higher goals that a plan for this one must leave met. It needs a fresh ranking, whose `held` it gives.
    std::span<const GoalId> held_for(const Domain& domain, StateView state, GoalId goal, Ranking& ranking) const;
    /// Whether something that the current goal's plan reads has changed since that was checked.
    [[nodiscard]] bool plan_unchecked() const { return plan_unchecked_; }
    void note_plan_checked() { plan_unchecked_ = false; }

    // Searching.
    /// As `mark_stale`, from inside a review.
    void owe_search(GoalId goal) { at(goal).stale = true; }
    void begin_search(GoalId goal);
    void set_answer(GoalId goal, Answer answer) { at(goal).answer = answer; }
    /// No goal that has run out of budget is tried again before `until`.
    void note_exhausted(double until) { rare().exhausted_until = until; }
    void set_current(GoalId goal);
    /// Forgets the current goal and all timers.
    void reset();
    /// After a move to another Domain. `same_problem` says whether a goal's last answer still holds.
    template <class SameProblem>
    void note_new_domain(SameProblem same_problem) {
        for (std::size_t index = 0; index < records_.size(); ++index) {
            const GoalId goal(index);
            if (!has_answer(goal) || !same_problem(goal)) owe_search(goal);
        }
        if (rare_) rare_->exhausted_until = 0;
        plan_unchecked_ = current_.valid();
        touch();
    }

    // Events, each of which is reported once.
    /// Also warns if the plan leaves a met goal for the second time, having been called back to it.
    void report_plan(const Domain& domain, std::span<const ActionId> steps, Cause cause, EventQueue& events);
    void report_passed_over(const Domain& domain, EventQueue& events);
    /// For when there is no current goal.
    void report_no_plan(const BlueprintData& shared, StateView state, Ranking& ranking, EventQueue& events);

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

        [[nodiscard]] bool hopeless() const { return answer == Answer::no_plan || answer == Answer::out_of_budget; }
        [[nodiscard]] bool lacks_plan() const { return hopeless() && standing == GoalStatus::waiting; }
        [[nodiscard]] Cause cause() const {
            return answer == Answer::out_of_budget ? Cause::out_of_budget : Cause::unreachable;
        }
        void set_undone_by(GoalId goal) {
            undone_by = goal;
            if (loop == Loop::restored) loop = Loop::none;
        }
    };
    struct Rare {
        explicit Rare(std::pmr::memory_resource* memory) : weights(memory) {}
        std::pmr::vector<GoalWeight> weights;
        double exhausted_until = 0;
    };

    [[nodiscard]] const Record& at(GoalId goal) const { return records_[goal.index()]; }
    [[nodiscard]] Record& at(GoalId goal) { return records_[goal.index()]; }
    Rare& rare() { return rare_.ensure(records_.get_allocator().resource()); }
    /// Only such a goal can go stale.
    [[nodiscard]] bool has_answer(GoalId goal) const { return goal == current() || at(goal).answer != Answer::none; }
    void mark_drifted(GoalId goal);
    [[nodiscard]] Ranking::Candidate candidate_for(const Domain& domain, StateView state, GoalId goal) const;
    void note_holds(const Domain& domain, StateView state, Ranking& ranking);

    bool changed_ = true;
    bool plan_unchecked_ = false;
    bool no_plan_reported_ = false;
    Id<GoalTag> current_;
    /// When a change that was put off falls due.
    double wake_at_ = never;
    double drift_allowed_at_ = 0;
    /// The goal of the last `plan` event.
    Id<GoalTag> announced_;
    std::pmr::vector<Record> records_;
    /// The state that the `stale` marks are up to date with.
    State seen_;
    Box<Rare> rare_;
};

}  // namespace ploy::detail
