#include "compile/translator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "compile/vocabulary.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/model/detail/choices.hpp"
#include "ploy/model/families.hpp"

namespace ploy::detail {
namespace {

using model::FactType;
using syntax::Kind;

constexpr std::size_t total_expansion = 4'000'000;
constexpr std::string_view plan_cost_word = "plan_cost";

bool is_equality(Kind kind) { return kind == Kind::equal || kind == Kind::not_equal; }

Instruction arithmetic(Kind kind, FactType result, bool on_floats) {
    return {.kind = kind,
            .decimal = on_floats,
            .value = result == FactType::integer ? limits::largest_int : std::numeric_limits<double>::max()};
}

FactType type_of_number(double value) {
    return value == std::floor(value) && value <= limits::largest_int ? FactType::integer : FactType::real;
}

/// Whether the file has the action, for agents with other lists, parts or types of thing.
bool is_action_of_other_build(const DomainData& domain, std::string_view name) {
    const Vocabulary& vocabulary = *domain.vocabulary;
    const auto written = [&](std::string_view full) -> const model::Action* {
        if (const std::size_t* index = look_up(vocabulary.action_indices, full))
            return &vocabulary.behaviour->actions[*index];
        const std::size_t dot = full.find('.');
        if (dot == std::string_view::npos) return nullptr;
        const std::string_view owner = full.substr(0, dot);
        if (const auto* slot = look_up(vocabulary.slots, owner)) {
            const auto* action = look_up(slot->actions, full.substr(dot + 1));
            return action ? *action : nullptr;
        }
        const model::ThingType* type = text::item_named(vocabulary.behaviour->thing_types, owner);
        return type ? text::item_named(type->actions, full.substr(dot + 1)) : nullptr;
    };
    if (written(name)) return true;
    const auto [family, value] = model::split_member(name);
    const model::Action* action = written(family);
    return action && vocabulary.position(action->each, value);
}

}  // namespace

std::vector<ActionId> resolve_actions(Scope& scope, std::string_view name, Self self, const Path& path) {
    const DomainData& domain = scope.domain;
    const auto named = [&](std::string_view full) {
        return ids_named(domain.action_ids, domain.action_families, full);
    };
    const std::string bound = self.member.bind(name);
    std::vector<ActionId> found;
    if (self.valid()) found = named(self.name(domain) + '.' + bound);
    if (found.empty()) found = named(qualify(domain, name, self));
    if (found.empty() && !is_action_of_other_build(domain, bound)) {
        std::vector<std::string_view> known = names_of(domain.actions);
        for (const auto& [family, members] : domain.action_families) known.emplace_back(family);
        std::sort(known.begin() + static_cast<std::ptrdiff_t>(domain.actions.size()), known.end());
        scope.reporter.unknown(path, "there is no action", bound, known, "add it to `actions`");
    }
    return found;
}

bool Scope::expand(std::size_t instructions) { return (expansion += instructions) <= total_expansion; }

std::optional<Symbol> Translator::find_plain(std::string_view word) const {
    const DomainData& domain = scope_.domain;
    if (counted_.valid() && word.starts_with(it_prefix)) {
        auto symbol = find_symbol(domain, "self." + std::string(word.substr(it_prefix.size())), {.type = counted_});
        if (symbol) symbol->counted = true;
        return symbol;
    }
    const auto symbol = find_symbol(domain, word, self_);
    const bool is_of_thing = symbol && symbol->fact.valid() && domain.facts[symbol->fact.index()].thing_type.valid();
    return is_of_thing && scope_.counts && !mentions_self(word) ? std::nullopt : symbol;
}

std::optional<double> Translator::position_in(const Symbol& symbol, TextSpan name) {
    const std::string_view word = spelling(name);
    return scope_.enums.position(symbol, self_.member.stands_for_value(word) ? self_.member.value : word);
}

void Translator::fail(TextSpan span, std::string message) {
    failed_ = true;
    scope_.reporter.error(path_.get(), std::move(message), span);
}

std::nullopt_t Translator::fail_to_parse(const Error& error) {
    for (const Diagnostic& diagnostic : error.diagnostics) fail(*diagnostic.span, diagnostic.message);
    return std::nullopt;
}

/// Reports an unknown name if it looks meant as a fact of a thing, and says whether it does.
bool Translator::fail_on_fact_of_thing(TextSpan name) {
    const DomainData& domain = scope_.domain;
    const std::string_view word = spelling(name);
    const std::string member(word.substr(word.find('.') + 1));
    const bool is_it = word.starts_with(it_prefix);
    const ThingTypeId owner = is_it ? counted_ : mentions_self(word) ? self_.type : ThingTypeId();
    if (owner.valid()) {
        const ThingTypeInfo& type = domain.thing_types[owner.index()];
        std::vector<std::string_view> facts;
        for (const FactId fact : type.facts) {
            const std::string_view full = domain.facts[fact.index()].name;
            const std::string_view own = model::split_subscript(full.substr(type.name.size() + 1)).family;
            if (facts.empty() || facts.back() != own) facts.push_back(own);
        }
        fail(name, "the thing type " + text::quote(type.name) + " has no fact " + text::quote(member) +
                       scope_.reporter.suggest(member, facts, "add it to that type's `facts`"));
        return true;
    }
    for (const ThingTypeInfo& type : domain.thing_types) {
        const std::string full = type.name + '.' + member;
        if (!domain.fact_ids.contains(full) && !domain.fact_families.contains(full)) continue;
        const ThingTypeId id = *look_up(domain.thing_type_ids, type.name);
        const std::string fix = id == counted_     ? "write " + text::quote("it." + member)
                                : id == self_.type ? "write " + text::quote("self." + member)
                                                   : "use it inside that type, or in a `count(" + type.name + ", ...)`";
        fail(name, text::quote(member) + " is a fact of each " + text::quote(type.name) + "; " + fix);
        return true;
    }
    return false;
}

void Translator::fail_on_unknown(TextSpan name) {
    const std::string_view word = spelling(name);
    if (fail_on_family(name) || fail_on_fact_of_thing(name)) return;
    if (word == "it" || word.starts_with(it_prefix))
        return fail(name, "`it` has a meaning only before a fact inside a `count`, as in `count(wolf, it.alive)`");
    if (mentions_self(word) && !self_.valid())
        return fail(name, "`self` has a meaning only inside a part or a thing type; write the slot's name");
    if (scope_.domain.vocabulary->curves.contains(word))
        return fail(name, quoted(name) + " is a curve; call it, as in " + text::quote(std::string(word) + "(x)"));
    const std::string unknown = "there is no fact, slot or stat " + quoted(name);
    if (word == plan_cost_word)
        return fail(name, "`plan_cost` has a meaning only in a goal's `priority`, and outside any `count`");
    if (word == "yes" || word == "on") return fail(name, unknown + "; did you mean `true`?");
    if (word == "no" || word == "off") return fail(name, unknown + "; did you mean `false`?");
    constexpr std::size_t most_suggestions = 200;
    const auto known =
        scope_.reporter.errors() < most_suggestions ? symbol_names(scope_.domain, self_) : std::vector<std::string>{};
    const auto near = text::nearest(word, names_of(known));
    fail(name, unknown + (near ? text::suggest(word, std::span(&*near, 1)) : "; add it to `facts`"));
}

void Translator::load(const Symbol& symbol, TextSpan name, const Lookup* lookup) {
    if (symbol.selection) return load_selected(symbol, name, lookup);
    if (!symbol.fact.valid()) return program_.code.push_back({.value = symbol.absent_value});
    const FactInfo& fact = scope_.domain.facts[symbol.fact.index()];
    if (fact.kind == FactKind::derived && scope_.require_formula && !scope_.require_formula(symbol.fact)) {
        failed_ = true;
        return;
    }
    const Program& source = fact.value.program();
    const bool too_many = !scope_.expand(source.code.size() - 1);
    const bool too_long = program_.code.size() + source.code.size() > longest_expansion;
    if (source.code.size() > 1 && (too_long || too_many)) {
        if (failed_) return;
        return fail(name, "with " + quoted(name) +
                              " written out, this passes the limit on the size of formulas; simplify them");
    }
    program_.code.insert(program_.code.end(), source.code.begin(), source.code.end());
    program_.lookups.insert(program_.lookups.end(), source.lookups.begin(), source.lookups.end());
    if (lookup) program_.code.back().lookup = lookup;
    if (symbol.counted) read_as_counted(std::span(program_.code).last(source.code.size()), name);
    if (fact.kind == FactKind::derived)
        program_.formula_depth = std::max(program_.formula_depth, source.formula_depth + 1);
}

/// Points the loads of the counted type's facts at the words that follow a State.
void Translator::read_as_counted(std::span<Instruction> code, TextSpan name) {
    const DomainData& domain = scope_.domain;
    const std::size_t shift = domain.words() - domain.thing_types[counted_.index()].first_word;
    for (Instruction& step : code) {
        if (step.kind != Kind::name) continue;
        if (domain.facts[step.fact.index()].thing_type.valid()) step.field.word += static_cast<std::uint32_t>(shift);
        const auto inner = std::ranges::find(*scope_.counts, step.fact, &CountInfo::fact);
        if (inner == scope_.counts->end() || !inner->self.valid()) continue;
        return fail(name, quoted(name) + " has a `count` that reads `self`, so another `count` cannot read it");
    }
}

void Translator::define_count(FactId fact, ThingTypeId type, std::span<const syntax::Node> condition) {
    Translator inner(scope_, text_, self_, path_);
    inner.counted_ = type;
    inner.expect(inner.translate(condition), FactType::boolean, "what `count` looks for");
    const auto compiled = inner.finished(condition);
    failed_ = failed_ || !compiled;
    if (!compiled) return;
    CountInfo info{fact, type, *compiled};
    for (const Instruction& step : compiled->program().code) {
        if (step.kind != Kind::name || step.field.word >= scope_.domain.words()) continue;
        info.reads_state = true;
        const auto other = std::ranges::find(*scope_.counts, step.fact, &CountInfo::fact);
        const ThingTypeId owner =
            other != scope_.counts->end() ? other->self : scope_.domain.facts[step.fact.index()].thing_type;
        if (owner.valid()) info.self = owner;
    }
    scope_.counts->push_back(std::move(info));
}

Translator::Operand Translator::count(std::span<const syntax::Node> nodes) {
    const DomainData& domain = scope_.domain;
    const TextSpan whole = nodes.back().span;
    const std::string_view type_name = spelling(nodes.front().span);
    const ThingTypeId* type = look_up(domain.thing_type_ids, type_name);
    const FactId* fact = look_up(domain.fact_ids, count_name(domain, text_, nodes, self_));
    if (!type) {
        fail(nodes.front().span, "there is no thing type " + text::quote(type_name) +
                                     scope_.reporter.suggest(type_name, domain.thing_types, "add it to `thing_types`"));
    } else if (!fact) {
        fail(whole, "the agent's behaviour does not have this `count`; give a fact it as its `formula`, and read that");
    }
    if (!type || !fact) return {std::nullopt, whole};
    if (scope_.counts && std::ranges::count(*scope_.counts, *fact, &CountInfo::fact) == 0)
        define_count(*fact, *type, nodes.subspan(1, nodes.size() - 2));
    load({.type = FactType::integer, .fact = *fact}, whole);
    return {FactType::integer, whole};
}

/// Emits a name that stands next to an enum: one of its values, or another enum, matched by value names.
void Translator::enum_operand(const Symbol& target, TextSpan target_name, TextSpan name) {
    if (const auto position = position_in(target, name)) {
        return program_.code.push_back({.value = *position});
    }
    const auto other = find(name);
    if (lacks_values(target.values)) {
        failed_ = true;
        return;
    }
    if (!other || other->type != FactType::enumeration) {
        const auto known = target.fact.valid() ? target.values : target.other_values;
        if (self_.member.stands_for_value(spelling(name))) {
            return fail(name, quoted(target_name) + " has no value " + text::quote(self_.member.value) + ", which " +
                                  quoted(name) + " stands for here; give it every value of that list");
        }
        const bool is_no_value = !syntax::is_identifier(spelling(name));
        if (!other && fail_on_family(name)) return;
        if (!other && is_no_value && fail_on_fact_of_thing(name)) return;
        return fail(name, quoted(target_name) + " has no value " + quoted(name) +
                              scope_.reporter.suggest(spelling(name), known));
    }
    const auto positions = scope_.enums.translation(*other, target);
    // Only the first use of a pair of enums makes a table, but a search goes through it for each.
    if (!scope_.expand(positions->size() / 8) && positions->size() >= 8) {
        return fail(name, "comparing " + quoted(target_name) + " with " + quoted(name) +
                              " here passes the limit on the size of formulas; compare large enums less often");
    }
    if (!other->fact.valid()) return program_.code.push_back({.value = positions->empty() ? -1 : positions->front()});
    const bool may_differ_by_build = !target.other_values.empty() || !other->other_values.empty();
    if (!may_differ_by_build && std::ranges::all_of(*positions, [](double position) { return position < 0; })) {
        return fail(name, quoted(target_name) + " and " + quoted(name) +
                              " have no value in common; use one of the first's values");
    }
    program_.lookups.push_back(positions);
    load(*other, name, positions.get());
}

bool Translator::compare_enums(const syntax::Node& left, const syntax::Node& right, Kind comparison) {
    if (left.kind != Kind::name || right.kind != Kind::name || !is_equality(comparison)) return false;
    const auto as_enum = [this](TextSpan name) {
        const auto symbol = find(name);
        return symbol && symbol->type == FactType::enumeration ? symbol : std::nullopt;
    };
    TextSpan subject = left.span;
    TextSpan other = right.span;
    auto symbol = as_enum(subject);
    if (!symbol || !position_in(*symbol, other)) {
        const auto second = as_enum(other);
        if (second && (!symbol || position_in(*second, subject))) {
            symbol = second;
            std::swap(subject, other);
        }
    }
    if (!symbol) {
        // With the enum misspelt, its value is unknown too, which is no second mistake.
        const bool both_unknown = !find(subject) && !find(other);
        if (!both_unknown) return false;
        if (self_.member.stands_for_value(spelling(other))) std::swap(subject, other);
        if (!self_.member.stands_for_value(spelling(subject))) {
            fail_on_unknown(subject);
        } else {
            fail_on_index(other, subject, *self_.member.list);
        }
        return true;
    }
    load(*symbol, subject);
    enum_operand(*symbol, subject, other);
    program_.code.push_back({.kind = comparison});
    return true;
}

bool Translator::expect(const Operand& operand, FactType wanted, std::string_view purpose) {
    if (!operand.type) return false;
    const FactType type = *operand.type;
    if (type == wanted || (wanted == FactType::real && type == FactType::integer)) return true;
    const std::string text(spelling(operand.span));
    std::string message = std::string(purpose) + " must be ";
    const bool is_literal = text::parse_number(text).has_value();
    if (wanted == FactType::boolean) {
        const std::string comparison = text::quote(text + (type == FactType::enumeration ? " == VALUE" : " > 0"));
        message += "true or false, but " + quoted(operand.span) + " is " + type_phrase(type) +
                   (is_literal ? "; write `true` or `false`" : "; compare it, as in " + comparison);
    } else if (type == FactType::real) {
        message += "an int, but " + quoted(operand.span) + " is a float; " +
                   (is_literal ? "use a whole number, or make the fact a float"
                               : "write " + text::quote("floor(" + text + ")"));
    } else {
        message += "a number, but " + quoted(operand.span) + " is " + type_phrase(type) +
                   (type == FactType::enumeration ? "; an enum is only compared, with `==` or `!=`" : "; use a number");
    }
    fail(operand.span, message);
    return false;
}

Translator::Operand Translator::combine(const syntax::Node& node, const Operand& left, const Operand& right) {
    const bool is_logic =
        node.kind == Kind::logical_not || node.kind == Kind::logical_and || node.kind == Kind::logical_or;
    const bool is_comparison = node.kind >= Kind::equal && node.kind <= Kind::greater_equal;
    if (is_equality(node.kind) && left.type && right.type) {
        const bool alike = left.type == right.type || (is_number(*left.type) && is_number(*right.type));
        if (!alike) {
            fail(node.span, quoted(left.span) + " is " + type_phrase(*left.type) + " and " + quoted(right.span) +
                                " is " + type_phrase(*right.type) + "; compare values of one type");
        }
    } else if (!is_equality(node.kind)) {
        const FactType wanted = is_logic ? FactType::boolean : FactType::real;
        const std::string_view purpose = is_logic ? "what `and`, `or` and `not` work on" : "this value";
        const bool left_fits = expect(left, wanted, purpose);
        if (!(expect(right, wanted, purpose) && left_fits) && !is_logic && !is_comparison)
            return {std::nullopt, node.span};
    }
    FactType result = FactType::boolean;
    if (!is_logic && !is_comparison) {
        const bool makes_fractions =
            node.kind == Kind::divide || node.kind == Kind::sqrt || (node.kind == Kind::pow && last_may_be_negative());
        const bool whole = left.type == FactType::integer && right.type == FactType::integer && !makes_fractions;
        result = whole || node.kind == Kind::floor ? FactType::integer : FactType::real;
    }
    program_.code.push_back(arithmetic(node.kind, result, left.type == FactType::real || right.type == FactType::real));
    return {result, node.span};
}

/// Translates the first node, or the few that go together there, and gives how many that was.
std::size_t Translator::translate_first(std::span<const syntax::Node> nodes, std::vector<Operand>& stack) {
    const syntax::Node& node = nodes.front();
    const std::optional<bool> truth = self_.member.decide(text_, nodes);
    if (truth) program_.code.push_back({.value = *truth ? 1.0 : 0.0});
    if (truth || (nodes.size() > 2 && compare_enums(node, nodes[1], nodes[2].kind))) {
        stack.push_back({FactType::boolean, nodes[2].span});
        return 3;
    }
    if (node.kind == Kind::thing_type) {
        const std::span<const syntax::Node> whole = syntax::whole_count(nodes);
        stack.push_back(count(whole));
        return whole.size();
    }
    if (node.kind == Kind::name && scope_.has_plan_cost && !counted_.valid() && spelling(node.span) == plan_cost_word &&
        !find(node.span)) {
        program_.code.push_back({.is_plan_cost = true});
        stack.push_back({FactType::real, node.span});
    } else if (node.kind == Kind::name) {
        const auto symbol = find(node.span);
        symbol ? load(*symbol, node.span) : fail_on_unknown(node.span);
        stack.push_back({symbol ? std::optional(symbol->type) : std::nullopt, node.span});
    } else if (syntax::operand_count(node.kind) == 0) {
        program_.code.push_back({.value = node.value});
        stack.push_back({node.kind == Kind::boolean ? FactType::boolean : type_of_number(node.value), node.span});
    } else if (node.kind == Kind::curve) {
        stack.back() = call_curve(node, stack.back());
    } else if (node.kind == Kind::choice) {
        stack.end()[-3] = choose(node, stack.end()[-3], stack.end()[-2], stack.back());
        stack.resize(stack.size() - 2);
    } else {
        const Operand right = stack.back();
        if (syntax::operand_count(node.kind) == 2) stack.pop_back();
        stack.back() = combine(node, stack.back(), right);
    }
    return 1;
}

/// With a `target`, the tree's outcomes are names.
Translator::Operand Translator::translate(std::span<const syntax::Node> tree, const EnumTarget* target) {
    const syntax::SpreadComparisons spread(tree);
    const std::vector<std::size_t> given = target ? syntax::outcomes(tree) : std::vector<std::size_t>();
    std::vector<Operand> stack;
    stack.reserve(tree.size());
    if (program_.code.empty()) program_.code.reserve(tree.size());
    for (std::size_t i = 0; i < tree.size(); ++i) {
        if (target && std::ranges::binary_search(given, i)) {
            enum_operand(target->symbol, target->name, tree[i].span);
            stack.push_back({FactType::enumeration, tree[i].span, true});
        } else if (const auto comparison = spread.at(i)) {
            stack.push_back(translate(*comparison));
        } else if (!spread.has_moved(i)) {
            i += translate_first(tree.subspan(i), stack) - 1;
        } else if (tree[i].kind != Kind::name) {
            stack.back().span = tree[i].span;
        }
    }
    return stack.back();
}

bool Translator::is_shallow_enough(Code code) {
    if (!failed_ && (program_.formula_depth > limits::nesting || stack_depth(code) > stack_limit)) {
        fail({0, text_.size()}, "the formulas that this uses pass the limit of " + std::to_string(limits::nesting) +
                                    " levels of nesting; simplify them");
    }
    return !failed_;
}

std::optional<Expression> Translator::finished(std::span<const syntax::Node> nodes) {
    if (!is_shallow_enough(program_.code)) return std::nullopt;
    program_.text = qualified_text(scope_.domain, text_, {0, text_.size()}, nodes, self_);
    return finish(std::exchange(program_, {}));
}

std::optional<Expression> Translator::expression(FactType wanted, std::string_view purpose) {
    const auto tree = syntax::parse_expression(text_);
    if (!tree) return fail_to_parse(tree.error());
    expect(translate(*tree), wanted, purpose);
    const std::string_view fault = ways_to_be_undefined(program_.code);
    auto result = finished(*tree);
    const bool has_names = std::ranges::find(*tree, Kind::name, &syntax::Node::kind) != tree->end();
    if (result && !has_names && result->reads().empty() && std::isnan(result->evaluate({}))) {
        fail(tree->back().span, "this " + std::string(fault) + "; change its numbers");
        return std::nullopt;
    }
    return result;
}

Instruction Translator::change(const syntax::Effect& parsed, FactType type) {
    return arithmetic(parsed.assign == syntax::Assign::add ? Kind::add : Kind::subtract, type, type == FactType::real);
}

/// With an index that is a fact, this is only the right-hand side.
void Translator::assigned_value(const syntax::Effect& parsed, const Symbol& target) {
    if (parsed.assign != syntax::Assign::set && !is_number(target.type)) {
        fail(parsed.fact, quoted(parsed.fact) + " is " + type_phrase(target.type) +
                              ", so nothing can be added to it or taken from it; write `=`");
    } else if (target.type != FactType::enumeration) {
        const bool changes = parsed.assign != syntax::Assign::set && !target.selection;
        if (changes) load(target, parsed.fact);
        const Operand given = translate(parsed.value);
        if (given.type != target.type) expect(given, target.type, "a value for " + quoted(parsed.fact));
        if (changes) program_.code.push_back(change(parsed, target.type));
    } else {
        for (const std::size_t outcome : syntax::outcomes(parsed.value)) {
            const syntax::Node& value = parsed.value[outcome];
            if (value.kind == Kind::name) continue;
            return fail(value.span, quoted(parsed.fact) + " is an enum, so it cannot be " + quoted(value.span) +
                                        "; use " + text::list(names_of(target.values), "or"));
        }
        const EnumTarget given{target, parsed.fact};
        translate(parsed.value, &given);
    }
}

std::optional<CompiledEffect> Translator::effect() {
    auto parsed = syntax::parse_effect(text_);
    if (!parsed) return fail_to_parse(parsed.error());
    const auto target = find(parsed->fact);
    if (!target) {
        fail_on_unknown(parsed->fact);
        return std::nullopt;
    }
    if (target->read_only) {
        const bool derived =
            target->fact.valid() && scope_.domain.facts[target->fact.index()].kind == FactKind::derived;
        fail(parsed->fact, quoted(parsed->fact) +
                               (derived ? " has a formula, so it is read-only; change the facts that it reads instead"
                                        : " is a stat, which is read-only; change the state of a part instead"));
    }
    assigned_value(*parsed, *target);
    parsed->value.insert(parsed->value.begin(), {.kind = Kind::name, .span = parsed->fact});
    auto value = finished(parsed->value);
    if (!value) return std::nullopt;
    const bool lacks_value = target->type == FactType::enumeration && value->reads().empty() && value->evaluate({}) < 0;
    if (target->selection && !lacks_value) return selected_effect(*parsed, *target, *value);
    return CompiledEffect{.writes = {{lacks_value ? FactId() : target->fact, std::move(*value)}},
                          .builds_on_fact = parsed->assign != syntax::Assign::set};
}

}  // namespace ploy::detail
