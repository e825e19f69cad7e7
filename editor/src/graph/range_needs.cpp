#include "graph/range_needs.hpp"

#include <algorithm>

#include "ploy/core/text.hpp"

namespace ploy::editor {
namespace {

/// Without the noise that a sum such as 0.1 + 0.2 leaves.
std::string bound_text(double number) { return QString::number(number, 'g', 15).toStdString(); }

std::optional<std::string> room_for(const Increment& shift, const std::string& name, const model::Fact& fact) {
    const std::optional<double> bound = shift.lowers ? fact.min : fact.max;
    if (!bound) return std::nullopt;
    const std::string test = shift.lowers ? " >= " : " <= ";
    if (const auto amount = text::parse_number(shift.amount))
        return name + test + bound_text(shift.lowers ? *bound + *amount : *bound - *amount);
    if (shift.lowers && *bound == 0) return name + test + shift.amount;
    if (shift.lowers) return name + test + bound_text(*bound) + " + " + shift.amount;
    return name + " + " + shift.amount + test + bound_text(*bound);
}

/// For `fact = value`. `copied` is the fact that the value is, if it is no more than one.
std::vector<std::string> bounds_on(const std::string& value, const model::Fact& fact, const model::Fact* copied) {
    std::vector<std::string> conditions;
    if (fact.min && (copied == nullptr || copied->min.value_or(-HUGE_VAL) < *fact.min))
        conditions.push_back(value + " >= " + bound_text(*fact.min));
    if (fact.max && (copied == nullptr || copied->max.value_or(HUGE_VAL) > *fact.max))
        conditions.push_back(value + " <= " + bound_text(*fact.max));
    return conditions;
}

bool is_stricter(const Clause& written, const Clause& needed) {
    const auto limit = text::parse_number(written.value);
    const auto least = text::parse_number(needed.value);
    if (written.fact != needed.fact || !limit || !least || written.op.empty() || needed.op.empty()) return false;
    if (written.op != "==" && written.op[0] != needed.op[0]) return false;
    return needed.op[0] == '>' ? *limit >= *least : *limit <= *least;
}

/// For whole numbers, `n > 0` is `n >= 1`.
Clause closed(Clause clause, const model::Fact& fact) {
    const auto limit = text::parse_number(clause.value);
    if (fact.type != model::FactType::integer || !limit || clause.op.size() != 1) return clause;
    return {clause.fact, clause.op + '=',
            bound_text(clause.op == ">" ? std::floor(*limit) + 1 : std::ceil(*limit) - 1)};
}

bool is_asked_for(const Port& need, const model::Fact& fact, const std::vector<Port>& written) {
    return std::ranges::any_of(written, [&](const Port& other) {
        return other.text == need.text || (other.clauses.size() == 1 && need.clauses.size() == 1 &&
                                           is_stricter(closed(other.clauses[0], fact), need.clauses[0]));
    });
}

}  // namespace

std::vector<Port> range_needs(const PortReader& reader, const std::string& effect, const model::Part* part,
                              const std::vector<Port>& written) {
    const auto parsed = syntax::parse_effect(effect);
    if (!parsed) return {};
    const std::string name = effect.substr(parsed->fact.offset, parsed->fact.length);
    const model::Fact* fact = reader.fact(name, part);
    if (fact == nullptr || (!fact->min && !fact->max)) return {};

    std::vector<Port> needs;
    const syntax::Node& top = parsed->value.back();
    if (const auto shift = increment_in(effect)) {
        const auto condition = room_for(*shift, name, *fact);
        if (!condition) return {};
        Port& need = needs.emplace_back(reader.need(*condition, part));
        // However the amount is worked out, only a change the other way makes room for it.
        const std::string key = reader.give(effect, part).clauses.front().fact;
        for (Clause& clause : need.clauses) {
            if (clause.fact == key) clause.op = shift->lowers ? ">=" : "<=";
        }
    } else if (top.kind != syntax::Kind::min && top.kind != syntax::Kind::max) {
        // A value in `min` or `max` is one that its author holds in range.
        const std::string value = effect.substr(top.span.offset, top.span.length);
        for (const std::string& condition : bounds_on(value, *fact, reader.fact(value, part)))
            needs.push_back(reader.need(condition, part));
    }
    std::erase_if(needs, [&](const Port& need) { return need.clauses.empty() || is_asked_for(need, *fact, written); });
    for (Port& need : needs) need.from_range = true;
    return needs;
}

}  // namespace ploy::editor
