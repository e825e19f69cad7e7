#pragma once

#include <memory>
#include <vector>

#include "ploy/search/detail/things_data.hpp"

namespace ploy::detail {

struct TypeTask;

/// Which changes to things can matter to the agents of one Domain.
class ThingInterest {
public:
    explicit ThingInterest(const Domain& domain);

    /// Whether any of the goal's plans can have a step on a thing of the type, or at one.
    [[nodiscard]] bool uses(GoalId goal, Id<ThingTypeTag> type) const { return of(goal, type).is_used; }
    /// The same for a step that can be taken from any distance.
    [[nodiscard]] bool uses_from_afar(GoalId goal, Id<ThingTypeTag> type) const {
        return of(goal, type).is_used_from_afar;
    }
    [[nodiscard]] bool uses_any_from_afar(GoalId goal) const {
        return std::ranges::any_of(std::span(goals_).subspan(goal.index() * types_.size(), types_.size()),
                                   &GoalUse::is_used_from_afar);
    }
    /// As `may_help`, going only by the change's kind, type and fact.
    [[nodiscard]] bool may_sort_help(GoalId goal, const ThingChange& change) const;
    /// Whether the change could allow a plan for the goal, or a cheaper one.
    [[nodiscard]] bool may_help(GoalId goal, const ThingChange& change, const ThingsData& things) const;
    /// Whether it could make a step on that thing dearer.
    [[nodiscard]] bool may_cost(const ThingChange& change) const { return touches(change, &FactUse::is_in_costs); }
    [[nodiscard]] bool may_change_counts(const ThingChange& change) const {
        return touches(change, &FactUse::is_counted);
    }
    /// Whether it could change which of the things' goals are wanted or met, or how they rank.
    [[nodiscard]] bool may_change_goals(const ThingChange& change) const {
        return touches(change, &FactUse::is_in_goals);
    }

    [[nodiscard]] bool has_thing_goals() const { return has_thing_goals_; }
    [[nodiscard]] bool has_counts() const { return has_counts_; }
    /// Some `count` reads more than its things, so any fact can change it.
    [[nodiscard]] bool counts_read_state() const { return counts_read_state_; }
    /// The bits of a State that do not depend on which things are bound.
    [[nodiscard]] StateView own_bits() const { return own_bits_; }

    /// An effect that takes what other agents may be counting on.
    struct Contested {
        FactId fact;
        /// Among its type's facts.
        std::uint32_t position = 0;
    };
    /// Empty for an action without `claim`.
    [[nodiscard]] std::span<const Contested> contested(ActionId action) const { return contested_[action.index()]; }

private:
    struct FactUse {
        bool is_counted = false;
        bool is_in_goals = false;
        bool is_in_costs = false;
    };

    struct TypeUse {
        /// For a thing that comes or goes.
        FactUse whole;
        std::vector<FactUse> facts;
    };

    struct GoalUse {
        bool is_used = false;
        bool is_used_from_afar = false;
        /// By fact.
        std::vector<bool> raising_helps;
        std::vector<bool> lowering_helps;
        /// Null if any thing of the type will do.
        std::shared_ptr<const TypeTask> task;
    };

    [[nodiscard]] const GoalUse& of(GoalId goal, Id<ThingTypeTag> type) const {
        return goals_[goal.index() * types_.size() + type.index()];
    }
    [[nodiscard]] bool touches(const ThingChange& change, bool FactUse::* use) const;
    void note_reads(const Domain& domain, const Expression& expression, bool FactUse::* use);
    void add_goal(const Domain& domain, GoalId goal);
    void find_contested(const Domain& domain, ActionId action);

    std::vector<TypeUse> types_;
    /// By goal, and then by type.
    std::vector<GoalUse> goals_;
    std::vector<std::vector<Contested>> contested_;
    std::vector<std::uint64_t> own_bits_;
    bool has_thing_goals_ = false;
    bool has_counts_ = false;
    bool counts_read_state_ = false;
};

}  // namespace ploy::detail
