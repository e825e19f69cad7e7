#include "game.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace ploy::test {
namespace {

using body::Context;
using body::Outcome;
using body::Param;
using body::Parameters;
using body::Vec;

/// A river along x = 5, with one bridge at y = 6.
class Bridge final : public body::PathFinder {
public:
    bool standing = true;

    bool find_path(Vec /*from*/, Vec to, float /*radius*/, std::vector<Vec>& corners) const override {
        corners = {{5, 6, 0}, to};
        return standing;
    }
    [[nodiscard]] bool can_walk(Vec from, Vec to, float /*radius*/) const override {
        return (from.x - 5) * (to.x - 5) >= 0 ||
               std::abs(from.y + (to.y - from.y) * (5 - from.x) / (to.x - from.x) - 6) < 0.5F;
    }
};

TEST(GameWorld, ActorsPlanAmongItsThingsAndRoundItsObstacles) {
    Game game(R"("facts": [{"name": "water", "type": "bool"}], "goals": [{"name": "drink", "conditions": ["water"]}],
        "thing_types": [{"name": "well", "actions": [{"name": "draw", "effects": ["water = true"]}]}])");
    game.spawn("us", Vec(0));
    Things things(game.actors[0].mind().domain());
    ASSERT_TRUE(things.add(Thing{0}, "well", {4, 0, 0}));
    ASSERT_TRUE(things.add(Thing{1}, "well", {-12, 0, 0}));
    game.things = &things;
    game.rocks = {steering::wall<3>({2, -30, 0}, {2, 30, 0})};
    ASSERT_TRUE(game.step_until(EventKind::start, 2));
    EXPECT_EQ(game.saw(EventKind::start)->thing, Thing{1});
    game.rocks.clear();
    ASSERT_TRUE(game.step_until(EventKind::finish, 300));
    EXPECT_NEAR(game.position().x, 4, 1);
}

TEST(GameWorld, ItsOwnPathFinderLeadsMoveTo) {
    Game game(errand(R"({"strategy": "move_to", "position": [10, 0]})"));
    const Bridge bridge;
    game.path_finder = &bridge;
    game.spawn("us", Vec(0));
    float crossed_at = 0;
    ASSERT_TRUE(game.step_until(EventKind::finish, 600, [&] {
        if (game.position().x < 5) crossed_at = game.position().y;
    }));
    EXPECT_NEAR(crossed_at, 6, 0.6);
    EXPECT_LT(glm::distance(game.position(), Vec(10, 0, 0)), 0.03F);
}

TEST(GameWorld, WhereItsPathFinderHasNoWayTheActionFails) {
    Game game(errand(R"({"strategy": "move_to", "position": [10, 0]})"));
    Bridge bridge;
    bridge.standing = false;
    game.path_finder = &bridge;
    game.spawn("us", Vec(0));
    ASSERT_TRUE(game.step_until(EventKind::fail, 2));
    EXPECT_EQ(game.saw(EventKind::fail)->cause, Cause::no_path);
}

/// Knows only straight lines, and a pond of radius 2 at (10, 0).
class Pondside final : public body::PathFinder {
public:
    bool find_path(Vec from, Vec to, float radius, std::vector<Vec>& corners) const override {
        corners = {to};
        return can_walk(from, to, radius);
    }
    [[nodiscard]] bool can_walk(Vec from, Vec to, float radius) const override {
        const body::Obstacle pond{{10, 0, 0}, {10, 0, 0}, 2};
        return steering::is_clear<3>({&pond, 1}, from, to, radius);
    }
};

TEST(GameWorld, WithinCountsThoughItsPathFinderKnowsNothingOfIt) {
    for (const std::string more : {R"("within": 3)", R"("as_near_as_possible": true)"}) {
        Game game(errand(R"({"strategy": "move_to", "position": [10, 0], )" + more + "}"));
        const Pondside pond;
        game.path_finder = &pond;
        game.spawn("us", Vec(0));
        ASSERT_TRUE(game.step_until(EventKind::finish, 300)) << more;
        EXPECT_NEAR(game.position().x, 7.25, 0.3) << more;
    }
}

TEST(GameWorld, ItsPathIsBentRoundAgentsWhoCannotMove) {
    Game game(errand(R"({"strategy": "move_to", "position": [6, -6]})") +
              R"(, "agents": [{"name": "a", "body": [{"kind": "solid"}]}])");
    const Pondside pond;
    game.path_finder = &pond;
    game.spawn("us", {6, 6, 0});
    // A line of them from the pond's edge, so that the way round is on the other side.
    for (const float x : {7.6F, 6.55F, 5.5F, 4.45F, 3.4F}) {
        game.spawn("us", {x, 0, 0});
        ASSERT_TRUE(game.actors.back().affect({.name = "stunned", .seconds = 99, .stun = true}));
    }
    ASSERT_TRUE(game.step_until(EventKind::finish, 600, [&] {
        ASSERT_GT(glm::distance(game.position(), Vec(10, 0, 0)), 2.4F);
        ASSERT_FALSE(game.saw(EventKind::fail));
    }));
}

TEST(GameWorld, WithNoPathFinderAgentsGoRoundItsObstacles) {
    Game game(errand(R"({"strategy": "move_to", "position": [10, 0]})"));
    game.rocks = {{{5, -4, 0}, {5, 4, 0}, 0.2F}, {{5, 4, 0}, {2, 4, 0}, 0.2F}, {{5, -4, 0}, {2, -4, 0}, 0.2F}};
    game.spawn("us", Vec(0));
    ASSERT_TRUE(game.step_until(EventKind::finish, 600));
    EXPECT_LT(glm::distance(game.position(), Vec(10, 0, 0)), 0.11F);
}

TEST(GameWorld, AttacksAreHandedToTheGame) {
    Game game(errand(R"({"strategy": "beam", "damage": 7, "aim_at": "legs"})"));
    game.spawn("us", Vec(0));
    game.spawn("us", {1, 0, 0});
    game.spawn("them", {0, 5, 0});
    ASSERT_TRUE(game.step_until(EventKind::commit, 120));
    const body::Attack& attack = game.actors[0].physique().attacks.at(0);
    EXPECT_EQ(attack.shape, body::Attack::Shape::ray);
    EXPECT_LT(glm::distance(attack.direction, Vec(0, 1, 0)), 1e-3F);
    EXPECT_EQ(attack.payload.damage, 7);
    EXPECT_EQ(attack.payload.slot, body::Tag("legs"));
}

TEST(GameWorld, ItAddsAStrategyWithStateAndASense) {
    body::Library library = body::Library::builtin();
    library.add_strategy(
        {"sprint", "Runs along x for some ticks.", {Param::integer("ticks", "How many.").otherwise(30)}},
        [](const Parameters& p) -> body::Library::Run {
            const body::Knob pace = p.knob("max_speed", 1);
            p.on_stop([pace](Context& c) { c[pace] = c.resting(pace); });
            return [left = p.cell(p.integer("ticks")), pace](Context& c) -> Outcome {
                c[pace] = 0.5F;
                return {--c[left] > 0 ? running : done, Vec(100, 0, 0)};
            };
        });
    library.add_sense({"east", "Whether x is above 0."}, [](const Parameters&) -> body::Sense {
        return [](Context& c) { return c.self.body.position.x > 0 ? 1.0 : 0.0; };
    });
    Game game(R"("facts": [{"name": "east", "type": "bool", "sense": {"kind": "east"}}],
                 "goals": [{"name": "go", "conditions": ["east"]}],
                 "actions": [{"name": "dash", "interruptible": false, "effects": ["east = true"], "do": {"strategy": "sprint"}}])",
              library);
    game.spawn("us", {-1, 0, 0});
    for (int sprint = 0; sprint < 2; ++sprint) {
        EXPECT_FALSE(game.step_until(EventKind::finish, 29));
        EXPECT_EQ(game.actors[0].physique().stat(body::Stat::max_speed), 2);
        EXPECT_TRUE(game.step_until(EventKind::finish, 1));
    }
    EXPECT_FALSE(game.step_until(EventKind::start, 60));
    EXPECT_EQ(game.actors[0].physique().stat(body::Stat::max_speed), 4);
    EXPECT_GT(game.position().x, 0);
}

TEST(GameWorld, AStrategyThatIsOnlyDescribedIsTheGamesToBind) {
    body::Library library = body::Library::builtin();
    library.describe({.kind = "sing"});
    Game game(errand(R"({"strategy": "sing"})"), library);
    game.spawn("us", Vec(0));
    game.spawn("us", Vec(0));
    game.actors[0].mind().on("sing", [](ActionContext&) { return done; });
    EXPECT_TRUE(game.step_until(EventKind::finish, 1));
    EXPECT_EQ(game.actors[1].mind().events().back().cause, Cause::no_strategy);
}

TEST(GameWorld, AnAgentKnowsItsOwnHealthWithoutTheGamesHelp) {
    Game game(R"("facts": [{"name": "left", "type": "float", "sense": {"kind": "health", "fraction": true}}],
                 "parts": [{"name": "shell", "health": 40, "states": [{"name": "whole", "above": 0}, {"name": "gone"}]}],
                 "agents": [{"name": "snail", "slots": [{"name": "back", "part": "shell"}], "body": [{"kind": "mortal"}]}])");
    game.spawn("us", Vec(0));
    body::Actor& snail = game.actors[0];
    ASSERT_TRUE(snail.hurt({.damage = 30}, Vec(0), {}));
    game.step();
    EXPECT_EQ(snail.mind().get(*snail.mind().domain().find_fact("left")), 0.25);
    EXPECT_FALSE(snail.physique().destroyed);
    ASSERT_TRUE(snail.hurt({.damage = 30}, Vec(0), {}));
    game.step();
    EXPECT_TRUE(snail.physique().destroyed);
}

TEST(GameWorld, ABadTimeStepIsRefused) {
    Game game(errand(R"({"strategy": "wander"})"));
    for (const float dt :
         {0.0F, -1.0F, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        EXPECT_FALSE(game.stage.step(game.actors, game, dt));
    }
}

}  // namespace
}  // namespace ploy::test
