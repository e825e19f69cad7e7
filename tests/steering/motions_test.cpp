#include "ploy/steering/detail/motions.hpp"

#include <gtest/gtest.h>

#include "steering/flock/schedules.hpp"

namespace ploy::steering {
namespace {

using detail::Motion;
using detail::Motions;

/// Bodies with every mix of asking for a push and for a turn.
struct Herd {
    Herd(int dimensions, std::uint64_t seed, float offset) : bodies(37) {
        Random random(seed);
        const auto any = [&] { return dimensions == 2 ? Vec3(random.in_ball<2>(), 0) : random.in_ball<3>(); };
        const auto any_spin = [&] { return dimensions == 2 ? Vec3(0, 0, random.uniform(-1, 1)) : any(); };
        for (Body<3>& body : bodies) {
            const float speed = random.below(4) == 0 ? 0.0F : 5.0F;
            body = {Vec3(offset, -offset, 0) + any(), any() * speed, direction(any(), Vec3(1, 0, 0)), any_spin()};
            const Limits limits{random.uniform(1, 6), random.uniform(1, 30), random.uniform(1, 9),
                                random.uniform(5, 40)};
            rows.push_back({&body, limits, any() * 20.0F, static_cast<float>(random.below(2)), any_spin() * 30.0F,
                            static_cast<float>(random.below(2))});
            strolls.push_back({any_spin(), random.uniform(0, 8)});
        }
    }

    std::vector<Body<3>> bodies;
    std::vector<Motion> rows;
    std::vector<detail::Stroll> strolls;
};

void expect_as_one_by_one(int dimensions, std::uint64_t seed, float offset, float dt) {
    Herd herd(dimensions, seed, offset);
    const std::vector<Body<3>> before = herd.bodies;
    const std::vector<Motion> asked = herd.rows;
    const Motions motions(dimensions, dt);
    motions.complete(herd.rows);
    motions.integrate(herd.rows);
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Mover<3> mover{before[i], asked[i].limits, dt};
        Steering<3> wish = asked[i].has_linear > 0 ? Steering<3>{asked[i].linear} : stop(mover);
        if (asked[i].has_linear > 0) wish.angular = look_where_going(mover).angular;
        if (asked[i].has_angular > 0) wish.angular = asked[i].angular;
        Body<3> expected = before[i];
        integrate(expected, wish, asked[i].limits, dt);
        const Body<3>& body = herd.bodies[i];
        EXPECT_LE(distance(body.position, expected.position), 1e-5F + 2 * resolution_at(body.position));
        EXPECT_LT(distance(body.velocity, expected.velocity), 1e-4F);
        EXPECT_LT(distance(body.forward, expected.forward), 1e-3F);
        EXPECT_LT(distance(body.spin, expected.spin), 1e-2F);
    }
}

TEST(Motions, MoveBodiesAsTheFunctionsForOneDo) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        expect_as_one_by_one(2 + static_cast<int>(seed % 2), seed, std::array{0.0F, 300.0F, 1e5F}[seed % 3],
                             std::array{0.004F, 1.0F / 60, 0.1F, 0.5F}[seed / 2 % 4]);
    }
}

TEST(Motions, WanderAsTheFunctionForOneDoes) {
    Herd herd(3, 1, 0);
    Motions(3, 0.02F).wander(herd.rows, herd.strolls);
    for (std::size_t i = 0; i < herd.bodies.size(); ++i) {
        WanderState<3> state{herd.strolls[i].turn};
        Random random;
        const Steering<3> expected = wander(Mover<3>{herd.bodies[i], herd.rows[i].limits, 0.02F}, state, random,
                                            {herd.strolls[i].speed, 0, 1e9F});
        EXPECT_LT(distance(herd.rows[i].linear, expected.linear), 1e-3F) << i;
    }
}

TEST(Motions, GiveTheSameBitsOnEveryPathAndInAnyCompany) {
    const auto after_a_while = [](int dimensions, VectorPath path, std::size_t at_once) {
        Herd herd(dimensions, 7, 100);
        const Motions motions(dimensions, 1.0F / 60, path);
        for (int tick = 0; tick < 50; ++tick) {
            for (std::size_t first = 0; first < herd.rows.size(); first += at_once) {
                const std::span<Motion> some =
                    std::span(herd.rows).subspan(first, std::min(at_once, herd.rows.size() - first));
                if (tick % 2 == 1) motions.wander(some, std::span(herd.strolls).subspan(first, some.size()));
                motions.complete(some);
                motions.integrate(some);
            }
        }
        return herd.bodies;
    };
    for (const int dimensions : {2, 3}) {
        const std::vector<Body<3>> expected = after_a_while(dimensions, VectorPath::portable, 1);
        for (const VectorPath path : available_vector_paths()) {
            for (const std::size_t at_once : {1U, 5U, 37U})
                EXPECT_TRUE(scenes::same_bits(after_a_while(dimensions, path, at_once), expected)) << at_once;
        }
    }
}

}  // namespace
}  // namespace ploy::steering
