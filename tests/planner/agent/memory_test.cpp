#include "ploy/agent/memory.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "ploy/agent/save.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/search/compile.hpp"
#include "rig.hpp"
#include "support/allocations.hpp"

// Perception with no bodies, as a game with its own senses has it.
namespace ploy::agent_test {
namespace {

constexpr Thing prowler{7};
constexpr Subject the_prowler{prowler, {label_of("thief")}, Side::enemy};

constexpr const char* watchman = R"(
    'facts': [{'name': 'alert', 'type': 'float', 'sense': {'kind': 'awareness'}},
              {'name': 'sure', 'type': 'int', 'sense': {'kind': 'confidence', 'tag': 'thief', 'noticed': true, 'step': 0.25}},
              {'name': 'lately', 'type': 'enum', 'values': ['now', 'soon', 'long'],
               'sense': {'kind': 'since_noticed', 'team': 'enemies', 'bands': [1, 5]}},
              {'name': 'ears', 'type': 'float', 'initial': 1},
              {'name': 'order', 'type': 'enum', 'values': ['none', 'radio', 'shout', 'search']}],
    'actions': [{'name': 'radio', 'preconditions': ['order == radio'], 'effects': ['order = none'], 'tell': true},
                {'name': 'shout', 'preconditions': ['order == shout'], 'effects': ['order = none'], 'tell': true, 'noise': 10},
                {'name': 'comb', 'duration': 0.3, 'target': {'kind': 'last_known', 'spread': 4}}],
    'goals': [{'name': 'obey', 'when': ['order != search'], 'conditions': ['order == none']},
              {'name': 'search', 'when': ['order == search'], 'perform': ['comb']}],
    'agents': [{'name': 'watchman', 'perception': {'sight': 0.5, 'hearing': 'ears', 'decay': 0.1, 'memory': 10}}])";

Agent watchman_at(const Domain& domain, std::uint64_t handle, Point position, Team team = Team::first) {
    Agent agent(domain);
    agent.set_thing(Thing{handle});
    agent.set_position(position);
    agent.set_team(team);
    return agent;
}

void spot(Agent& agent, Point position, Subject subject = the_prowler) {
    ASSERT_TRUE(stimulate(agent, {subject, position, Sign::seen, 2, true}));
}

TEST(Memory, AwarenessRisesAndDecaysAlikeAtAnyTickRate) {
    std::mt19937 random(1);
    const Domain domain = domain_of(watchman);
    for (int run = 0; run < 20; ++run) {
        const double clarity = std::uniform_real_distribution(0.5, 0.9)(random);
        for (const int rate : {2, 10, 60, 144}) {
            Agent agent(domain);
            for (int tick = 0; tick < 5 * rate; ++tick) {
                if (tick < 2 * rate) stimulate(agent, {.subject = the_prowler, .strength = clarity});
                if (tick == 3 * rate) stimulate(agent, {the_prowler, {}, Sign::heard, 0.1, true});
                agent.tick(1.0 / rate);
            }
            const Memory* memory = memory_of(agent, prowler);
            ASSERT_NE(memory, nullptr);
            EXPECT_NEAR(memory->awareness, 2 * 0.5 * clarity + 0.1 - 3 * 0.1, 1e-9) << rate;
            EXPECT_NEAR(memory->confidence, 0.8, 0.1 / rate + 1e-9) << rate;
            EXPECT_EQ(memory->how, Sign::heard);
        }
    }
}

TEST(Memory, IsSuspectedNoticedAndForgottenOnceEach) {
    Rig rig(watchman);
    Lines said;
    for (int tick = 0; tick < 130; ++tick) {
        if (tick < 25) stimulate(rig.agent, {.subject = the_prowler, .position = {1, 2, 0}});
        rig.run();
        ThingNames names;
        names.holder = [](Thing) { return "Bill"; };
        for (const Event& event : rig.agent.events())
            said.push_back(std::to_string(tick) + ' ' + describe(rig.agent, event, names));
        if (tick != 54) continue;
        EXPECT_EQ(rig.get("sure"), 3);
        EXPECT_EQ(rig.value("lately"), "soon");
        EXPECT_NEAR(rig.get("alert"), 0.7, 1e-6);
    }
    EXPECT_EQ(said, (Lines{"0 glimpses `Bill`, and grows suspicious", "19 notices `Bill` by sight",
                           "124 loses track of `Bill`"}));
    EXPECT_EQ(rig.get("sure"), 0);
    EXPECT_EQ(rig.value("lately"), "long");
}

TEST(Memory, HoldsTheStrongestSignsWhenItIsFull) {
    Rig rig(watchman);
    for (int tick = 0; tick < 5; ++tick) {
        for (std::uint64_t i = 0; i < 300; ++i)
            stimulate(rig.agent, {.subject = {Thing{i}}, .strength = i % 10 == 9 ? 1.0 : 0.1});
        rig.run();
        EXPECT_EQ(memories_of(rig.agent).size(), most_memories);
        EXPECT_TRUE(tick == 0 || rig.agent.events().empty());
    }
    for (std::uint64_t i = 9; i < 300; i += 10) EXPECT_NE(memory_of(rig.agent, Thing{i}), nullptr);
}

/// Has a wall along x = 0.
struct DividedHost : Host {
    double walls_between(const Point& one, const Point& other) override {
        ++asked;
        return (one[0] < 0) != (other[0] < 0) ? 1 : 0;
    }
    std::size_t asked = 0;
};

TEST(Memory, NoisesReachExactlyThoseInEarshotAtAnyScale) {
    std::mt19937 random(2);
    const Domain domain = domain_of(watchman);
    for (const double scale : {1e-3, 1.0, 1e6}) {
        const auto some = [&](double most) { return std::uniform_real_distribution(-most, most)(random) * scale; };
        std::vector<Agent> agents;
        agents.reserve(200);
        for (std::uint64_t i = 0; i < 200; ++i) {
            agents.push_back(watchman_at(domain, i, {some(50), some(50), some(5)}));
            agents.back().set({"ears", static_cast<double>(i % 3)});
        }
        std::vector<Noise> noises(40);
        for (std::uint64_t i = 0; i < noises.size(); ++i)
            noises[i] = {{some(50), some(50), 0}, std::abs(some(20)), {Thing{1000 + i}}};
        DividedHost host;
        ASSERT_TRUE(make_noises(agents, noises, &host));
        EXPECT_LT(host.asked, agents.size() * noises.size() / 4);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            agents[i].tick(step);
            for (const Noise& noise : noises) {
                const Point place = agents[i].position();
                const double reach =
                    noise.loudness * static_cast<double>(i % 3) / (1 + host.walls_between(noise.position, place));
                const double expected = std::max(0.0, 1 - straight_distance(noise.position, place) / reach);
                const Memory* memory = memory_of(agents[i], noise.maker.thing);
                EXPECT_NEAR(memory ? memory->awareness : 0, expected, 1e-6);
            }
        }
    }
}

TEST(Memory, ARadioReachesTheTeamAndAShoutThoseInEarshot) {
    const Domain domain = domain_of(watchman);
    for (const std::string order : {"radio", "shout"}) {
        std::vector<Agent> agents{watchman_at(domain, 0, {1, 0, 0}), watchman_at(domain, 1, {8, 0, 0}),
                                  watchman_at(domain, 2, {-6, 0, 0}), watchman_at(domain, 3, {900, 0, 0}),
                                  watchman_at(domain, 4, {3, 0, 0}, Team{1})};
        spot(agents[0], {5, 5, 0});
        agents[0].set({"order", order});
        DividedHost host;
        Scheduler scheduler;
        scheduler.tick(agents, step, &host);
        EXPECT_EQ(noises_of(agents[0]).size(), order == "shout" ? 1U : 0U);
        scheduler.tick(agents, step, &host);
        ASSERT_EQ(agents[1].events().size(), 1U);
        EXPECT_EQ(agents[1].events()[0].kind, EventKind::notice);
        EXPECT_EQ(agents[1].events()[0].cause, Cause::told);
        EXPECT_EQ(memories_of(agents[1]).size(), 1U) << "its own team's noise is nothing to remember";
        EXPECT_EQ(memory_of(agents[2], prowler) != nullptr, order == "radio");
        EXPECT_EQ(memory_of(agents[3], prowler) != nullptr, order == "radio");
        EXPECT_EQ(memory_of(agents[4], prowler), nullptr);
        EXPECT_EQ(latest_memory(agents[4], {label_of("watchman")}) != nullptr, order == "shout");
    }
}

TEST(Memory, NewerKnowledgeWinsAndGossipKeepsNothingAlive) {
    const Domain domain = domain_of(watchman);
    std::vector<Agent> agents{watchman_at(domain, 0, {}), watchman_at(domain, 1, {})};
    Scheduler scheduler;
    spot(agents[0], {1, 0, 0});
    scheduler.tick(agents, step);
    spot(agents[1], {2, 0, 0});
    for (int tick = 0; tick < 102; ++tick) {
        for (Agent& agent : agents) agent.set({"order", std::string(tick % 2 == 0 ? "radio" : "shout")});
        scheduler.tick(agents, step);
        if (tick != 50) continue;
        EXPECT_EQ(memory_of(agents[0], prowler)->position, (Point{2, 0, 0}));
        EXPECT_EQ(memory_of(agents[1], prowler)->how, Sign::seen);
    }
    for (const Agent& agent : agents) EXPECT_TRUE(memories_of(agent).empty());
}

TEST(Memory, ASearchVisitsSpotsRoundTheLastKnownPlaceOnTheGround) {
    for (const std::size_t up : {1U, 2U}) {
        Rig rig(watchman);
        Point place{100, -40, -40};
        place[up] = 0;
        spot(rig.agent, place);
        rig.set("order", "search");
        std::set<Point> spots;
        for (int tick = 0; tick < 90; ++tick) {
            rig.run();
            if (rig.doing() == "comb") spots.insert(rig.agent.action_target().place.position);
        }
        EXPECT_EQ(spots.size(), 30U);
        for (const Point& one : spots) {
            EXPECT_LE(straight_distance(one, place), 4);
            EXPECT_EQ(one[up], 0);
        }
        rig.run(20);
        EXPECT_EQ(rig.doing(), "");
    }
}

TEST(Memory, ARestoredAgentGoesOnAsTheOriginal) {
    const Domain domain = domain_of(watchman);
    for (unsigned seed = 0; seed < 10; ++seed) {
        std::mt19937 random(seed);
        Agent original = watchman_at(domain, 1, {});
        original.set({"order", std::string("search")});
        Agent restored(domain);
        for (int tick = 0; tick < 150; ++tick) {
            const Stimulus sign{{random() % 4 == 0 ? Thing::none : Thing{random() % 4}, {label_of("thief")}},
                                {static_cast<double>(random() % 9), 1, 0},
                                static_cast<Sign>(random() % 3),
                                0.4,
                                random() % 2 == 0};
            const auto roll = random() % 12;
            for (Agent* agent : {&original, &restored}) {
                if (roll < 4) stimulate(*agent, sign);
                if (roll == 4) forget(*agent, sign.subject.thing);
            }
            if (tick % 7 == 0) {
                restored = Agent(domain);
                ASSERT_TRUE(restore(restored, save(original).value()));
            }
            original.tick(step);
            restored.tick(step);
            ASSERT_EQ(original.hash(), restored.hash()) << seed << ' ' << tick;
            ASSERT_TRUE(std::ranges::equal(memories_of(original), memories_of(restored)));
            ASSERT_TRUE(std::ranges::equal(original.events(), restored.events(), {}, &Event::kind, &Event::kind));
        }
    }
}

TEST(Memory, ASteadyTickDoesNotAllocate) {
    const Domain domain = domain_of(watchman);
    std::vector<Agent> agents(20, Agent(domain));
    for (std::uint64_t i = 0; i < agents.size(); ++i) agents[i].set_team(Team{i % 2});
    const FactId order = *domain.find_fact("order");
    Scheduler scheduler;
    std::size_t before = 0;
    for (int tick = 0; tick < 60; ++tick) {
        if (tick == 30) before = test::allocations();
        for (Agent& agent : agents) {
            stimulate(agent, {the_prowler});
            agent.set(order, 1 + tick % 2);
        }
        scheduler.tick(agents, step);
    }
    EXPECT_EQ(test::allocations(), before);
}

constexpr const char* stalker = R"(
    'facts': [{'name': 'near', 'type': 'int', 'formula': 'count(hare, it.fresh >= 0.5)'}],
    'thing_types': [{'name': 'hare',
        'facts': [{'name': 'caught', 'type': 'bool'}, {'name': 'fresh', 'type': 'float', 'sense': {'kind': 'confidence', 'step': 0.1}}],
        'actions': [{'name': 'grab', 'duration': 3, 'effects': ['self.caught = true']}],
        'goals': [{'name': 'bag', 'priority': 'self.fresh', 'when': ['self.fresh > 0.3'], 'conditions': ['self.caught']}]}],
    'agents': [{'name': 'stalker', 'perception': {'of': ['hare'], 'memory': 10}}])";

struct Hunt : Rig {
    Hunt() : Rig(stalker), things(agent.domain()), lender(things) {
        host = &lender;
        things.add(Thing{1}, "hare", {5, 0, 0});
        things.add(Thing{2}, "hare", {9, 0, 0});
    }
    Things things;
    Host lender;
};

TEST(Memory, PlansOnlyWithThingsThatItHasNoticedAndPrefersTheFreshest) {
    Hunt hunt;
    stimulate(hunt.agent, {.subject = {Thing{1}}, .position = {5, 0, 0}});
    hunt.run(3);
    EXPECT_EQ(hunt.doing(), "") << "a glimpse is not enough";
    EXPECT_EQ(hunt.get("near"), 0);
    spot(hunt.agent, {5, 0, 0}, {Thing{1}});
    hunt.run(15);
    EXPECT_EQ(hunt.agent.goal_thing(), Thing{1});
    EXPECT_NE(latest_memory(hunt.agent, {label_of("hare")}), nullptr);
    spot(hunt.agent, {9, 0, 0}, {Thing{2}});
    hunt.run(2);
    EXPECT_EQ(hunt.agent.goal_thing(), Thing{2});
    EXPECT_EQ(hunt.get("near"), 2);
    hunt.run(35);
    EXPECT_EQ(hunt.things.get(Thing{2}, "caught"), 1);
    EXPECT_EQ(hunt.things.get(Thing{2}, "fresh"), 0) << "its confidence is its own";
    hunt.run(30);
    EXPECT_EQ(hunt.get("near"), 0);
}

TEST(Memory, GoesToWhereAThingWasAndDoesNothingToItIfItHasLeft) {
    Hunt hunt;
    spot(hunt.agent, {5, 0, 0}, {Thing{1}});
    hunt.run();
    hunt.things.move(Thing{1}, {50, 0, 0});
    hunt.run(5);
    EXPECT_EQ(hunt.agent.action_target().place.position, (Point{5, 0, 0}));
    Agent restored(hunt.agent.domain());
    ASSERT_TRUE(restore(restored, save(hunt.agent).value()));
    for (int tick = 0; tick < 40; ++tick) {
        hunt.run();
        restored.tick(step, hunt.host);
        ASSERT_EQ(restored.hash(), hunt.agent.hash()) << tick;
    }
    EXPECT_EQ(hunt.count("start"), 1);
    EXPECT_EQ(hunt.count("cancel hare.grab target_lost"), 1);
    EXPECT_EQ(hunt.things.get(Thing{1}, "caught"), 0);
    spot(hunt.agent, {50, 0, 0}, {Thing{1}});
    hunt.run(35);
    EXPECT_EQ(hunt.things.get(Thing{1}, "caught"), 1);
}

TEST(Memory, RefusesBadSignsAndChangesNothing) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    Rig rig(watchman);
    EXPECT_EQ(refusal(stimulate(rig.agent, {.strength = -1})),
              "a stimulus's strength must be finite and not negative, not -1");
    EXPECT_FALSE(stimulate(rig.agent, {.position = {nan, 0, 0}}));
    const std::array noises{Noise{.loudness = 5}, Noise{.loudness = nan}};
    EXPECT_FALSE(make_noises({&rig.agent, 1}, noises));
    EXPECT_TRUE(memories_of(rig.agent).empty());
    Rig plain("'facts': [{'name': 'own', 'type': 'bool', 'sense': {'kind': 'awareness', 'radius': 3}}]");
    EXPECT_EQ(refusal(stimulate(plain.agent, {})), "`agent` has no memory; give it `perception` in the file");
    plain.set("own", true);
    plain.run();
    EXPECT_EQ(plain.get("own"), 1) << "without `perception`, the sense is the game's";
}

TEST(Memory, MistakesInAFileAreNamed) {
    const auto agent = [](const std::string& keys) {
        return "'agents': [{'name': 'a', 'perception': {" + keys + "}}]";
    };
    const auto sensing = [&](const std::string& sense) {
        return "'facts': [{'name': 'f', 'type': 'bool', 'sense': {" + sense + "}}], " + agent("");
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {agent("'decay': -1"), "`decay` must be a finite number, 0 or more"},
        {agent("'sight': 'eyes'"), "`eyes`"},
        {agent("'of': ['hare']"), "there is no thing type `hare`"},
        {sensing("'kind': 'awareness', 'tga': 'x'"), "has no parameter `tga`"},
        {sensing("'kind': 'awareness', 'step': 1"), "`step` is for a number"},
        {sensing("'kind': 'awarenes'"), "did you mean `awareness`"},
        {"'actions': [{'name': 'x', 'noise': -1}]", "a noise cannot be negative"},
        {"'actions': [{'name': 'x', 'tell': true}]", "no agent remembers anything to tell"},
        {"'thing_types': [{'name': 't', 'facts': [{'name': 'f', 'type': 'bool', 'sense': {'kind': 'confidence'}}]}]",
         "no agent writes this"}};
    for (const auto& [members, words] : cases)
        EXPECT_NE(mistakes_in(members).find(words), std::string::npos) << mistakes_in(members);
}

}  // namespace
}  // namespace ploy::agent_test
