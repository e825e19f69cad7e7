#pragma once

#include <algorithm>
#include <memory_resource>
#include <utility>

#include "box.hpp"
#include "clock.hpp"
#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

/// What the game has told one agent to do: which controller decides, whether it acts at all, and the player's input.
class Controls {
public:
    explicit Controls(ControllerKind from_file) : chosen_(from_file), in_charge_(from_file) {}

    [[nodiscard]] ControllerKind chosen() const { return chosen_; }
    /// Follows `chosen` only at `hand_over`, since a strategy may change that from inside the planner.
    [[nodiscard]] ControllerKind in_charge() const { return in_charge_; }
    /// Overrides the file. True if that changes anything.
    bool choose(ControllerKind kind) {
        overrides_file_ = true;
        if (std::exchange(chosen_, kind) == kind) return false;
        drop_requests();
        return true;
    }
    /// True if another controller is now in charge.
    bool hand_over() { return std::exchange(in_charge_, chosen_) != chosen_; }

    [[nodiscard]] bool active() const { return active_; }
    [[nodiscard]] bool halt_due() const { return halt_due_; }
    void set_active(bool active) { active_ = active; }
    void ask_to_halt() { halt_due_ = true; }
    void note_halted() {
        halt_due_ = false;
        drop_requests();
    }

    [[nodiscard]] std::uint8_t think_interval() const { return think_interval_; }
    [[nodiscard]] bool is_between_thoughts() const { return ticks_to_think_ > 0; }
    /// However often this changes, it thinks again within the longest interval that it is given.
    void set_think_interval(std::uint8_t ticks, std::uint32_t offset) {
        if (std::exchange(think_interval_, ticks) == ticks) return;
        const int latest = std::max(ticks - 1 - ticks_rested_, 0);
        ticks_to_think_ = static_cast<std::uint8_t>(std::min(static_cast<int>(offset % ticks), latest));
        if (ticks == 1) ticks_rested_ = 0;
    }
    void count_tick() {
        if (think_interval_ == 1) return;
        ticks_rested_ = static_cast<std::uint8_t>(ticks_to_think_ > 0 ? ticks_rested_ + 1 : 0);
        ticks_to_think_ = static_cast<std::uint8_t>((ticks_to_think_ > 0 ? ticks_to_think_ : think_interval_) - 1);
    }

    void request(const ThingAction& action, double expires, std::pmr::memory_resource* memory) {
        input_.ensure(memory).requested = action;
        input_->expires = expires;
    }
    void request_cancel(std::pmr::memory_resource* memory) {
        input_.ensure(memory).cancel = true;
        input_->requested = {};
    }
    bool take_cancel_request() { return input_ && std::exchange(input_->cancel, false); }
    ThingAction take_request() { return input_ ? std::exchange(input_->requested, {}) : ThingAction(); }
    /// Keeps a request that could not start for the tick at `next_time`, unless it has expired or been replaced.
    void put_back(const ThingAction& action, double next_time) {
        if (!input_->requested.action.valid() && next_time <= input_->expires) input_->requested = action;
    }

    void fields(Archive& archive, std::pmr::memory_resource* memory) {
        using enum ControllerKind;
        archive("overrides_file", overrides_file_);
        if (overrides_file_) archive.choice("chosen", chosen_, {planner, priority, player, game});
        archive.choice("in_charge", in_charge_, {planner, priority, player, game});
        archive("active", active_);
        archive("halt_due", halt_due_);
        if (archive.reading() || think_interval_ > 1) {
            archive("think_interval", think_interval_);
            archive("ticks_to_think", ticks_to_think_);
            archive("ticks_rested", ticks_rested_);
            archive.require(ticks_to_think_ < think_interval_, "it would never think");
        }
        PlayerInput input = input_.or_empty();
        archive("cancel_requested", input.cancel);
        archive("requested", input.requested.action);
        if (archive.reading() || input.requested.thing != Thing::none)
            archive("requested_thing", input.requested.thing);
        if (input.requested.action.valid()) archive.amount("request_expires", input.expires, never);
        if (archive.reading() && (input.cancel || input.requested.action.valid())) input_.ensure(memory) = input;
    }

private:
    struct PlayerInput {
        explicit PlayerInput(std::pmr::memory_resource* /*memory*/) {}
        ThingAction requested;
        double expires = 0;
        bool cancel = false;
    };

    void drop_requests() {
        take_request();
        take_cancel_request();
    }

    ControllerKind chosen_;
    ControllerKind in_charge_;
    bool overrides_file_ = false;
    bool active_ = true;
    bool halt_due_ = false;
    std::uint8_t think_interval_ = 1;
    std::uint8_t ticks_to_think_ = 0;
    std::uint8_t ticks_rested_ = 0;
    Box<PlayerInput> input_;
};

}  // namespace ploy::detail
