// The part of the Translator that deals with `if`, `pow` and calls of curves.
#include <algorithm>

#include "compile/translator.hpp"
#include "compile/vocabulary.hpp"

namespace ploy::detail {

Translator::Operand Translator::choose(const syntax::Node& node, const Operand& condition, const Operand& first,
                                       const Operand& second) {
    using model::FactType;
    expect(condition, FactType::boolean, "the condition of `if`");
    program_.code.push_back({.kind = syntax::Kind::choice});
    if (!first.type || !second.type) return {std::nullopt, node.span};
    if (is_number(*first.type) && is_number(*second.type))
        return {first.type == second.type ? *first.type : FactType::real, node.span};
    if (first.type != second.type) {
        fail(node.span, quoted(first.span) + " is " + type_phrase(*first.type) + " and " + quoted(second.span) +
                            " is " + type_phrase(*second.type) + "; give `if` two values of one type");
    } else if (first.type == FactType::enumeration && !first.is_given) {
        fail(node.span,
             "an `if` between enums must be given to an enum, or compared with one name; "
             "move the comparison into its branches");
    } else {
        return {first.type, node.span, first.is_given};
    }
    return {std::nullopt, node.span};
}

Translator::Operand Translator::call_curve(const syntax::Node& node, const Operand& input) {
    const Vocabulary& vocabulary = *scope_.domain.vocabulary;
    const TextSpan name = syntax::callee(node);
    const Vocabulary::Curve* curve = look_up(vocabulary.curves, spelling(name));
    if (!curve) {
        std::vector<std::string_view> known(syntax::function_names().begin(), syntax::function_names().end());
        constexpr std::size_t most_suggestions = 200;
        if (scope_.reporter.errors() < most_suggestions) {
            for (const model::Curve& one : vocabulary.behaviour->curves) known.emplace_back(one.name);
        }
        const bool is_near = text::nearest(spelling(name), known).has_value();
        fail(name, "there is no function or curve " + quoted(name) +
                       (is_near ? text::suggest(spelling(name), known) : "; add it to `curves`"));
        return {std::nullopt, node.span};
    }
    expect(input, model::FactType::real, "the input of a curve");
    program_.lookups.push_back(curve->table);
    program_.code.push_back(
        {.kind = syntax::Kind::curve, .value = static_cast<double>(curve->position), .lookup = curve->table.get()});
    return {model::FactType::real, node.span};
}

/// Of the operand that was emitted last, by the ranges of the facts that it reads.
bool Translator::last_may_be_negative() const {
    // After an error the code may have gaps, and an int causes no second message.
    if (failed_) return false;
    const Code operand = last_operand(program_.code);
    if (std::ranges::any_of(operand, &Instruction::is_plan_cost)) return true;
    return stack_depth(operand) > stack_limit || bound(operand, scope_.domain.ranges).low < 0;
}

}  // namespace ploy::detail
