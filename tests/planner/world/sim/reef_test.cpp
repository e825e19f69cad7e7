#include <algorithm>
#include <map>

#include "session.hpp"

namespace ploy::test {
namespace {

/// What the trace does not hold, for one tick.
struct ReefMoment {
    /// The median distance of a fish from the school's centre.
    float spread = 0;
    float nearest_fish = 1e9F;
    float snake_length = 0;
};

ReefMoment measure_reef(const World& world) {
    ReefMoment moment;
    const sim::AgentView snake = world.agent_at(0);
    for (std::size_t i = 1; i < snake.joints.size(); ++i) {
        moment.snake_length += steering::distance(snake.joints[i - 1].position, snake.joints[i].position);
    }
    const std::size_t fish = world.agent_count() - 1;
    Vec centre(0.0F);
    for (std::size_t i = 1; i <= fish; ++i) centre += world.agent_at(i).position / static_cast<float>(fish);
    std::vector<float> gaps;
    for (std::size_t i = 1; i <= fish; ++i) {
        gaps.push_back(steering::distance(centre, world.agent_at(i).position));
        moment.nearest_fish =
            std::min(moment.nearest_fish, steering::distance(snake.position, world.agent_at(i).position));
    }
    std::ranges::sort(gaps);
    moment.spread = gaps[fish / 2];
    return moment;
}

/// The tick of the snake's first such event at or after `from`, or -1.
std::int64_t snake_event(const Session& session, std::int64_t from, const char* event, const char* key,
                         const char* name) {
    for (const Value& line : session.lines({{"agent", "snake"}, {"event", event}, {key, name}})) {
        const auto tick = static_cast<std::int64_t>(line["tick"].number());
        if (tick >= from) return tick;
    }
    return -1;
}

/// Whether the school has spread to nearly twice its size at `from`, and then closed up again.
bool scatters_and_regroups(std::span<const ReefMoment> moments, std::int64_t from) {
    const float schooled = moments[from].spread;
    const auto scattered = std::find_if(moments.begin() + from, moments.end(),
                                        [&](const ReefMoment& moment) { return moment.spread > 1.8F * schooled; });
    return std::any_of(scattered, moments.end(),
                       [&](const ReefMoment& moment) { return moment.spread < 1.3F * schooled; });
}

class Reef : public testing::TestWithParam<std::uint64_t> {};

TEST_P(Reef, TheSnakeRoamsChargesBitesAndRoamsAgainWhileTheSchoolScattersAndRegroups) {
    Session session = Session::of_sample("reef", {.seed = GetParam()});
    std::vector<ReefMoment> moments;
    const auto told = [&] {
        const std::int64_t start = snake_event(session, 0, "start", "action", "charge");
        return start > 0 && scatters_and_regroups(moments, start) && session.world.agent_count() < 61 &&
               snake_event(session, start + 162, "start", "action", "roam") > 0;
    };
    while (session.world.ticks() < 120 * 60 && !told()) {
        session.run_seconds(4, [&] { moments.push_back(measure_reef(session.world)); });
    }

    EXPECT_EQ(snake_event(session, 0, "start", "action", "roam"), 0);
    const std::int64_t charge = snake_event(session, 0, "start", "action", "charge");
    ASSERT_GT(charge, 60);
    EXPECT_EQ(snake_event(session, 0, "cancel", "action", "roam"), charge);
    const std::int64_t bite = snake_event(session, 0, "start", "action", "bite");
    ASSERT_GT(bite, charge);
    EXPECT_EQ(snake_event(session, 0, "phase", "name", "tighten"), bite);
    EXPECT_EQ(snake_event(session, 0, "phase", "name", "strike"), bite + 60);
    EXPECT_EQ(snake_event(session, 0, "phase", "name", "relax"), bite + 72);
    ASSERT_EQ(snake_event(session, 0, "finish", "action", "bite"), bite + 161);
    const std::int64_t back = snake_event(session, bite, "start", "action", "roam");
    ASSERT_GT(back, bite);
    EXPECT_GT(moments[back].nearest_fish, moments[bite].nearest_fish + 1);

    const float usual = moments[charge].snake_length;
    EXPECT_NEAR(moments[bite + 59].snake_length / usual, 0.5F, 0.08F);
    EXPECT_NEAR(moments[bite + 76].snake_length / usual, 1.4F, 0.15F);
    EXPECT_NEAR(moments[bite + 161].snake_length / usual, 1, 0.15F);

    const auto eaten = session.lines({{"event", "destroyed"}});
    EXPECT_FALSE(eaten.empty());
    EXPECT_EQ(session.world.agent_count(), 61 - eaten.size());
    for (const Value& line : eaten) {
        const auto tick = static_cast<std::int64_t>(line["tick"].number());
        EXPECT_LE(snake_event(session, tick - 12, "phase", "name", "strike"), tick) << "eaten outside a strike";
    }

    EXPECT_TRUE(scatters_and_regroups(moments, charge));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Reef, testing::Values(0, 1, 2));

TEST(ReefReplay, ASnapshotInMidBiteGoesOnAlikeWhateverTheOrderOfJobsOrTheAnnotations) {
    Session session = Session::of_sample("reef");
    ASSERT_TRUE(session.run_until(30, [&] { return !session.world.shots().empty(); }));
    World copy = session.world;
    copy.annotate(true);
    const ParallelFor backwards = [](std::size_t count, const auto& job) {
        while (count > 0) job(--count);
    };
    for (int tick = 0; tick < 200; ++tick) copy.step(backwards);
    session.run(200);
    EXPECT_EQ(copy.hash(), session.world.hash());
    const auto notes = copy.agent_at(1).annotations;
    EXPECT_NE(std::ranges::find(notes, "cohesion", &body::Annotation::label), notes.end());
}

TEST(TailsSample, TheLooseChainCurlsAndStretchesWhereTheTightOneDoesNot) {
    Session session = Session::of_sample("tails");
    std::map<std::string, float> longest;
    std::map<std::string, float> straightness;
    session.run_seconds(2);
    session.run_seconds(14, [&] {
        for (std::size_t i = 0; i < session.world.agent_count(); ++i) {
            const sim::AgentView agent = session.world.agent_at(i);
            const float link = steering::distance(agent.joints[1].position, agent.joints[2].position);
            const float reach = steering::distance(agent.position, agent.joints.back().position);
            const std::string name(agent.name);
            longest[name] = std::max(longest[name], link);
            straightness[name] += reach / (link * static_cast<float>(agent.joints.size() - 1)) / (14 * 60);
        }
    });
    EXPECT_GT(longest["loose chain"], 0.45F);
    EXPECT_LT(longest["tight chain"], 0.265F);
    EXPECT_LT(straightness["loose chain"], straightness["tight chain"] - 0.1F);
    EXPECT_NEAR(longest["physical tail"], 0.5F, 0.01F) << "its length and its leash";
    EXPECT_GT(longest["light tail"], 0.4F);
}

}  // namespace
}  // namespace ploy::test
