#include "stat_sources.hpp"

#include <algorithm>
#include <set>

#include "ploy/body/library.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::body {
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

std::array<Quantity, stat_count> stat_sources(const Domain& domain, std::uint32_t given) {
    std::set<std::string_view> own = stats_meant_for(domain.agent(), behaviour_of(domain));
    // Conditions read these two, and the body must agree with the plan.
    own.insert({"max_speed", "max_acceleration"});
    std::array<Quantity, stat_count> sources;
    for (std::size_t i = 0; i < stat_count; ++i) {
        const StatSpec& spec = stat_specs()[i];
        sources[i] = {.constant = spec.fallback, .min = Stat(i) == Stat::rank ? -largest : 0, .max = largest};
        const auto fact = std::ranges::find(domain.facts(), spec.name, &FactInfo::name);
        const bool is_own = own.contains(spec.name) || (given >> i & 1U) != 0;
        if (fact == domain.facts().end() || (fact->kind == FactKind::stat && !is_own)) continue;
        if (fact->type == model::FactType::integer || fact->type == model::FactType::real)
            sources[i].expression = fact->value;
    }
    return sources;
}

}  // namespace ploy::body
