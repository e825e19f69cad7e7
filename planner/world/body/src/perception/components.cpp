#include <algorithm>
#include <cmath>

#include "catalogue.hpp"
#include "perception/recall.hpp"
#include "ploy/agent/detail/perception.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/memory_kinds.hpp"
#include "ploy/steering/motion.hpp"
#include "species_data.hpp"

namespace ploy::body {
namespace {

MemoryFilter load_memory_filter(const Parameters& p) {
    const model::Agent& agent = p.domain().agent();
    if (!agent.perception)
        p.refuse("", "this reads a memory, which " + text::quote(agent.name) + " lacks; give that agent `perception`");
    static_cast<void>(p.mention("tag"));
    Value given;
    for (const char* key : {"tag", "team", "by", "noticed"}) given.set(key, p.value(key));
    return ploy::detail::read_memory_filter(given);
}

bool decides_by(const Domain& domain, const FactInfo& fact) {
    const auto reads = [&](const Expression& expression) {
        return std::ranges::includes(expression.reads(), fact.value.reads());
    };
    const auto any = [&](const std::vector<Expression>& list) { return std::ranges::any_of(list, reads); };
    const auto in_action = [&](const ActionInfo& it) {
        return any(it.preconditions) || any(it.sustain) || reads(it.cost);
    };
    const auto in_goal = [&](const GoalInfo& it) { return any(it.when) || any(it.conditions) || reads(it.priority); };
    return std::ranges::any_of(domain.actions(), in_action) || std::ranges::any_of(domain.goals(), in_goal);
}

/// The mind writes the fact itself. Every agent has the file's facts, so one that has no use for this needs no memory.
Sense load_memory_sense(const Parameters& p) {
    if (p.domain().agent().perception || decides_by(p.domain(), *p.fact())) load_memory_filter(p);
    return {};
}

/// The mind finds an action's own target itself, so this serves those within strategies and senses.
TargetSelector load_last_known(const Parameters& p) {
    return {.find =
                [filter = load_memory_filter(p)](Context& c, IsFree) {
                    const Memory* memory = latest_memory(c.mind, filter);
                    return memory ? std::optional(recall(c, *memory)) : std::nullopt;
                },
            .within = p.quantity("within"),
            .as_near_as_possible = p.flag("as_near_as_possible"),
            .is_guess = p.has("spread")};
}

Library::Run load_look_around(const Parameters& p) {
    struct Sweep {
        Vec ahead{0.0F};
        /// From 0 to 1.
        float turn = 0;
    };
    return
        [angle = p.quantity("angle"), period = p.quantity("period"), state = p.cell<Sweep>()](Context& c) -> Outcome {
            Sweep& sweep = c[state];
            if (sweep.ahead == Vec(0.0F)) sweep.ahead = c.self.body.forward;
            sweep.turn = std::fmod(sweep.turn + c.dt / c(period), 1.0F);
            const float swing = steering::from_heading<3>(2 * steering::pi * sweep.turn).y;
            const Vec by = steering::from_heading<3>(steering::radians(c(angle) / 2) * swing);
            const Vec& ahead = sweep.ahead;
            const Vec facing(ahead.x * by.x - ahead.y * by.y, ahead.x * by.y + ahead.y * by.x, ahead.z);
            return {running, std::nullopt, steering::align(c.mover(), facing).angular};
        };
}

}  // namespace

void Loader::load_perception(const Path& agent_path) {
    const Domain& domain = species.blueprint.domain();
    const model::Agent& agent = domain.agent();
    const ComponentSpec* spec = registry().find(Role::body, "footsteps");
    for (std::size_t i = 0; spec && i < agent.body.size(); ++i) {
        const Parameters p(agent.body[i].parameters, spec->parameters, agent_path / "body" / i, *this);
        // A game may have a component of its own by this name.
        if (agent.body[i].kind != spec->kind || !p.find_spec("per_speed")) continue;
        if (species.footsteps) p.refuse("", "the body already has `footsteps`; remove one");
        species.footsteps = p.quantity("per_speed");
    }
    species.perceives = agent.perception.has_value();
    for (std::size_t i = 0; species.perceives && i < domain.thing_types().size(); ++i) {
        if (std::ranges::count(agent.perception->of, domain.thing_types()[i].name) > 0)
            species.noticed_types.emplace_back(i);
    }
}

void add_perception(Library& library) {
    for (const ComponentSpec& spec : model::memory_kinds()) {
        if (spec.role == Role::sense) library.add_sense(Description(spec), load_memory_sense);
        if (spec.role == Role::target) library.add_target(Description(spec), load_last_known);
    }
    library.add_trait(
        {"footsteps",
         "It makes a noise as it moves, which agents of other teams can hear if they have `perception`.",
         {Param::quantity("per_speed", "Its speed times this is how far away it can be heard in the open.")
              .in("s")
              .otherwise(2)
              .from(0)}},
        [](const Parameters&) { return Trait{}; });
    library.add_strategy({"look_around",
                          "Stands, and turns to the left and the right of the way that it faced. It has no end.",
                          {angle_param("angle", "From one side to the other.", 180, 360),
                           Param::quantity("period", "For one look to each side.").in("s").otherwise(3).from(0.1)}},
                         load_look_around);
}

}  // namespace ploy::body
