#pragma once

#include <random>

#include "planner/agent/rig.hpp"
#include "ploy/agent/build_cache.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/core/text.hpp"

// Agents among things that keep changing, for the tests of saves and recordings.
namespace ploy::agent_test {

inline constexpr std::string_view hamlet_file = R"(
    'facts': [{'name': 'ore', 'type': 'int', 'min': 0, 'max': 2}, {'name': 'bars', 'type': 'int', 'min': 0, 'max': 2},
              {'name': 'health', 'type': 'int', 'min': 0, 'max': 3, 'initial': 3}],
    'actions': [{'name': 'sell', 'claim': true, 'duration': 0.3, 'effects': ['bars -= 1'],
                 'target': {'kind': 'nearest', 'tag': 'stall'}}],
    'goals': [{'name': 'trade', 'priority': 1, 'when': ['count(wolf, it.alive) < 3'], 'perform': ['sell']}],
    'thing_types': [
        {'name': 'mine', 'facts': [{'name': 'ore', 'type': 'int', 'min': 0, 'max': 9},
                                   {'name': 'rock', 'type': 'enum', 'values': ['soft', 'hard']}],
         'actions': [{'name': 'dig', 'duration': 0.4, 'effects': ['self.ore -= 1', 'ore += 1']}]},
        {'name': 'forge', 'capacity': 1,
         'actions': [{'name': 'smelt', 'cost': 3, 'duration': 1, 'effects': ['ore -= 1', 'bars += 1']}]},
        {'name': 'wolf', 'facts': [{'name': 'alive', 'type': 'bool', 'initial': true}, {'name': 'threat', 'type': 'float'}],
         'actions': [{'name': 'shoot', 'travel': false, 'duration': 0.5, 'effects': ['self.alive = false']}],
         'goals': [{'name': 'kill', 'priority': 'self.threat', 'conditions': ['not self.alive']}]},
        {'name': 'ally', 'facts': [{'name': 'health', 'type': 'int', 'min': 0, 'max': 3}],
         'actions': [{'name': 'heal', 'duration': 0.3, 'effects': ['self.health += 1']}],
         'goals': [{'name': 'mend', 'priority': 2, 'conditions': ['self.health >= 2']}]}],
    'agents': [{'name': 'smith', 'is': 'ally'}, {'name': 'hermit', 'awareness': 25}])";

/// The file with each of some words changed.
inline std::string hamlet_with(std::initializer_list<std::pair<std::string_view, std::string_view>> changes) {
    std::string file(hamlet_file);
    for (const auto& [old, now] : changes) {
        EXPECT_NE(file.find(old), std::string::npos) << old;
        for (std::size_t at = file.find(old); at != std::string::npos; at = file.find(old, at + now.size()))
            file.replace(at, old.size(), now);
    }
    return file;
}

/// All that can be asked of them, in their order.
inline std::string inventory(const Things& things) {
    std::string list;
    const Domain& domain = things.domain();
    for (const ThingTypeInfo& type : domain.thing_types())
        list += things.supplies(*domain.find_thing_type(type.name)) ? type.name + '\n' : "";
    for (const Thing thing : things.all()) {
        const ThingTypeInfo& type = domain[things.type_of(thing)];
        list += std::to_string(static_cast<std::uint64_t>(thing)) + ' ' + things.name(thing) + ' ' + type.name;
        for (const double coordinate : things.position(thing).value_or(Point())) list += ' ' + text::number(coordinate);
        for (const FactId fact : type.facts) list += ' ' + text::number(things.get(thing, fact));
        list += '\n';
    }
    return list;
}

/// A game whose agents walk straight to their things, while it meddles with both. It is a value.
class Hamlet : public Host {
public:
    Hamlet(BuildCache& builds, std::uint64_t seed, std::size_t size = 5)
        : world(builds.get()->domain()), dt(seed % 2 == 0 ? 0.1 : 0.25), dice_(seed), offset_(seed % 3 == 0 ? 1e5 : 0) {
        for (std::size_t index = 0; index < 3 * size; ++index) add(index);
        for (std::size_t index = 0; index < size; ++index) {
            Agent& agent = agents.emplace_back(*builds.get(index % 4 == 3 ? "hermit" : "smith"));
            agent.set_thing(Thing{index});
            agent.set_position(anywhere());
        }
    }

    Things* things() override { return &world; }

    Progress run(ActionContext& context) override {
        if (static_cast<std::uint64_t>(context.thing()) % 11 == 10) return failed;
        if (context.agent().domain()[context.action()].travels) {
            const Point goal = context.target().place.position;
            Point at = context.agent().position();
            const double share = std::min(1.0, 15 * context.dt() / std::max(straight_distance(at, goal), 1e-9));
            for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] += share * (goal[axis] - at[axis]);
            context.agent().set_position(at);
            if (share < 1) return underway;
        }
        return context.run_unbound();
    }

    /// Gives the tick's trace.
    std::string tick() {
        EXPECT_EQ(refusal(scheduler.tick(agents, dt, this)), "accepted");
        std::string trace;
        for (std::size_t index = 0; index < agents.size(); ++index)
            append_trace(trace, agents[index], std::to_string(index), 0, &world);
        return trace;
    }

    /// What it does to a thing of the wrong type is refused.
    void meddle() {
        const std::vector<Thing> all = world.all();
        const Thing thing = all[dice_() % all.size()];
        Agent& agent = agents[dice_() % agents.size()];
        switch (dice_() % 12) {
            case 0: return add(dice_());
            case 1: all.size() > 8 ? world.remove(thing) : Result<>(); return;
            case 2: world.move(thing, anywhere()); return;
            case 3: world.set(thing, {"threat", static_cast<double>(dice_() % 40) / 10}); return;
            case 4: agent.set({"health", static_cast<double>(dice_() % 4)}); return;
            case 5: return agent.know(thing, dice_() % 3 != 0);
            case 6: return dice_() % 4 == 0 ? agent.know_all(dice_() % 4 != 0) : void();
            default: world.set(thing, {"ore", static_cast<double>(dice_() % 3)}); return;
        }
    }

    Things world;
    std::vector<Agent> agents;
    Scheduler scheduler{{.nodes_per_tick = 10'000'000}};
    double dt;

private:
    Point anywhere() {
        return {offset_ + static_cast<double>(dice_() % 300) / 10, static_cast<double>(dice_() % 30), 0};
    }

    /// Handles are in no order, and every third thing has no name.
    void add(std::uint64_t kind) {
        constexpr std::array types{"mine", "forge", "stall", "wolf", "mine"};
        const std::string type = types[kind % types.size()];
        const Thing thing{1000 + (dice_() >> (1 + dice_() % 50))};
        world.add(thing, type, anywhere(), ++added_ % 3 == 0 ? "" : type + ' ' + std::to_string(added_));
        world.set(thing, {"ore", 1.0});
        world.set(thing, {"threat", 0.5});
    }

    std::mt19937_64 dice_;
    double offset_;
    int added_ = 0;
};

}  // namespace ploy::agent_test
