#include <algorithm>
#include <set>

#include "ploy/body/library.hpp"
#include "session.hpp"

// A World's answers about who is near, against a look at everyone.
namespace ploy::test {
namespace {

using body::Presence;

/// Of those in range that pass the test, or -1.
float least_distance(std::span<const Presence* const> all, Vec centre, float range, body::Surroundings::Accept test) {
    float least = -1;
    for (const Presence* one : all) {
        const float gap = steering::length_squared(one->body.position - centre);
        if (gap <= range * range && test(*one) && (least < 0 || gap < least)) least = gap;
    }
    return least;
}

void expect_true_answers(body::Context& c, float scale) {
    std::vector<const Presence*> all;
    c.world.each_near(Vec(0.0F), body::unbounded, [&](const Presence& one) { all.push_back(&one); });
    const Vec centre = c.self.body.position + c.flat(c.self.random.in_ball<3>()) * (20 * scale);
    const float range = c.self.random.below(3) == 0 ? body::unbounded : c.self.random.uniform(0, 30) * scale;
    const std::uint32_t rarity = 1 + c.self.random.below(40);
    const auto accept = [&](const Presence& one) { return one.handle.index % rarity == 0; };
    const auto distance_of = [&](const Presence* one) {
        return one ? steering::length_squared(one->body.position - centre) : -1;
    };
    for (const body::Tag tag : {body::Tag(), body::Tag("crate"), body::Tag("few"), body::Tag("nothing")}) {
        const auto fits = [&](const Presence& one) { return (!tag.valid() || one.has(tag)) && accept(one); };
        EXPECT_EQ(distance_of(c.world.nearest(centre, range, tag, accept)), least_distance(all, centre, range, fits));
    }
    const auto is_enemy = [&](const Presence& one) { return one.is_agent() && one.team != c.self.team && accept(one); };
    EXPECT_EQ(distance_of(c.world.nearest_enemy(centre, range, c.self.team, accept)),
              least_distance(all, centre, range, is_enemy));
    std::multiset<const Presence*> visited;
    c.world.each_near(centre, range, [&](const Presence& one) { visited.insert(&one); });
    std::erase_if(all, [&](const Presence* one) { return distance_of(one) > range * range; });
    EXPECT_EQ(visited, std::multiset(all.begin(), all.end()));
}

TEST(Presences, AreFoundAtAnyScaleAndHoweverTheyComeAndGo) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        const float scale = std::array{0.01F, 1.0F, 500.0F}[seed % 3];
        int asked = 0;
        auto library = std::make_shared<body::Library>(body::Library::builtin());
        library->add_trait({"asks", "Asks."}, [&](const body::Parameters&) {
            return body::Trait{.sense = [&](body::Context& c) {
                ++asked;
                expect_true_answers(c, scale);
            }};
        });
        const auto at = [&](float x) { return "[" + std::to_string(x) + (seed % 2 == 0 ? ", 7]" : ", 7, 3]"); };
        const auto group = [&](int count, float spread, float x) {
            return R"("count": )" + std::to_string(count) + R"(, "spread": )" + std::to_string(spread * scale) +
                   R"(, "position": )" + at(x);
        };
        const float middle = seed < 6 ? 0 : 4000 * scale;
        Session session(R"("agents": [{"name": "asker", "body": [{"kind": "asks"}]},
                {"name": "walker", "idle": {"strategy": "wander"}},
                {"name": "taker", "idle": {"strategy": "pick_up", "within": 9999, "target": {"kind": "nearest", "tag": "crate"}}}],
            "scenes": [{"name": "s", "spawns": [
                {"name": "few", "agent": "asker", "team": "many", )" +
                            group(8, 20, middle) + R"(},
                {"name": "many", "agent": "walker", )" +
                            group(300, 25, middle) + R"(},
                {"name": "heap", "agent": "walker", )" +
                            group(60, 0, middle + 9 * scale) + R"(},
                {"name": "stray", "agent": "walker", "position": )" +
                            at(9e8F) + R"(},
                {"name": "thief", "agent": "taker", "position": )" +
                            at(middle) + R"(}],
                "events": [{"tick": 4, "agent": "heap", "leave": true}],
                "objects": [{"kind": "pickup", "tag": "crate", "respawn": 0.05, )" +
                            group(250, 30, middle) + "}]}]",
                        {.seed = seed, .library = library});
        session.run(10);
        EXPECT_EQ(asked, 80);
        EXPECT_GT(session.count({{"event", "pickup"}}), 3U);
    }
}

}  // namespace
}  // namespace ploy::test
