#include "ploy/model/curve.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "ploy/model/detail/power.hpp"

namespace ploy::model {
namespace {

/// From 0 to below 1, and the same everywhere.
double share_from(std::mt19937_64& random) { return static_cast<double>(random() >> 11U) * 0x1p-53; }

double output_of(const Curve& curve, double input) { return CurveFunction(CurveFunction::table_of(curve))(input); }

TEST(Curves, AreStraightBetweenPointsAndLevelBeyondThem) {
    const Curve curve{.points = {{0, 0.1}, {10, 0.4}, {30, -1}}};
    EXPECT_EQ(output_of(curve, -1e300), 0.1);
    EXPECT_EQ(output_of(curve, 1), 0.13);
    EXPECT_EQ(output_of(curve, 10), 0.4);
    EXPECT_EQ(output_of(curve, 17), -0.09);
    EXPECT_EQ(output_of(curve, 31), -1);
    EXPECT_TRUE(std::isnan(output_of(curve, NAN)));
    EXPECT_EQ(output_of({.points = {{3, 7}}, .smooth = true}, 4), 7);
    EXPECT_EQ(output_of({.points = {{0, 0}, {4, 32}}, .smooth = true}, 1), 5) << "two points ease in and out";
}

Curve random_curve(std::mt19937_64& random) {
    Curve curve{.smooth = random() % 3 > 0};
    const double width = std::ldexp(1, static_cast<int>(random() % 40) - 20);
    const double height = std::ldexp(1, static_cast<int>(random() % 40) - 20);
    double input = width * (100 * share_from(random) - 50);
    for (auto count = 2 + random() % 6; count > 0; --count) {
        const bool level = !curve.points.empty() && random() % 5 == 0;
        curve.points.push_back({input, level ? curve.points.back()[1] : height * (share_from(random) - 0.3)});
        input += width * (0.01 + share_from(random));
    }
    return curve;
}

TEST(Curves, GoOneWayBetweenPointsAndStayWithinTheirBounds) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 300; ++round) {
        const Curve curve = random_curve(random);
        const std::vector<double> table = CurveFunction::table_of(curve);
        const CurveFunction function(table);
        for (std::size_t i = 1; i < curve.points.size(); ++i) {
            const Coordinates& from = curve.points[i - 1];
            const Coordinates& to = curve.points[i];
            ASSERT_EQ(function(to[0]), to[1]);
            double before = from[1];
            for (int step = 1; step < 20; ++step) {
                const double output = function(from[0] + (to[0] - from[0]) * step / 20);
                ASSERT_TRUE(output >= std::min(before, to[1]) && output <= std::max(before, to[1])) << round;
                before = output;
            }
        }
        const double span = curve.points.back()[0] - curve.points.front()[0];
        const double low = curve.points.front()[0] + span * (1.2 * share_from(random) - 0.2);
        const double high = low + span * share_from(random) * (round % 2 == 0 ? 1 : 1e-13);
        const auto [least, most] = function.outputs(low, high);
        for (int step = 0; step <= 40; ++step) {
            const double output = function(std::min(low + (high - low) * step / 40, high));
            ASSERT_TRUE(output >= least && output <= most) << round;
        }
    }
}

TEST(Curves, ASmoothOneHasNoCorners) {
    const Curve curve{.points = {{0, 0}, {1, 1}, {5, 2}, {6, 9}, {9, 3}}, .smooth = true};
    for (const Coordinates& point : curve.points) {
        constexpr double step = 1e-6;
        EXPECT_NEAR((point[1] - output_of(curve, point[0] - step)) / step,
                    (output_of(curve, point[0] + step) - point[1]) / step, 1e-3);
    }
    EXPECT_GT(output_of(curve, 1.01) - 1, 0.003) << "it keeps rising through a point";
}

TEST(Powers, AreCloseToTheTrueOnes) {
    std::mt19937_64 random(2);
    for (int round = 0; round < 20'000; ++round) {
        const double base = round % 3 == 0
                                ? 1 + std::ldexp(share_from(random) - 0.5, -static_cast<int>(random() % 40))
                                : std::ldexp(0.5 + share_from(random), static_cast<int>(random() % 200) - 100);
        double exponent = (1380 * share_from(random) - 690) / std::log(base) / (round % 2 == 0 ? 1 : 100);
        if (round % 5 == 0) exponent = std::trunc(exponent);
        const double expected = std::pow(base, exponent);
        ASSERT_NEAR(decimal::power(base, exponent) / expected, 1, decimal::power_error) << base << " ^ " << exponent;
    }
}

TEST(Powers, HaveTheSameBitsEverywhere) {
    std::mt19937_64 random(3);
    const Curve curve{.points = {{0, 0}, {1, 1}, {5, 2}, {9, -3}}, .smooth = true};
    std::uint64_t hash = 0;
    for (int round = 0; round < 2000; ++round) {
        const double base = 10 * share_from(random);
        const double exponent = 40 * share_from(random) - 20;
        for (const double result : {decimal::power(base, exponent), decimal::power(-base, std::floor(exponent)),
                                    decimal::square_root(base), output_of(curve, base)})
            hash = (hash ^ std::bit_cast<std::uint64_t>(result) ^ hash >> 29U) * 0x100000001B3ULL;
    }
    EXPECT_EQ(hash, 1971857469940855677U);
}

}  // namespace
}  // namespace ploy::model
