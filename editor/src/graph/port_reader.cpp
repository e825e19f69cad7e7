#include "graph/port_reader.hpp"

#include <algorithm>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"

namespace ploy::editor {
namespace {

bool compares(const std::string& value, const Clause& condition) {
    const auto left = text::parse_number(value);
    const auto right = text::parse_number(condition.value);
    const bool equal = left && right ? *left == *right : value == condition.value;
    if (condition.op == "==" || condition.op == "!=") return equal == (condition.op == "==");
    if (!left || !right) return true;
    return equal ? condition.op.size() == 2 : (*left < *right) == (condition.op[0] == '<');
}

std::string opposite(const std::string& op) {
    const std::map<std::string, std::string> opposites{{"==", "!="}, {"!=", "=="}, {"<", ">="},
                                                       {">=", "<"},  {">", "<="},  {"<=", ">"}};
    return opposites.at(op);
}

std::string starting_text(const model::Document& document, const model::Fact& fact) {
    if (fact.initial) return model::to_text(*fact.initial);
    if (fact.type == model::FactType::boolean) return "false";
    if (const auto& values = values_in(document, fact); !values.empty()) return values.front();
    return text::number(std::min(std::max(0.0, fact.min.value_or(0)), fact.max.value_or(HUGE_VAL)));
}

/// How many nodes the operand that ends these nodes takes up.
std::size_t last_operand_size(std::span<const syntax::Node> nodes) {
    std::size_t size = 0;
    for (int missing = 1; missing > 0; ++size)
        missing += syntax::operand_count(nodes[nodes.size() - 1 - size].kind) - 1;
    return size;
}

}  // namespace

std::optional<Increment> increment_in(std::string_view effect) {
    using syntax::Kind;
    const auto parsed = syntax::parse_effect(effect);
    if (!parsed) return std::nullopt;
    const auto text_of = [&](TextSpan span) { return std::string(effect.substr(span.offset, span.length)); };
    std::span<const syntax::Node> amount = parsed->value;
    bool lowers = parsed->assign == syntax::Assign::subtract;
    if (parsed->assign == syntax::Assign::set) {
        lowers = amount.back().kind == Kind::subtract;
        if (!lowers && amount.back().kind != Kind::add) return std::nullopt;
        const auto operands = amount.first(amount.size() - 1);
        const auto right = operands.last(last_operand_size(operands));
        const auto left = operands.first(operands.size() - right.size());
        const auto is_fact = [&](auto side) { return text_of(side.back().span) == text_of(parsed->fact); };
        if (!is_fact(left) && (lowers || !is_fact(right))) return std::nullopt;
        amount = is_fact(left) ? right : left;
    }
    for (; amount.back().kind == Kind::negate; amount = amount.first(amount.size() - 1)) lowers = !lowers;
    return Increment{lowers, text_of(amount.back().span)};
}

bool serves(const Clause& effect, const Clause& condition) {
    if (effect.fact != condition.fact) return false;
    if (effect.op.empty() || condition.op.empty()) return true;
    if (effect.op == "=") return compares(effect.value, condition);
    const bool raises = (effect.op == "+=") != effect.value.starts_with('-');
    if (condition.op == "==") return !raises || condition.value != "0";
    return condition.op == "!=" || raises == (condition.op[0] == '>');
}

PortReader::PortReader(const model::Document& document, const model::Agent* agent)
    : document_(document), agent_(agent) {
    for (const model::Fact& fact : document.facts) facts_.emplace(fact.name, &fact);
    for (const model::ThingType& type : document.thing_types)
        thing_types_.push_back({.name = type.name, .facts = type.facts, .actions = type.actions, .goals = type.goals});
}

bool PortReader::is_thing_type(const model::Part* part) const {
    return std::ranges::any_of(thing_types_, [&](const model::Part& type) { return &type == part; });
}

PortReader::ResolvedName PortReader::resolve(std::string_view name, const model::Part* part) const {
    const std::size_t bracket = name.ends_with(']') ? name.find('[') : std::string_view::npos;
    ResolvedName named = resolve_unindexed(name.substr(0, bracket), part);
    if (bracket != std::string_view::npos) named.index = name.substr(bracket + 1, name.size() - bracket - 2);
    return named;
}

void PortReader::add_clauses(Port& port, const ResolvedName& named, const Clause& clause) const {
    std::vector<std::string> keys =
        member_names(document_, named.key, named.fact != nullptr ? named.fact->each : std::nullopt);
    if (const std::string member = named.key + '[' + named.index + ']'; std::ranges::count(keys, member) > 0)
        keys = {member};
    for (std::string& key : keys) port.clauses.push_back({std::move(key), clause.op, clause.value});
}

PortReader::ResolvedName PortReader::resolve_unindexed(std::string_view name, const model::Part* part) const {
    if (const auto shared = facts_.find(name); shared != facts_.end())
        return {std::string(name), nullptr, shared->second};
    const std::size_t dot = std::min(name.find('.'), name.size());
    if (name.substr(0, dot) != "self") {
        const model::Slot* slot = agent_ != nullptr ? find_named(agent_->slots, name.substr(0, dot)) : nullptr;
        part = slot != nullptr && slot->part ? find_named(document_.parts, *slot->part) : nullptr;
        if (slot == nullptr && dot < name.size()) part = find_named(thing_types_, name.substr(0, dot));
    }
    if (part == nullptr) return {std::string(name)};
    const std::string key = (is_thing_type(part) ? '@' : '#') + part->name + std::string(name.substr(dot));
    if (dot == name.size()) return {key, part, nullptr, true};
    return {key, part, find_named(part->facts, name.substr(dot + 1))};
}

std::string PortReader::performed_key(const std::string& action, const model::Part* part) const {
    if (part != nullptr && find_named(part->actions, action) != nullptr)
        return '!' + resolve("self." + action, part).key;
    return '!' + (resolve(action, part).key);
}

Port PortReader::give(const std::string& text, const model::Part* part) const {
    Port port{.text = qt(text)};
    if (auto clause = read_clause(text, ClauseKind::effect)) {
        const bool copies_a_fact = clause->op == "=" && resolve(clause->value, part).fact != nullptr;
        add_clauses(port, resolve(clause->fact, part), {{}, copies_a_fact ? "" : clause->op, clause->value});
    } else if (const auto effect = syntax::parse_effect(text)) {
        Clause change;
        if (const auto shift = increment_in(text); shift && text::parse_number(shift->amount))
            change = {{}, shift->lowers ? "-=" : "+=", shift->amount};
        add_clauses(port, resolve(text.substr(effect->fact.offset, effect->fact.length), part), change);
    }
    return port;
}

Port PortReader::need(const std::string& text, const model::Part* part) const {
    Port port{.text = qt(text), .source = ConditionSource::from_start};
    std::set<std::string> opened;
    read_text({text, part, port, opened}, true);
    return port;
}

void PortReader::read_text(const ReadContext& context, std::optional<bool> wanted) const {
    if (const auto tree = syntax::parse_expression(context.text)) read_tree(context, *tree, wanted);
}

void PortReader::read_tree(const ReadContext& context, std::span<const syntax::Node> nodes,
                           std::optional<bool> wanted) const {
    using syntax::Kind;
    const auto text_of = [&](const syntax::Node& node) {
        return context.text.substr(node.span.offset, node.span.length);
    };
    // A loop and not recursion on the left operand, because a long chain of `and` would overflow the stack.
    while (wanted && (nodes.back().kind == Kind::logical_and || nodes.back().kind == Kind::logical_or ||
                      nodes.back().kind == Kind::logical_not)) {
        const bool negates = nodes.back().kind == Kind::logical_not;
        nodes = nodes.first(nodes.size() - 1);
        const std::size_t right = negates ? 0 : last_operand_size(nodes);
        if (negates) wanted = !*wanted;
        if (!negates) read_tree(context, nodes.last(right), wanted);
        nodes = nodes.first(nodes.size() - right);
    }
    if (auto clause = wanted ? read_clause(text_of(nodes.back()), ClauseKind::condition) : std::nullopt) {
        if (!*wanted) clause->op = opposite(clause->op);
        const ResolvedName other = resolve(clause->value, context.part);
        if (other.fact == nullptr && other.part == nullptr) return read_fact(context, *clause);
    }
    // In a `count`, `it.x` is a fact of the type that was last named.
    std::string counted_type;
    for (const syntax::Node& node : nodes) {
        const std::string name(text_of(node));
        if (node.kind == Kind::thing_type) counted_type = name;
        if (node.kind == Kind::name)
            read_fact(context, {name.starts_with("it.") ? counted_type + name.substr(2) : name});
    }
}

void PortReader::read_fact(const ReadContext& context, const Clause& clause) const {
    const ResolvedName named = resolve(clause.fact, context.part);
    Port& port = context.port;
    if (named.fact != nullptr && named.fact->formula) {
        const bool is_flag = named.fact->type == model::FactType::boolean && !clause.op.empty();
        if (context.opened.size() > limits::nesting || !context.opened.insert(named.key).second) return;
        return read_text({*named.fact->formula, named.part, port, context.opened},
                         is_flag ? std::optional(compares("true", clause)) : std::nullopt);
    }
    if (named.fact == nullptr && !named.is_slot) {
        // A stat changes with the state of each part that gives it.
        const std::string stat = clause.fact.substr(clause.fact.find('.') + 1);
        for (const model::Part& part : document_.parts) {
            const auto has_stat = [&](const model::PartState& state) {
                return find_named(state.stats, stat) != nullptr;
            };
            if ((named.part == nullptr || named.part == &part) && std::ranges::any_of(part.states, has_stat)) {
                port.clauses.push_back({'#' + part.name});
            }
        }
        return;
    }
    const bool by_world = named.is_slot || is_thing_type(named.part) || named.fact->sense ||
                          named.fact->source.value_or(model::FactSource::agent) != model::FactSource::agent;
    if (by_world && port.source != ConditionSource::missing) port.source = ConditionSource::by_world;
    if (!by_world && !clause.op.empty() && !compares(starting_text(document_, *named.fact), clause))
        port.source = ConditionSource::missing;
    add_clauses(port, named, clause);
}

}  // namespace ploy::editor
