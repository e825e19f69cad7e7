#include "ploy/agent/reload.hpp"

#include <map>

#include "ploy/agent/detail/rebinding.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/compile.hpp"
#include "refit.hpp"

namespace ploy {
namespace {

/// For a build that the game has written itself and passed to `BuildCache::get`: what it changed stays changed.
struct OwnWriting {
    const model::Agent& written;
    const model::Agent& built;
    model::Agent& next;
    /// The game has added, removed or renamed a slot, so it keeps all of its slots and their parts.
    bool own_slots;

    void noun(std::string_view /*noun*/) {}
    void name(const std::string& /*name*/, std::string_view /*help*/) {}
    void notes(const model::Notes& /*notes*/) {}

    /// Called by `list_keys` with each member of `built`. A Refit has already carried over parts, actions and goals.
    template <class T>
    void add(std::string_view key, const T& member, std::string_view /*help*/, const model::Key& /*row*/ = {}) {
        const auto offset = reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&built);
        const T& before = *reinterpret_cast<const T*>(reinterpret_cast<const char*>(&written) + offset);
        const bool refitted = key == "slots" ? !own_slots : key == "actions" || key == "goals";
        if (!refitted && member != before) *reinterpret_cast<T*>(reinterpret_cast<char*>(&next) + offset) = member;
    }
};

}  // namespace

Result<Blueprint> reloaded_build(const Domain& domain, BuildCache& builds) {
    const model::Agent* written = detail::written_agent(behaviour_of(domain), domain.agent().name);
    if (!written) return builds.get(domain.agent());
    detail::Refit refit = detail::refit_of(behaviour_of(domain), domain.agent());
    const bool own_slots = text::names_of(domain.agent().slots) != text::names_of(written->slots);
    if (own_slots) refit.parts.clear();
    Result<model::Agent> next = detail::refitted(builds.document(), refit);
    if (!next) return next.error();
    OwnWriting keys{*written, domain.agent(), *next, own_slots};
    list_keys(keys, domain.agent());
    return builds.get(*next);
}

Result<> detail::reload(std::span<Agent* const> agents, BuildCache& builds, Host* host, Unbound unbound) {
    // Agents that shared their bindings go on sharing them.
    std::map<const detail::BlueprintData*, Blueprint> successors;
    std::vector<std::pair<Agent*, const Blueprint*>> moves;
    for (Agent* agent : agents) {
        if (!agent || !agent->core()) continue;
        const Blueprint& old = agent->blueprint();
        auto successor = successors.find(&old.data());
        if (successor == successors.end()) {
            const Result<Blueprint> build = reloaded_build(old.domain(), builds);
            if (!build) return noted(*agent, build.error());
            successor = successors.emplace(&old.data(), build->inheriting(old)).first;
        }
        if (Result<> bound = check_still_bound(*agent, successor->second, unbound); !bound) return bound;
        moves.emplace_back(agent, &successor->second);
    }
    for (const auto& [agent, build] : moves) agent->adopt(*build, host);
    return {};
}

Result<> reload(std::span<Agent* const> agents, BuildCache& builds, Host* host) {
    return detail::reload(agents, builds, host, host ? detail::Unbound::host : detail::Unbound::nothing);
}

Result<> reload(std::span<Agent> agents, BuildCache& builds, Host* host) {
    std::vector<Agent*> each;
    each.reserve(agents.size());
    for (Agent& agent : agents) each.push_back(&agent);
    return reload(each, builds, host);
}

}  // namespace ploy
