#include "blueprint_data.hpp"

#include <algorithm>

#include "ploy/agent/detail/rebinding.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/families.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/families.hpp"

namespace ploy::detail {
namespace {

bool has_action(const Domain& domain, std::string_view name) { return !actions_named(domain, name).empty(); }

/// Whether some build could have the action: it may be waiting on a part that is not fitted.
bool file_has_action(const Domain& domain, std::string_view name) {
    const model::Document& file = behaviour_of(domain);
    const auto is_among = [&](const std::vector<model::Action>& actions, std::string_view own) {
        const auto [family, value] = model::split_member(own);
        const model::Action* whole = text::item_named(actions, family);
        const model::ValueList* list = whole && whole->each ? text::item_named(file.lists, *whole->each) : nullptr;
        return text::item_named(actions, own) || (list && std::ranges::count(list->values, value) > 0);
    };
    const auto in_slot = [&](const SlotInfo& slot) {
        return name.starts_with(slot.name + '.') && std::ranges::any_of(file.parts, [&](const model::Part& part) {
                   return is_among(part.actions, name.substr(slot.name.size() + 1));
               });
    };
    return is_among(file.actions, name) || std::ranges::any_of(domain.slots(), in_slot);
}

bool runs_strategy(const Domain& domain, std::string_view name) {
    return std::ranges::binary_search(strategy_names(domain), name);
}

bool file_has_strategy(const Domain& domain, std::string_view name) {
    const model::Document& file = behaviour_of(domain);
    const auto uses = [&](const model::Action& action) { return action.strategy && action.strategy->kind == name; };
    const auto brings = [&](const model::Part& part) { return std::ranges::any_of(part.actions, uses); };
    return std::ranges::any_of(file.actions, uses) || std::ranges::any_of(file.parts, brings);
}

bool loses_action(const Domain& old, const Domain& next, std::string_view name) {
    if (has_action(next, name)) return false;
    return has_action(old, name) || (file_has_action(old, name) && !file_has_action(next, name));
}

bool loses_strategy(const Domain& old, const Domain& next, std::string_view name) {
    if (runs_strategy(next, name)) return false;
    return runs_strategy(old, name) || (file_has_strategy(old, name) && !file_has_strategy(next, name));
}

/// Whether something that the strategy ran is still there, and now has no binding.
bool leaves_work_undone(const Domain& old, const BlueprintData& next, std::string_view strategy) {
    const auto& idle = old.agent().idle;
    if (idle && idle->kind == strategy && next.domain.agent().idle && !next.idle) return true;
    return std::ranges::any_of(old.actions(), [&](const ActionInfo& action) {
        if (!action.strategy || action.strategy->kind != strategy) return false;
        const auto same = next.domain.find_action(action.name);
        return same && !next.bindings[same->index()];
    });
}

Diagnostic no_longer_met(const std::string& code, std::string_view name, std::string_view drop) {
    return {.message = "the game has " + code + ' ' + text::quote(name) +
                       ", which the agent would no longer have; put it back in the file, or first " +
                       std::string(drop)};
}

Diagnostics lost_bindings(const BlueprintData& old, const BlueprintData& next) {
    constexpr std::string_view drop = "drop the binding with `off`";
    Diagnostics lost;
    for (const auto& [name, binding] : old.by_action) {
        if (loses_action(old.domain, next.domain, name)) lost.push_back(no_longer_met("bound the action", name, drop));
    }
    for (const auto& [name, binding] : old.by_strategy) {
        if (!loses_strategy(old.domain, next.domain, name)) continue;
        if (old.bound_ahead.contains(name) && !leaves_work_undone(old.domain, next, name)) continue;
        lost.push_back(no_longer_met("bound the strategy", name, drop));
    }
    return lost;
}

}  // namespace

std::vector<std::string_view> strategy_names(const Domain& domain) {
    std::vector<std::string_view> names;
    for (const ActionInfo& action : domain.actions()) {
        if (action.strategy) names.emplace_back(action.strategy->kind);
    }
    if (domain.agent().idle) names.emplace_back(domain.agent().idle->kind);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

Diagnostic unbound(const BlueprintData& data, const std::string& user, const model::Component& strategy,
                   const Path& path) {
    std::vector<std::string_view> bound;
    for (const auto& [name, binding] : data.by_strategy) bound.emplace_back(name);
    const auto likely = text::nearest(strategy.kind, bound);
    return {.message = user + " uses the strategy " + text::quote(strategy.kind) + ", which nothing runs; " +
                       (likely ? "did you mean " + text::quote(*likely) + '?' : "bind it with `on`"),
            .path = path};
}

Diagnostics unbound_actions(const BlueprintData& data) {
    Diagnostics problems;
    for (std::size_t index = 0; index < data.bindings.size(); ++index) {
        const ActionInfo& action = data.domain.actions()[index];
        if (!action.strategy || data.bindings[index]) continue;
        problems.push_back(unbound(data, text::quote(action.name), *action.strategy, action.path / "do"));
    }
    return problems;
}

Diagnostics stray_bindings(const BlueprintData& data) {
    Diagnostics strays;
    for (const auto& [name, binding] : data.by_action) {
        if (has_action(data.domain, name) || file_has_action(data.domain, name)) continue;
        strays.push_back(
            {.message = text::quote(name) + " is bound, but the file has no such action; drop the binding with `off`"});
    }
    return strays;
}

Result<> check_still_bound(const Blueprint& old, const Blueprint& next, Unbound unbound) {
    if (unbound == Unbound::nothing && unbound_actions(old.data()).empty()) {
        if (Diagnostics idle = unbound_actions(next.data()); !idle.empty()) return Error(std::move(idle));
    }
    return Error(lost_bindings(old.data(), next.data()));
}

Result<> check_still_bound(Agent& agent, const Blueprint& next, Unbound unbound) {
    const Blueprint& old = agent.blueprint();
    if (Result<> bound = check_still_bound(old, next.inheriting(old), unbound); !bound) return noted(agent, bound);
    Diagnostics lost;
    for (const Overlay::Entry& entry : agent.overlay().entries()) {
        const std::string& name = agent.domain()[entry.action].name;
        if (!entry.rule || next.domain().find_action(name)) continue;
        lost.push_back(no_longer_met("a rule on", name, "set an empty rule"));
    }
    return noted(agent, Error(std::move(lost)));
}

}  // namespace ploy::detail
