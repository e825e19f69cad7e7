#include "goals/sensitivity.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>

#include "ploy/core/basics.hpp"
#include "ploy/model/syntax.hpp"
#include "ploy/search/detail/names.hpp"

namespace ploy::detail {
namespace {

/// Where a stored number lies in a State.
struct NumberField {
    std::size_t word = 0;
    std::uint64_t bits = 0;
    bool real = false;
};

/// Finds a number's bits by writing to it. A bit that this misses is treated as exact, which costs only searches.
NumberField probe_field(const Domain& domain, FactId fact) {
    const FactInfo& info = domain[fact];
    NumberField field{.real = info.type == model::FactType::real};
    const State& initial = domain.initial_state();
    State probe = initial;
    const double low = std::max(info.min, -limits::largest_int);
    const double high = std::min(info.max, limits::largest_int);
    const auto write = [&](double value) {
        if (value < low || value > high || !domain.set(probe, fact, value)) return;
        for (std::size_t word = 0; word < probe.words().size(); ++word) {
            const std::uint64_t difference = probe.words()[word] ^ initial.words()[word];
            if (difference == 0) continue;
            field.word = word;
            field.bits |= field.real ? ~std::uint64_t{0} : difference;
        }
    };
    write(low);
    write(high);
    for (int bit = 0; bit < 53 && !field.real; ++bit) {
        write(low + std::ldexp(1, bit));
        write(std::ldexp(1, bit));
    }
    return field;
}

bool is_comparison(syntax::Kind kind) { return kind >= syntax::Kind::equal && kind <= syntax::Kind::greater_equal; }

class SensitivityFinder {
public:
    explicit SensitivityFinder(const Domain& domain) : domain_(domain), names_(index_names(domain.facts())) {
        for (std::size_t index = 0; index < domain.facts().size(); ++index) {
            const FactInfo& fact = domain.facts()[index];
            const bool outside_int = fact.type == model::FactType::integer && fact.source != model::FactSource::agent;
            if (fact.kind == FactKind::stored && !fact.thing_type.valid() &&
                (fact.type == model::FactType::real || outside_int)) {
                numbers_.emplace(FactId(index), probe_field(domain, FactId(index)));
            }
        }
    }

    [[nodiscard]] Mask floats() const {
        Mask mask(domain_.initial_state().words().size());
        for (const auto& [fact, field] : numbers_) {
            if (field.real && field.bits != 0) mask[field.word] |= field.bits;
        }
        return mask;
    }

    Sensitivity of(GoalId goal) {
        Uses uses;
        Sensitivity result;
        bool travels = false;
        for (const Expression& condition : domain_[goal].conditions) note_condition(condition, uses);
        for (std::size_t index = 0; index < domain_.actions().size(); ++index) {
            if (!domain_.can_serve(ActionId(index), goal)) continue;
            const ActionInfo& action = domain_.actions()[index];
            if (action.target.valid()) result.targets.push_back(action.target);
            if (!numbers_.empty()) note_action(action, uses);
            travels = travels || action.travels;
        }
        std::ranges::sort(result.targets);
        result.targets.erase(std::unique(result.targets.begin(), result.targets.end()), result.targets.end());
        if (travels) note_arithmetic(domain_.travel_cost(), uses);
        for (const auto& [text, threshold] : uses.thresholds) {
            if (moves_in_a_plan(threshold, uses)) note_arithmetic(threshold, uses);
            result.thresholds.push_back(threshold);
        }
        split_bits(goal, uses, result);
        return result;
    }

private:
    struct Uses {
        std::map<std::string, Expression> thresholds;
        std::set<FactId> formulas;
        std::set<FactId> written;
        /// Facts whose exact value matters, and not just their side of a threshold.
        std::set<FactId> arithmetic;
    };

    [[nodiscard]] bool reads_number(const Expression& expression) const {
        return std::ranges::any_of(expression.reads(), [&](FactId fact) { return numbers_.contains(fact); });
    }

    /// Its truth now then says nothing of its truth some steps ahead.
    [[nodiscard]] bool moves_in_a_plan(const Expression& threshold, const Uses& uses) const {
        return threshold.reads().size() > 1 && std::ranges::any_of(threshold.reads(), [&](FactId fact) {
                   return uses.written.contains(fact) || domain_[fact].thing_type.valid();
               });
    }

    static void note_arithmetic(const Expression& expression, Uses& uses) {
        uses.arithmetic.insert(expression.reads().begin(), expression.reads().end());
    }

    void note_action(const ActionInfo& action, Uses& uses) {
        for (const Expression& condition : action.preconditions) note_condition(condition, uses);
        note_arithmetic(action.cost, uses);
        for (const EffectInfo& effect : action.effects) {
            uses.written.insert(effect.fact);
            note_arithmetic(effect.value, uses);
        }
    }

    /// Takes each comparison apart from the rest: in `armed and range < 5`, the range matters even while unarmed.
    void note_condition(const Expression& condition, Uses& uses) {
        if (!reads_number(condition)) return;
        const auto tree = syntax::parse_expression(condition.text());
        if (!tree) return note_arithmetic(condition, uses);
        for (const syntax::Node& node : *tree) {
            const std::string text = condition.text().substr(node.span.offset, node.span.length);
            const std::size_t* fact = node.kind == syntax::Kind::name ? look_up(names_, text) : nullptr;
            if (fact) note_formula(FactId(*fact), uses);
            if (!is_comparison(node.kind)) continue;
            const auto threshold = domain_.compile(text, ExpressionType::condition);
            if (!threshold) return note_arithmetic(condition, uses);
            if (reads_number(*threshold)) uses.thresholds.emplace(text, *threshold);
        }
    }

    void note_formula(FactId fact, Uses& uses) {
        if (domain_[fact].kind != FactKind::derived || !uses.formulas.insert(fact).second) return;
        note_condition(domain_[fact].value, uses);
    }

    void split_bits(GoalId goal, const Uses& uses, Sensitivity& result) const {
        const StateView relevant = domain_.relevant_bits(goal);
        result.exact.assign(relevant.begin(), relevant.end());
        result.compared.resize(relevant.size());
        result.drifting.resize(relevant.size());
        for (const auto& [fact, field] : numbers_) {
            const bool arithmetic = uses.arithmetic.contains(fact);
            if (field.bits == 0 || (arithmetic && !field.real)) continue;
            const std::uint64_t bits = field.bits & relevant[field.word];
            result.exact[field.word] &= ~bits;
            result.compared[field.word] |= bits;
            if (arithmetic) result.drifting[field.word] |= bits;
        }
    }

    const Domain& domain_;
    NameIndex names_;
    /// Every float, and the ints that the world writes: the facts that may move each tick.
    std::map<FactId, NumberField> numbers_;
};

}  // namespace

Sensitivities find_sensitivities(const Domain& domain, StateView own_bits) {
    SensitivityFinder finder(domain);
    Sensitivities result{.floats = finder.floats(), .own_bits = {own_bits.begin(), own_bits.end()}};
    for (std::size_t goal = 0; goal < domain.goals().size(); ++goal) {
        Sensitivity& one = result.goals.emplace_back(finder.of(GoalId(goal)));
        for (std::size_t word = 0; word < one.exact.size(); ++word) one.exact[word] &= own_bits[word];
    }
    return result;
}

}  // namespace ploy::detail
