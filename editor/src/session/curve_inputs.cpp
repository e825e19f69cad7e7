#include "session/curve_inputs.hpp"

#include <algorithm>
#include <set>

#include "ploy/model/syntax.hpp"

namespace ploy::editor {
namespace {

class CurveInputFinder {
public:
    CurveInputFinder(const Domain& domain, std::string_view curve) : domain_(domain), curve_(curve) {}

    void look_in(std::span<const Expression> expressions) {
        for (const Expression& expression : expressions) look_in(expression);
    }

    void look_in(const Expression& expression) {
        const std::string_view text = expression.text();
        if (found.size() == most_inputs || text.find(curve_) == std::string_view::npos) return;
        if (const auto tree = syntax::parse_expression(text)) return look_in(*tree, text);
        if (const auto effect = syntax::parse_effect(text)) look_in(effect->value, text);
    }

    std::vector<Expression> found;

private:
    static constexpr std::size_t most_inputs = 4;

    void look_in(const syntax::Tree& tree, std::string_view text) {
        const auto spelling = [text](TextSpan span) { return text.substr(span.offset, span.length); };
        for (std::size_t i = 1; i < tree.size() && found.size() < most_inputs; ++i) {
            if (tree[i].kind == syntax::Kind::curve && spelling(syntax::callee(tree[i])) == curve_)
                add(spelling(tree[i - 1].span));
        }
    }

    void add(std::string_view input) {
        if (!seen_.insert(input).second) return;
        const auto compiled = domain_.compile(input, ExpressionType::number);
        const auto is_of_thing = [this](FactId fact) { return domain_[fact].thing_type.valid(); };
        if (compiled && std::ranges::none_of(compiled->reads(), is_of_thing)) found.push_back(*compiled);
    }

    const Domain& domain_;
    std::string_view curve_;
    std::set<std::string_view> seen_;
};

}  // namespace

std::vector<Expression> curve_inputs(const Domain& domain, std::string_view curve) {
    CurveInputFinder finder(domain, curve);
    for (const GoalInfo& goal : domain.goals()) {
        finder.look_in(goal.priority);
        finder.look_in(goal.when);
        finder.look_in(goal.conditions);
    }
    for (const FactInfo& fact : domain.facts()) {
        if (fact.kind == FactKind::derived) finder.look_in(fact.value);
    }
    for (const ActionInfo& action : domain.actions()) {
        finder.look_in(action.cost);
        finder.look_in(action.preconditions);
        finder.look_in(action.sustain);
        for (const EffectInfo& effect : action.effects) finder.look_in(effect.value);
    }
    finder.look_in(domain.travel_cost());
    return std::move(finder.found);
}

}  // namespace ploy::editor
