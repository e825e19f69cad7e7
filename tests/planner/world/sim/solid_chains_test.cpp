#include <gtest/gtest.h>

#include <algorithm>

#include "ploy/core/text.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

struct Hairpin {
    std::size_t links_through_walls = 0;
    float deepest = 0;
    float longest_link = 0;
    float tip_from_head = 0;
};

/// A snake goes out along a thin wall, round its end and back along its other side.
Hairpin round_a_wall(const std::string& body, Vec origin, int rate) {
    const auto place = [&](float x, float y) {
        return "[" + text::number(origin.x + x) + ", " + text::number(origin.y + y) + "]";
    };
    Session run =
        Session::doing(R"({"strategy": "move_to", "position": )" + place(-12, 0.7F) + "}",
                       R"("tick_rate": )" + std::to_string(rate) + R"(, "spawns": [{"name": "me", "position": )" +
                           place(-6, -0.7F) + R"(}], "objects": [{"kind": "wall", "thickness": 0.05, "points": [)" +
                           place(-40, 0) + ", " + place(0, 0) + "]}]",
                       R"("body": [)" + body + "]");
    Hairpin result;
    run.run_seconds(12, [&] {
        const auto joints = run["me"].joints;
        for (std::size_t i = 1; i < joints.size(); ++i) {
            const Vec leader = joints[i - 1].position;
            result.links_through_walls += steering::is_clear<3>(run.world.solids(), leader, joints[i].position) ? 0 : 1;
            const float room = steering::clearance(run.world.solids()[0], joints[i].position).distance;
            result.deepest = std::max(result.deepest, joints[i].radius - room);
            result.longest_link = std::max(result.longest_link, glm::distance(leader, joints[i].position));
        }
    });
    EXPECT_EQ(run.fact("me", "finished"), 1);
    result.tip_from_head = glm::distance(run["me"].joints.back().position, run["me"].position);
    return result;
}

TEST(SolidChains, FollowRoundAWallWithoutCrossingItOrSnaggingAtAnyPlaceAndTickRate) {
    for (const std::string kind :
         {R"("chain")", R"("chain", "stiffness": 30)", R"("tail")", R"("tail", "mode": "light")"}) {
        const std::string body = R"({"links": 20, "kind": )" + kind;
        for (const int rate : {10, 60, 144}) {
            for (const Vec origin : {Vec(0), Vec(-3000, 700, 0)}) {
                SCOPED_TRACE(kind + " at " + std::to_string(rate));
                const Hairpin solid = round_a_wall(body + "}", origin, rate);
                EXPECT_EQ(solid.links_through_walls, 0U);
                EXPECT_LT(solid.deepest, 0.01F);
                EXPECT_LT(solid.longest_link, 0.8F);
                EXPECT_GT(solid.tip_from_head, 4);
            }
        }
    }
    EXPECT_GT(round_a_wall(R"({"kind": "chain", "links": 20, "collides": false})", Vec(0), 60).deepest, 0.1F);
}

}  // namespace
}  // namespace ploy::test
