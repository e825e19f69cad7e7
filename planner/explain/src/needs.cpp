#include <algorithm>
#include <cmath>
#include <ranges>

#include "analysis.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::explain::detail {
namespace {

/// The operands of the `and`s at the top of a condition, in order.
std::vector<std::string_view> conjuncts(std::string_view condition) {
    const bool may_join =
        condition.find("and") != std::string_view::npos || condition.find("&&") != std::string_view::npos;
    if (!may_join) return {condition};
    const auto tree = syntax::parse_expression(condition);
    if (!tree) return {condition};
    // Read backwards, postfix order gives each operator before its operands.
    std::vector<std::string_view> parts;
    int inside_part = 0;
    for (const auto& node : std::views::reverse(*tree)) {
        if (inside_part > 0) {
            inside_part += syntax::operand_count(node.kind) - 1;
        } else if (node.kind != syntax::Kind::logical_and) {
            parts.push_back(condition.substr(node.span.offset, node.span.length));
            inside_part = syntax::operand_count(node.kind);
        }
    }
    std::ranges::reverse(parts);
    return parts;
}

/// A condition that the enum `name` has one of the fact's values. One enum is copied to another by the names of its
/// values, and they need not share them all.
std::string shares_value(const Domain& domain, const FactInfo& fact, std::string_view name) {
    std::string any_shared;
    for (const std::string& value : fact.values) {
        const std::string same = std::string(name).append(" == ").append(value);
        if (domain.compile(same, ExpressionType::condition))
            any_shared.append(any_shared.empty() ? "" : " or ").append(same);
    }
    return any_shared;
}

/// The same for an effect's value, which may be an `if` among such names and the fact's own values.
std::string fits_enum(const Domain& domain, const FactInfo& fact, std::string_view written, const syntax::Tree& value) {
    const TextSpan whole = value.back().span;
    if (value.size() == 1) return shares_value(domain, fact, written.substr(whole.offset, whole.length));
    std::string condition;
    std::size_t copied = whole.offset;
    for (const std::size_t outcome : syntax::outcomes(value)) {
        const TextSpan span = value[outcome].span;
        const std::string_view name = written.substr(span.offset, span.length);
        const std::string fits = std::ranges::count(fact.values, name) > 0 ? "true" : shares_value(domain, fact, name);
        condition.append(written.substr(copied, span.offset - copied)).append(fits.empty() ? "false" : fits);
        copied = span.offset + span.length;
    }
    return condition.append(written.substr(copied, whole.offset + whole.length - copied));
}

}  // namespace

std::vector<Expression> tests_of(std::span<const Need> needs) {
    std::vector<Expression> tests;
    for (const Need& need : needs) tests.push_back(need.test);
    return tests;
}

Needs Analysis::split(std::span<const Expression> conditions, const Path& list) const {
    Needs needs;
    std::set<FactId> opened;
    for (std::size_t i = 0; i < conditions.size(); ++i) split_into(conditions[i], {}, list / i, needs, opened);
    return needs;
}

void Analysis::split_into(const Expression& condition, const std::string& origin, const Path& path, Needs& needs,
                          std::set<FactId>& opened) const {
    if (const auto derived = computed_.find(condition.text()); derived != computed_.end()) {
        if (!opened.insert(derived->second).second) return;
        const std::string name = origin.empty() ? text::quote(condition.text()) : origin;
        return split_into(domain_[derived->second].value, name, path, needs, opened);
    }
    const auto parts = conjuncts(condition.text());
    if (parts.size() == 1) {
        needs.push_back(
            {condition, text::quote(condition.text()) + (origin.empty() ? "" : " (for " + origin + ")"), path});
        return;
    }
    for (const std::string_view part : parts) {
        if (const auto test = domain_.compile(part, ExpressionType::condition))
            split_into(*test, origin, path, needs, opened);
    }
}

Need Analysis::part_need(SlotId slot, const Expression& enabled, const Path& path) const {
    const FactId fact = domain_[slot].fact;
    std::vector<std::string_view> states;
    State state = domain_.initial_state();
    for (std::size_t i = 0; i < domain_[fact].values.size(); ++i) {
        domain_.set(state, fact, static_cast<double>(i));
        if (enabled.holds(state)) states.emplace_back(domain_[fact].values[i]);
    }
    const std::string name = text::quote(domain_[fact].name);
    return {enabled,
            states.empty() ? "a state of " + name + " that enables it" : name + " to be " + text::list(states, "or"),
            path};
}

Needs Analysis::needs_of(ActionId action) const {
    const ActionInfo& info = domain_[action];
    Needs needs = split(info.preconditions, info.path / "preconditions");
    if (!info.enabled.reads().empty()) {
        needs.insert(needs.begin(), part_need(info.slot, info.enabled, info.path));
    } else if (!info.enabled.holds(domain_.initial_state())) {
        // No state enables it, or it writes a state that the fitted part lacks. Its text says which.
        needs.insert(needs.begin(), {info.enabled, info.enabled.text(), info.path});
    }
    for (std::size_t i = 0, written = 0; i < info.effects.size(); ++i) {
        // An effect whose index is a fact is there once for each member of the family.
        if (i > 0 && info.effects[i].value.text() == info.effects[i - 1].value.text()) continue;
        add_effect_needs(info.effects[i], info.path / "effects" / written++, needs);
    }
    if (!text::parse_number(info.cost.text())) {
        add_need(info.cost.text() + " >= 0", "its cost, " + text::quote(info.cost.text()) + ", to be 0 or more",
                 info.path / "cost", needs);
    }
    return needs;
}

Needs Analysis::travel_needs(ActionId action) const {
    Needs needs;
    const std::string& cost = domain_.travel_cost().text();
    add_need(cost + " >= 0", "to travel, and so " + text::quote(cost) + " to be a cost of 0 or more",
             domain_[action].target.valid() ? domain_[action].path / "target" : domain_[action].path, needs);
    return needs;
}

void Analysis::add_need(const std::string& condition, std::string words, const Path& path, Needs& needs) const {
    if (std::ranges::any_of(needs, [&](const Need& need) { return need.test.text() == condition; })) return;
    if (const auto test = domain_.compile(condition, ExpressionType::condition))
        needs.push_back({*test, std::move(words), path});
}

void Analysis::add_effect_needs(const EffectInfo& effect, const Path& path, Needs& needs) const {
    // Effects that can come to one member of a family are compiled into one, whose text lists them.
    for (const auto part : std::views::split(std::string_view(effect.value.text()), std::string_view("; ")))
        add_written_needs(effect, std::string(part.begin(), part.end()), path, needs);
}

void Analysis::add_written_needs(const EffectInfo& effect, const std::string& written, const Path& path,
                                 Needs& needs) const {
    const FactInfo& fact = domain_[effect.fact];
    const auto parsed = syntax::parse_effect(written);
    if (!parsed) return;
    // With an index that is a fact, it is only the member that the index names that must stay in range.
    const std::string target = written.substr(parsed->fact.offset, parsed->fact.length);
    const TextSpan span = parsed->value.back().span;
    const std::string amount = written.substr(span.offset, span.length);
    const bool takes_root = std::ranges::any_of(parsed->value, [](const syntax::Node& node) {
        return node.kind == syntax::Kind::sqrt || node.kind == syntax::Kind::pow;
    });
    if (takes_root || amount.find('/') != std::string::npos) {
        // `x == x` is false only where `x` is undefined.
        add_need('(' + amount + ") == (" + amount + ')',
                 text::quote(written) + (takes_root ? " to have a defined value" : " not to divide by zero"), path,
                 needs);
    }
    if (fact.type == model::FactType::enumeration && !effect.value.reads().empty()) {
        add_need(fits_enum(domain_, fact, written, parsed->value),
                 text::quote(amount) + " to have a value that " + text::quote(target) + " has too", path, needs);
    }
    if (!is_number(fact.type)) return;
    const bool adds = parsed->assign == syntax::Assign::add;
    const auto step = parsed->assign == syntax::Assign::set ? std::nullopt : text::parse_number(amount);

    const auto add = [&](const std::string& subject, const char* relation, double bound) {
        if (!std::isfinite(bound)) return;
        const std::string condition = subject + relation + text::number(bound);
        add_need(condition, text::quote(condition) + " (for " + text::quote(written) + ")", path, needs);
    };
    // With whole numbers, `ammo -= 1` needs exactly `ammo >= 1`. Real ones may round, so their sum is kept.
    if (step && fact.type == model::FactType::integer) {
        const double change = adds ? *step : -*step;
        return change < 0 ? add(target, " >= ", fact.min - change) : add(target, " <= ", fact.max - change);
    }
    const std::string operand = parsed->value.size() > 1 ? '(' + amount + ')' : amount;
    const std::string result =
        parsed->assign == syntax::Assign::set ? amount : target + (adds ? " + " : " - ") + operand;
    add(result, " >= ", fact.min);
    add(result, " <= ", fact.max);
}

}  // namespace ploy::explain::detail
