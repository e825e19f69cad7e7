#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "blueprint_data.hpp"
#include "box.hpp"
#include "execution/plan_step.hpp"

namespace ploy::detail {

/// Holds one run: the time from a strategy's start to its stop, for an action or for the agent's `idle`. It keeps the
/// run's state and calls nothing. That state can still be read after `end`, for the strategy's stop.
class ActionChannel {
public:
    enum class Phase : std::uint8_t {
        empty,
        idling,
        /// The strategy's `start` is being called, and may choose its own thing.
        starting,
        acting,
    };
    enum class Effects : std::uint8_t {
        pending,
        applied,
        /// One would have left its range, so the action is to be cancelled.
        impossible,
    };
    /// Whether anything may cut in.
    enum class Lock : std::uint8_t { as_in_file, locked, unlocked };

    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] bool busy() const { return phase_ != Phase::empty; }
    /// The running action, which `idle` is not.
    [[nodiscard]] ActionId action() const { return busy() ? step_.action : ActionId(); }
    [[nodiscard]] const PlanStep& step() const { return step_; }
    /// The running action as a plan has it.
    [[nodiscard]] ThingAction planned() const { return busy() ? step_.planned() : ThingAction(); }
    /// Counts the agent's runs so far.
    [[nodiscard]] std::uint32_t serial() const { return serial_; }
    /// Of the last run to end.
    [[nodiscard]] Ending ending() const { return ending_; }
    /// Null where the game has bound nothing.
    [[nodiscard]] const Strategy* strategy() const { return binding_.get(); }
    [[nodiscard]] const Binding& binding() const { return binding_; }
    [[nodiscard]] Effects effects() const { return effects_; }
    [[nodiscard]] bool committed() const { return effects_ == Effects::applied; }
    [[nodiscard]] bool locked(const Domain& domain) const {
        if (!action().valid()) return false;
        return lock_ == Lock::as_in_file ? !underway_ && !domain[step_.action].interruptible : lock_ == Lock::locked;
    }
    [[nodiscard]] bool underway() const { return underway_; }
    [[nodiscard]] bool target_lost() const { return target_lost_; }
    [[nodiscard]] bool acts_on(const Domain& domain, TargetId target) const {
        return action().valid() && !target_lost_ && !step_.chosen && domain[step_.action].target == target;
    }
    /// Its `while` conditions were false as it started, and have held since.
    [[nodiscard]] bool sustains_itself() const { return sustain_ == Sustain::held_later; }
    /// Seconds in all, and those that count towards `duration`.
    [[nodiscard]] double elapsed() const { return elapsed_; }
    [[nodiscard]] double worked() const { return worked_; }
    /// The action's own cost as it started.
    [[nodiscard]] double cost() const { return cost_; }
    /// The cause to report should the strategy fail in this tick.
    [[nodiscard]] Cause failure() const { return failure_; }
    /// Made when a strategy first asks for it.
    [[nodiscard]] void* strategy_state(std::pmr::memory_resource* memory) { return state_.ensure(memory).bytes.data(); }
    [[nodiscard]] bool has_strategy_state() const { return bool(state_); }
    [[nodiscard]] Lock lock() const { return lock_; }

    /// `sustained` says that its `while` conditions hold.
    void start(const PlanStep& step, Binding binding, double cost, bool sustained);
    /// Makes the next serial follow this one.
    void count_from(std::uint32_t serial) { serial_ = serial; }
    void note_started() { phase_ = Phase::acting; }
    /// False if `idle` has already run since the last action or `forget_idle`.
    bool start_idle(Binding binding);
    void forget_idle() { has_idled_ = false; }
    /// Gives up the binding, so that the stop goes to whoever had the start.
    [[nodiscard]] Binding end(Ending ending);
    /// For a run that was read by `fields`.
    void rebind(Binding binding) { binding_ = std::move(binding); }

    void spend(double dt, Progress progress) {
        elapsed_ += dt;
        underway_ = progress == Progress::underway;
        if (!underway_ && progress != Progress::failed) worked_ += dt;
    }
    void note_arrived() { underway_ = false; }
    void set_effects(Effects effects) { effects_ = effects; }
    void set_lock(Lock lock) { lock_ = lock; }
    void set_failure(Cause cause) { failure_ = cause; }
    void set_thing(Thing thing) { step_.thing = thing; }
    void lose_target() { target_lost_ = true; }
    void note_sustained() {
        if (sustain_ == Sustain::not_yet) sustain_ = Sustain::held_later;
    }

    /// Something has changed that may keep the action from going on.
    void disturb() { disturbed_ = true; }
    [[nodiscard]] bool disturbed() const { return disturbed_; }
    bool take_disturbance() { return std::exchange(disturbed_, false); }

    void fields(Archive& archive);

private:
    /// How the action's `while` conditions have stood.
    enum class Sustain : std::uint8_t { held_at_start, not_yet, held_later };

    struct StrategyState {
        explicit StrategyState(std::pmr::memory_resource* /*memory*/) {}
        alignas(double) std::array<std::byte, ActionContext::state_bytes> bytes{};
    };

    void begin_run(Phase phase, Binding binding);

    Box<StrategyState> state_;
    double cost_ = 0;
    Binding binding_;
    PlanStep step_;
    double elapsed_ = 0;
    double worked_ = 0;
    Phase phase_ = Phase::empty;
    bool disturbed_ = false;
    bool has_idled_ = false;
    Effects effects_ = Effects::pending;
    Lock lock_ = Lock::as_in_file;
    Sustain sustain_ = Sustain::held_at_start;
    bool underway_ = false;
    bool target_lost_ = false;
    Cause failure_ = Cause::strategy_failed;
    Ending ending_ = Ending::cancelled;
    std::uint32_t serial_ = 0;
};

}  // namespace ploy::detail
