#include <array>

#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/spring_chain.hpp"
#include "rig.hpp"

namespace ploy::steering::test {
namespace {

template <int D>
ChainSettings<D> rope() {
    return {.tight_length = 0.3F,
            .loose_length = 0.3F,
            .stiffness = 0,
            .damping = 0.5F,
            .bend_limit = pi,
            .gravity = at<D>(0, -9.81F)};
}

template <int D>
void hold(SpringChain<D>& chain, const ChainSettings<D>& settings, int frames, float dt = 1.0F / 60) {
    for (int i = 0; i < frames; ++i) chain.update(chain.joints().front(), axis<D>(0), settings, dt);
}

template <int D>
float link_length(const SpringChain<D>& chain, std::size_t link) {
    return distance(chain.joints()[link], chain.joints()[link + 1]);
}

/// Round a circle of radius 2 at 3 units/s, setting off along +x from the origin.
template <int D, class Follow>
void circle(float rate, float seconds, Follow follow) {
    for (long tick = 1; tick <= std::lround(seconds * rate); ++tick) {
        const Vec<D> forward = from_heading<D>(1.5F * static_cast<float>(tick) / rate);
        follow(at<D>(0, 2) - left_of(forward) * 2.0F, forward, 1 / rate);
    }
}

PLOY_SUITE_IN_2D_AND_3D(Chain);

TEST(SolidLinks, ARopeComesToRestOverARockAndATailIsPushedOutOfOne) {
    const std::array rocks{rock(Vec2(1, -1.5F), 1)};
    SpringChain<2> chain({0.6F, 0}, {-1, 0}, 14, rope<2>());
    for (int frame = 0; frame < 1200; ++frame) {
        chain.update(chain.joints().front(), {-1, 0}, rope<2>(), 1.0F / 60);
        ASSERT_TRUE(chain.keep_out(rocks, 0.1F));
        for (const Vec2 joint : chain.joints()) ASSERT_GT(clearance(rocks[0], joint).distance, 0.099F) << frame;
    }
    EXPECT_GT(chain.joints().back().x, 1.9F);
    EXPECT_LT(chain.joints().back().y, -2);
    EXPECT_FALSE(chain.keep_out(rocks, NAN));

    std::array<TailPiece<2>, 12> tail;
    place_tail<2>(tail, {3, -1}, {1, 0}, {});
    ASSERT_TRUE(keep_tail_out<2>(tail, rocks, 0.1F));
    for (const TailPiece<2>& piece : tail) EXPECT_GT(clearance(rocks[0], piece.position).distance, 0.099F);
}

TYPED_TEST(Chain, S6SwingsAlikeInSlowMotionAndAtAnyFrameRate) {
    constexpr int D = TypeParam::value;
    const SpringChain<D> level(at<D>(0, 0), axis<D>(0), 10, rope<D>());
    auto full = level;
    hold(full, rope<D>(), 120);
    EXPECT_GT(distance(full.joints().back(), level.joints().back()), 1.5F);
    for (const int frames : {480, 60, 288}) {
        auto other = level;
        hold(other, rope<D>(), frames, 2 / static_cast<float>(frames));
        EXPECT_LT(distance(full.joints().back(), other.joints().back()), 0.01F) << frames;
    }
}

TYPED_TEST(Chain, S6SurvivesAFrameOfThreeSeconds) {
    constexpr int D = TypeParam::value;
    for (const Vec<D> head : {at<D>(0, 0), at<D>(9, 6, 3)}) {
        SpringChain<D> chain(at<D>(0, 0), axis<D>(0), 10, rope<D>());
        chain.update(head, axis<D>(0), rope<D>(), 3);
        for (std::size_t link = 0; link < 10; ++link) EXPECT_NEAR(link_length(chain, link), 0.3F, 0.006F);
    }
}

TYPED_TEST(Chain, ARopeNeverSwingsAboveItsReleaseAndEndsHangingStill) {
    constexpr int D = TypeParam::value;
    SpringChain<D> chain(at<D>(0, 0), axis<D>(0), 10, rope<D>());
    for (int frame = 0; frame < 1800; ++frame) {
        hold(chain, rope<D>(), 1);
        ASSERT_LT(chain.joints().back().y, 0.01F);
    }
    EXPECT_LT(distance(chain.joints().back(), at<D>(0, -3)), 0.01F);
}

TYPED_TEST(Chain, KeepsItsLengthsAndBendLimitBehindAWildHead) {
    constexpr int D = TypeParam::value;
    Random random(15);
    for (int trial = 0; trial < 10; ++trial) {
        const ChainSettings<D> settings{0.3F, 0.5F, random.uniform(0, 30), random.uniform(0, 15), 0.5F};
        SpringChain<D> chain(at<D>(0, 0), axis<D>(0), 14, settings);
        auto self = mover(at<D>(0, 0));
        WanderState<D> state;
        run(self, 4, [&] {
            chain.update(self.body.position, self.body.forward, settings, self.dt);
            const auto joints = chain.joints();
            for (std::size_t i = 1; i < 14; ++i) {
                EXPECT_NEAR(link_length(chain, i), 0.4F, 0.101F);
                EXPECT_GT(dot(direction(joints[i] - joints[i - 1]), direction(joints[i + 1] - joints[i])), cos(0.51F));
            }
            return wander(self, state, random, {.turn_rate = 5}) + look_where_going(self);
        });
    }
}

TYPED_TEST(Chain, StiffTrailsStraightAndLooseFollowsTheCurve) {
    constexpr int D = TypeParam::value;
    const auto tip_after_circling = [](float stiffness, float rate) {
        const ChainSettings<D> settings{.stiffness = stiffness};
        SpringChain<D> chain(at<D>(0, 0), axis<D>(0), 14, settings);
        circle<D>(rate, 4, [&](Vec<D> head, Vec<D> forward, float dt) { chain.update(head, forward, settings, dt); });
        return chain.joints().back() - at<D>(0, 2);
    };
    EXPECT_LT(length(tip_after_circling(0.5F, 60)), 2);
    EXPECT_GT(length(tip_after_circling(200, 60)), 4.5F);
    EXPECT_LT(distance(tip_after_circling(2, 30), tip_after_circling(2, 144)), 0.01F);
}

TYPED_TEST(Chain, StretchesOnTheMoveTakesNewLengthsAndComesToRest) {
    constexpr int D = TypeParam::value;
    ChainSettings<D> settings;
    SpringChain<D> chain(at<D>(0, 0), axis<D>(0), 14, settings);
    circle<D>(60, 2, [&](Vec<D> head, Vec<D> forward, float dt) { chain.update(head, forward, settings, dt); });
    EXPECT_GT(link_length(chain, 2), 0.38F);
    settings.tight_length = 0.17F;
    hold(chain, settings, 2400);
    for (std::size_t link = 0; link < 14; ++link) EXPECT_NEAR(link_length(chain, link), 0.17F, 1e-3F);
    const auto rested = chain;
    hold(chain, settings, 7);
    EXPECT_LT(distance(chain.joints().back(), rested.joints().back()), 1e-4F);
}

TEST(LongChain, ComesToRestAtAnyStiffnessWithOrWithoutGravity) {
    for (const float stiffness : {0.0F, 2.0F, 8.0F, 200.0F}) {
        for (const float gravity : {0.0F, -9.81F}) {
            const ChainSettings<2> settings{0.3F, 0.6F, stiffness, 3, 0.8F, Vec2(0, gravity)};
            SpringChain<2> chain(Vec2(0.0F), axis<2>(0), 30, settings);
            circle<2>(60, 2, [&](Vec2 head, Vec2 forward, float dt) { chain.update(head, forward, settings, dt); });
            const Vec2 downward = from_heading<2>(radians(200));
            for (int i = 0; i < 80; ++i) chain.update(chain.joints().front(), downward, settings, 0.5F);
            const auto rested = chain;
            chain.update(chain.joints().front(), downward, settings, 0.1F);
            EXPECT_LT(distance(chain.joints().back(), rested.joints().back()), 1e-3F) << stiffness << ", " << gravity;
        }
    }
}

TYPED_TEST(Chain, TeleportsWholeAndIgnoresWhatIsNotANumber) {
    constexpr int D = TypeParam::value;
    SpringChain<D> chain(at<D>(0, 0), axis<D>(0), 5);
    const auto before = chain;
    chain.update(Vec<D>(NAN), axis<D>(0), {}, 0.1F);
    chain.update(at<D>(1, 0), axis<D>(0), {}, NAN);
    EXPECT_EQ(chain, before);
    chain.teleport(at<D>(0, 50));
    hold(chain, {}, 5);
    EXPECT_LT(distance(chain.joints().back(), at<D>(-1.7F, 50)), 1e-3F);
}

TEST(ChainInput, BadNumbersAreNamedAndChangeNothing) {
    const Vec2 ahead(1, 0);
    SpringChain<2> chain(Vec2(0), ahead, 4);
    const SpringChain<2> laid = chain;
    EXPECT_EQ(chain.update(Vec2(NAN), ahead, {}, 0.1F).message(), "head is not a finite number");
    EXPECT_EQ(chain.update(ahead, ahead, {.stiffness = NAN}, 0.1F).message(), "stiffness is not a finite number");
    EXPECT_FALSE(chain.update(ahead, ahead, {.gravity = Vec2(INFINITY)}, 0.1F));
    EXPECT_EQ(chain.update(ahead, ahead, {}, -0.1F).message(), "dt is -0.1, and must be 0 or more");
    EXPECT_FALSE(chain.teleport(Vec2(INFINITY)));
    EXPECT_EQ(chain.place({0, -1e30F}, ahead, {}).message(), "head is -1e+30, and must be from -1e+15 to 1e+15");
    EXPECT_TRUE(chain.update(ahead, ahead, {}, 0));
    EXPECT_EQ(chain, laid);
    EXPECT_TRUE(chain.place({4, 5}, axis<2>(1), {}));
    EXPECT_EQ(chain, SpringChain<2>({4, 5}, axis<2>(1), laid.joints().size() - 1));

    std::array<TailPiece<2>, 3> tail;
    ASSERT_TRUE(place_tail(tail, Vec2(0), ahead, {}));
    const auto linked = tail;
    EXPECT_FALSE(place_tail(tail, Vec2(NAN), ahead, {}));
    EXPECT_FALSE(update_tail(tail, ahead, ahead, {.mass = NAN}, 0.1F));
    EXPECT_FALSE(update_tail(tail, ahead, ahead, {}, INFINITY));
    EXPECT_EQ(tail, linked);
    tail[1].velocity.x = NAN;
    EXPECT_EQ(update_tail(tail, ahead, ahead, {}, 0.1F).message(), "velocity of element 1 is not a finite number");
    EXPECT_EQ(tail[2], linked[2]);
}

TEST(Taper, NarrowsOnlyTheLastPart) {
    EXPECT_FLOAT_EQ(taper(6, 11), 1);
    EXPECT_FLOAT_EQ(taper(8, 11), 0.625F);
    EXPECT_FLOAT_EQ(taper(10, 11), 0.25F);
}

template <int D>
std::array<TailPiece<D>, 8> circled_tail(const TailSettings& settings, float rate = 60) {
    std::array<TailPiece<D>, 8> tail;
    place_tail(tail, at<D>(0, 0), axis<D>(0), settings);
    circle<D>(rate, 3, [&](Vec<D> base, Vec<D> forward, float dt) { update_tail(tail, base, forward, settings, dt); });
    return tail;
}

PLOY_SUITE_IN_2D_AND_3D(AnchorTail);

TYPED_TEST(AnchorTail, BothModesFollowTheBaseAlikeAtAnyFrameRate) {
    constexpr int D = TypeParam::value;
    for (const TailMode mode : {TailMode::physical, TailMode::light}) {
        const auto slow = circled_tail<D>({.mode = mode}, 30);
        const auto fast = circled_tail<D>({.mode = mode}, 144);
        EXPECT_LT(distance(slow.back().position, fast.back().position), 0.05F);
        for (const auto& piece : slow) {
            EXPECT_NEAR(distance(piece.position, at<D>(0, 2)), 2, 0.4F);
            EXPECT_LT(distance(piece.anchor, piece.position - piece.forward * 0.3F), 1e-5F);
        }
    }
}

TYPED_TEST(AnchorTail, NeitherModeJittersAtRest) {
    constexpr int D = TypeParam::value;
    for (const TailMode mode : {TailMode::physical, TailMode::light}) {
        for (const float straighten : {0.0F, 4.0F}) {
            const TailSettings settings{.mode = mode, .straighten = straighten};
            auto tail = circled_tail<D>(settings);
            const TailPiece<D> base = tail.front();
            for (int frame = 0; frame < 600; ++frame) {
                const auto before = tail;
                update_tail(tail, base.position, base.forward, settings, 1.0F / 60);
                if (frame < 500) continue;
                ASSERT_LT(distance(tail.back().position, before.back().position), 1e-5F);
                ASSERT_LT(distance(tail.back().forward, before.back().forward), 1e-5F);
            }
            EXPECT_LT(distance(tail[7].position, tail[6].anchor), 1e-3F);
            EXPECT_EQ(dot(tail.back().forward, base.forward) > 0.999F, straighten > 0);
        }
    }
}

TYPED_TEST(AnchorTail, APieceIsPutBackAtTheMaximumDistance) {
    constexpr int D = TypeParam::value;
    const TailSettings settings{.max_distance = 0.1F, .pull = 20};
    auto tail = circled_tail<D>(settings);
    update_tail(tail, at<D>(90, 40, 10), axis<D>(1), settings, 3);
    for (std::size_t i = 1; i < tail.size(); ++i) {
        EXPECT_NEAR(distance(tail[i].position, tail[i - 1].anchor), 0.1F, 1e-4F);
    }
}

TYPED_TEST(AnchorTail, AMovingParentDisturbsOnlyThePhysicalMode) {
    constexpr int D = TypeParam::value;
    for (const TailMode mode : {TailMode::physical, TailMode::light}) {
        auto alone = circled_tail<D>({.mode = mode});
        auto carried = alone;
        for (auto& piece : carried) piece.position += at<D>(3, 1);
        update_tail(alone, at<D>(-2, 2), axis<D>(0), {.mode = mode}, 0.02F);
        update_tail(carried, at<D>(-2, 2), axis<D>(0), {.mode = mode}, 0.02F);
        EXPECT_EQ(alone == carried, mode == TailMode::light);
    }
}

TYPED_TEST(AnchorTail, AGamesOwnBodiesMoveAsTheTailWould) {
    constexpr int D = TypeParam::value;
    const TailSettings settings{.max_distance = 0.1F, .pull = 1200, .mass = 2, .drag = 64};
    std::array<TailPiece<D>, 8> tail;
    place_tail(tail, at<D>(0, 0), axis<D>(0), settings);
    auto bodies = tail;
    std::array<TailPull<D>, 8> pulls;
    float corrected = 0;
    circle<D>(240, 3, [&](Vec<D> base, Vec<D> forward, float dt) {
        pull_tail(tail, base, forward, settings, dt, pulls);
        for (std::size_t i = 1; i < tail.size(); ++i) {
            corrected += length(pulls[i].correction);
            tail[i].velocity = bodies[i].velocity += pulls[i].force / settings.mass * dt;
            tail[i].position = bodies[i].position += pulls[i].correction + bodies[i].velocity * dt;
        }
    });
    EXPECT_GT(corrected, 0);
    EXPECT_LT(distance(bodies.back().position, circled_tail<D>(settings).back().position), 0.1F);
}

}  // namespace
}  // namespace ploy::steering::test
