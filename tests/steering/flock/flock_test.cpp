#include <gtest/gtest.h>

#include "steering/flock/flock_scene.hpp"
#include "steering/flock/schedules.hpp"
#include "support/allocations.hpp"

namespace ploy::steering::scenes {
namespace {

template <int D>
Flock<D> flown(Flock<D> flock, int steps, const ParallelFor& parallel_for = {}) {
    for (int step = 0; step < steps; ++step) EXPECT_TRUE(flock.step(flock_dt, parallel_for));
    return flock;
}

template <int D>
double mean_speed_over(int seconds, int hertz) {
    Flock<D> flock = flock_of(scattered_boids<D>(1000));
    double sum = 0;
    for (int step = 1; step <= seconds * hertz; ++step) {
        flock.step(1.0F / static_cast<float>(hertz));
        if (step % (hertz / 6) != 0) continue;
        for (const Boid<D>& boid : flock.boids()) sum += length(boid.velocity);
    }
    return sum / (1000.0 * seconds * 6);
}

TEST(Flock, S7MeanSpeedDoesNotDependOnTheTickRate) {
    for (const int seconds : {1, 10}) {
        EXPECT_NEAR(mean_speed_over<2>(seconds, 30) / mean_speed_over<2>(seconds, 144), 1, 0.02) << seconds << " s";
        EXPECT_NEAR(mean_speed_over<3>(seconds, 30) / mean_speed_over<3>(seconds, 144), 1, 0.02) << seconds << " s";
    }
}

TEST(Flock, RandomHeadingsBecomeShared) {
    const auto agreement = [](const Flock<3>& flock) {
        float sum = 0;
        float pairs = 0;
        for (const auto& a : flock.boids()) {
            for (const auto& b : flock.boids()) {
                if (&a == &b || distance(a.position, b.position) > 7) continue;
                sum += dot(direction(a.velocity), direction(b.velocity));
                ++pairs;
            }
        }
        return sum / pairs;
    };
    const auto flock = flock_of(scattered_boids<3>(200));
    EXPECT_LT(agreement(flock), 0.1F);
    EXPECT_GT(agreement(flown(flock, 900)), 0.6F);
}

TEST(Flock, BoidsSpawnedOnOnePointSpreadOut) {
    const auto flock = flown(flock_of(std::vector<Boid<2>>(20, {{3, 3}, {1, 0}})), 240);
    for (const auto& a : flock.boids()) {
        for (const auto& b : flock.boids()) EXPECT_TRUE(&a == &b || distance(a.position, b.position) > 0.05F);
    }
}

TEST(Flock, SteeringOfTheGamesOwnIsAddedWithinTheLimits) {
    Flock<2> flock;
    const BoidHandle boid = *flock.add({});
    ASSERT_TRUE(flock.set_steering(boid, {0, 100}));
    flock.step(0.1F);
    EXPECT_FLOAT_EQ(flock.get(boid)->velocity.y, 2.7F);
    EXPECT_FLOAT_EQ(flown(flock, 60).get(boid)->velocity.y, 9);
}

TEST(Flock, EveryPathAndThreadCountGivesTheSameBits) {
    const auto boids = scattered_boids<3>(5000);
    const auto expected = flown(flock_of(boids, VectorPath::portable), 5);
    std::size_t jobs = 0;
    for (const VectorPath path : available_vector_paths()) {
        for (const ParallelFor& schedule : {ParallelFor(), on_threads(2), on_threads(7), backwards(jobs)}) {
            EXPECT_TRUE(same_bits(flown(flock_of(boids, path), 5, schedule).boids(), expected.boids()));
        }
    }
    EXPECT_GT(jobs, 100U);
}

TEST(Flock, ACopyCarriesOnAsTheOriginalDoes) {
    auto flock = flock_of(scattered_boids<2>(300));
    const BoidHandle boid = flock.handle_at(7);
    flock.set_steering(boid, {5, 0});
    flock.step(flock_dt);
    const auto snapshot = flock;
    for (int step = 0; step < 30; ++step) flock.step(flock_dt);
    EXPECT_TRUE(same_bits(flown(snapshot, 30).boids(), flock.boids()));
    EXPECT_NE(*snapshot.get(boid), *flock.get(boid));
}

TEST(Flock, ASteadyStepAllocatesNothingEvenAsTheFlockScatters) {
    auto flock = flock_of(scattered_boids<3>(3000));
    std::size_t jobs = 0;
    const ParallelFor schedule = backwards(jobs);
    flock.step(flock_dt);
    const std::size_t before = test::allocations();
    for (const float spread : {1.0F, 1.5F, 100.0F, 1e6F}) {
        for (std::size_t i = 0; i < 3000; ++i) flock.teleport(flock.handle_at(i), flock.boids()[i].position * spread);
        flock.step(flock_dt);
        flock.step(flock_dt, schedule);
    }
    EXPECT_EQ(test::allocations(), before);
}

TEST(Flock, HandlesFollowTheirBoidsThroughAddsAndRemovals) {
    Flock<2> flock;
    Random random(9);
    std::vector<std::pair<BoidHandle, Vec2>> live;
    std::vector<BoidHandle> dead{BoidHandle{}, BoidHandle{1000, 1}};
    for (int round = 0; round < 500; ++round) {
        if (live.empty() || random.below(5) < 3) {
            const Vec2 position(static_cast<float>(round) * 20, 0);
            live.emplace_back(*flock.add({position}), position);
        } else {
            const auto victim = live.begin() + random.below(static_cast<std::uint32_t>(live.size()));
            ASSERT_TRUE(flock.remove(victim->first));
            dead.push_back(victim->first);
            live.erase(victim);
        }
        ASSERT_TRUE(flock.step(flock_dt));
    }
    EXPECT_EQ(flock.boids().size(), live.size());
    for (const auto& [handle, position] : live) EXPECT_EQ(flock.get(handle)->position, position);
    dead.push_back(flock.handle_at(live.size()));
    for (const BoidHandle handle : dead) {
        for (const Status& status : {flock.get(handle).status, flock.remove(handle), flock.teleport(handle, {}),
                                     flock.set_velocity(handle, {}), flock.set_steering(handle, {})}) {
            EXPECT_EQ(status.code, StatusCode::stale_handle);
        }
    }
}

TEST(Flock, ATeleportedBoidFlocksAtItsNewPlace) {
    Flock<2> flock;
    const BoidHandle resident = *flock.add({{0, 0}});
    const BoidHandle visitor = *flock.add({{1e9F, 0}});
    flock.step(flock_dt);
    EXPECT_EQ(flock.get(resident)->velocity, Vec2(0));
    ASSERT_TRUE(flock.teleport(visitor, {8, 0}));
    flock.step(flock_dt);
    EXPECT_GT(flock.get(resident)->velocity.x, 0);
}

TEST(Flock, BadInputIsRefusedAndChangesNothing) {
    auto flock = flock_of(scattered_boids<2>(10));
    const auto before = flock;
    const BoidHandle boid = flock.handle_at(0);
    EXPECT_EQ(flock.add({{not_a_number, 0}}).status.message(), "position is not a finite number");
    EXPECT_EQ(flock.teleport(boid, {0, 1e30F}).message(), "position is 1e+30, and must be from -1e+15 to 1e+15");
    EXPECT_EQ(flock.set_velocity(boid, {endless, 0}).message(), "velocity is not a finite number");
    EXPECT_EQ(flock.set_steering(boid, {0, not_a_number}).message(), "acceleration is not a finite number");
    EXPECT_EQ(flock.set_rules({.cohesion = {9, 2, 8}}).message(), "cohesion.cosine is 2, and must be from -1 to 1");
    EXPECT_EQ(flock.step(not_a_number).message(), "dt is not a finite number");
    EXPECT_EQ(flock.step(-1).message(), "dt is -1, and must be from 0 to 1000000");
    EXPECT_TRUE(flock.step(0));
    EXPECT_TRUE(same_bits(flock.boids(), before.boids()));
    EXPECT_TRUE(same_bits(flown(flock, 3).boids(), flown(before, 3).boids()));
}

TEST(FlockSolver, NamesTheFirstBadBoidAndWritesNothing) {
    auto boids = scattered_boids<3>(5000);
    const std::vector<Vec3> untouched(boids.size(), Vec3(1));
    std::vector<Vec3> out = untouched;
    FlockSolver<3> solver;
    EXPECT_EQ(solver.accelerations({}, boids, std::span(out).first(9)).code, StatusCode::wrong_size);
    boids[4500].position.y = endless;
    boids[3000].velocity.z = not_a_number;
    EXPECT_EQ(solver.accelerations({}, boids, out, on_threads(2)).message(),
              "velocity of element 3000 is not a finite number");
    EXPECT_TRUE(same_bits(out, untouched));
}

TEST(FlockSolver, ResultsDoNotDependOnWhatItSolvedBefore) {
    const auto small = scattered_boids<2>(37);
    const auto large = scattered_boids<2>(90, 2);
    std::vector<Vec2> expected(small.size());
    std::vector<Vec2> out(large.size());
    FlockSolver<2> used;
    ASSERT_TRUE(FlockSolver<2>().accelerations({}, small, expected));
    ASSERT_TRUE(used.accelerations({}, large, out));
    out.resize(small.size());
    ASSERT_TRUE(used.accelerations({}, small, out));
    EXPECT_TRUE(same_bits(out, expected));
}

}  // namespace
}  // namespace ploy::steering::scenes
