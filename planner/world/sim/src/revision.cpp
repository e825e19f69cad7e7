#include "state.hpp"

#include <algorithm>

#include "ploy/agent/reload.hpp"
#include "ploy/core/text.hpp"

namespace ploy::sim::detail {
namespace {

struct Succession {
    body::Species old;
    body::Species next;
};

bool share_top_level(const model::Document& one, const model::Document& other) {
    return one.facts == other.facts && one.actions == other.actions && one.goals == other.goals &&
           one.thing_types == other.thing_types && one.lists == other.lists && one.curves == other.curves;
}

bool is_touched(const Succession& move, const model::Document& before, const model::Document& after) {
    const model::Agent& build = move.old.blueprint().domain().agent();
    if (!share_top_level(before, after) || build != move.next.blueprint().domain().agent()) return true;
    return std::ranges::any_of(build.slots, [&](const model::Slot& slot) {
        const model::Part* was = text::item_named(before.parts, slot.part);
        const model::Part* part = text::item_named(after.parts, slot.part);
        return was && part ? *was != *part : was != part;
    });
}

Result<std::vector<Succession>> successions(const WorldState& state, SharedSpeciesCache& edited) {
    std::vector<Succession> moves;
    for (const Character& character : state.characters) {
        const body::Species& old = character.actor.species();
        if (std::ranges::find(moves, old, &Succession::old) != moves.end()) continue;
        const auto next =
            edited.species([&](BuildCache& builds) { return reloaded_build(old.blueprint().domain(), builds); });
        if (!next) return next.error();
        moves.push_back({old, *next});
    }
    return moves;
}

}  // namespace

bool behave_alike(const model::Document& one, const model::Document& other) {
    return share_top_level(one, other) && one.parts == other.parts && one.agents == other.agents;
}

Result<> can_revise(const WorldState& state, SharedSpeciesCache& edited) { return successions(state, edited).error(); }

Result<> revise(WorldState& state, const std::shared_ptr<SharedSpeciesCache>& edited) {
    auto moves = successions(state, *edited);
    if (!moves) return moves.error();
    const auto any = moves->empty() ? edited->species("") : moves->front().next;
    if (!any) return any.error();
    const model::Document& before = state.content->species_cache->document();
    // One agent's new `nearest` tag is a new type for them all.
    const bool retyped = !state.things.suits(any->blueprint().domain());
    if (retyped || !share_top_level(before, edited->document())) state.things.adopt(any->blueprint().domain());
    std::erase_if(*moves,
                  [&](const Succession& move) { return !retyped && !is_touched(move, before, edited->document()); });
    const auto content = std::make_shared<Content>(*state.content);
    content->species_cache = edited;
    state.content = content;

    StepMemory& scratch = state.scratch;
    scratch.surroundings.publish(state);
    for (Character& character : state.characters) {
        const auto move = std::ranges::find(*moves, character.actor.species(), &Succession::old);
        if (move == moves->end()) continue;
        scratch.stage.rebuild(character.actor, move->next, scratch.surroundings);
        body::Stage::place(character.actor, scratch.surroundings, state.dt());
        character.refresh_parts();
        state.any_parts = state.any_parts || !character.parts.empty();
        enter_as_thing(state, character);
    }
    for (const Item& item : state.items) enter_as_thing(state, item);
    return {};
}

}  // namespace ploy::sim::detail
