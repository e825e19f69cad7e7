#pragma once

#include <algorithm>
#include <random>
#include <set>

#include "ploy/agent/build_cache.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/search/plan.hpp"
#include "rig.hpp"
#include "yard.hpp"

// Random files, and a world that does random things to their agents.
namespace ploy::agent_test {

/// The engine's output is fixed by the standard; its distributions are not.
struct Dice {
    std::size_t below(std::size_t limit) { return engine() % limit; }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    std::string pick(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }
    std::mt19937 engine;
};

inline std::string random_condition(Dice& dice) {
    return "'" +
           dice.pick({"a", "not a", "b", "not b", "c", "not c", "seen", "not seen", "n >= 2", "n < 2", "n == 3",
                      "range < 2", "a and range >= 1", "b or c"}) +
           "'";
}

/// `lively` adds all that makes an agent depart from the plainly cheapest plan.
inline std::string random_action(Dice& dice, const std::string& name, bool lively) {
    std::string text = "{'name': '" + name + "', 'cost': " + dice.pick({"1", "2", "3", "'1 + n'"});
    text += ", 'duration': " + dice.pick({"0.1", "0.3", "0.6"});
    text += ", 'effects': ['" + dice.pick({"a = true", "a = false", "b = true", "b = not b"});
    text += "', '" + dice.pick({"c = true", "c = false", "n += 1", "n -= 1", "seen = true"}) + "']";
    if (!dice.one_in(3)) text += ", 'preconditions': [" + random_condition(dice) + "]";
    if (!lively) return text + "}";
    if (dice.one_in(4)) text += ", 'while': [" + random_condition(dice) + "]";
    for (const char* key : {"'interruptible': false", "'cooldown': 0.4", "'timeout': 0.5", "'max_tries': 2",
                            "'backoff': 0.2", "'claim': true, 'target': {'kind': 'crate'}"}) {
        if (dice.one_in(4)) text += std::string(", ") + key;
    }
    return text + "}";
}

inline model::Document random_document(Dice& dice, bool lively) {
    std::string text =
        R"('facts': [{'name': 'a', 'type': 'bool'}, {'name': 'b', 'type': 'bool'}, {'name': 'c', 'type': 'bool'},
        {'name': 'seen', 'type': 'bool', 'source': 'sense'}, {'name': 'n', 'type': 'int', 'min': 0, 'max': 3},
        {'name': 'range', 'type': 'float', 'source': 'sense'}], 'actions': [)";
    for (int action = 0; action < 5; ++action)
        text += (action > 0 ? ", " : "") + random_action(dice, "act" + std::to_string(action), lively);
    text += "], 'goals': [{'name': 'busy', 'priority': 0, 'when': ['not c'], 'perform': ['act0', 'act1']}";
    for (int goal = 0; goal < 3; ++goal) {
        text += ", {'name': 'g" + std::to_string(goal) + "', 'priority': " + dice.pick({"1", "2", "'n'", "'range'"});
        text += ", 'conditions': [" + random_condition(dice);
        text += ", " + random_condition(dice) + "]";
        if (dice.one_in(3)) text += ", 'when': [" + random_condition(dice) + "]";
        text += dice.one_in(6) ? ", 'hold': true}" : "}";
    }
    text += "], 'parts': [";
    for (const std::string part : {"claw", "drill"}) {
        text += (part == "claw" ? "{'name': '" : ", {'name': '") + part + R"(', 'health': 3,
            'states': [{'name': 'ok', 'above': 0, 'enables': ['use']}, {'name': 'broken'}], 'actions': [)";
        text += random_action(dice, "use", lively) + "]}";
    }
    text += "], 'agents': [{'name': 'a', 'idle': {'strategy': 'rest'}, 'slots': [{'name': 'arm', 'part': 'claw'}]";
    return document_of(text + (lively ? ", 'commitment': 0.5}]" : "}]"));
}

inline void change_a_fact(Agent& agent, Dice& dice) {
    const FactId fact(dice.below(6));
    agent.set(fact, static_cast<double>(dice.below(fact.index() < 4 ? 2 : 4)));
}

/// A world whose strategies and game do anything at all, by the dice. It is a value, so it can be copied in mid-run.
struct Bedlam : Yard {
    Bedlam(BuildCache& builds, Dice& source) : cache(&builds), dice{std::mt19937(source.engine())} {
        for (std::uint64_t index = 0; index < 4; ++index) agents.emplace_back(*builds.get()).set_thing(Thing{index});
        open.resize(agents.size());
        reported.resize(agents.size());
        scheduler.options().nodes_per_tick = source.one_in(2) ? 6 : 1000;
    }

    void start(ActionContext& context) override {
        EXPECT_EQ(open[index_of(context)]++, 0) << "a start before the last stop";
        const Agent& agent = context.agent();
        if (context.action().valid()) {
            State after;
            EXPECT_TRUE(agent.domain().apply(context.action(), agent.state(), after));
            EXPECT_EQ(agent.cooldown(context.action()), 0);
            EXPECT_NE(context.target().place.status, Place::Status::missing);
        }
        if (dice.one_in(20)) meddle();
    }
    Progress run(ActionContext& context) override {
        EXPECT_EQ(open[index_of(context)], 1);
        if (dice.one_in(8)) context.commit();
        if (dice.one_in(30)) meddle();
        if (dice.one_in(30)) context.lock();
        if (dice.one_in(30)) context.unlock();
        if (dice.one_in(12)) return underway;
        return dice.one_in(25) ? failed : running;
    }
    void stop(ActionContext& context, Ending ending) override {
        EXPECT_EQ(open[index_of(context)]--, 1) << "a stop without a start";
        Yard::stop(context, ending);
        if (dice.one_in(20)) meddle();
    }

    static std::size_t index_of(const ActionContext& context) {
        return static_cast<std::size_t>(context.agent().thing());
    }

    void refit(Agent& agent) {
        const auto part =
            dice.one_in(3) ? std::nullopt : std::optional<std::string_view>(dice.one_in(2) ? "claw" : "drill");
        const Blueprint build = dice.one_in(2) ? *cache->with_part(agent.domain(), "arm", part)
                                               : *cache->with_goal(agent.domain(), "g0", dice.one_in(2));
        build.domain().prepare();
        agent.adopt(build, this);
    }

    void meddle() {
        if (calm) return;
        Agent& agent = agents[dice.below(agents.size())];
        const ActionId action(dice.below(agent.domain().actions().size()));
        const GoalId goal(dice.below(agent.domain().goals().size()));
        switch (dice.below(20)) {
            case 0: agent.damage(SlotId(0), 2); break;
            case 1: agent.repair(SlotId(0), 2); break;
            case 2: agent.enable(action, !dice.one_in(3)); break;
            case 3: agent.enable(goal, !dice.one_in(3)); break;
            case 4: agent.reweight(action, static_cast<double>(dice.below(3))); break;
            case 5: agent.reweight(goal, static_cast<double>(dice.below(3))); break;
            case 6: agent.set_active(!dice.one_in(4)); break;
            case 7: agent.set_controller(dice.one_in(4) ? ControllerKind::priority : ControllerKind::planner); break;
            case 8: refit(agent); break;
            case 9:
            case 10: crates[Thing{dice.below(3)}] = 1; break;
            case 11: crates.erase(Thing{dice.below(3)}); break;
            default: change_a_fact(agent, dice);
        }
    }

    void check_events(std::size_t index) {
        for (const Event& event : agents[index].events()) {
            if (event.kind == EventKind::start) ++reported[index];
            if (event.kind == EventKind::finish || event.kind == EventKind::fail || event.kind == EventKind::cancel)
                --reported[index];
            EXPECT_TRUE(reported[index] == 0 || reported[index] == 1) << line_for(agents[index], event);
            for (const EventField field : all_values<EventField>) {
                // Traces and recordings would leave out a field that is not in the event's row.
                const bool has_value = !name_in(agents[index].domain_of(event), event, field).empty();
                EXPECT_TRUE(!has_value || info_of(event.kind).fields.has(field)) << line_for(agents[index], event);
            }
        }
    }

    std::string tick() {
        meddle();
        EXPECT_TRUE(scheduler.tick(agents, step, this));
        std::string trace;
        std::set<Thing> claimed;
        for (std::size_t index = 0; index < agents.size(); ++index) {
            const Agent& agent = agents[index];
            check_events(index);
            append_trace(trace, agent, std::to_string(agent.hash()), 0);
            if (!agent.claims(TargetId(0))) continue;
            EXPECT_TRUE(claimed.insert(agent.target(TargetId(0)).thing).second) << "two claims on one crate";
        }
        return trace;
    }

    /// Once the meddling is over, an agent may stand idle only if a fresh search finds it nothing to do.
    void check_none_is_stuck() {
        calm = true;
        for (Agent& agent : agents) {
            for (std::size_t goal = 0; goal < agent.domain().goals().size(); ++goal) {
                agent.enable(GoalId(goal), true);
                agent.reweight(GoalId(goal), 1);
            }
        }
        for (int count = 0; count < 15; ++count) {
            tick();
            for (const Agent& agent : agents) {
                const bool busy =
                    agent.thinking() || !agent.plan().empty() || agent.action().valid() || !agent.events().empty();
                if (busy || !agent.active() || agent.controller() != ControllerKind::planner) continue;
                const Place place = agent.target(TargetId(0)).place;
                const Query query{.start = agent.state(),
                                  .overlay = &agent.overlay(),
                                  .places = {&place, agent.domain().targets().size()}};
                EXPECT_TRUE(find_plan(agent.domain(), query)->steps.empty());
            }
        }
        calm = false;
    }

    bool calm = false;
    BuildCache* cache;
    Dice dice;
    std::vector<Agent> agents;
    Scheduler scheduler;
    /// Starts less stops, by the strategies' count and by the events'.
    std::vector<int> open;
    std::vector<int> reported;
};

}  // namespace ploy::agent_test
