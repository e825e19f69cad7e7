#include <array>

#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/avoidance.hpp"
#include "ploy/steering/combine.hpp"
#include "ploy/steering/path.hpp"
#include "ploy/steering/path_finder.hpp"
#include "ploy/steering/spring_chain.hpp"
#include "ploy/steering/targeting.hpp"
#include "rig.hpp"
#include "support/allocations.hpp"

namespace ploy::steering::test {
namespace {

TEST(SteadyTick, AllocatesNothing) {
    const std::array rocks{rock(Vec2(6, 0), 2)};
    const std::array<RankedPosition<2>, 3> sightings{{{{9, 4}, 0}, {{-3, 0}, 2}, {{0, 5}, 2}}};
    auto self = mover(Vec2(0, 0));
    PathFinder<2> finder;
    std::vector<Vec2> path;
    PathProgress progress;
    TargetChoice<2> choice;
    SpringChain<2> chain(self.body.position, self.body.forward, 14);
    std::array<TailPiece<2>, 8> tail;
    place_tail(tail, self.body.position, self.body.forward, {});
    const auto tick = [&] {
        EXPECT_TRUE(finder.find_path(rocks, Vec2(0, 0), Vec2(12, 0), 0.5F, path));
        choice = choose_target(self, sightings, {}, choice);
        chain.update(self.body.position, self.body.forward, {}, self.dt);
        update_tail(tail, self.body.position, self.body.forward, {}, self.dt);
        return priority(self,
                        {avoid_obstacles(self, rocks), follow_path(self, path, progress), follow_choice(self, choice)});
    };
    const std::size_t cold = ploy::test::allocations();
    run(self, self.dt, tick);
    const std::size_t warm = ploy::test::allocations();
    run(self, 3, tick);
    EXPECT_EQ(ploy::test::allocations(), warm);
    EXPECT_GT(warm, cold);
}

}  // namespace
}  // namespace ploy::steering::test
