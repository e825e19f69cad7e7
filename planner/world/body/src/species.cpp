#include <algorithm>

#include "ploy/body/actor.hpp"
#include "ploy/body/species_cache.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/detail/compiler.hpp"
#include "species_data.hpp"

namespace ploy::body {

template <class Product>
std::optional<Product> Loader::make(Role role, const model::Component& component, const Path& path) {
    const auto entry = library_.loads_.find({role, component.kind});
    if (entry == library_.loads_.end()) return std::nullopt;
    const ComponentSpec& spec = *library_.registry().find(role, component.kind);
    return std::get<Library::Load<Product>>(entry->second)(
        Parameters(component.parameters, spec.parameters, path, *this));
}

std::optional<LoadedStrategy> Loader::strategy(const model::Component& component, const Path& path) {
    const auto first = static_cast<std::uint32_t>(species.cells.size());
    const JourneyUse outer = std::exchange(journey_use, JourneyUse::none);
    const bool outer_in_place = std::exchange(works_in_place, false);
    if (++depth > 1 && binding) binding->holds_strategies = true;
    auto run = make<Library::Run>(Role::strategy, component, path);
    --depth;
    if (!std::exchange(works_in_place, outer_in_place) && run && binding && !binding->has_legs) {
        diagnostics.push_back(
            {.message = text::quote(component.kind) +
                        " moves the body, and this action does not have the legs; add `legs` to its `uses`",
             .path = path});
    }
    const JourneyUse own = std::exchange(journey_use, std::max(outer, journey_use));
    if (!run) return std::nullopt;
    const auto count = static_cast<std::uint32_t>(species.cells.size()) - first;
    return LoadedStrategy{std::move(*run), species.labels.emplace_back(component.kind), {first, count}, own};
}

std::optional<TargetSelector> Loader::selector(const model::Component& component, const Path& path) {
    if (component.kind == "nearest") species.cells_before_nearest.push_back(species.cells.size());
    return make<TargetSelector>(Role::target, component, path);
}

void Loader::load_traits(const Path& agent_path) {
    const auto& body = species.blueprint.domain().agent().body;
    for (std::size_t i = 0; i < body.size(); ++i) {
        auto trait = make<Trait>(Role::body, body[i], agent_path / "body" / i);
        if (!trait) continue;
        if (trait->sense) species.sense_hooks.push_back(trait->sense);
        if (trait->steer) species.steer_hooks.push_back(trait->steer);
        if (trait->follow) species.follow_hooks.push_back(trait->follow);
        if (trait->place) species.place_hooks.push_back(trait->place);
    }
    species.trait_cells = species.cells.size();
}

void Loader::load_senses() {
    const auto facts = species.blueprint.domain().facts();
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (!facts[i].sense || facts[i].thing_type.valid()) continue;
        fact = &facts[i];
        slot = fact->slot;
        auto sense = make<Sense>(Role::sense, *fact->sense, fact->path / "sense");
        if (sense && *sense) species.senses.push_back({FactId(i), std::move(*sense), fact->shared});
    }
    fact = nullptr;
}

void Loader::load_targets() {
    const Domain& domain = species.blueprint.domain();
    for (std::size_t i = 0; i < domain.targets().size(); ++i) {
        const TargetInfo& target = domain.targets()[i];
        const auto user = std::ranges::find(domain.actions(), TargetId(i), &ActionInfo::target);
        slot = target.slot;
        auto found = selector(target.component, user == domain.actions().end() ? Path() : user->path / "target");
        species.selectors.push_back(std::move(found).value_or(TargetSelector{}));
    }
    for (const ThingTypeInfo& type : domain.thing_types()) {
        const double within = std::min<double>(type.within.value_or(default_thing_within), largest);
        species.thing_selectors.push_back({.within = {static_cast<float>(within)}});
    }
}

void Loader::bind_action(ActionBinding& into, const std::optional<model::Component>& component, const Path& path) {
    binding = &into;
    within_taken = as_near_taken = goes_as_near = false;
    if (component) into.strategy = strategy(*component, path);
    into.run_by_body = component ? into.strategy.has_value() : into.travels;
    if (into.has_place()) into.arrived = Parameters(Value(), {}, path, *this).cell<TravelState>();
    binding = nullptr;
}

bool Loader::gives_within(const ActionBinding& action) const {
    const Domain& domain = species.blueprint.domain();
    if (action.thing_type.valid()) return domain[action.thing_type].within.has_value();
    const model::Component& component = domain[action.target].component;
    return !component.parameters["within"].is_null() && library_.loads_.contains({Role::target, component.kind});
}

void Loader::check_arrival(const ActionInfo& action, const ActionBinding& loaded) {
    if (!action.target.valid() || !loaded.finds_own_way) return;
    const Settings target(species.blueprint.domain()[action.target].component.parameters, {}, action.path / "target",
                          diagnostics);
    const std::string kind = text::quote(action.strategy->kind);
    if (!within_taken && gives_within(loaded)) {
        target.refuse("within", "this `within` would do nothing, since the parameters of " + kind +
                                    " decide how near the agent goes; remove it, and set the distance in the `do`");
    }
    if (!as_near_taken && species.selectors[action.target.index()].as_near_as_possible) {
        target.refuse("as_near_as_possible", "`as_near_as_possible` would do nothing, since " + kind +
                                                 " decides how near the agent goes; remove it, or use `move_to`");
    }
}

void Loader::note_reach(const ActionBinding& loaded) {
    if (!loaded.travels) return;
    species.travels = true;
    const TargetSelector& place = species.selector_of(loaded);
    const Quantity& within = loaded.own_within ? *loaded.own_within : place.within;
    const bool must_arrive = loaded.run_by_body && (!loaded.finds_own_way || loaded.own_within);
    if (!must_arrive || within.expression || place.as_near_as_possible || goes_as_near) species.acts_from_afar = true;
    species.widest_within = std::max(species.widest_within, within.constant);
}

void Loader::load(const Path& agent_path) {
    const Domain& domain = species.blueprint.domain();
    for (const SlotInfo& info : domain.slots()) species.slots.emplace_back(info.name);
    for (const StatSpec& spec : stat_specs()) species.knob_names.emplace_back(spec.name);
    species.knobs.assign(stat_count, 1);
    load_traits(agent_path);
    load_perception(agent_path);
    load_senses();
    load_targets();
    species.bindings.reserve(domain.actions().size() + 1);
    for (const ActionInfo& action : domain.actions()) {
        slot = action.slot;
        thing_type = action.thing_type;
        species.bindings.push_back({.target = action.target,
                                    .thing_type = action.thing_type,
                                    .travels = action.travels,
                                    .duration = action.duration,
                                    .has_legs = overlap(action.uses, Channels::legs)});
        bind_action(species.bindings.back(), action.strategy, action.path / "do");
        check_arrival(action, species.bindings.back());
        note_reach(species.bindings.back());
    }
    slot = {};
    thing_type = {};
    species.has_channels = !domain.channels().empty();
    species.is_thing = domain.agent().thing_type.has_value();
    bind_action(species.bindings.emplace_back(), domain.agent().idle, agent_path / "idle");
    const auto is_shared_or_a_things = [](const FactInfo& one) { return one.shared || one.thing_type.valid(); };
    species.commits_alone =
        std::ranges::none_of(domain.facts(), is_shared_or_a_things) &&
        std::ranges::none_of(species.bindings, [](const auto& one) { return one.thing_type.valid(); }) &&
        std::ranges::none_of(domain.targets(), [](const auto& one) { return one.among.valid(); });
    for (ActionBinding& one : species.bindings) {
        // One that is run again for its turn has only its own cells put back.
        if (one.acting == Acting::side_by_side &&
            (one.strategy->cells.count > most_cells_side_by_side || (one.holds_strategies && !species.commits_alone)))
            one.acting = Acting::in_turn;
    }
    species.has_places = std::ranges::any_of(species.bindings, &ActionBinding::has_place);
    species.has_senses =
        species.perceives || species.default_target.update || !species.senses.empty() || !species.selectors.empty();
    species.moves_in_batch = std::ranges::any_of(
        species.batches, [](const Batch& batch) { return batch.phase != Batch::Phase::before_thinking; });
}

Result<Species> Species::load(const Blueprint& blueprint, const Library& library, const Path& agent_path) {
    auto data = std::make_shared<SpeciesData>(blueprint);
    Loader loader(library, *data);
    loader.load(agent_path);
    if (has_errors(loader.diagnostics)) return Error(std::move(loader.diagnostics));
    return Species(std::move(data));
}

const Blueprint& Species::blueprint() const { return data_->blueprint; }
std::span<const Mention> Species::mentions() const { return data_->mentions; }
bool Species::leaves_plane() const { return data_->leaves_plane; }

SpeciesCache::SpeciesCache(Library library, model::Document document, Tables tables)
    : library_(std::make_shared<const Library>(std::move(library))),
      builds_(std::move(document), {.registry = &library_->registry(), .lazy_tables = tables == Tables::lazy}) {}

Result<Species> SpeciesCache::get(std::string_view agent) { return get(builds_.get(agent)); }

Result<Species> SpeciesCache::get(const Result<Blueprint>& build) {
    if (!build) return build.error();
    if (const auto known = loaded_.find(&build->data()); known != loaded_.end()) return known->second;
    Result<Species> species = Species::load(*build, *library_, ploy::detail::agent_path(build->domain()));
    if (!species) return species;
    return loaded_.emplace(&build->data(), *species).first->second;
}

}  // namespace ploy::body
