#include <gtest/gtest.h>

#include "bench/flock/scalar_grid.hpp"
#include "steering/flock/flock_scene.hpp"
#include "steering/flock/schedules.hpp"

namespace ploy::steering::scenes {
namespace {

template <int D>
std::vector<FlockForces<D>> forces_on(const std::vector<Boid<D>>& boids, const FlockRules& rules = {},
                                      VectorPath path = fastest_vector_path()) {
    std::vector<Vec<D>> totals(boids.size());
    std::vector<FlockForces<D>> forces(boids.size());
    const Status status = FlockSolver<D>(path).accelerations(rules, boids, totals, {}, forces);
    EXPECT_TRUE(status) << status.message();
    for (std::size_t i = 0; i < boids.size(); ++i) {
        EXPECT_EQ(totals[i], forces[i].separation + forces[i].alignment + forces[i].cohesion);
    }
    return forces;
}

/// The rules as written, over every pair. A sum is left out where a neighbour is so near the edge of a rule's
/// zone that rounding may put it on either side.
template <int D>
std::optional<Vec<D>> brute_force(const std::vector<Boid<D>>& boids, const Boid<D>& own, const FlockRules& rules,
                                  FlockRule FlockRules::* which) {
    const FlockRule& rule = rules.*which;
    const Vec<D> heading = direction(own.velocity);
    Vec<D> sum(0);
    float count = 0;
    for (const Boid<D>& other : boids) {
        if (&other == &own || std::abs(other.position.x - own.position.x) > rule.radius + rules.close_radius) continue;
        const Vec<D> offset = other.position - own.position;
        const float size = length(offset);
        const float cosine = own.velocity == Vec<D>(0) ? 2 : dot(offset, heading) / size;
        const auto counts = [&](float slack) {
            return size < rules.close_radius + slack || (size < rule.radius + slack && cosine > rule.cosine - slack);
        };
        if (counts(1e-5F) != counts(-1e-5F)) return std::nullopt;
        if (!counts(0)) continue;
        ++count;
        if (which == &FlockRules::separation) sum -= offset / (size * size);
        if (which == &FlockRules::alignment) sum += across(direction(other.velocity), heading);
        if (which == &FlockRules::cohesion) sum += offset;
    }
    return (which == &FlockRules::alignment ? sum / std::max(count, 1.0F) : direction(sum)) * rule.weight;
}

template <int D>
void expect_brute_force_and_equal_paths(const std::vector<Boid<D>>& boids, const FlockRules& rules = {}) {
    const auto forces = forces_on(boids, rules, VectorPath::portable);
    for (const VectorPath path : available_vector_paths())
        EXPECT_TRUE(same_bits(forces_on(boids, rules, path), forces));

    std::size_t compared = 0;
    for (std::size_t i = 0; i < boids.size(); ++i) {
        const auto expect = [&](Vec<D> actual, FlockRule FlockRules::* rule) {
            const auto expected = brute_force(boids, boids[i], rules, rule);
            if (!expected) return;
            ++compared;
            EXPECT_LT(distance(actual, *expected), 0.01F) << "boid " << i << " of " << boids.size();
        };
        expect(forces[i].separation, &FlockRules::separation);
        expect(forces[i].alignment, &FlockRules::alignment);
        expect(forces[i].cohesion, &FlockRules::cohesion);
    }
    EXPECT_GE(compared * 10, boids.size() * 3 * 9);
}

template <class Dimension>
struct FlockRulesIn : testing::Test {};
using RuleDimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(FlockRulesIn, RuleDimensions, );

TYPED_TEST(FlockRulesIn, MatchBruteForceAtEverySize) {
    for (const std::size_t count : {0, 1, 2, 7, 8, 9, 17, 100, 700}) {
        expect_brute_force_and_equal_paths(scattered_boids<TypeParam::value>(count, count));
    }
}

TYPED_TEST(FlockRulesIn, MatchBruteForceUnderRandomRules) {
    Random random(5);
    for (int round = 0; round < 20; ++round) {
        const auto rule = [&] {
            return FlockRule{random.uniform(0, 15), random.uniform(-1, 1), random.uniform(-9, 9)};
        };
        auto boids = scattered_boids<TypeParam::value>(120, round);
        for (std::size_t i = 0; i < boids.size(); i += 10) boids[i].velocity *= 0.0F;
        expect_brute_force_and_equal_paths(boids, {rule(), rule(), rule(), random.uniform(0, 6)});
    }
}

TYPED_TEST(FlockRulesIn, MatchBruteForceWhenEveryoneSeesEveryone) {
    auto boids = scattered_boids<TypeParam::value>(600);
    for (auto& boid : boids) boid.position *= 4 / flock_radius<TypeParam::value>(600);
    expect_brute_force_and_equal_paths(boids);
}

TYPED_TEST(FlockRulesIn, MatchBruteForceWithFarFlocksAndOutliers) {
    constexpr int dimensions = TypeParam::value;
    Random random(3);
    std::vector<Boid<dimensions>> boids;
    for (const float far : {0.0F, 300.0F, -4e3F, 1e5F}) {
        const auto centre = random.direction<dimensions>() * far;
        for (const auto& boid : scattered_boids<dimensions>(80))
            boids.push_back({boid.position + centre, boid.velocity});
    }
    // Pairs that are far out along x but still neighbours along y.
    for (const float far : {1e7F, -3e9F, 2e12F, 1e15F, -1e15F}) {
        for (const float y : {0.0F, 2.0F}) {
            boids.push_back({axis<dimensions>(0) * far + axis<dimensions>(1) * y, random.direction<dimensions>()});
        }
        boids.push_back({Vec<dimensions>(far), random.direction<dimensions>()});
    }
    expect_brute_force_and_equal_paths(boids);
}

TYPED_TEST(FlockRulesIn, MatchBruteForceAlongALine) {
    for (int along = 0; along < TypeParam::value; ++along) {
        auto boids = scattered_boids<TypeParam::value>(200);
        for (auto& boid : boids) boid.position *= axis<TypeParam::value>(along) * 8.0F + 0.05F;
        expect_brute_force_and_equal_paths(boids);
    }
}

TYPED_TEST(FlockRulesIn, MoveBoidsAsTheBenchmarksBaselineDoes) {
    ScalarGridFlock<TypeParam::value> baseline;
    baseline.boids = scattered_boids<TypeParam::value>(300);
    auto flock = flock_of(baseline.boids);
    baseline.step(flock_dt);
    ASSERT_TRUE(flock.step(flock_dt));
    for (std::size_t i = 0; i < baseline.boids.size(); ++i) {
        EXPECT_LT(distance(flock.boids()[i].velocity, baseline.boids[i].velocity), 1e-3F);
        EXPECT_LT(distance(flock.boids()[i].position, baseline.boids[i].position), 1e-3F);
    }
}

TEST(FlockRules, EachPullsItsOwnWay) {
    const auto forces = forces_on<2>({{{0, 0}, {1, 0}}, {{4, 0}, {0, 3}}})[0];
    EXPECT_LT(distance(forces.separation, Vec2(-12, 0)), 1e-5F);
    EXPECT_LT(distance(forces.alignment, Vec2(0, 8)), 1e-5F);
    EXPECT_LT(distance(forces.cohesion, Vec2(8, 0)), 1e-5F);
}

TEST(FlockRules, ANeighbourBehindCountsOnlyWhenCloseOrSeenAllRound) {
    const auto separation_from = [](float behind, float speed, const FlockRules& rules = {}) {
        return forces_on<2>({{{0, 0}, {speed, 0}}, {{-behind, 0}, {1, 0}}}, rules)[0].separation.x;
    };
    EXPECT_EQ(separation_from(2, 1), 0);
    EXPECT_FLOAT_EQ(separation_from(1, 1), 12);
    EXPECT_FLOAT_EQ(separation_from(2, 0), 12);
    EXPECT_FLOAT_EQ(separation_from(2, 1, {.separation = {5, -1, 12}}), 12);
}

TEST(FlockRules, BoidsThatAlreadyAgreeDoNotAlign) {
    for (const Vec3 velocity : {Vec3(0), Vec3(0.3F, -1.7F, 0.9F)}) {
        auto boids = scattered_boids<3>(100);
        for (auto& boid : boids) boid.velocity = velocity;
        for (const auto& forces : forces_on(boids)) EXPECT_EQ(forces.alignment, Vec3(0));
    }
}

TEST(FlockRules, BoidsAHairApartGetFiniteForces) {
    for (const float hair : {1e-5F, 1e-12F, 1e-14F, 1e-16F, 1e-20F, 1e-40F}) {
        const auto forces = forces_on<2>({{{0, 0}, {1e-20F, 0}}, {{hair, 0}, {1e6F, -1e6F}}});
        EXPECT_NEAR(length(forces[0].separation), 12, 1e-3F) << hair;
        EXPECT_LE(length(forces[1].separation + forces[1].alignment + forces[1].cohesion), 28.01F) << hair;
    }
}

}  // namespace
}  // namespace ploy::steering::scenes
