#include <algorithm>
#include <cmath>
#include <limits>

#include "domain/domain_data.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"

namespace ploy {
namespace {

using model::FactType;
using text::quote;

std::string range_phrase(const FactInfo& fact) {
    if (std::isinf(fact.max)) return "at least " + text::number(fact.min);
    if (std::isinf(fact.min)) return "at most " + text::number(fact.max);
    return "from " + text::number(fact.min) + " to " + text::number(fact.max);
}

Result<> check_value(const FactInfo& fact, double value) {
    const auto refuse = [&](const std::string& why) {
        return Error(quote(fact.name) + " cannot be " + text::number(value) + "; " + why);
    };
    if (!std::isfinite(value)) return refuse("use a finite number");
    if (fact.type != FactType::real && value != std::floor(value)) return refuse("use a whole number");
    if (value < fact.min || value > fact.max) return refuse("use a value " + range_phrase(fact));
    if (fact.type == FactType::integer && std::abs(value) > limits::largest_int) {
        return refuse("the limit of an int is " + text::number(limits::largest_int));
    }
    return {};
}

/// A game that counts in floats cannot say 0.1, so its float for a limit stands for that limit.
double snapped_to_range(const FactInfo& fact, double value) {
    if (fact.type != FactType::real || !(value < fact.min || value > fact.max)) return value;
    const double limit = value < fact.min ? fact.min : fact.max;
    const bool fits_float = std::abs(limit) <= double{std::numeric_limits<float>::max()};
    return fits_float && value == double{static_cast<float>(limit)} ? limit : value;
}

Error read_only(const FactInfo& fact) {
    if (fact.kind == FactKind::count) return Error(quote(fact.name) + " is read-only; set the facts of things instead");
    return Error(quote(fact.name) + (fact.kind == FactKind::stat
                                         ? " is a stat, which is read-only; set the state of a part instead"
                                         : " has a formula, so it is read-only; set the facts that it reads instead"));
}

Result<EnumValue> enum_value(const FactInfo& fact, std::string_view name) {
    const auto found = std::ranges::find(fact.values, name);
    if (found != fact.values.end()) return EnumValue(found - fact.values.begin());
    return Error(quote(fact.name) + (fact.kind == FactKind::slot ? " has no state " : " has no value ") + quote(name) +
                 text::suggest(name, detail::names_of(fact.values)));
}

Error wrong_type(const FactInfo& fact, const std::string& given) {
    std::string fix = "a number";
    if (fact.type == FactType::boolean) fix = "`true` or `false`";
    if (fact.type == FactType::enumeration) fix = text::list(detail::names_of(fact.values), "or");
    return Error(quote(fact.name) + " is " + detail::type_phrase(fact.type) + ", so it cannot be " + given + "; use " +
                 fix);
}

}  // namespace

std::string detail::type_phrase(FactType type) {
    const std::string name(choice_names(type)[static_cast<std::size_t>(type)]);
    return (type == FactType::enumeration || type == FactType::integer ? "an " : "a ") + name;
}

Result<double> detail::value_of(const FactInfo& fact, const model::Literal& literal) {
    if (!fact.writable()) return read_only(fact);
    if (const auto* name = std::get_if<std::string>(&literal)) {
        if (fact.type != FactType::enumeration) return wrong_type(fact, "the text " + quote(*name));
        const auto value = enum_value(fact, *name);
        if (!value) return value.error();
        return static_cast<double>(value->index());
    }
    if (const auto* flag = std::get_if<bool>(&literal); flag && fact.type == FactType::boolean) return *flag ? 1 : 0;
    const auto* number = std::get_if<double>(&literal);
    if (!number || !is_number(fact.type)) return wrong_type(fact, quote(model::to_text(literal)));
    if (const auto checked = check_value(fact, *number); !checked) return checked.error();
    return *number;
}

Result<EnumValue> Domain::find_value(FactId fact, std::string_view name) const {
    if (!id_of(fact).valid()) return Error("the fact is not one of this Domain's");
    const Result<EnumValue> found = enum_value((*this)[fact], name);
    return found ? id_of(fact, *found) : found;
}

double Domain::get(StateView state, FactId fact) const {
    fact = data_->own.fact(fact);
    if (!fact.valid()) return std::numeric_limits<double>::quiet_NaN();
    const FactInfo& info = data_->facts[fact.index()];
    return info.writable() ? data_->fields[fact.index()].read(state.data()) : info.value.evaluate(state);
}

Result<> Domain::set(State& state, FactId fact, double value) const {
    fact = data_->own.fact(fact);
    if (!fact.valid()) return Error("the fact is not one of this Domain's");
    if (state.words().size() != data_->words()) return Error("the state is not one of this Domain's");
    const FactInfo& info = data_->facts[fact.index()];
    if (!info.writable()) return read_only(info);
    value = snapped_to_range(info, value);
    Result<> checked = check_value(info, value);
    if (checked) data_->fields[fact.index()].write(state.words().data(), value);
    return checked;
}

Result<> Domain::set(State& state, const model::Assignment& assignment) const {
    const auto fact = find_fact(assignment.fact);
    if (!fact) return fact.error();
    const auto value = detail::value_of((*this)[*fact], assignment.value);
    if (!value) return value.error();
    return set(state, *fact, *value);
}

Result<double> Domain::parse_value(FactId fact, std::string_view text) const {
    const FactInfo& info = (*this)[fact];
    model::Literal literal = std::string(text);
    if (info.type != FactType::enumeration) {
        if (text == "true" || text == "false") literal = text == "true";
        if (const auto number = text::parse_number(text)) literal = *number;
    }
    return detail::value_of(info, literal);
}

model::Literal Domain::literal(FactId fact, double value) const {
    const FactInfo& info = (*this)[fact];
    if (info.type == FactType::boolean) return value > 0;
    if (info.type == FactType::enumeration && value >= 0 && value <= info.max) {
        return info.values[static_cast<std::size_t>(value)];
    }
    return value;
}

}  // namespace ploy
