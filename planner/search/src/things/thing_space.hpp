#pragma once

#include "things/stepper.hpp"
#include "things/thing_task.hpp"

namespace ploy::detail {

using VariantId = Id<struct VariantTag>;

/// An action with all the things on which it does the same for the agent, but for its cost.
struct Variant {
    ActionId action;
    /// That of its cheapest things. Refers to nothing for an action that needs none.
    ProfileId profile;
    /// Its things all have that profile, since the action changes them for good or the query names one.
    bool is_single = false;
    bool travels = false;
    /// How many things offer it.
    int population = 0;
    /// The part of the cost that depends only on the thing, for the cheapest.
    double least_cost = 0;
    /// Set if this is all that a step with it does in a PlacelessGraph, at `plain_cost`.
    const PlainAction* plain = nullptr;
    double plain_cost = 0;
    /// Claims rule it out on all of its things, whatever is done to them.
    bool is_barred = false;
};

/// A variant that things of one profile offer.
struct ProfileOffer {
    VariantId variant;
    /// What it costs there beyond the cheapest.
    double excess = 0;
};

/// One query among things, apart from where they are: its start, its goal, and the steps on offer.
class ThingSpace {
public:
    explicit ThingSpace(std::pmr::memory_resource* memory);

    /// The query must have things, and no fault.
    void reset(const Domain& domain, const Query& query);

    [[nodiscard]] Stepper& stepper() { return stepper_; }
    [[nodiscard]] const Stepper& stepper() const { return stepper_; }
    [[nodiscard]] const DomainData& domain() const { return stepper_.domain(); }
    /// The length of a state.
    [[nodiscard]] std::size_t words() const { return domain().agent_words; }
    [[nodiscard]] const Task& task() const { return *task_; }
    [[nodiscard]] GoalId goal() const { return goal_; }
    [[nodiscard]] Thing goal_thing() const { return goal_thing_; }
    [[nodiscard]] const Overlay& overlay() const { return overlay_; }
    [[nodiscard]] bool has_rules() const { return has_rules_; }

    [[nodiscard]] const IdArray<VariantId, Variant>& variants() const { return variants_; }
    void bar(VariantId variant) { variants_[variant].is_barred = true; }
    [[nodiscard]] bool is_usable(ActionId action) const;
    [[nodiscard]] std::span<const ThingOperator> operators_of(Id<ThingTypeTag> type) const {
        return thing_task_->types[type.index()].operators;
    }
    /// For a profile that things start with.
    [[nodiscard]] std::span<const ProfileOffer> offers_of(ProfileId profile) const;
    /// Those that can be done to a thing of the type, or at one.
    [[nodiscard]] std::span<const ActionId> actions_on(Id<ThingTypeTag> type) const {
        return actions_on_[type.index()];
    }
    /// Whether a step can change such a thing for good.
    [[nodiscard]] bool is_alterable(Id<ThingTypeTag> type) const { return alterable_[type.index()] != 0; }

    // For a thing that started with the profile `first`, and now has `now`.
    /// Its profile with every change forgotten that cannot help.
    ProfileId without_stocks(ProfileId first, ProfileId now) { return forget(first, now, stock_bits_); }
    /// The same, but with those kept that are sure to have happened at least, whatever was forgotten earlier.
    ProfileId without_slack(ProfileId first, ProfileId now) { return forget(first, now, slack_bits_); }
    [[nodiscard]] std::span<const Word> stock_bits(ProfileId first) const {
        return std::span(stock_bits_).subspan(first.index() * width_, width_);
    }

    /// Fills in the step's cost and its wait for a cooldown, and `next`. `profile` is that of its thing, and becomes
    /// the one after. `spent` is the cost of the steps before.
    bool take(const Word* state, std::span<const Alteration> altered, double spent, Step& step, ProfileId& profile,
              Word* next);
    [[nodiscard]] bool is_goal(const Word* state, std::span<const Alteration> altered);
    /// The cost of a unit of distance. Infinite where the agent cannot travel.
    [[nodiscard]] double travel_rate(const Word* state);
    /// How long it waits for its cooldown after steps that cost `spent`.
    [[nodiscard]] double wait_for(ActionId action, double spent) const;

    [[nodiscard]] std::size_t bytes() const;

private:
    struct Listing {
        ProfileId profile;
        ProfileOffer offer;
    };

    void choose_task(const Domain& domain, const Query& query);
    void add_own_actions(const Domain& domain, const Query& query, const KnownThings& known);
    void find_plain_variants();
    void add_type(std::size_t type, const KnownThings& known);
    void find_stock_bits(const TypeTask& type, ProfileId profile);
    /// These two are for the profile that is bound.
    [[nodiscard]] bool passes_all_tests(const TypeTask& type, FactId fact);
    /// Nothing unless the thing allows the action.
    [[nodiscard]] std::optional<double> own_cost(const ThingOperator& op);
    /// `op` is null for an action that only happens at the thing.
    void add_variants(ActionId action, const ThingOperator* op, Id<ThingTypeTag> type);
    ProfileId forget(ProfileId first, ProfileId now, const Array<Word>& bits) {
        return first == now ? now : stepper_.blend(now, first, bits.data() + first.index() * width_);
    }

    Stepper stepper_;
    const Task* task_ = nullptr;
    /// The task, or the whole Domain where the query needs what the task has dropped.
    const Task* scope_ = nullptr;
    std::shared_ptr<const Task> own_task_;
    std::shared_ptr<const ThingTask> thing_task_;
    Overlay overlay_;
    bool has_rules_ = false;
    std::optional<double> fixed_rate_;
    GoalId goal_;
    Thing goal_thing_ = Thing::none;
    ThingAction via_;

    IdArray<VariantId, Variant> variants_;
    Array<Listing> listings_;
    Array<ProfileOffer> offers_;
    /// By profile, where its offers begin.
    Array<std::uint32_t> first_offers_;
    Array<Array<ActionId>> actions_on_;
    Array<std::uint8_t> alterable_;
    /// The most words that a thing has. The next two have that many for each profile that things start with.
    std::size_t width_ = 0;
    Array<Word> stock_bits_;
    Array<Word> slack_bits_;
    /// Of the type that is being added, the profiles that a plan could gain from.
    Array<ProfileId> useful_;
    RowTable<VariantId> groups_;
    Array<Word> row_;
};

}  // namespace ploy::detail
