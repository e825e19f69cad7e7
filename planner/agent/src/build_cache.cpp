#include "ploy/agent/build_cache.hpp"

#include <algorithm>

#include "ploy/model/detail/text.hpp"

namespace ploy {
namespace {

template <class Item>
std::vector<std::string_view> names_of(const std::vector<Item>& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Item& item : items) names.emplace_back(item.name);
    return names;
}

Result<> check_name(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
    if (std::ranges::find(known, name) != known.end()) return {};
    return Error("there is no " + std::string(kind) + " named " + text::quote(name) + text::suggest(name, known));
}

using Selection = std::optional<std::vector<std::string>>;

/// Writes each choice of items in one way, so that builds that are the same compare equal.
void make_canonical(Selection& chosen, std::span<const std::string_view> all) {
    if (!chosen) return;
    std::ranges::sort(*chosen);
    chosen->erase(std::unique(chosen->begin(), chosen->end()), chosen->end());
    const auto is_chosen = [&](std::string_view name) {
        return std::binary_search(chosen->begin(), chosen->end(), name);
    };
    if (chosen->size() == all.size() && std::ranges::all_of(all, is_chosen)) chosen.reset();
}

Result<> choose(Selection& chosen, std::span<const std::string_view> all, std::string_view kind, std::string_view name,
                bool present) {
    if (Result<> known = check_name(kind, name, all); !known) return known;
    if (!chosen) chosen.emplace(all.begin(), all.end());
    std::erase(*chosen, name);
    if (present) chosen->emplace_back(name);
    return {};
}

}  // namespace

BuildCache::BuildCache(model::Document document, const CompileOptions& options)
    : document_(std::move(document)), options_(options) {}

Result<Blueprint> BuildCache::get(std::string_view agent) {
    if (document_.agents.empty()) {
        const model::Agent implicit{.name = "agent"};
        const std::vector<std::string_view> known{implicit.name};
        if (const Result<> checked = check_name("agent", agent, known); !checked && !agent.empty())
            return checked.error();
        return get(implicit);
    }
    if (agent.empty()) return get(document_.agents.front());
    if (const Result<> known = check_name("agent", agent, names_of(document_.agents)); !known) return known.error();
    return get(*std::ranges::find(document_.agents, agent, &model::Agent::name));
}

Result<Blueprint> BuildCache::get(const model::Agent& build) {
    model::Agent key = build;
    make_canonical(key.actions, names_of(document_.actions));
    make_canonical(key.goals, names_of(document_.goals));
    for (const auto& [known, blueprint] : builds_) {
        if (known == key) return blueprint;
    }
    const auto domain = compile(document_, build, options_);
    if (!domain) return domain.error();
    return builds_.emplace_back(std::move(key), Blueprint(*domain)).second;
}

Result<Blueprint> BuildCache::with_part(const Domain& from, std::string_view slot,
                                        std::optional<std::string_view> part) {
    model::Agent build = from.agent();
    if (const Result<> known = check_name("slot", slot, names_of(build.slots)); !known) return known.error();
    std::ranges::find(build.slots, slot, &model::Slot::name)->part = part;
    return get(build);
}

Result<Blueprint> BuildCache::with_action(const Domain& from, std::string_view action, bool present) {
    model::Agent build = from.agent();
    const Result<> chosen = choose(build.actions, names_of(document_.actions), "top-level action", action, present);
    return chosen ? get(build) : chosen.error();
}

Result<Blueprint> BuildCache::with_goal(const Domain& from, std::string_view goal, bool present) {
    model::Agent build = from.agent();
    const Result<> chosen = choose(build.goals, names_of(document_.goals), "top-level goal", goal, present);
    return chosen ? get(build) : chosen.error();
}

}  // namespace ploy
