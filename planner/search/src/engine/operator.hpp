#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "domain/bit_field.hpp"
#include "domain/domain_data.hpp"
#include "engine/code_analysis.hpp"

namespace ploy::detail {

/// A set of the encoded values of a narrow fact, which is one that fits in a byte.
using ValueSet = std::bitset<byte_values>;

[[nodiscard]] inline ValueSet first_values(std::size_t count) { return ~ValueSet() >> (byte_values - count); }

// A set of actions is an array of words, with a bit for each action.
[[nodiscard]] inline std::size_t words_for(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }
[[nodiscard]] inline Word bit_in_word(std::size_t bit) { return Word{1} << (bit % word_bits); }
[[nodiscard]] inline bool has_bit(std::span<const Word> row, std::size_t bit) {
    return (row[bit / word_bits] & bit_in_word(bit)) != 0;
}
inline void set_bit(std::span<Word> row, std::size_t bit) { row[bit / word_bits] |= bit_in_word(bit); }
inline void clear_bit(std::span<Word> row, std::size_t bit) { row[bit / word_bits] &= ~bit_in_word(bit); }

/// A condition on one narrow fact, precomputed as the set of values that pass.
struct FactTest {
    FactId fact;
    BitField field;
    ValueSet allowed;

    [[nodiscard]] bool passes(const Word* state) const { return allowed[field.code(state)]; }
};

/// A conjunction, split into tests that need only a lookup, and guards that must be evaluated as expressions.
struct Condition {
    /// At most one for each fact.
    std::vector<FactTest> tests;
    std::vector<Expression> guards;
    bool never = false;

    void add(const DomainData& domain, const Expression& expression);
    void add(const DomainData& domain, FactId fact, const ValueSet& allowed);
    [[nodiscard]] const FactTest* test_of(FactId fact) const;
    [[nodiscard]] bool passes_tests(const Word* state) const;
    [[nodiscard]] bool holds(StateView state) const;
};

/// An effect that always writes the same value.
struct ConstantEffect {
    FactId fact;
    Word code = 0;
};

/// Whether an effect can put its fact out of range, which would make the action inapplicable.
enum class EffectRisk {
    /// Where the action's condition holds, the new value is defined and in range.
    none,
    /// A counter with an open range: it overflows only if it starts near the limit of an int.
    overflow_only,
    may_fail,
};

/// An effect whose value depends on the state.
struct ComputedEffect {
    FactId fact;
    /// Lives as long as the Domain.
    const Expression* value = nullptr;
    EffectRisk risk = EffectRisk::may_fail;
    /// The ways in which it may move a wide fact.
    Directions moves = both_ways;
    /// If it may fail, the ways in which moving its value could prevent that.
    Directions safer = both_ways;
};

/// An action in the form that the search and its heuristics work on.
struct Operator {
    Condition condition;
    std::vector<ConstantEffect> constants;
    std::vector<ComputedEffect> updates;
    const Expression* cost = nullptr;
    /// Set where the cost does not depend on the state.
    std::optional<double> fixed_cost;

    /// Whether it can be applied without evaluating any expression.
    [[nodiscard]] bool plain() const { return condition.guards.empty() && updates.empty() && fixed_cost; }
};

/// Whether it is an int or a float.
[[nodiscard]] bool is_number(const DomainData& domain, FactId fact);

/// An operator for each action, by id.
[[nodiscard]] std::vector<Operator> lower_actions(const DomainData& domain);
[[nodiscard]] Condition lower_conditions(const DomainData& domain, std::span<const Expression> conditions);
[[nodiscard]] Condition lower_goal(const DomainData& domain, GoalId goal);

}  // namespace ploy::detail
