#include <algorithm>
#include <cmath>

#include "compile/checks.hpp"
#include "ploy/core/detail/characters.hpp"
#include "ploy/model/detail/memory_kinds.hpp"

namespace ploy::detail {
namespace {

using text::quote;

void check_rate(const std::optional<model::Quantity>& written, const LazyPath& path, Scope& scope) {
    if (!written) return;
    if (const auto* formula = std::get_if<std::string>(&*written)) {
        Translator(scope, *formula, {}, path).expression(model::FactType::real, quote(path.key));
    } else if (const double number = std::get<double>(*written); !std::isfinite(number) || number < 0) {
        scope.reporter.error(path.get(), quote(path.key) + " must be a finite number, 0 or more");
    }
}

/// Holds the parameters that round a reading against the type of the fact.
void check_rounding(const FactInfo& fact, const Path& path, Reporter& reporter) {
    const Value& given = fact.sense->parameters;
    const auto only_for = [&](std::string_view name, bool fits, std::string_view type) {
        if (given[name].is_null() || fits) return;
        reporter.error(path / name, quote(name) + " is for " + std::string(type) + ", which " + quote(fact.name) +
                                        " is not; remove it, or change the fact's type");
    };
    only_for("above", fact.type == model::FactType::boolean, "a bool");
    only_for("below", fact.type == model::FactType::boolean, "a bool");
    only_for("step", is_number(fact.type), "a number");
    only_for("bands", fact.type == model::FactType::enumeration, "an enum");
    if (fact.type != model::FactType::enumeration) return;
    const Value::List& bands = given["bands"].items();
    if (bands.size() + 1 != fact.values.size()) {
        reporter.error(bands.empty() ? path : path / "bands",
                       quote(fact.name) + " has " + std::to_string(fact.values.size()) +
                           " values, so `bands` needs the " + std::to_string(fact.values.size() - 1) +
                           " numbers between them");
    } else if (!std::ranges::is_sorted(bands, {}, [](const Value& band) { return band.number(); })) {
        reporter.error(path / "bands",
                       "`bands` must rise; list the fact's values from the least reading to the greatest");
    }
}

void check_memory_sense(const FactInfo& fact, const ComponentSpec& spec, Scope& scope) {
    const Path path = fact.path / "sense";
    check_parameters(*fact.sense, spec, path, scope, {fact.slot});
    check_rounding(fact, path, scope.reporter);
    for (const std::string_view key : {"tag", "team", "margin"}) {
        if (fact.thing_type.valid() && !fact.sense->parameters[key].is_null())
            scope.reporter.key_error(path / key, "a sense of a thing's fact takes no " + quote(key) + "; remove it");
    }
}

void warn_of_slip(const model::Component& component, Role role, const Path& path, Reporter& reporter) {
    for (const ComponentSpec& spec : model::memory_kinds()) {
        if (spec.role == role && text::edit_distance(component.kind, spec.kind) == 1)
            reporter.warn(path / "kind", "only a game can run this; did you mean " + quote(spec.kind) + '?');
    }
}

void check_noticed_types(const DomainData& domain, const Path& list, Reporter& reporter) {
    const std::vector<std::string>& names = domain.agent.perception->of;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const ThingTypeId* type = look_up(domain.thing_type_ids, names[i]);
        if (!type) {
            reporter.unknown(list / i, "there is no thing type", names[i], domain.thing_types,
                             "add it to `thing_types`");
        } else if (!domain.thing_types[type->index()].known) {
            reporter.error(list / i, "the agent's `knows` leaves this type out; add it there, or remove it here");
        }
    }
}

void warn_of_telling(const std::vector<model::Action>& actions, const Path& owner, Reporter& reporter) {
    for (std::size_t i = 0; i < actions.size(); ++i) {
        if (actions[i].tell.value_or(false))
            reporter.warn(owner / "actions" / i / "tell", "no agent remembers anything to tell; give one `perception`");
    }
}

}  // namespace

void check_perception(const DomainData& domain, const Path& agent, Scope& scope) {
    const std::optional<model::Perception>& perception = domain.agent.perception;
    for (const FactInfo& fact : domain.facts) {
        if (!fact.sense || (!perception && !fact.thing_type.valid())) continue;
        if (const ComponentSpec* spec = model::find_memory_kind(Role::sense, fact.sense->kind)) {
            check_memory_sense(fact, *spec, scope);
        } else {
            warn_of_slip(*fact.sense, Role::sense, fact.path / "sense", scope.reporter);
        }
    }
    if (!perception) return;
    for (const ActionInfo& action : domain.actions) {
        if (!action.target.valid()) continue;
        const model::Component& target = domain.targets[action.target.index()].component;
        if (const ComponentSpec* spec = model::find_memory_kind(Role::target, target.kind)) {
            check_parameters(target, *spec, action.path / "target", scope, {action.slot});
        } else {
            warn_of_slip(target, Role::target, action.path / "target", scope.reporter);
        }
    }
    const Path path = agent / "perception";
    check_noticed_types(domain, path / "of", scope.reporter);
    check_rate(perception->sight, {path, "sight"}, scope);
    check_rate(perception->hearing, {path, "hearing"}, scope);
    check_rate(perception->decay, {path, "decay"}, scope);
    check_rate(perception->memory, {path, "memory"}, scope);
}

void check_memory_users(const model::Document& document, Reporter& reporter) {
    const auto perceives = [](const model::Agent& agent) { return agent.perception.has_value(); };
    if (std::ranges::none_of(document.agents, perceives)) {
        warn_of_telling(document.actions, {}, reporter);
        for (std::size_t i = 0; i < document.parts.size(); ++i)
            warn_of_telling(document.parts[i].actions, Path() / "parts" / i, reporter);
        for (std::size_t i = 0; i < document.thing_types.size(); ++i)
            warn_of_telling(document.thing_types[i].actions, Path() / "thing_types" / i, reporter);
    }
    for (std::size_t t = 0; t < document.thing_types.size(); ++t) {
        const model::ThingType& type = document.thing_types[t];
        const auto notices = [&](const model::Agent& agent) {
            return agent.perception && std::ranges::count(agent.perception->of, type.name) > 0;
        };
        for (std::size_t f = 0; f < type.facts.size(); ++f) {
            const std::optional<model::Component>& sense = type.facts[f].sense;
            if (!sense) continue;
            const Path path = Path() / "thing_types" / t / "facts" / f / "sense";
            if (!model::find_memory_kind(Role::sense, sense->kind)) {
                reporter.key_error(path,
                                   "a thing has no senses, but for an agent's `awareness`, `confidence` or "
                                   "`since_noticed` of it; remove this, or give the agent the fact");
            } else if (std::ranges::none_of(document.agents, notices)) {
                reporter.warn(
                    path, "no agent writes this; add " + quote(type.name) + " to the `of` of an agent's `perception`");
            }
        }
    }
}

}  // namespace ploy::detail
