#pragma once

#include "things/thing_space.hpp"

namespace ploy::detail {

/// One thing with the rest of the world left out: what its own facts and others' claims allow, whatever the agent has.
/// What is impossible here is impossible in every plan.
class LoneThing {
public:
    explicit LoneThing(std::pmr::memory_resource* memory)
        : states_(memory), now_(memory), next_(memory), taken_(memory) {}

    /// The space and the claims, which are those on this thing, must outlast the calls that follow.
    void begin(const ThingSpace& space, ProfileId profile, std::span<const ThingClaim> claims);
    /// The claim that rules out an action which the thing allows as it starts. Null if none does.
    [[nodiscard]] const ThingClaim* obstacle(ActionId action);
    /// False only if no steps on the thing ever lead to where it allows the action.
    [[nodiscard]] bool may_allow(ActionId action);
    /// The same for the goal's conditions on the thing alone.
    [[nodiscard]] bool may_meet(const Condition& goal);
    /// The first that ruled out a step in either of those.
    [[nodiscard]] const ThingClaim* first_obstacle() const { return first_obstacle_; }

    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }

private:
    using StateKey = Id<struct LoneStateTag>;

    [[nodiscard]] bool is_own(FactId fact) const;
    [[nodiscard]] std::span<Word> facts_in(Array<Word>& state) const;
    [[nodiscard]] std::size_t position_of(ActionId action) const;
    [[nodiscard]] bool passes(const ThingOperator& op, const Word* state);
    /// These three are for the thing as it is in `now_`.
    [[nodiscard]] const ThingClaim* obstacle(const ThingOperator& op);
    [[nodiscard]] bool meets(const Condition& goal) const;
    void take(const ThingOperator& op);
    /// Takes every step from the next state. False if there is none, or if it has given up.
    bool expand();

    const ThingSpace* space_ = nullptr;
    Id<ThingTypeTag> type_;
    std::span<const ThingOperator> operators_;
    std::span<const ThingClaim> claims_;
    RowTable<StateKey> states_;
    ProfileId first_;
    std::size_t expanded_ = 0;
    /// There were too many states, or a step whose outcome depends on the agent.
    bool has_given_up_ = false;
    const ThingClaim* first_obstacle_ = nullptr;
    /// Whole States, of which only this type's words are used.
    Array<Word> now_;
    Array<Word> next_;
    /// By operator.
    Array<std::uint8_t> taken_;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
