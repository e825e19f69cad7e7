#include <gtest/gtest.h>

#include <cmath>

#include "game.hpp"
#include "ploy/body/detail/digest.hpp"
#include "ploy/body/save.hpp"

namespace ploy::test {
namespace {

constexpr const char* patrolling = R"("agents": [{"name": "guard", "idle": {"strategy": "patrol"}}])";

std::shared_ptr<const body::PatrolRoute> corridor_route(float pause = 1) {
    return std::make_shared<body::PatrolRoute>(body::PatrolRoute{
        "corridor", {{{0, 0, 0}}, {{9, 0, 0}, pause, 90}, {{9, 9, 0}}}, body::PatrolRoute::Order::back_and_forth});
}

std::uint64_t digest_of_guards(const Game& game) {
    body::Digest digest;
    for (const body::Actor& actor : game.actors) digest(actor);
    return digest.value();
}

TEST(GamePatrol, RestoredActorsKeepTheirRoutesAndGoOnAsTheOriginals) {
    Game game(patrolling);
    game.rocks = {steering::rock(body::Vec(4, 0, 0), 1)};
    for (int i = 0; i < 3; ++i) {
        game.spawn("guards", {0, i, 0});
        ASSERT_TRUE(game.actors.back().set_route(corridor_route()));
    }
    float furthest = 0;
    for (int round = 0; round < 20; ++round) {
        Game later(patrolling);
        later.rocks = game.rocks;
        for (const body::Actor& actor : game.actors) {
            later.spawn("guards", {0, 0, 0});
            ASSERT_TRUE(body::restore(later.actors.back(), *body::save(actor)));
        }
        for (int tick = 0; tick < 47; ++tick) {
            game.step();
            later.step();
            ASSERT_EQ(digest_of_guards(later), digest_of_guards(game)) << round << " " << tick;
            furthest = std::max(furthest, game.position().y);
        }
    }
    EXPECT_GT(furthest, 8);
}

TEST(GamePatrol, ABadRouteIsRefusedAndAnEqualOneChangesNothing) {
    Game game(patrolling);
    game.spawn("guards", {0, 0, 0});
    body::Actor& guard = game.actors[0];
    ASSERT_TRUE(guard.set_route(corridor_route()));
    for (int tick = 0; tick < 60; ++tick) game.step();
    const std::uint32_t stop = *guard.physique().habits->patrol.stop;
    EXPECT_FALSE(guard.set_route(std::make_shared<body::PatrolRoute>()));
    EXPECT_FALSE(guard.set_route(corridor_route(-1)));
    EXPECT_FALSE(guard.set_route(corridor_route(NAN)));
    EXPECT_TRUE(guard.set_route(corridor_route()));
    EXPECT_EQ(guard.physique().habits->patrol.stop, stop);
    EXPECT_EQ(*guard.physique().habits->patrol.route, *corridor_route());
}

}  // namespace
}  // namespace ploy::test
