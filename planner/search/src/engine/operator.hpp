#pragma once

#include <optional>
#include <vector>

#include "domain/domain_data.hpp"
#include "domain/program.hpp"
#include "engine/bits.hpp"

namespace ploy::detail {

/// A condition on one narrow fact, worked out for each of its values.
struct Test {
    FactId fact;
    BitField field;
    ValueSet allowed;

    [[nodiscard]] bool passes(const Word* state) const { return allowed[field.code(state)]; }
};

/// A conjunction, split into the parts that tables can answer and the rest.
struct Condition {
    /// At most one for each fact.
    std::vector<Test> tests;
    std::vector<Expression> guards;
    bool never = false;

    void add(const DomainData& domain, const Expression& expression);
    void add(const DomainData& domain, FactId fact, const ValueSet& allowed);
    [[nodiscard]] const Test* test_of(FactId fact) const;
    [[nodiscard]] bool passes_tests(const Word* state) const;
    [[nodiscard]] bool holds(StateView state) const;
};

struct Constant {
    FactId fact;
    Word code = 0;
};

enum class Risk {
    /// Where the action's condition holds, the new value is defined and in range.
    none,
    /// A counter with an open range: it overflows only if it starts near the limit of an int.
    overflow_only,
    may_fail,
};

/// An effect whose value depends on the state.
struct Update {
    FactId fact;
    /// Lives as long as the Domain.
    const Expression* value = nullptr;
    Risk risk = Risk::may_fail;
};

/// An action in the form that searches and estimates work on.
struct Operator {
    Condition condition;
    std::vector<Constant> constants;
    std::vector<Update> updates;
    const Expression* cost = nullptr;
    /// Set where the cost does not depend on the state.
    std::optional<double> fixed_cost;

    /// It needs no expression evaluated.
    [[nodiscard]] bool plain() const { return condition.guards.empty() && updates.empty() && fixed_cost; }
};

/// An operator for each action, by id.
[[nodiscard]] std::vector<Operator> lower_actions(const DomainData& domain);
[[nodiscard]] Condition lower_conditions(const DomainData& domain, std::span<const Expression> conditions);
[[nodiscard]] Condition lower_goal(const DomainData& domain, GoalId goal);

}  // namespace ploy::detail
