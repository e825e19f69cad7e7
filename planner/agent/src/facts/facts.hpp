#pragma once

#include <memory_resource>
#include <vector>

#include "box.hpp"
#include "event_queue.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// One agent's facts, and the health of its parts, which is kept in line with their states. Each change of a part's
/// state is reported to `events`. Ids and amounts have been checked.
class Facts {
public:
    Facts(const Domain& domain, std::pmr::memory_resource* memory);

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] double health(SlotId slot) const { return (*health_)[slot.index()]; }

    Result<> set(const Domain& domain, FactId fact, double value, EventQueue& events);
    /// Takes the state that an action has led to. `after` is left with the state before it.
    void apply(const Domain& domain, ActionId action, State& after, EventQueue& events);
    /// For the facts of things and for counts, which have no parts to keep in line.
    [[nodiscard]] State& for_things() { return state_; }

    // Each is true if the part's state has changed.
    bool damage(const Domain& domain, SlotId slot, double amount, EventQueue& events);
    bool repair(const Domain& domain, SlotId slot, double amount, EventQueue& events);

    void fields(Archive& archive);

private:
    void enter_state(const Domain& domain, SlotId slot, EnumValue state, EventQueue& events);
    void follow_written_state(const Domain& domain, SlotId slot, EnumValue previous, EventQueue& events);

    State state_;
    /// By slot.
    Box<std::pmr::vector<double>> health_;
};

/// What an effect sets its fact to, unless that is undefined or out of range.
[[nodiscard]] std::optional<double> effect_value(const Domain& domain, const EffectInfo& effect, StateView before);

}  // namespace ploy::detail
