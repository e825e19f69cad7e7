#include "rig.hpp"

namespace ploy::steering::test {
namespace {

TEST(Maths, AgreesWithTheStandardLibrary) {
    Random random(3);
    for (int i = 0; i < 5000; ++i) {
        const float x = random.uniform(-80, 80);
        const float y = random.uniform(-80, 80);
        ASSERT_NEAR(sin(x), std::sin(double{x}), 1e-7) << x;
        ASSERT_NEAR(cos(x), std::cos(double{x}), 1e-7) << x;
        ASSERT_NEAR(atan2(y, x), std::atan2(double{y}, double{x}), 2e-7) << x << ", " << y;
        ASSERT_NEAR(exp(x) / std::exp(double{x}), 1, 2e-7) << x;
    }
}

TEST(Maths, HandlesTheExtremes) {
    EXPECT_EQ(atan2(0, 0), 0);
    EXPECT_EQ(atan2(0, -1), pi);
    EXPECT_EQ(exp(-1e30F), 0);
    EXPECT_EQ(exp(1e30F), INFINITY);
    EXPECT_LE(std::abs(sin(1e30F)), 1);
    EXPECT_TRUE(std::isnan(cos(INFINITY)));
    EXPECT_EQ(eased_share(INFINITY, 0), 0);
    EXPECT_EQ(eased_share(INFINITY, 1), 1);
}

TEST(Maths, RotationsCarryOneDirectionOntoAnother) {
    Random random(4);
    for (int i = 0; i < 200; ++i) {
        const Vec3 from = random.direction<3>();
        const Vec3 to = i % 10 == 0 ? -from : random.direction<3>();
        EXPECT_LT(distance(rotated(from, rotation_between(from, to)), to), 1e-5F);
    }
}

TEST(Random, RepeatsForASeedAndDiffersBetweenStreams) {
    EXPECT_EQ(Random(5, 1).next(), Random(5, 1).next());
    EXPECT_NE(Random(5, 1).next(), Random(5, 2).next());
    EXPECT_NE(Random(5, 1).next(), Random(6, 0).next());
}

TEST(Random, HasTheStatedDistributions) {
    Random random(9);
    constexpr int count = 10000;
    float squares = 0;
    float inner = 0;
    float twos = 0;
    Vec3 drift(0.0F);
    for (int i = 0; i < count; ++i) {
        const float normal = random.normal();
        squares += normal * normal;
        inner += length(random.in_ball<2>()) < 0.5F ? 1.0F : 0.0F;
        twos += random.below(3) == 2 ? 1.0F : 0.0F;
        drift += random.direction<3>();
    }
    EXPECT_NEAR(squares / count, 1, 0.05F);
    EXPECT_NEAR(inner / count, 0.25F, 0.02F);
    EXPECT_NEAR(twos / count, 1.0F / 3, 0.02F);
    EXPECT_LT(length(drift) / count, 0.03F);
}

}  // namespace
}  // namespace ploy::steering::test
