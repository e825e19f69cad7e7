#include "ploy/body/library.hpp"

#include <algorithm>
#include <cstring>

#include "ploy/core/text.hpp"
#include "species_data.hpp"

namespace ploy::body {
namespace {

bool off_plane(const Value& point) { return point.items().size() > 2 && point.items()[2].number() != 0; }

std::optional<Expression> compile_parameter(const Parameters& parameters, std::string_view name, ExpressionType type,
                                            ThingTypeId thing_type) {
    if (!parameters.value(name).is_text()) return std::nullopt;
    auto compiled = parameters.domain().compile(parameters.text(name), type, parameters.slot(), thing_type);
    if (compiled) return std::move(*compiled);
    for (const Diagnostic& mistake : compiled.error().diagnostics) parameters.refuse(name, mistake.message);
    return std::nullopt;
}

std::optional<LoadedStrategy> nested_strategy(const Parameters& parameters, std::string_view name, Loader& loader,
                                              const Value& value, const Path& path) {
    const model::Component component = to_component(value, Role::strategy);
    auto strategy = loader.strategy(component, path);
    if (!strategy) {
        parameters.refuse(name, "the game runs " + text::quote(component.kind) +
                                    ", so it cannot be inside another strategy; add it to the library instead");
    }
    return strategy;
}

/// What the author of a `within` on a target that is one of these parameters most likely wants.
std::string instead_of_within(const Parameters& holder, const Loader& loader, std::string_view target_kind) {
    const ParameterSpec* own = holder.find_spec("within");
    if (own && own->unit == "units") return "move it out of the target, to the strategy";
    const std::vector<ParameterSpec>& offered = loader.registry().find(Role::target, target_kind)->parameters;
    if (std::ranges::find(offered, "range", &ParameterSpec::name) != offered.end()) {
        return "to pass over what is further off, use `range`";
    }
    return holder.fact() ? "to test how near it is, use the `distance` sense with `below`" : "remove it";
}

}  // namespace

Parameters::Parameters(const Value& values, std::span<const ParameterSpec> specs, Path path, Loader& loader)
    : Settings(values, specs, std::move(path), loader.diagnostics), loader_(&loader) {
    for (const ParameterSpec& parameter : specs) {
        if (parameter.type != ParameterType::point) continue;
        const Value& given = values[parameter.name];
        if (parameter.list ? std::ranges::any_of(given.items(), off_plane) : off_plane(given)) {
            loader.species.leaves_plane = true;
        }
    }
}

Quantity Parameters::quantity(std::string_view name, float absent) const {
    const ParameterSpec& parameter = spec(name);
    return {number(name, absent), compile_parameter(*this, name, ExpressionType::number, loader_->thing_type),
            static_cast<float>(parameter.min.value_or(-largest)), static_cast<float>(parameter.max.value_or(largest))};
}

std::optional<Expression> Parameters::condition(std::string_view name) const {
    return compile_parameter(*this, name, ExpressionType::condition, loader_->thing_type);
}

Tag Parameters::mention(std::string_view name, Mention::Kind kind) const {
    if (has(name)) loader_->species.mentions.push_back({kind, std::string(text(name)), path() / name});
    return tag(name);
}

std::vector<Tag> Parameters::mentions(std::string_view name) const {
    std::vector<Tag> tags;
    for (const Value& one : value(name).items()) {
        loader_->species.mentions.push_back({Mention::Kind::tag, std::string(one.text()), path() / name / tags.size()});
        tags.emplace_back(one.text());
    }
    return tags;
}

std::string_view Parameters::label(std::string_view name) const {
    return loader_->species.labels.emplace_back(text(name));
}

Parameters Parameters::record(std::string_view name) const {
    return {value(name), spec(name).fields, path() / name, *loader_};
}

std::vector<Parameters> Parameters::records(std::string_view name) const {
    std::vector<Parameters> all;
    for (const Value& item : value(name).items()) {
        all.emplace_back(item, spec(name).fields, path() / name / all.size(), *loader_);
    }
    return all;
}

std::optional<LoadedStrategy> Parameters::strategy(std::string_view name) const {
    if (!value(name).is_object()) return std::nullopt;
    return nested_strategy(*this, name, *loader_, value(name), path() / name);
}

std::vector<LoadedStrategy> Parameters::strategies(std::string_view name) const {
    std::vector<LoadedStrategy> all;
    const auto& items = value(name).items();
    for (std::size_t i = 0; i < items.size(); ++i) {
        auto strategy = nested_strategy(*this, name, *loader_, items[i], path() / name / i);
        if (strategy) all.push_back(std::move(*strategy));
    }
    return all;
}

std::optional<TargetSelector> Parameters::target(std::string_view name) const {
    if (!value(name).is_object()) return std::nullopt;
    const model::Component component = to_component(value(name), Role::target);
    auto selector = loader_->selector(component, path() / name);
    if (selector && selector->find) {
        const Settings nested(component.parameters, {}, path() / name, loader_->diagnostics);
        if (nested.has("within")) {
            nested.refuse("within", "`within` says where travel ends, so only an action's own `target` takes it; " +
                                        instead_of_within(*this, *loader_, component.kind));
        }
        if (component.kind == "last_known" && nested.has("spread"))
            nested.refuse("spread",
                          "only an action's own `target` takes `spread`; move the target there, or remove this");
        if (selector->as_near_as_possible) {
            nested.refuse("as_near_as_possible",
                          "`as_near_as_possible` says where travel ends, so only an action's own `target` takes it; "
                          "move it out of the target to a `move_to`, or remove it");
        }
        return selector;
    }
    refuse(name, "the game sets a " + text::quote(component.kind) +
                     " target, so it can only be an action's own `target`; move it there");
    return std::nullopt;
}

const Domain& Parameters::domain() const { return loader_->species.blueprint.domain(); }
SlotId Parameters::slot() const { return loader_->slot; }
const FactInfo* Parameters::fact() const { return loader_->fact; }
bool Parameters::has_action_target() const { return loader_->binding && loader_->binding->has_place(); }

std::uint32_t Parameters::reserve(const void* initial, std::size_t bytes, std::size_t count) const {
    std::vector<std::uint64_t>& cells = loader_->species.cells;
    const std::size_t first = cells.size();
    cells.resize(first + (bytes * count + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t));
    auto* memory = reinterpret_cast<unsigned char*>(cells.data() + first);
    for (std::size_t i = 0; i < count; ++i) std::memcpy(memory + i * bytes, initial, bytes);
    return static_cast<std::uint32_t>(first);
}

Knob Parameters::knob(std::string_view name, float initial) const {
    std::vector<std::string>& names = loader_->species.knob_names;
    loader_->species.uses_knobs = true;
    const Knob found(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
    if (found.index() == names.size()) {
        names.emplace_back(name);
        loader_->species.knobs.push_back(initial);
    }
    return found;
}

Knob Parameters::find_knob(std::string_view parameter) const {
    const std::vector<std::string_view> names(loader_->species.knob_names.begin(), loader_->species.knob_names.end());
    const std::string_view name = text(parameter);
    if (std::ranges::find(names, name) != names.end()) return knob(name, 0);
    refuse(parameter, "the body of " + text::quote(domain().agent().name) + " has no " + text::quote(name) +
                          text::suggest(name, names));
    return Knob(0);
}

void Parameters::add(Batch batch) const { loader_->species.batches.push_back(std::move(batch)); }

void Parameters::acts() const {
    if (loader_->binding) loader_->binding->acting = Acting::in_turn;
}

void Parameters::acts_side_by_side() const {
    if (!loader_->binding) return;
    // A strategy that holds this one would go on from its failure.
    Acting& acting = loader_->binding->acting;
    acting = std::max(acting, loader_->depth == 1 ? Acting::side_by_side : Acting::in_turn);
}

void Parameters::runs_in_cohorts(std::function<void(const Cohort&)> run) const {
    ActionBinding* binding = loader_->binding;
    if (binding && loader_->depth == 1 && !binding->has_place() && binding->has_legs)
        binding->run_cohort = std::move(run);
}

void Parameters::works_in_place() const { loader_->works_in_place = true; }

void Parameters::finds_own_way() const {
    if (loader_->binding) loader_->binding->finds_own_way = true;
}

void Parameters::uses_journey(JourneyUse use) const { loader_->journey_use = std::max(loader_->journey_use, use); }

Quantity Parameters::arrival(std::string_view name) const {
    if (!has_action_target()) return quantity(name);
    ActionBinding& binding = *loader_->binding;
    const bool takes_targets = !has(name) && loader_->gives_within(binding);
    loader_->within_taken = loader_->within_taken || takes_targets;
    return binding.own_within.emplace(takes_targets ? loader_->species.selector_of(binding).within : quantity(name));
}

bool Parameters::take_as_near_as_possible() const {
    loader_->as_near_taken = true;
    if (has("as_near_as_possible") && flag("as_near_as_possible")) loader_->goes_as_near = true;
    if (!has_action_target()) return false;
    const TargetSelector& selector = loader_->species.selector_of(*loader_->binding);
    return selector.as_near_as_possible || selector.is_guess;
}

DefaultTarget Parameters::use_default_target() const {
    return loader_->species.default_target = loader_->default_target();
}

void Parameters::on_stop(Hook hook) const {
    if (loader_->binding) loader_->binding->stops.push_back(std::move(hook));
}

}  // namespace ploy::body
