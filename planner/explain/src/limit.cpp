#include "budgeted_search.hpp"

#include <cmath>

#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/steps.hpp"
#include "ploy/model/syntax.hpp"
#include "scenario.hpp"

namespace ploy::explain::detail {
namespace {

/// A comparison of an expression over facts with a constant.
struct Comparison {
    Expression subject;
    double target = 0;
    /// 1 where the subject has to rise, and -1 where it has to fall.
    double direction = 1;
};

std::optional<Comparison> as_comparison(const Domain& domain, const Expression& condition, StateView start) {
    using syntax::Kind;
    const auto tree = syntax::parse_expression(condition.text());
    if (!tree || tree->back().kind < Kind::equal || tree->back().kind > Kind::greater_equal) return std::nullopt;
    const Kind relation = tree->back().kind;
    if (relation == Kind::not_equal) return std::nullopt;

    std::size_t left_end = tree->size() - 2;
    for (int open = 1; open > 0; --left_end) open += syntax::operand_count((*tree)[left_end].kind) - 1;
    const auto side = [&](std::size_t node) {
        const TextSpan span = (*tree)[node].span;
        return domain.compile(condition.text().substr(span.offset, span.length), ExpressionType::number);
    };
    const auto left = side(left_end);
    const auto right = side(tree->size() - 2);
    if (!left || !right || left->reads().empty() == right->reads().empty()) return std::nullopt;

    const bool on_left = right->reads().empty();
    Comparison found{on_left ? *left : *right, (on_left ? *right : *left).evaluate(start)};
    const bool rises =
        relation == Kind::equal ? found.subject.evaluate(start) < found.target : on_left == (relation >= Kind::greater);
    found.direction = rises ? 1 : -1;
    return found;
}

/// Rounded, unless the rounded number would seem to meet the comparison.
std::string shortfall_text(double reached, const Comparison& wanted) {
    const std::string rounded = text::rounded(reached);
    const bool seems_enough = (text::parse_number(rounded).value_or(reached) - wanted.target) * wanted.direction >= 0;
    return seems_enough ? text::number(reached) : rounded;
}

/// Why the last of these steps cannot be taken once more.
std::string why_not_again(const Domain& domain, const Query& query, std::span<const WalkedStep> steps) {
    if (steps.empty()) return {};
    const Step& last = steps.back().step;
    State after;
    const Attempt again = domain.apply(last.action, steps.back().after, after);
    if (again) return {};
    return ": from there, " + with_name_of(domain, query.among.things, last.thing, domain.describe(last.action, again));
}

}  // namespace

std::optional<std::string> describe_limit(const Domain& domain, const Query& query, const Expression& condition,
                                          BudgetedSearch& searcher) {
    State best = start_with(domain, query, query.goal_thing);
    const auto comparison = as_comparison(domain, condition, best);
    if (!comparison) return std::nullopt;
    const auto& [subject, target, direction] = *comparison;
    const std::string name = text::quote(subject.text());

    // Each round asks for more than the best so far: by a stride that doubles while it succeeds, and then by anything.
    std::vector<WalkedStep> way;
    double stride = 0;
    for (int round = 0; round < 200; ++round) {
        const double reached = subject.evaluate(best);
        if (std::isnan(reached)) break;
        if ((reached - target) * direction > 0)
            return name + " passes " + text::number(target) + " without ever being just that";
        const auto beyond = domain.compile(
            '(' + subject.text() + (direction > 0 ? ") > " : ") < ") + text::number(reached + stride * direction),
            ExpressionType::condition);
        if (!beyond) break;
        Query further = query;
        further.conditions = {&*beyond, 1};
        const Plan& plan = searcher.search(further);
        if (plan.reaches_goal()) {
            way = walk(domain, query, plan);
            best = state_after(domain, query, way, query.goal_thing);
            stride = std::max(2 * stride, std::abs(subject.evaluate(best) - reached));
        } else if (stride > 0) {
            stride = 0;
        } else if (plan.status == PlanStatus::no_plan) {
            return name + (direction > 0 ? " gets no higher than " : " gets no lower than ") +
                   shortfall_text(reached, *comparison) + why_not_again(domain, query, way);
        } else {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace ploy::explain::detail
