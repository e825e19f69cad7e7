#include "ploy/agent/agent.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "blueprint_data.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/families.hpp"

namespace ploy {
namespace {

detail::Binding find_binding(const detail::BindingsByName& bindings, std::string_view name) {
    const auto found = bindings.find(name);
    return found == bindings.end() ? nullptr : found->second;
}

void bind_action(detail::BlueprintData& data, ActionId action) {
    const ActionInfo& info = data.domain[action];
    detail::Binding& binding = data.bindings[action.index()];
    binding = find_binding(data.by_action, info.name);
    if (const std::string_view family = family_of(data.domain, action); !binding && !family.empty())
        binding = find_binding(data.by_action, family);
    if (!binding && info.strategy) binding = find_binding(data.by_strategy, info.strategy->kind);
}

void bind_all(detail::BlueprintData& data) {
    for (std::size_t action = 0; action < data.bindings.size(); ++action) bind_action(data, ActionId(action));
    const auto& idle = data.domain.agent().idle;
    data.idle = idle ? find_binding(data.by_strategy, idle->kind) : nullptr;
}

/// Keeps the reason for `Blueprint::check`, in case the game ignores the result.
Result<> keep_refusal(detail::BlueprintData& data, Result<> result) {
    std::string reason = result.error().message();
    if (data.refusals.size() < detail::most_refusals && std::ranges::count(data.refusals, reason) == 0) {
        data.refusals.push_back(std::move(reason));
    }
    return result;
}

}  // namespace

Result<> detail::check_bindable(const Domain& domain, std::string_view name) {
    if (!actions_named(domain, name).empty()) return {};
    auto known = strategy_names(domain);
    if (std::ranges::binary_search(known, name)) return {};
    for (const ActionInfo& action : domain.actions()) known.emplace_back(action.name);
    return Error("there is no action or strategy named " + text::quote(name) + text::suggest(name, known));
}

Result<> detail::check_bound(const BlueprintData& data, std::string_view name) {
    if (data.by_action.contains(name) || data.by_strategy.contains(name)) return {};
    std::vector<std::string_view> known;
    for (const BindingsByName* bindings : {&data.by_action, &data.by_strategy}) {
        for (const auto& [bound, binding] : *bindings) known.emplace_back(bound);
    }
    return Error("nothing is bound to " + text::quote(name) + text::suggest(name, known));
}

Result<> detail::check_options(const AgentOptions& options) {
    if (options.nodes_per_tick == 0 || options.max_nodes == 0) {
        return Error("`nodes_per_tick` and `max_nodes` must be at least 1");
    }
    if (!std::isfinite(options.weight) || options.weight < 1) return Error("`weight` must be finite and at least 1");
    if (!(options.drift_interval >= 0 && options.out_of_budget_interval >= 0 && options.backoff >= 0)) {
        return Error("`drift_interval`, `out_of_budget_interval` and `backoff` must be 0 seconds or more");
    }
    return {};
}

detail::Analysis::Analysis(const Domain& domain)
    : actions(domain.actions()),
      targets(domain.targets()),
      things(domain),
      channels(domain),
      weigher(domain),
      teams(domain),
      sensitivities(find_sensitivities(domain, things.own_bits())),
      controller(read_controller(domain)),
      claimable(domain.targets().size()),
      has_idle(domain.agent().idle.has_value()),
      has_awareness(domain.agent().awareness.has_value()),
      signature(signature_of(domain)),
      perception(domain) {
    if (const auto& name = domain.agent().thing_type) own_type = *domain.find_thing_type(*name);
    for (const FactId fact : domain[own_type].facts) {
        const FactInfo& info = domain[fact];
        const auto own = domain.find_fact(info.name.substr(domain[own_type].name.size() + 1));
        if (own && info.writable() && domain[*own].type == info.type && domain[*own].values == info.values)
            mirrored.push_back({*own, fact});
    }
    for (std::size_t goal = 0; goal < domain.goals().size(); ++goal) {
        if (domain.goals()[goal].hold) holds.emplace_back(goal);
        has_until_met = has_until_met || domain.goals()[goal].until_met;
    }
    if (domain.travel_cost().reads().empty()) travel_rate = domain.travel_cost().evaluate(domain.initial_state());
    uses_things = own_type.valid() || things.has_thing_goals() || things.has_counts() ||
                  (perception.remembers && !domain.thing_types().empty());
    for (const ActionInfo& action : domain.actions()) {
        if (action.claim && action.target.valid()) {
            claimable[action.target.index()] = true;
            claims_nearest = claims_nearest || domain[action.target].among.valid();
        }
        if (action.cooldown > 0) ++actions_with_cooldown;
        uses_things = uses_things || action.thing_type.valid() || domain[action.target].among.valid();
        changes_parts = changes_parts || std::ranges::any_of(action.effects, [&](const EffectInfo& effect) {
                            return domain[effect.fact].kind == FactKind::slot;
                        });
        predicts.push_back(std::ranges::any_of(
            action.effects, [&](const EffectInfo& effect) { return is_prediction(domain, effect); }));
    }
}

Blueprint::Blueprint(Domain domain)
    : data_(std::make_shared<detail::BlueprintData>(detail::BlueprintData{.domain = std::move(domain)})) {
    data_->analysis = std::make_shared<const detail::Analysis>(data_->domain);
    data_->bindings.resize(data_->domain.actions().size());
    // About a second. In a larger Domain, each goal that is left gets its tables when it is first searched for.
    constexpr NodeCount most_preparation = 8'000'000;
    if (!data_->domain.has_lazy_tables()) data_->domain.prepare(most_preparation);
}

detail::BlueprintData& Blueprint::edit() {
    if (data_.use_count() > 1) data_ = std::make_shared<detail::BlueprintData>(*data_);
    return *data_;
}

const Domain& Blueprint::domain() const { return data_->domain; }
const AgentOptions& Blueprint::options() const { return data_->options; }

Result<> Blueprint::on(std::string_view name, Strategy strategy) {
    detail::BlueprintData& data = edit();
    if (Result<> known = detail::check_bindable(domain(), name); !known) return keep_refusal(data, known);
    const std::vector<ActionId> actions = actions_named(domain(), name);
    (actions.empty() ? data.by_strategy : data.by_action)[std::string(name)] =
        std::make_shared<Strategy>(std::move(strategy));
    if (actions.empty()) bind_all(data);
    for (const ActionId action : actions) bind_action(data, action);
    return {};
}

Result<> Blueprint::on(std::string_view name, std::function<Progress(ActionContext&)> run) {
    return on(name, Strategy{.run = std::move(run)});
}

void Blueprint::on_strategy(std::string_view name, Strategy strategy) {
    detail::BlueprintData& data = edit();
    data.bound_ahead.emplace(name);
    data.by_strategy[std::string(name)] = std::make_shared<Strategy>(std::move(strategy));
    bind_all(data);
}

Result<> Blueprint::off(std::string_view name) {
    detail::BlueprintData& data = edit();
    if (Result<> bound = detail::check_bound(data, name); !bound) return keep_refusal(data, bound);
    const std::string key(name);
    if (data.by_action.erase(key) == 0) {
        data.by_strategy.erase(key);
        data.bound_ahead.erase(key);
    }
    bind_all(data);
    return {};
}

void Blueprint::on_control(Controller controller) {
    edit().controller = controller ? std::make_shared<const Controller>(std::move(controller)) : nullptr;
}

Result<> Blueprint::set_options(const AgentOptions& options) {
    detail::BlueprintData& data = edit();
    if (Result<> sound = detail::check_options(options); !sound) return keep_refusal(data, sound);
    data.options = options;
    data.own_options = true;
    return {};
}

Result<> Blueprint::check() const {
    Diagnostics problems;
    std::ranges::transform(data_->refusals, std::back_inserter(problems), detail::refused_call);
    std::ranges::move(detail::stray_bindings(*data_), std::back_inserter(problems));
    std::ranges::copy(data_->analysis->controller.problems, std::back_inserter(problems));
    std::ranges::move(detail::unbound_actions(*data_), std::back_inserter(problems));
    if (const auto& idle = domain().agent().idle; idle && !data_->idle) {
        problems.push_back(detail::unbound(*data_, "`idle`", *idle, {}));
    }
    if (data_->analysis->controller.kind == ControllerKind::game && !data_->controller) {
        problems.push_back({.message = "nothing runs the controller " + text::quote(domain().agent().controller->kind) +
                                       "; bind it with `on_control`"});
    }
    return Error(std::move(problems));
}

Blueprint Blueprint::inheriting(const Blueprint& other) const {
    const detail::BlueprintData& from = *other.data_;
    const auto covers = [](const detail::BindingsByName& own, const detail::BindingsByName& theirs) {
        return std::ranges::all_of(theirs, [&](const auto& entry) { return own.contains(entry.first); });
    };
    Blueprint result = *this;
    if (!covers(data_->by_action, from.by_action) || !covers(data_->by_strategy, from.by_strategy)) {
        detail::BlueprintData& data = result.edit();
        data.by_action.insert(from.by_action.begin(), from.by_action.end());
        data.by_strategy.insert(from.by_strategy.begin(), from.by_strategy.end());
        data.bound_ahead.insert(from.bound_ahead.begin(), from.bound_ahead.end());
        bind_all(data);
    }
    if (from.controller && !data_->controller) result.edit().controller = from.controller;
    if (from.own_options && !data_->own_options) result.set_options(from.options);
    return result;
}

}  // namespace ploy
