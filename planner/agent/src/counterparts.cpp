#include "counterparts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ploy::detail {

std::optional<double> convert_value(const FactInfo& from, double value, const FactInfo& to) {
    const auto is_number = [](const FactInfo& fact) {
        return fact.type == model::FactType::integer || fact.type == model::FactType::real;
    };
    if (!from.writable() || from.kind != to.kind) return std::nullopt;
    if (is_number(from) && is_number(to)) {
        return std::clamp(to.type == model::FactType::integer ? std::round(value) : value, to.min, to.max);
    }
    if (from.type != to.type) return std::nullopt;
    if (from.type == model::FactType::boolean) return value;
    const auto found = std::ranges::find(to.values, from.values[static_cast<std::size_t>(value)]);
    if (found == to.values.end()) return std::nullopt;
    return static_cast<double>(found - to.values.begin());
}

ActionRule translate_rule(const GameRule& rule, const Domain& domain) {
    if (rule.home == domain) return rule.rule;
    const Counterparts same(domain, rule.home);
    std::vector<std::pair<FactId, FactId>> shared;
    for (std::size_t index = 0; index < domain.facts().size(); ++index) {
        const FactId fact(index);
        if (domain[fact].writable() && same(fact).valid()) shared.emplace_back(fact, same(fact));
    }
    return [rule, domain, shared = std::move(shared)](StateView state) {
        // On the stack, since searches on several threads may call one rule.
        alignas(std::uint64_t) std::array<std::byte, 512> buffer;
        std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
        State translated(rule.home.initial_state(), &memory);
        for (const auto& [from, to] : shared) {
            const auto value = convert_value(domain[from], domain.get(state, from), rule.home[to]);
            if (value) rule.home.set(translated, to, *value);
        }
        return rule.rule(translated);
    };
}

}  // namespace ploy::detail
