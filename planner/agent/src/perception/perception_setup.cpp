#include "perception/perception_setup.hpp"

#include <algorithm>
#include <cmath>

#include "clock.hpp"
#include "ploy/agent/detail/perception.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/model/detail/memory_kinds.hpp"
#include "ploy/search/detail/fact_bits.hpp"

namespace ploy::detail {
namespace {

/// The time since what has never happened, as for the body's senses.
constexpr double long_ago = 1e6;

/// Compiling the Domain has checked the text.
Amount amount_of_text(const Domain& domain, std::string_view text, SlotId slot) {
    const auto compiled = domain.compile(text, ExpressionType::number, slot);
    return compiled ? Amount{.expression = *compiled} : Amount();
}

Amount amount_of(const Domain& domain, const std::optional<model::Quantity>& written, double fallback) {
    if (!written) return {fallback};
    const auto* text = std::get_if<std::string>(&*written);
    return text ? amount_of_text(domain, *text, {}) : Amount{std::get<double>(*written)};
}

Amount amount_of(const Domain& domain, const Value& written, SlotId slot, double fallback) {
    return written.is_text() ? amount_of_text(domain, written.text(), slot) : Amount{written.number(fallback)};
}

MemorySense read_memory_sense(const Domain& domain, FactId id) {
    using enum MemorySense::Kind;
    const FactInfo& fact = domain[id];
    const Value& given = fact.sense->parameters;
    MemorySense sense{.fact = id,
                      .filter = read_memory_filter(given),
                      .above = amount_of(domain, given["above"], fact.slot, given["below"].is_null() ? 0 : -never),
                      .below = amount_of(domain, given["below"], fact.slot, never),
                      .step = given["step"].number(fact.type == model::FactType::integer ? 1 : 0),
                      .margin = given["margin"].number()};
    if (fact.sense->kind != "awareness") sense.kind = fact.sense->kind == "confidence" ? confidence : since_noticed;
    sense.bands.reserve(given["bands"].items().size());
    for (const Value& band : given["bands"].items()) sense.bands.push_back(band.number());
    return sense;
}

}  // namespace

MemoryFilter read_memory_filter(const Value& parameters) {
    MemoryFilter filter{.tag = label_of(parameters["tag"].text()), .noticed = parameters["noticed"].flag()};
    const std::string_view team = parameters["team"].text();
    if (team == "enemies") filter.side = Side::enemy;
    if (team == "allies") filter.side = Side::ally;
    const std::string_view by = parameters["by"].text();
    if (by == "seen") filter.how = Sign::seen;
    if (by == "heard") filter.how = Sign::heard;
    if (by == "told") filter.how = Sign::told;
    return filter;
}

double Amount::in(StateView state) const {
    const double value = expression ? expression->evaluate(state) : constant;
    return std::isnan(value) ? 0 : value;
}

double Amount::size_in(StateView state) const {
    constexpr double largest_amount = 1e15;
    return std::clamp(in(state), 0.0, largest_amount);
}

double MemorySense::measure(std::span<const Memory> memories) const {
    double best = kind == Kind::since_noticed ? long_ago : 0;
    for (const Memory& memory : memories) {
        if (!filter.passes(memory)) continue;
        best = kind == Kind::since_noticed
                   ? std::min(best, memory.age)
                   : std::max(best, kind == Kind::awareness ? memory.awareness : memory.confidence);
    }
    return best;
}

double MemorySense::round(const FactInfo& info, double measured, StateView state) const {
    if (info.type == model::FactType::boolean) return measured > above.in(state) && measured < below.in(state) ? 1 : 0;
    if (info.type == model::FactType::enumeration)
        return static_cast<double>(std::ranges::upper_bound(bands, measured) - bands.begin());
    // Rounding up keeps "some is left" apart from "none".
    double value = step > 0 ? std::ceil(nearly(measured / step)) : measured;
    if (step > 0 && info.type == model::FactType::real) value = decimal::multiply(value, step);
    const double most = info.type == model::FactType::integer ? std::min(info.max, limits::largest_int) : info.max;
    return std::clamp(value + 0.0, info.min, most);
}

PerceptionSetup::PerceptionSetup(const Domain& domain) : remembers(domain.agent().perception.has_value()) {
    const model::Agent& agent = domain.agent();
    for (std::size_t i = 0; i < domain.actions().size() && !sounds; ++i)
        sounds = domain.actions()[i].noise || domain.written(ActionId(i)).tell.value_or(false);
    self = {.tags = {label_of(agent.name), label_of(agent.thing_type.value_or(""))}, .side = Side::enemy};
    if (!remembers) return;

    constexpr double usual_sight = 2;
    constexpr double usual_decay = 0.1;
    constexpr double usual_memory = 20;
    sight = amount_of(domain, agent.perception->sight, usual_sight);
    hearing = amount_of(domain, agent.perception->hearing, 1);
    decay = amount_of(domain, agent.perception->decay, usual_decay);
    memory = amount_of(domain, agent.perception->memory, usual_memory);
    for (const ThingTypeInfo& type : domain.thing_types()) {
        if (std::ranges::count(agent.perception->of, type.name) > 0) types.emplace_back(type_labels.size());
        type_labels.push_back(label_of(type.name));
    }
    for (std::size_t i = 0; i < domain.facts().size(); ++i) {
        const FactInfo& fact = domain.facts()[i];
        if (!fact.sense || !model::find_memory_kind(Role::sense, fact.sense->kind)) continue;
        (fact.thing_type.valid() ? thing_senses : senses).push_back(read_memory_sense(domain, FactId(i)));
    }
    sensed_bits.resize(domain.initial_state().words().size());
    for (const MemorySense& sense : thing_senses) mark_bits_of(domain, sense.fact, sensed_bits);
    targets.resize(domain.targets().size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const TargetInfo& target = domain.targets()[i];
        const Value& given = target.component.parameters;
        if (model::find_memory_kind(Role::target, target.component.kind))
            targets[i] = {read_memory_filter(given), amount_of(domain, given["spread"], target.slot, 0)};
    }
}

}  // namespace ploy::detail
