#include "counterparts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "saving/signature.hpp"

namespace ploy::detail {

ItemName name_of(const Domain& domain, TargetId id) {
    const TargetInfo& target = domain[id];
    return {target.component.kind, domain[target.slot].name, signature_of(target.component)};
}

std::optional<double> fit_value(const FactInfo& fact, double number, std::string_view label) {
    if (fact.type != model::FactType::enumeration) {
        return std::clamp(fact.type == model::FactType::real ? number : std::round(number), fact.min, fact.max);
    }
    const auto found = std::ranges::find(fact.values, label);
    if (found == fact.values.end()) return std::nullopt;
    return static_cast<double>(found - fact.values.begin());
}

ActionRule translate_rule(const ActionRule& rule, const Domain& home, const Domain& domain) {
    if (home == domain) return rule;
    std::vector<std::pair<FactId, FactId>> shared;
    for (std::size_t index = 0; index < domain.facts().size(); ++index) {
        const FactInfo& from = domain.facts()[index];
        const FactId same = counterpart(domain, FactId(index), home);
        if (!from.writable() || !same.valid() || from.kind != home[same].kind) continue;
        const model::FactType type = home[same].type;
        if (from.type == type || (is_number(from.type) && is_number(type))) shared.emplace_back(index, same);
    }
    return [rule, home, domain, shared = std::move(shared)](StateView state) {
        // On the stack, since searches on several threads may call one rule.
        alignas(std::uint64_t) std::array<std::byte, 512> buffer;
        std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
        State translated(home.initial_state(), &memory);
        for (const auto& [from, to] : shared) {
            const double number = domain.get(state, from);
            std::string_view label;
            if (domain[from].type == model::FactType::enumeration) {
                label = domain[from].values[static_cast<std::size_t>(number)];
            }
            if (const auto value = fit_value(home[to], number, label)) home.set(translated, to, *value);
        }
        return rule(translated);
    };
}

}  // namespace ploy::detail
