#include <algorithm>
#include <array>
#include <set>

#include "ploy/body/library.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/body/surroundings.hpp"
#include "ploy/search/compile.hpp"
#include "species_data.hpp"
#include "values.hpp"

namespace ploy::body {

std::span<const StatSpec, stat_count> stat_specs() {
    static constexpr std::array<StatSpec, stat_count> specs{{
        {"max_speed", "units/s", 4, "At 0 the body stands still, and nothing pushes it."},
        {"max_acceleration", "units/s²", 8, "Also how hard it can brake."},
        {"max_turn_rate", "degrees/s", 360, "How fast it can turn."},
        {"max_angular_acceleration", "degrees/s²", 1440, "How fast it can start and stop turning."},
        {"radius", "units", 0.5F, "The body is a disc, or a ball in 3D."},
        {"sight_range", "units", unbounded, "How far it sees. With this stat, obstacles also block its sight."},
        {"field_of_view", "degrees", 360, "The whole angle that it sees, centred on its facing."},
        {"memory", "s", 3, "How long it keeps in mind where an enemy was last seen."},
        {"damage_scale", "", 1, "Multiplies the damage that it deals."},
        {"armour", "", 0, "Divides the damage that it takes by 1 + armour."},
        {"rank", "", 0, "To others, a higher rank is danger and a lower one is food."},
    }};
    return specs;
}

std::optional<Stat> find_stat(std::string_view name) {
    const auto specs = stat_specs();
    const auto found = std::ranges::find(specs, name, &StatSpec::name);
    return found == specs.end() ? std::nullopt : std::optional(Stat(found - specs.begin()));
}

std::array<StatReading, stat_count> stats_in(const Domain& domain, StateView facts) {
    std::array<StatReading, stat_count> readings;
    const StatSources sources(domain);
    for (std::size_t i = 0; i < stat_count; ++i) {
        const bool own = (sources.own >> i & 1U) != 0;
        readings[i] = {own ? value_of(sources.values[i], facts) : sources.fallbacks[i], !own};
    }
    return readings;
}

namespace {

/// The parts that some slots hold, or accept by kind.
class PartSet {
public:
    void add(const model::Slot& slot) {
        if (slot.part) names_.insert(*slot.part);
        kinds_.insert(slot.accepts.begin(), slot.accepts.end());
    }
    [[nodiscard]] bool contains(const model::Part& part) const {
        return names_.contains(part.name) || (part.kind && kinds_.contains(*part.kind));
    }

private:
    std::set<std::string_view> names_;
    std::set<std::string_view> kinds_;
};

/// The stats of the agent itself and of every part that is meant for it, fitted or not, so that a part's going never
/// brings a fallback back. A slot with no `accepts` takes any part, but one that the file puts in other slots is not
/// meant for it: a turret is not blind because robots have heads.
std::set<std::string_view> stats_meant_for(const model::Agent& agent, const model::Document& document) {
    PartSet meant;
    std::set<std::string_view> open_slots;
    for (const model::Slot& slot : agent.slots) {
        meant.add(slot);
        if (slot.accepts.empty()) open_slots.insert(slot.name);
    }
    PartSet placed;
    for (std::size_t i = 0; i < document.agents.size() && !open_slots.empty(); ++i) {
        for (const model::Slot& slot : document.agents[i].slots) {
            placed.add(slot);
            if (open_slots.contains(slot.name)) meant.add(slot);
        }
    }
    std::set<std::string_view> names;
    for (const model::Stat& stat : agent.stats) names.insert(stat.name);
    for (const model::Part& part : document.parts) {
        const bool is_spare = !open_slots.empty() && !placed.contains(part);
        if (!is_spare && !meant.contains(part)) continue;
        for (const model::PartState& state : part.states) {
            for (const model::Stat& stat : state.stats) names.insert(stat.name);
        }
    }
    return names;
}

}  // namespace

StatSources::StatSources(const Domain& domain) {
    std::set<std::string_view> meant = stats_meant_for(domain.agent(), behaviour_of(domain));
    // Conditions read these two, and the body must agree with the plan.
    // But one that is given a speed is meant to move, whatever another kind says of acceleration.
    if (meant.insert("max_speed").second) meant.insert("max_acceleration");
    for (std::size_t i = 0; i < stat_count; ++i) {
        const StatSpec& spec = stat_specs()[i];
        fallbacks[i] = spec.fallback;
        values[i] = {.constant = spec.fallback, .min = Stat(i) == Stat::rank ? -largest : 0, .max = largest};
        const auto fact = std::ranges::find(domain.facts(), spec.name, &FactInfo::name);
        if (fact == domain.facts().end() || !is_number(fact->type)) continue;
        values[i].expression = fact->value;
        if (fact->kind != FactKind::stat || meant.contains(spec.name)) own |= 1U << i;
    }
    fixed = fallbacks;
    for (std::size_t i = 0; i < stat_count; ++i) {
        if ((own >> i & 1U) == 0) continue;
        const bool varies = !values[i].expression->reads().empty();
        varying |= varies ? 1U << i : 0;
        if (!varies) fixed[i] = value_of(values[i], domain.initial_state());
    }
}

}  // namespace ploy::body
