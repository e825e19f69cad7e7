#include "ploy/model/detail/decimal.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <string>

#include "ploy/core/text.hpp"

namespace ploy {
namespace {

/// The double that a file gives for `units` times ten to `exponent`. Sums and products of units are exact.
double written(std::int64_t units, int exponent) {
    return text::parse_number(std::to_string(units) + 'e' + std::to_string(exponent)).value();
}

class Decimals : public testing::Test {
protected:
    int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

    /// Not 0, of either sign, and of up to this many digits.
    std::int64_t units(int digits) {
        std::uint64_t limit = 1;
        for (int i = between(1, digits); i > 0; --i) limit *= 10;
        return static_cast<std::int64_t>(1 + random_() % (limit - 1)) * (between(0, 1) == 0 ? 1 : -1);
    }

    int exponent() { return between(0, 3) == 0 ? between(-130, 130) : between(-14, 8); }

    /// From a few units in the last place away to a part in ten thousand million, where results are likeliest to move.
    double nudged(double value, int direction) {
        if (between(0, 3) == 0) return value;
        return value + direction * std::abs(value) * std::ldexp(between(1, 15), -between(36, 55));
    }

private:
    std::mt19937_64 random_{13};
};

TEST_F(Decimals, SumsAreThoseOfExactArithmetic) {
    for (int trial = 0; trial < 20'000; ++trial) {
        const std::int64_t a = units(14);
        const std::int64_t b = between(0, 3) == 0 && std::abs(a) < 90'000'000'000'000 ? units(2) - a : units(14);
        const int e = exponent();
        ASSERT_EQ(decimal::add(written(a, e), written(b, e)), written(a + b, e)) << a << " + " << b << ", e" << e;
    }
}

TEST_F(Decimals, ProductsAndQuotientsAreThoseOfExactArithmetic) {
    for (int trial = 0; trial < 20'000; ++trial) {
        const int digits = between(1, 13);
        const std::int64_t a = units(digits);
        const std::int64_t b = units(14 - digits);
        const int e = exponent();
        const int f = exponent();
        ASSERT_EQ(decimal::multiply(written(a, e), written(b, f)), written(a * b, e + f)) << a << " * " << b;
        ASSERT_EQ(decimal::divide(written(a * b, e + f), written(b, f)), written(a, e)) << a * b << " / " << b;
    }
}

TEST_F(Decimals, EqualSharesMakeTheWholeAndLeaveNothing) {
    for (int trial = 0; trial < 2000; ++trial) {
        const double whole = written(units(4), between(-12, 4));
        const int count = between(2, 60);
        const double share = decimal::divide(whole, count);
        double sum = 0;
        double left = whole;
        for (int i = 0; i < count; ++i) {
            sum = decimal::add(sum, share);
            left = decimal::subtract(left, share);
        }
        ASSERT_EQ(sum, whole) << count;
        ASSERT_EQ(left, 0) << whole << " / " << count;
        ASSERT_EQ(decimal::multiply(share, count), whole) << count;
    }
}

TEST_F(Decimals, BoundsHoldForNeighbouringOperands) {
    for (int trial = 0; trial < 100'000; ++trial) {
        const int e = exponent();
        const std::int64_t first = units(between(1, 15));
        const std::int64_t second = between(0, 2) == 0 ? units(2) - first : units(between(1, 15));
        const double a = nudged(written(first, e), between(-1, 1));
        const double b = nudged(written(second, e), between(-1, 1));
        ASSERT_GE(decimal::add(nudged(a, 1), nudged(b, 1)), decimal::around_sum(a, b).low) << trial;
        ASSERT_LE(decimal::add(nudged(a, -1), nudged(b, -1)), decimal::around_sum(a, b).high) << trial;
        const int up = b < 0 ? -1 : 1;
        ASSERT_GE(decimal::multiply(nudged(a, up), b), decimal::around_product(a * b).low) << trial;
        ASSERT_LE(decimal::multiply(nudged(a, -up), b), decimal::around_product(a * b).high) << trial;
        if (b == 0) continue;
        ASSERT_GE(decimal::divide(nudged(a, up), b), decimal::around_product(a / b).low) << trial;
        ASSERT_LE(decimal::divide(nudged(a, -up), b), decimal::around_product(a / b).high) << trial;
    }
}

TEST_F(Decimals, AFloatStandsForWhatWasWritten) {
    for (int trial = 0; trial < 5000; ++trial) {
        const double value = written(units(6), between(-20, 0));
        ASSERT_EQ(decimal::from_float(static_cast<float>(value)), value);
    }
    EXPECT_EQ(decimal::from_float(1.0F / 3), double{1.0F / 3});
}

TEST_F(Decimals, NothingThatCountsIsRoundedAway) {
    EXPECT_EQ(decimal::add(9'007'199'254'740'990, 1), 9'007'199'254'740'991);
    EXPECT_EQ(decimal::multiply(94'906'265, 94'906'265), 9'007'199'136'250'225);
    EXPECT_LT(decimal::divide(1'999'999'999'999'999, 1e15), 2);
    EXPECT_EQ(decimal::multiply(200'000'000'000'101, 0.5), 100'000'000'000'050.5);
    EXPECT_GT(decimal::add(1, 1e-15), 1);
    EXPECT_GT(decimal::add(1e12, 0.001), 1e12);
}

TEST_F(Decimals, TheEndsOfTheRangeAreLeftAlone) {
    constexpr double largest = std::numeric_limits<double>::max();
    constexpr double least = std::numeric_limits<double>::denorm_min();
    EXPECT_TRUE(std::isinf(decimal::add(largest, largest)));
    EXPECT_EQ(decimal::multiply(largest, 0.5), largest / 2);
    EXPECT_EQ(decimal::add(least, least), 2 * least);
    EXPECT_TRUE(std::isnan(decimal::add(0.1, NAN)));
    EXPECT_TRUE(std::isnan(decimal::multiply(NAN, 0.1)));
}

}  // namespace
}  // namespace ploy
