#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "game.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/body/save.hpp"
#include "support/pond.hpp"
#include "support/saved_bytes.hpp"

// What a running game does to actors: saving, reloading, and passing bad numbers.
namespace ploy::test {
namespace {

using body::Actor;
using body::SpeciesCache;

constexpr float not_a_number = NAN;

std::string complaint(const Result<>& result) { return result ? "none" : result.error().message(); }

std::string advance(Pond& pond, int ticks) {
    std::string trace;
    for (int tick = 0; tick < ticks; ++tick) {
        trace += complaint(pond.step()) + std::to_string(pond.digest());
        for (const Actor& actor : pond.actors) append_trace(trace, actor.mind(), "", tick);
    }
    return trace;
}

void await_bite(Pond& pond) {
    const Agent& snake = pond.actors[0].mind();
    for (int tick = 0; tick < 300 && snake.action() != *snake.domain().find_action("bite"); ++tick) pond.step();
    advance(pond, 10);
}

TEST(SpeciesCache, PreparesTablesUnlessTheyAreLazy) {
    SpeciesCache prepared(saved_agents_document());
    SpeciesCache lazy(saved_agents_document(), {}, SpeciesCache::Tables::lazy);
    EXPECT_LT(lazy.get("robot")->blueprint().domain().table_bytes(),
              prepared.get("robot")->blueprint().domain().table_bytes());
}

TEST(SavedActors, GoOnExactlyAsTheOriginals) {
    SpeciesCache species(saved_agents_document());
    SpeciesCache later(saved_agents_document());
    Pond pond(species, 6);
    steering::Random dice(1);
    std::string seen;
    for (int round = 0; round < 30; ++round) {
        const body::Payload sting{.damage = 4,
                                  .knockback = 3,
                                  .effect = {.name = "a rather long stun", .seconds = 0.3F, .stun = round % 4 == 0}};
        ASSERT_TRUE(pond.actors[dice.below(7)].hurt(sting, {1, 0, 0}, pond.actors[1].physique()));
        if (round == 20) {
            Actor& snake = pond.actors[0];
            const auto clawed = species.get(species.builds().with_part(snake.mind().domain(), "legs", "claw"));
            ASSERT_TRUE(pond.stage.rebuild(snake, *clawed, pond));
        }
        Pond loaded;
        for (const Actor& actor : pond.actors) {
            const SavedBytes bytes = *save(actor);
            ASSERT_EQ(complaint(restore(loaded.actors.emplace_back(*later.get(), body::Presence()), bytes, later)),
                      "none");
            ASSERT_EQ(*save(loaded.actors.back()), bytes);
        }
        const std::string trace = advance(pond, 13);
        ASSERT_EQ(advance(loaded, 13), trace) << round;
        seen += trace;
    }
    EXPECT_NE(seen.find(R"("finish", "action": "bite")"), std::string::npos);
}

TEST(SavedActors, GoOnWithASearchForAPathAndWithGivingWay) {
    const model::Document document = json::read_text(R"({"ploy": 1,
        "facts": [{"name": "there", "type": "bool"}], "goals": [{"name": "go", "conditions": ["there"]}],
        "actions": [{"name": "east", "effects": ["there = true"], "do": {"strategy": "move_to", "position": [7, 3]}},
                    {"name": "west", "effects": ["there = true"], "do": {"strategy": "move_to", "position": [-7, 3]}}],
        "agents": [{"name": "east", "actions": ["east"], "body": [{"kind": "solid"}]},
                   {"name": "west", "actions": ["west"], "body": [{"kind": "solid"}]}]})")
                                         .document;
    SpeciesCache species(document);
    const auto passage = [] {
        Pond pond;
        pond.stage.path_work_per_tick() = 40;
        for (const float side : {-1.0F, 1.0F}) {
            pond.rocks.push_back(steering::wall<3>({-3, 0.7F * side, 0}, {3, 0.7F * side, 0}));
            pond.rocks.push_back(steering::wall<3>({0, 0.7F * side, 0}, {0, 40 * side, 0}));
        }
        return pond;
    };
    Pond pond = passage();
    pond.add(*species.get("east"), "all", {-1, 0, 0});
    pond.add(*species.get("west"), "all", {1, 0, 0});
    int searching = 0;
    int yielding = 0;
    for (int round = 0; round < 150; ++round) {
        Pond loaded = passage();
        for (const Actor& actor : pond.actors) {
            ASSERT_TRUE(restore(loaded.actors.emplace_back(actor.species(), body::Presence()), *save(actor)));
            searching += actor.physique().journey.detour->route.spent > 0 ? 1 : 0;
            yielding += actor.physique().journey.detour->right_of_way.yields_to.valid() ? 1 : 0;
        }
        ASSERT_EQ(advance(loaded, 3), advance(pond, 3)) << round;
    }
    EXPECT_GT(searching, 0);
    EXPECT_GT(yielding, 0);
    for (const Actor& actor : pond.actors) EXPECT_EQ(actor.mind().get(FactId(0)), 1);
}

TEST(SavedActors, AreNotMistakenForPlainAgents) {
    SpeciesCache species(saved_agents_document());
    Actor snake = Pond(species, 0).actors[0];
    Agent plain = snake.mind();
    EXPECT_EQ(complaint(restore(plain, *save(snake))),
              "the agent was saved with its body; restore it into a `body::Actor`");
    EXPECT_EQ(complaint(restore(snake, *save(plain))),
              "the agent was saved without a body; restore it into an `Agent`");
    snake.physique().body.velocity.x = not_a_number;
    EXPECT_FALSE(save(snake));
}

TEST(SavedActors, UnderAFileWithALongerChainKeepTheirPlace) {
    model::Document longer = saved_agents_document();
    longer.agents[2].body[0].parameters.set("links", 9);
    SpeciesCache species(longer);
    Pond pond(species, 1);
    ASSERT_TRUE(restore(pond.actors[0], kept_save("snake")));
    const body::Vec position = pond.actors[0].physique().body.position;
    ASSERT_TRUE(pond.step());
    EXPECT_EQ(pond.actors[0].physique().joints.size(), 10U);
    EXPECT_LT(glm::distance(pond.actors[0].physique().body.position, position), 0.2F);
}

TEST(SavedActors, UnderAFileWithMoreNamesGoOnWithTheirStrategyAndChain) {
    SpeciesCache old(saved_agents_document());
    Pond pond(old, 1);
    await_bite(pond);
    model::Document patched = saved_agents_document();
    patched.facts.insert(patched.facts.begin(), {.name = "added"});
    std::ranges::reverse(patched.actions);
    SpeciesCache species(patched);
    Pond loaded(species, 1);
    for (std::size_t i = 0; i < pond.actors.size(); ++i) {
        const RestoreResult restored = restore(loaded.actors[i], *save(pond.actors[i]), species);
        ASSERT_EQ(complaint(restored), "none");
        EXPECT_TRUE(restored.warnings.empty());
    }
    advance(pond, 25);
    advance(loaded, 25);
    const body::Physique& snake = loaded.actors[0].physique();
    EXPECT_EQ(snake.body, pond.actors[0].physique().body);
    EXPECT_EQ(snake.knobs, pond.actors[0].physique().knobs);
    EXPECT_EQ(snake.joints.back().position, pond.actors[0].physique().joints.back().position);
}

TEST(Version1, ASnakeSavedInMidBiteRestoresWhole) {
    SpeciesCache species(saved_agents_document());
    Pond pond(species, 1);
    Actor& snake = pond.actors[0];
    ASSERT_EQ(complaint(restore(snake, kept_save("snake"))), "none");
    const body::Physique& self = snake.physique();
    EXPECT_EQ(self.team, body::Tag("snakes"));
    EXPECT_EQ(self.home, body::Vec(-4, 0, 0));
    EXPECT_EQ(self.effects.at(0).name, "slowed");
    EXPECT_EQ(snake.health(SlotId(0)).left, 33);

    // It is a third of the way through `coil`, and its chain goes on from where it lay.
    const body::Vec tip = self.joints.at(4).position;
    pond.step();
    EXPECT_LT(glm::distance(self.joints.at(4).position, tip), 0.15F);
    int ticks = 1;
    for (; self.phases_begun.empty() && ticks < 99; ++ticks) pond.step();
    EXPECT_EQ(ticks, 20);
    EXPECT_EQ(self.phases_begun.at(0), "strike");
    EXPECT_EQ(self.attacks.at(0).payload.damage, 3);
}

TEST(Version1, AStalkerThatLooksForTheNearestGoesOnWithItsPhase) {
    SpeciesCache species(json::load_file("tests/integration/compatibility/v1/nearest.ploy.json").document);
    Pond pond(species, 1);
    ASSERT_EQ(complaint(restore(pond.actors[0], kept_save("stalker"))), "none");
    // It was saved after 20 of the 30 ticks of `watch`.
    int ticks = 0;
    do {
        ASSERT_TRUE(pond.step());
    } while (++ticks < 99 && pond.actors[0].physique().phases_begun.empty());
    EXPECT_NEAR(ticks, 11, 1);
    EXPECT_EQ(pond.actors[0].physique().phases_begun.at(0), "close");
}

TEST(StageReload, ActorsKeepTheirPlaceFactsAndChainsAndOutliveTheOldFile) {
    Pond pond;
    {
        SpeciesCache old(saved_agents_document());
        pond = Pond(old, 2);
    }
    await_bite(pond);
    pond.actors[0].mind().set({"x", 7.0});
    ASSERT_TRUE(pond.actors[1].hurt({.damage = 25}, {}, {}));
    const body::Physique before = pond.actors[0].physique();

    model::Document changed = saved_agents_document();
    changed.agents[2].stats = {{"max_speed", 9}, {"max_acceleration", 8}};
    changed.agents[3].body[1].parameters.set("health", 10);
    SpeciesCache species(changed);
    ASSERT_EQ(complaint(pond.stage.reload(pond.actors, species, pond)), "none");
    const Actor& snake = pond.actors[0];
    EXPECT_EQ(snake.physique().body, before.body);
    ASSERT_TRUE(pond.step());
    EXPECT_EQ(snake.physique().stat(body::Stat::max_speed), 9);
    EXPECT_EQ(snake.mind().get(*snake.mind().domain().find_fact("x")), 7);
    EXPECT_EQ(snake.mind().action(), *snake.mind().domain().find_action("bite"));
    EXPECT_LT(glm::distance(snake.physique().joints.back().position, before.joints.back().position), 0.2F);
    EXPECT_EQ(pond.actors[1].health(SlotId()).left, 5);
}

TEST(StageReload, AnUnchangedFileChangesNothingEvenInMidBite) {
    SpeciesCache old(saved_agents_document());
    Pond pond(old, 4);
    await_bite(pond);
    for (int round = 0; round < 4; ++round) {
        Pond untouched = pond;
        SpeciesCache same(saved_agents_document());
        ASSERT_TRUE(pond.stage.reload(pond.actors, same, pond));
        advance(pond, 12);
        advance(untouched, 12);
        for (std::size_t i = 0; i < pond.actors.size(); ++i) {
            EXPECT_EQ(pond.actors[i].physique().body, untouched.actors[i].physique().body) << round;
            EXPECT_EQ(pond.actors[i].physique().knobs, untouched.actors[i].physique().knobs) << round;
        }
    }
}

TEST(StageReload, AMistakeInOneSpeciesLeavesAllAsTheyWere) {
    SpeciesCache old(saved_agents_document());
    Pond pond(old, 2);
    Pond untouched = pond;
    model::Document wrong = saved_agents_document();
    wrong.agents[2].stats.clear();
    wrong.agents[3].idle->kind = "flok";
    SpeciesCache species(wrong);
    EXPECT_NE(complaint(pond.stage.reload(pond.actors, species, pond)).find("did you mean `flock`"), std::string::npos);
    EXPECT_NE(complaint(pond.actors[1].mind().check()).find("did you mean `flock`"), std::string::npos);
    // The first step reports the refusal.
    advance(pond, 1);
    advance(untouched, 1);
    EXPECT_EQ(advance(pond, 20), advance(untouched, 20));
}

TEST(StageReload, ABindingThatWouldMeetNoActionRefusesIt) {
    SpeciesCache old(saved_agents_document());
    Pond pond(old, 0);
    ASSERT_TRUE(pond.actors[0].mind().on("bite", Strategy{}));
    model::Document toothless = saved_agents_document();
    toothless.agents[2].actions.emplace();
    toothless.agents[2].goals.emplace();
    SpeciesCache species(toothless);
    EXPECT_NE(complaint(pond.stage.reload(pond.actors, species, pond)).find("bound the action `bite`"),
              std::string::npos);
    ASSERT_TRUE(pond.actors[0].mind().off("bite"));
    EXPECT_EQ(complaint(pond.stage.reload(pond.actors, species, pond)), "none");
}

TEST(BadActors, EachRefusedCallIsAmongTheActorsEvents) {
    SpeciesCache species(saved_agents_document());
    Pond pond(species, 0);
    Actor& snake = pond.actors[0];
    (void)snake.hurt({.damage = -1}, {}, {});
    snake.affect({.seconds = -1});
    snake.teleport(body::Vec(not_a_number));
    body::restore(snake, {});
    pond.stage.step(pond.actors, pond, -1);
    ASSERT_TRUE(pond.step());
    EXPECT_EQ(std::ranges::count(snake.mind().events(), EventKind::refused, &Event::kind), 5);
}

TEST(BadActors, OneIsLeftOutAndTheRestGoOnAsIfItWereNotThere) {
    SpeciesCache species(saved_agents_document());
    const std::vector<std::function<void(body::Kinematics&)>> faults{
        [](auto& body) { body.position.x = not_a_number; }, [](auto& body) { body.position.y = INFINITY; },
        [](auto& body) { body.position.y = 1e30F; },        [](auto& body) { body.velocity.x = not_a_number; },
        [](auto& body) { body.forward.x = not_a_number; },  [](auto& body) { body.radius = -1; }};
    for (const auto& spoil : faults) {
        Pond pond(species, 5);
        // The snake's enemy, and in the thick of the school.
        pond.add(*species.get("fish"), "fish", {-1, 1, 0});
        advance(pond, 3);
        Pond without = pond;
        without.actors.pop_back();
        spoil(pond.actors.back().physique().body);
        for (int tick = 0; tick < 40; ++tick) {
            ASSERT_TRUE(complaint(pond.step()).starts_with("actor 6, a `fish`, was left out of the step: its "));
            ASSERT_TRUE(without.step());
        }
        pond.actors.pop_back();
        EXPECT_EQ(pond.digest(), without.digest());
    }
}

TEST(BadActors, ATeleportBringsOneBack) {
    SpeciesCache species(saved_agents_document());
    Pond pond(species, 1);
    pond.add(*species.get("snake"), "snakes", body::Vec(not_a_number));
    EXPECT_FALSE(pond.step());
    EXPECT_TRUE(pond.actors.back().teleport({5, 5, 0}));
    EXPECT_EQ(complaint(pond.step()), "none");
}

TEST(BadActors, HandlesAndObstaclesAreChecked) {
    SpeciesCache species(saved_agents_document());
    Pond pond(species, 1);
    pond.rocks = {steering::rock<3>({not_a_number, 0, 0}, 1)};
    const std::uint64_t before = pond.digest();
    EXPECT_TRUE(complaint(pond.step()).starts_with("obstacle 0 has a point that is not finite"));
    EXPECT_EQ(pond.digest(), before);
    pond.rocks.clear();
    pond.actors.push_back(pond.actors[1]);
    pond.actors.emplace_back(*species.get("fish"), body::Presence());
    EXPECT_EQ(pond.step().error().diagnostics.size(), 2U);
    EXPECT_GT(pond.actors[1].mind().time(), 0);
}

TEST(BadActors, HitsEffectsAndTeleportsWithBadNumbersChangeNothing) {
    SpeciesCache species(saved_agents_document());
    Pond pond(species, 0);
    Actor& snake = pond.actors[0];
    const std::uint64_t before = pond.digest();
    for (const float bad : {not_a_number, INFINITY, -1.0F}) {
        EXPECT_FALSE(snake.hurt({.damage = bad}, {}, {}));
        EXPECT_FALSE(snake.hurt({.knockback = bad}, {1, 0, 0}, {}));
        EXPECT_FALSE(snake.hurt({.effect = {.seconds = 1, .scale = bad}}, {}, {}));
        EXPECT_FALSE(snake.affect({.seconds = bad}));
    }
    EXPECT_FALSE(snake.hurt({}, body::Vec(not_a_number), {}));
    EXPECT_FALSE(snake.hurt({}, {}, {.body = {body::Vec(INFINITY)}}));
    EXPECT_FALSE(snake.teleport(body::Vec(not_a_number)));
    EXPECT_EQ(pond.digest(), before);
}

TEST(BadActors, AGamesOwnComponentThatGivesNaNIsReportedAndIgnored) {
    auto library = std::make_shared<body::Library>(body::Library::builtin());
    library->add_strategy({"lurch", "Steers by a NaN."}, [](const body::Parameters&) -> body::Library::Run {
        return [](body::Context&) { return body::Outcome{running, body::Vec(not_a_number)}; };
    });
    library->add_sense({"muddle", "Reads a NaN."},
                       [](const body::Parameters&) -> body::Sense { return [](body::Context&) { return NAN; }; });
    model::Document document = saved_agents_document();
    document.agents[3].idle = {.kind = "lurch"};
    document.facts.back().sense = {.kind = "muddle"};
    SpeciesCache species(document, library);
    Pond pond(species, 1);
    EXPECT_EQ(complaint(pond.step()),
              "actor 0, a `snake`, ignored a value: a sense gave a value that its fact cannot hold\n"
              "actor 1, a `fish`, ignored a value: its steering was not finite");
    EXPECT_EQ(pond.actors[1].physique().body.position, body::Vec(0));
}

TEST(BadActors, APathWithABadCornerIsNoPath) {
    struct Broken : body::PathFinder {
        bool find_path(body::Vec /*from*/, body::Vec to, float /*radius*/,
                       std::vector<body::Vec>& corners) const override {
            corners = {body::Vec(not_a_number), to};
            return true;
        }
        [[nodiscard]] bool can_walk(body::Vec /*from*/, body::Vec /*to*/, float /*radius*/) const override {
            return false;
        }
    } broken;
    Game game(errand(R"({"strategy": "move_to", "position": [10, 0]})"));
    game.path_finder = &broken;
    game.spawn("us", body::Vec(0));
    EXPECT_TRUE(complaint(game.stage.step(game.actors, game, Game::dt)).ends_with("a corner that is not finite"));
    EXPECT_TRUE(game.step_until(EventKind::fail, 1));
}

TEST(GameWorld, AnActorWhoseMindIsHaltedStopsSteering) {
    Game game(errand(R"({"strategy": "wander"})"));
    game.spawn("us", body::Vec(0));
    game.step_until(EventKind::finish, 30);
    game.actors[0].mind().halt();
    game.actors[0].mind().enable(GoalId(0), false);
    game.step_until(EventKind::finish, 90);
    EXPECT_LT(glm::length(game.actors[0].physique().body.velocity), 0.01F);
}

}  // namespace
}  // namespace ploy::test
