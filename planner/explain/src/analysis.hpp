#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/explain/steps.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::explain::detail {

/// One thing that must hold for an action to apply or a goal to be met.
struct Need {
    Expression test;
    /// What follows "needs", such as "`ammo >= 1`" or "`arm` to be `intact`".
    std::string words;
    Path path;
};
using Needs = std::vector<Need>;

[[nodiscard]] std::vector<Expression> tests_of(std::span<const Need> needs);

/// Values of one fact that are worth trying.
struct Candidates {
    FactId fact;
    /// In order of distance from its present value, which comes first.
    std::vector<double> values;
    /// True if any other value would behave like one of these.
    bool complete = true;
    /// Whose fact it is, if not the agent's.
    Thing thing = Thing::none;
};

/// What a `count` looks for.
struct Counted {
    /// Over the facts of the type, as if `it` were the thing that is bound.
    Expression test;
    /// The type of `self`, if the count reads that.
    ThingTypeId self;
    /// False where `test` tells only which facts are read.
    bool exact = true;
};

/// What can be told about a Domain's conditions without searching. It works by trying the values of the few facts
/// that a condition reads, so it needs no algebra and agrees with the planner on every edge case of arithmetic.
class Analysis {
public:
    explicit Analysis(const Domain& domain);

    [[nodiscard]] const Domain& domain() const { return domain_; }

    /// Takes apart each `and`, also inside formulas, since the parts fail for different reasons.
    [[nodiscard]] Needs split(std::span<const Expression> conditions, const Path& list) const;
    /// Its part's state, its preconditions, room in the range of each number that it changes, and a usable cost.
    [[nodiscard]] Needs needs_of(ActionId action) const;
    /// What it takes to get to the action's target from anywhere else.
    [[nodiscard]] Needs travel_needs(ActionId action) const;
    [[nodiscard]] Need part_need(SlotId slot, const Expression& enabled, const Path& path) const;

    /// Null unless the fact is a `count`.
    [[nodiscard]] const Counted* counted(FactId fact) const;
    /// The type of the one thing whose facts it reads as `self`, if any.
    [[nodiscard]] ThingTypeId type_read(const Expression& expression) const;
    [[nodiscard]] ThingTypeId type_read(std::span<const Need> needs) const;

    /// For a `count`, those of the facts that it reads.
    [[nodiscard]] std::span<const ActionId> writers(FactId fact) const { return writers_[fact.index()]; }
    /// The actions whose effects can turn the condition true.
    [[nodiscard]] std::vector<ActionId> givers(const Expression& condition) const;
    /// Whether the action's effects can turn the condition from `!to` into `to`.
    [[nodiscard]] bool turns(ActionId action, const Expression& condition, bool to) const;
    /// True only where it is proved that no state meets them all.
    [[nodiscard]] bool contradict(std::span<const Expression> conditions) const;
    /// The changes of fewest facts that make the condition hold, one for each set of facts, nearest values first.
    [[nodiscard]] std::vector<std::vector<Change>> fixes(const Expression& condition, StateView state) const;
    /// The stored facts that keep the condition false.
    [[nodiscard]] std::vector<FactId> culprits(const Expression& condition, StateView state) const;

    /// `uses` are the expressions that read the fact.
    [[nodiscard]] Candidates candidates(FactId fact, StateView state, std::span<const Expression> uses) const;

private:
    struct Coverage {
        bool stopped = false;
        bool complete = true;
    };
    /// Visits states that differ from `base` in the facts that the expressions read, until `visit` returns true.
    Coverage sweep(std::span<const Expression> expressions, StateView base,
                   const std::function<bool(StateView)>& visit) const;
    /// As `Domain::set`, but for counts too.
    void assume(State& state, FactId fact, double value) const;
    [[nodiscard]] std::vector<std::vector<Change>> single_fixes(const Expression& condition, StateView state) const;
    void read_count(FactId fact);
    /// Whether the action can move the count in a way that turns the condition true.
    [[nodiscard]] bool shifts(ActionId action, FactId count, const Expression& condition) const;
    /// Adds the expression's constants. True if it only compares one stored fact with them.
    bool gather_constants(const Expression& expression, std::set<double>& constants, std::set<FactId>& opened) const;
    /// Whether it has a root, a power or a curve, so that its constants do not show where it turns.
    bool bends(const Expression& expression, std::set<FactId>& opened) const;
    void split_into(const Expression& condition, const std::string& origin, const Path& path, Needs& needs,
                    std::set<FactId>& opened) const;
    void add_need(const std::string& condition, std::string words, const Path& path, Needs& needs) const;
    void add_effect_needs(const EffectInfo& effect, const Path& path, Needs& needs) const;
    void add_written_needs(const EffectInfo& effect, const std::string& written, const Path& path, Needs& needs) const;

    const Domain& domain_;
    std::vector<std::vector<ActionId>> writers_;
    /// Derived facts and stats.
    std::map<std::string_view, FactId> computed_;
    std::map<FactId, Counted> counts_;
    mutable State scratch_;
};

}  // namespace ploy::explain::detail
