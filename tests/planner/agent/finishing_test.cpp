// When the running action is seen through, and when something may cut in.
#include "bedlam.hpp"

namespace ploy::agent_test {
namespace {

std::string miner_with(std::string_view walk_cost, std::string_view more_actions = "") {
    return R"(
    'facts': [{'name': 'fed', 'type': 'bool', 'initial': true}, {'name': 'at_face', 'type': 'bool', 'initial': true},
              {'name': 'coal', 'type': 'bool'}, {'name': 'paid', 'type': 'bool'}],
    'goals': [{'name': 'earn', 'conditions': ['paid']}],
    'actions': [{'name': 'hew', 'duration': 1, 'preconditions': ['fed', 'at_face'], 'effects': ['coal = true']},
                {'name': 'sell', 'preconditions': ['fed', 'coal'], 'effects': ['paid = true']},
                {'name': 'eat', 'effects': ['fed = true', 'at_face = false']},
                {'name': 'descend', 'effects': ['at_face = true'], 'cost': )" +
           std::string(walk_cost) + "}" + std::string(more_actions) + "]";
}

TEST(Finishing, ALapsedPreconditionThatALaterStepNeedsDoesNotDropTheAction) {
    for (const NodeCount budget : {1, 2, 1000}) {
        Rig rig(miner_with("7"));
        rig.agent.set_options({.nodes_per_tick = budget});
        while (rig.doing() != "hew") rig.run();
        rig.set("fed", false);
        rig.run(40);
        EXPECT_EQ(rig.count("cancel"), 0) << budget;
        EXPECT_EQ(rig.count("start descend"), 0) << budget;
        EXPECT_EQ(rig.get("paid"), 1) << budget;
    }
}

TEST(Finishing, WinsATie) {
    Rig rig(miner_with("0"));
    rig.run(5);
    rig.set("fed", false);
    const Lines events = rig.run();
    ASSERT_EQ(events.size(), 1U);
    EXPECT_TRUE(events[0].starts_with("5 plan earn: hew eat")) << events[0];
}

TEST(Finishing, LosesToAPlanThatIsReallyCheaper) {
    Rig rig(miner_with("7", ", {'name': 'beg', 'cost': 2.5, 'duration': 1, 'effects': ['paid = true']}"));
    rig.run(5);
    rig.set("fed", false);
    EXPECT_EQ(rig.run(), (Lines{"5 cancel hew replaced", "5 plan earn: beg", "5 start beg"}));
}

TEST(Finishing, IsWeighedForANewGoalToo) {
    Rig rig(R"(
        'facts': [{'name': 'dry', 'type': 'bool', 'initial': true}, {'name': 'fire', 'type': 'bool'},
                  {'name': 'warm', 'type': 'bool', 'initial': true}],
        'actions': [{'name': 'kindle', 'duration': 1, 'preconditions': ['dry'], 'effects': ['fire = true']},
                    {'name': 'bask', 'preconditions': ['fire'], 'effects': ['warm = true']},
                    {'name': 'run home', 'cost': 9, 'effects': ['warm = true']}],
        'goals': [{'name': 'live', 'priority': 2, 'conditions': ['warm']}, {'name': 'camp', 'conditions': ['fire']}])");
    rig.run(5);
    rig.set("dry", false);
    rig.set("warm", false);
    EXPECT_EQ(rig.run(), Lines{"5 plan live: kindle bask"});
}

TEST(Finishing, AMinerWhoseHungerDriftsEarnsALiving) {
    Rig rig(R"(
        'facts': [{'name': 'hunger', 'type': 'float', 'min': 0}, {'name': 'coal', 'type': 'bool'}],
        'actions': [{'name': 'hew', 'duration': 2, 'preconditions': ['hunger < 1.5'], 'effects': ['coal = true']},
                    {'name': 'sell', 'preconditions': ['coal', 'hunger < 1.5'], 'effects': ['coal = false']},
                    {'name': 'eat', 'effects': ['hunger = 0']}],
        'goals': [{'name': 'earn', 'perform': ['sell']}])");
    for (int tick = 0; tick < 600; ++tick) {
        rig.set("hunger", rig.get("hunger") + step);
        rig.run();
    }
    EXPECT_EQ(rig.count("cancel"), 0);
    EXPECT_GT(rig.count("finish sell"), 20);
}

/// What the cheapest plan costs that first finishes an action that began at the cost `price`.
double cost_of_finishing(const Agent& agent, ActionId action, double price) {
    const Domain& domain = agent.domain();
    State after(agent.state());
    if (const Attempt fresh = domain.apply(action, agent.state(), after)) price = fresh.cost;
    after.assign(agent.state());
    for (const EffectInfo& effect : domain[action].effects) {
        domain.set(after, effect.fact, effect.value.evaluate(agent.state()));
    }
    if (std::ranges::count(domain[agent.goal()].perform, action) > 0) return price;
    const Plan rest = *find_plan(domain, {.start = after, .goal = agent.goal()});
    return rest.status == PlanStatus::found ? price + rest.cost : INFINITY;
}

TEST(Finishing, NoActionIsEverReplacedByADearerPlan) {
    struct Auditor : Host {
        void start(ActionContext& context) override {
            const Agent& agent = context.agent();
            const ActionId dropped = std::exchange(cancelled, {});
            if (!context.action().valid()) return;
            const bool replaced = dropped.valid() && agent.domain().can_serve(dropped, agent.goal());
            if (replaced) {
                ++audits;
                const Plan chosen = *find_plan(agent.domain(), {.start = agent.state(), .goal = agent.goal()});
                EXPECT_LT(chosen.cost, cost_of_finishing(agent, dropped, price));
            }
            State after;
            price = agent.domain().apply(context.action(), agent.state(), after).cost;
        }
        void stop(ActionContext& context, Ending ending) override {
            if (ending == Ending::cancelled) cancelled = context.action();
        }
        ActionId cancelled;
        double price = 0;
        int audits = 0;
    } auditor;
    for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{std::mt19937(seed)};
        model::Document document = random_document(dice, false);
        for (model::Goal& goal : document.goals) goal.hold = false;
        Agent agent(*BuildCache(document).get());
        for (int tick = 0; tick < 150 && !HasFailure(); ++tick) {
            if (dice.one_in(2)) change_a_fact(agent, dice);
            auditor.cancelled = {};
            agent.tick(step, &auditor);
        }
    }
    EXPECT_GT(auditor.audits, 100);
}

/// An agent that is busy with `heave` until there is `danger`. Its strategy does whatever `heave` says.
struct Locking : testing::Test {
    void begin(std::string_view interruptible) {
        rig.agent = Agent(domain_of(R"(
            'facts': [{'name': 'danger', 'type': 'bool'}, {'name': 'moved', 'type': 'bool'}],
            'goals': [{'name': 'live', 'priority': 9, 'conditions': ['not danger']}, {'name': 'work', 'conditions': ['moved']}],
            'actions': [{'name': 'duck', 'duration': 5, 'effects': ['danger = false']},
                        {'name': 'heave', 'duration': 1, 'effects': ['moved = true'], 'interruptible': )" +
                                    std::string(interruptible) + "}]"));
        rig.agent.on("heave", [this](ActionContext& context) { return heave(context); });
        rig.run(2);
    }
    std::string after_danger(int ticks) {
        rig.set("danger", true);
        rig.run(ticks);
        return rig.doing();
    }

    Rig rig{"'name': 'blank'"};
    std::function<Progress(ActionContext&)> heave = [](ActionContext&) { return underway; };
};

TEST_F(Locking, TheWayThereCanBeInterrupted) {
    begin("false");
    EXPECT_FALSE(rig.agent.locked());
    EXPECT_EQ(after_danger(1), "duck");
}

TEST_F(Locking, TheDeedCannot) {
    begin("false");
    heave = [](ActionContext&) { return running; };
    rig.run();
    EXPECT_TRUE(rig.agent.locked());
    EXPECT_EQ(after_danger(5), "heave");
    EXPECT_EQ(after_danger(5), "duck");
    EXPECT_EQ(rig.get("moved"), 1);
}

TEST_F(Locking, ADeedThatHasToTravelAgainGivesWay) {
    heave = [](ActionContext& context) { return context.elapsed() < 0.45 ? running : underway; };
    begin("false");
    EXPECT_EQ(after_danger(4), "heave");
    EXPECT_EQ(after_danger(1), "duck");
}

TEST_F(Locking, AStrategyLocksAndUnlocksItselfWhateverTheFileSays) {
    for (const std::string_view interruptible : {"true", "false"}) {
        heave = [](ActionContext& context) {
            if (context.elapsed() == 0) context.lock();
            if (context.elapsed() > 0.45) context.unlock();
            return context.elapsed() < 0.25 ? underway : running;
        };
        begin(interruptible);
        EXPECT_EQ(after_danger(4), "heave") << interruptible;
        EXPECT_EQ(after_danger(1), "duck") << interruptible;
        EXPECT_FALSE(rig.agent.locked()) << "a lock ends with its action";
    }
}

TEST_F(Locking, APlayerIsHeldToTheSameRule) {
    begin("false");
    rig.agent.set_controller(ControllerKind::player);
    const auto after_request = [&](std::string_view action) {
        rig.agent.request(rig.action(action));
        rig.run();
        return rig.doing();
    };
    EXPECT_EQ(after_request("duck"), "duck");
    heave = [](ActionContext&) { return running; };
    EXPECT_EQ(after_request("heave"), "heave");
    EXPECT_EQ(after_request("duck"), "heave");
}

}  // namespace
}  // namespace ploy::agent_test
