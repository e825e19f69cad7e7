#include <gtest/gtest.h>

#include "game.hpp"

namespace ploy::test {
namespace {

double fact_of(const Game& game, std::string_view name) {
    const Agent& mind = game.actors[0].mind();
    return mind.get(mind.domain().find_fact(name).value());
}

TEST(Decimals, SensesWriteThem) {
    Game game(R"("facts": [
        {"name": "exact", "type": "float", "sense": {"kind": "distance", "position": [0.3, 0]}},
        {"name": "stepped", "type": "float", "sense": {"kind": "distance", "position": [0.65, 0], "step": 0.1}}])");
    game.spawn("us", {0, 0, 0});
    game.step();
    EXPECT_EQ(fact_of(game, "exact"), 0.3);
    EXPECT_EQ(fact_of(game, "stepped"), 0.7);
}

TEST(Decimals, HitsUseUpAPartAndAHullExactly) {
    Game game(R"("parts": [{"name": "shell", "health": 7, "states": [{"name": "whole", "above": 0}, {"name": "gone"}]}],
                 "agents": [{"name": "crab", "slots": [{"name": "back", "part": "shell"}],
                             "body": [{"kind": "mortal", "health": 7}]}])");
    game.spawn("us", {0, 0, 0});
    game.step();
    for (int hit = 1; hit <= 10; ++hit) {
        EXPECT_EQ(fact_of(game, "back"), 0) << hit;
        ASSERT_TRUE(game.actors[0].hurt({.damage = 0.7F}, {1, 0, 0}, {}));
    }
    EXPECT_EQ(fact_of(game, "back"), 1);
    EXPECT_EQ(game.actors[0].physique().hull.left, 0);
}

}  // namespace
}  // namespace ploy::test
