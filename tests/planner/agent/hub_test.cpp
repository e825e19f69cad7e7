#include <limits>
#include <memory>

#include "ploy/agent/trace.hpp"
#include "rig.hpp"

namespace ploy::agent_test {
namespace {

/// One action, `work`, with further keys, for a goal that takes two of it.
std::string job(std::string_view more, std::string_view agent = "") {
    return R"('facts': [{'name': 'made', 'type': 'int', 'min': 0, 'max': 2}, {'name': 'lit', 'type': 'bool', 'initial': true},
                        {'name': 'heat', 'type': 'float', 'source': 'game'}],
        'goals': [{'name': 'two', 'conditions': ['made == 2']}], 'agents': [{'name': 'a')" +
           std::string(agent) + R"(}],
        'actions': [{'name': 'work', 'effects': ['made += 1', 'heat += 1'])" +
           std::string(more) + "}]";
}

TEST(Hub, DurationIsTheSameAtAnyTickRate) {
    for (const int rate : {30, 50, 60, 144}) {
        Agent agent(domain_of(job(", 'duration': 1")));
        const auto made = *agent.domain().fact<int>("made");
        int ticks = 0;
        for (; agent.get(made) < 2; ++ticks) agent.tick(1.0F / static_cast<float>(rate));
        EXPECT_EQ(ticks, 2 * rate);
    }
}

TEST(Hub, OwnEffectsAreAppliedAndOthersOnlyPredicted) {
    Rig rig(job(""));
    rig.run();
    EXPECT_EQ(rig.get("made"), 1);
    EXPECT_EQ(rig.get("heat"), 0);
}

TEST(Hub, EffectsReadTheStateFromBefore) {
    Rig rig(R"('facts': [{'name': 'a', 'type': 'int', 'initial': 1}, {'name': 'b', 'type': 'int', 'initial': 2},
                         {'name': 'seen', 'type': 'bool', 'source': 'sense'}],
        'actions': [{'name': 'swap', 'effects': ['a = b', 'b = a', 'seen = true']}], 'goals': [{'name': 'g', 'conditions': ['a == 2']}])");
    rig.run();
    EXPECT_EQ(rig.get("a"), 2);
    EXPECT_EQ(rig.get("b"), 1);
}

TEST(Hub, ACoolingStepIsPlannedAndWaits) {
    Rig rig(job(", 'cooldown': 0.5", ", 'idle': {'strategy': 'wander'}"));
    EXPECT_EQ(rig.run(3), (Lines{"0 plan two: work work", "0 start work", "0 finish work"}));
    EXPECT_NEAR(rig.agent.cooldown(rig.action("work")), 0.3, 1e-5);
    EXPECT_EQ(rig.run(6), (Lines{"6 start work", "6 finish work", "7 idle"}));
}

TEST(Hub, DurationEndsAStrategyButDoesNotCountItsTravel) {
    Rig rig(job(", 'duration': 0.3, 'do': {'strategy': 'potter'}"));
    rig.agent.on("potter", [](ActionContext& context) { return context.elapsed() < 0.45 ? underway : running; });
    EXPECT_EQ(rig.run(8).back(), "7 finish work");
}

TEST(Hub, TimeoutCountsTravel) {
    Rig rig(job(", 'duration': 0.1, 'timeout': 0.4"));
    rig.agent.on("work", [](ActionContext&) { return underway; });
    EXPECT_EQ(rig.run(4).back(), "3 fail work timeout");
}

TEST(Hub, AFailedWhileCancelsEvenTheUninterruptibleAndDoesNotSpin) {
    Rig rig(job(", 'duration': 5, 'while': ['lit'], 'interruptible': false"));
    rig.run(2);
    rig.set("lit", false);
    EXPECT_EQ(rig.run(30), (Lines{"2 cancel work while_failed", "2 no_plan two unreachable"}));
    rig.set("lit", true);
    EXPECT_EQ(rig.run(), (Lines{"32 plan two: work work", "32 start work"}));
}

TEST(Hub, AStrategyMayMakeItsOwnWhileTrue) {
    Rig rig(job(", 'duration': 5, 'while': ['lit']"));
    rig.agent.on("work", Strategy{.start = [&](ActionContext&) { rig.set("lit", true); }});
    for (int round = 0; round < 3; ++round) {
        rig.set("lit", false);
        rig.run(3);
    }
    EXPECT_EQ(rig.count("start work"), 3);
}

TEST(Hub, ACommitAppliesEffectsOnceAndTheActionFollowsThrough) {
    Rig rig(job(", 'duration': 0.4"));
    rig.agent.on("work", [](ActionContext& context) {
        if (context.elapsed() > 0) context.commit();
        return running;
    });
    rig.run();
    EXPECT_FALSE(rig.agent.committed());
    rig.run();
    EXPECT_TRUE(rig.agent.committed());
    EXPECT_EQ(rig.get("made"), 1);
    EXPECT_EQ(rig.run(10), (Lines{"3 finish work", "4 start work", "5 commit work", "7 finish work"}));
    EXPECT_EQ(rig.get("made"), 2);
}

TEST(Hub, CommittedEffectsOutlastACancel) {
    Rig rig(job(", 'while': ['lit']"));
    rig.agent.on("work", [](ActionContext& context) { return context.commit() ? running : failed; });
    rig.run();
    rig.set("lit", false);
    EXPECT_EQ(rig.run().front(), "1 cancel work while_failed");
    EXPECT_EQ(rig.get("made"), 2) << "the first's effect stands, and the second has committed too";
}

TEST(Hub, AnEffectThatNoLongerFitsCancelsTheAction) {
    Rig rig(job(", 'interruptible': false"));
    bool committed = true;
    rig.agent.on("work", [&](ActionContext& context) {
        rig.set("made", 2.0);
        committed = context.commit();
        return done;
    });
    EXPECT_EQ(rig.run().back(), "0 cancel work effects_impossible");
    EXPECT_FALSE(committed);
}

TEST(Hub, IdleRunsWheneverThereIsNoPlan) {
    Rig rig(job("", ", 'idle': {'strategy': 'wander'}"));
    Tally wander;
    rig.agent.on("wander", wander.strategy());
    rig.run(10);
    EXPECT_EQ(wander.starts, 1);
    EXPECT_EQ(wander.stops, 0);
    rig.set("made", 1.0);
    EXPECT_EQ(rig.run(5), (Lines{"10 plan two: work", "10 start work", "10 finish work", "11 idle"}));
    rig.agent.halt();
    EXPECT_EQ(wander.starts, 2);
    EXPECT_EQ(wander.stops, 2);
}

TEST(Hub, AnActionsBindingWinsOverItsStrategysAndOverTheHost) {
    struct Counting : Host {
        Progress run(ActionContext& context) override {
            speed = context.strategy()->parameters["speed"].number();
            return running;
        }
        double speed = 0;
    } host;
    Blueprint blueprint(domain_of(job(", 'do': {'strategy': 'saw', 'speed': 3}")));
    EXPECT_FALSE(blueprint.check());
    Rig unbound(blueprint);
    Rig hosted(blueprint);
    hosted.host = &host;
    Tally shared;
    Tally own;
    blueprint.on("saw", shared.strategy());
    EXPECT_TRUE(blueprint.check());
    Rig first(blueprint);
    Rig second(blueprint);
    Rig special(blueprint);
    special.agent.on("work", own.strategy());
    for (Rig* rig : {&unbound, &hosted, &first, &second, &special}) rig->run();
    EXPECT_EQ(unbound.history.back(), "fail work no_strategy");
    EXPECT_EQ(host.speed, 3);
    EXPECT_EQ(shared.starts, 2);
    EXPECT_EQ(own.starts, 1);
    EXPECT_NE(blueprint.on("wrok", own.strategy()).error().message().find("did you mean `work`"), std::string::npos);
}

TEST(Hub, TheStopGoesToTheStrategyThatHadTheStart) {
    Rig rig(job(""));
    Tally old;
    Tally fresh;
    rig.agent.on("work", old.strategy());
    rig.run();
    rig.agent.on("work", fresh.strategy());
    rig.agent.halt();
    EXPECT_EQ(old.stops, 1);
    EXPECT_EQ(old.last, Ending::cancelled);
    EXPECT_EQ(fresh.stops, 0);
    EXPECT_EQ(line_for(rig.agent, rig.agent.events().front()), "cancel work halted");
}

TEST(Hub, AStrategysStateIsCopiedWithTheAgentAndStartsAsZeros) {
    Rig rig(job(""));
    rig.agent.on("work", [](ActionContext& context) { return ++context.state<int>() == 4 ? done : running; });
    rig.run(2);
    Rig copy = rig;
    const Lines expected{"3 finish work", "4 start work", "7 finish work"};
    EXPECT_EQ(rig.run(8), expected);
    EXPECT_NE(rig.agent.hash(), copy.agent.hash());
    EXPECT_EQ(copy.run(8), expected);
    EXPECT_EQ(rig.agent.hash(), copy.agent.hash());
}

TEST(Hub, AnInactiveAgentStopsAndLaterResumes) {
    Rig rig(job(", 'duration': 1, 'interruptible': false", ", 'idle': {'strategy': 'wander'}"));
    rig.run(2);
    rig.agent.set_active(false);
    EXPECT_EQ(rig.run(5), Lines{"2 cancel work halted"});
    rig.agent.set_active(true);
    EXPECT_EQ(rig.run(), (Lines{"7 plan two: work work", "7 start work"}));
}

TEST(Hub, A6AStopThatUnmeetsTheGoalRunsAgainNextTick) {
    Rig rig(job(""));
    rig.set("made", 1.0);
    rig.agent.on("work", Strategy{.stop = [&](ActionContext& context, Ending) {
                     EXPECT_EQ(rig.get("made"), 2);
                     EXPECT_FALSE(context.agent().tick(step));
                     rig.set("made", 1.0);
                 }});
    EXPECT_EQ(rig.run(2), (Lines{"0 plan two: work", "0 start work", "0 finish work", "0 refused", "1 plan two: work",
                                 "1 start work", "1 finish work", "1 refused"}));
}

TEST(Hub, A6AnyCallbackMayDestroyOrHaltItsAgent) {
    for (int when = 0; when < 6; ++when) {
        auto agent = std::make_unique<Agent>(domain_of(job("")));
        int starts = 0;
        int stops = 0;
        const auto end_if = [&](ActionContext& context, int now) {
            if (when == now) agent.reset();
            if (when == now + 3) context.agent().halt();
            EXPECT_EQ(context.agent().domain()[context.action()].name, "work");
        };
        agent->on("work",
                  Strategy{[&](ActionContext& context) { ++starts, end_if(context, 0); },
                           [&](ActionContext& context) { return end_if(context, 1), when % 3 == 2 ? done : running; },
                           [&](ActionContext& context, Ending) { ++stops, end_if(context, 2); }});
        EXPECT_TRUE(agent->tick(step));
        EXPECT_EQ(starts, 1) << when;
        EXPECT_EQ(stops, 1) << when;
    }
}

TEST(Hub, AnAgentGoesOnAfterItsStrategyThrows) {
    Rig rig(job(""));
    bool thrown = false;
    rig.agent.on("work",
                 [&](ActionContext&) { return std::exchange(thrown, true) ? done : throw std::runtime_error("no"); });
    EXPECT_THROW(rig.agent.tick(step), std::runtime_error);
    rig.run(2);
    EXPECT_EQ(rig.get("made"), 2);
}

TEST(Hub, BadValuesAreRefusedAndHarmNothing) {
    Rig rig(job(", 'duration': 1"));
    rig.run();
    const std::uint64_t before = rig.agent.hash();
    const FactId heat = *rig.agent.domain().find_fact("heat");
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double bad : {std::numeric_limits<double>::quiet_NaN(), infinity, -infinity}) {
        EXPECT_FALSE(rig.agent.tick(bad));
        EXPECT_FALSE(rig.agent.set(heat, bad));
        EXPECT_FALSE(rig.agent.reweight(rig.goal("two"), 1, bad));
        EXPECT_FALSE(rig.agent.set_position({0, bad, 0}));
        EXPECT_FALSE(rig.agent.set_options({.weight = bad}));
    }
    EXPECT_NE(rig.agent.tick(-0.5).error().message().find("-0.5"), std::string::npos);
    EXPECT_FALSE(rig.agent.set({"made", 3.0}));
    EXPECT_FALSE(rig.agent.set(FactId(), 1));
    EXPECT_FALSE(rig.agent.enable(ActionId(7), false));
    EXPECT_FALSE(rig.agent.enable(GoalId(7), false));
    EXPECT_FALSE(rig.agent.damage(SlotId(0), 1));
    EXPECT_FALSE(rig.agent.set_target(TargetId(0), {}));
    EXPECT_FALSE(rig.agent.request(rig.action("work")));
    EXPECT_FALSE(rig.agent.reweight(rig.action("work"), -1));
    EXPECT_EQ(rig.agent.hash(), before);
    EXPECT_EQ(rig.run(), Lines(16, "1 refused"));
    EXPECT_EQ(rig.run(8), Lines{"9 finish work"});
}

TEST(Hub, AFactTooLargeForItsCppTypeReadsAsTheNearest) {
    Rig rig("'facts': [{'name': 'gold', 'type': 'int', 'initial': -5000000000}]");
    EXPECT_EQ(rig.agent.get(*rig.agent.domain().fact<int>("gold")), std::numeric_limits<int>::min());
    EXPECT_EQ(rig.agent.get(*rig.agent.domain().fact<std::int64_t>("gold")), -5'000'000'000);
}

TEST(Trace, IsOneJsonObjectALineWhateverTheNames) {
    Rig rig(R"('facts': [{'name': 'won', 'type': 'bool'}], 'goals': [{'name': 'g', 'conditions': ['won']}],
        'parts': [{'name': 'gun', 'states': [{'name': 'ok', 'above': 0, 'enables': ['fire']}, {'name': 'broken'}],
                   'actions': [{'name': 'fire', 'duration': 1, 'effects': ['won = true']}]}],
        'agents': [{'name': 'a', 'slots': [{'name': 'arm', 'part': 'gun'}]}])");
    std::string trace;
    rig.run();
    append_trace(trace, rig.agent, "red", 0);
    EXPECT_EQ(describe(rig.agent, rig.agent.events().front()), "plans for `g`: `arm.fire`");
    rig.set("arm", "broken");
    rig.run();
    append_trace(trace, rig.agent, "\"r\\é\n", 1);
    EXPECT_EQ(trace,
              R"({"tick": 0, "agent": "red", "event": "plan", "goal": "g", "steps": ["arm.fire"], "trigger": "goal"}
{"tick": 0, "agent": "red", "event": "start", "action": "arm.fire"}
{"tick": 1, "agent": "\"r\\é\n", "event": "part", "slot": "arm", "state": "broken"}
{"tick": 1, "agent": "\"r\\é\n", "event": "cancel", "action": "arm.fire", "cause": "part_disabled"}
{"tick": 1, "agent": "\"r\\é\n", "event": "no_plan", "goal": "g", "cause": "unreachable", "trigger": "facts"}
)");
}

/// Ticks until the agent says that it has no plan.
std::string no_plan_words(Rig& rig) {
    for (int tick = 0; tick < 20; ++tick) {
        rig.run();
        for (const Event& event : rig.agent.events()) {
            if (event.kind == EventKind::no_plan) return describe(rig.agent, event);
        }
    }
    return {};
}

TEST(Trace, NamesWhatKeepsAGoalFromAPlan) {
    const std::string lead = "has no plan for `dine`: nothing that it may do now leads there";
    const auto mouse = [](const std::string& action, const std::string& goal) {
        return R"('facts': [{'name': 'fed', 'type': 'bool'}, {'name': 'seen', 'type': 'bool'}],
            'actions': [{'name': 'squeak'}, {'name': 'nibble', 'effects': ['fed = true', 'seen = true'])" +
               action + "}], 'goals': [{'name': 'dine', 'conditions': ['fed']}" + goal + "]";
    };
    Rig held(mouse("", ", {'name': 'lurk', 'priority': 9, 'hold': true, 'conditions': ['not seen']}"));
    EXPECT_EQ(no_plan_words(held), lead + "; the held goal `lurk` must stay met");

    Rig off(mouse("", ""));
    ASSERT_TRUE(off.agent.enable(off.action("nibble"), false));
    ASSERT_TRUE(off.agent.enable(off.action("squeak"), false));
    EXPECT_EQ(no_plan_words(off), lead + "; `nibble` is switched off");

    Rig failing(mouse(", 'duration': 5, 'timeout': 0.2", ""));
    EXPECT_EQ(no_plan_words(failing), lead + "; it is backing off from `nibble`, which failed");

    Rig lost(mouse(", 'target': {'kind': 'nearest', 'tag': 'cheese'}", ""));
    ASSERT_TRUE(lost.agent.set_target(TargetId(0), Target::missing()));
    EXPECT_EQ(no_plan_words(lost), lead + "; the target of `nibble` is missing");

    Rig hopeless(mouse(", 'preconditions': ['seen']", ""));
    ASSERT_TRUE(hopeless.agent.enable(hopeless.action("nibble"), false));
    EXPECT_EQ(no_plan_words(hopeless), lead);
}

}  // namespace
}  // namespace ploy::agent_test
