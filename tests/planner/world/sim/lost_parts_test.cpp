#include "planner/world/sim/session.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/json/load.hpp"

namespace ploy::test {
namespace {

/// `me` is a `bot` with these further members, and faces an enemy 30 away. Only `eye` gives any stat.
std::string yard_with(const std::string& bot, const std::string& event = "", const std::string& other_slots = "") {
    return R"("facts": [{"name": "seen", "type": "bool", "sense": {"kind": "sees"}}],
        "parts": [
          {"name": "eye", "kind": "head", "states": [
            {"name": "intact", "above": 0,
             "stats": {"max_speed": 1, "max_acceleration": 1, "max_turn_rate": 9, "max_angular_acceleration": 9,
                       "radius": 0.25, "sight_range": 10, "field_of_view": 90, "memory": 1, "damage_scale": 0.5}},
            {"name": "broken"}]},
          {"name": "bucket", "kind": "head", "states": [{"name": "intact"}]},
          {"name": "gun", "kind": "arm", "states": [{"name": "intact"}]}],
        "agents": [{"name": "bot", )" +
           bot + R"(}, {"name": "other", "slots": [)" + other_slots + R"(]}],
        "scenes": [{"name": "test", "spawns": [{"name": "me", "agent": "bot"},
                                               {"name": "foe", "agent": "other", "position": [30, 0]}],
                    "events": [)" +
           (event.empty() ? "" : R"({"tick": 2, "agent": "me", )" + event + '}') + "]}]";
}

/// The body's stats after the event, which must be those that `stats_in` tells an editor.
Session after_event(const std::string& members) {
    Session session(members);
    session.run(5);
    const sim::AgentView me = session["me"];
    const auto told = body::stats_in(*me.domain, me.facts);
    for (std::size_t i = 0; i < body::stat_count; ++i) EXPECT_EQ(told[i].value, me.physique->stats[i]) << i;
    return session;
}

TEST(LostParts, HoweverAPartIsMissingItsStatsAreZero) {
    const std::string eye = R"({"name": "head", "part": "eye"})";
    std::vector<std::string> files;
    for (const std::string accepts : {"", R"(, "accepts": ["head"])"}) {
        const auto holding = [&](const std::string& part) {
            std::string slots = R"("slots": [{"name": "head")";
            if (!part.empty()) slots.append(R"(, "part": ")").append(part).append(1, '"');
            return slots.append(accepts).append("}]");
        };
        for (const char* event :
             {R"("set": {"head": "broken"})", R"("detach": ["head"])", R"("fit": {"head": "bucket"})"})
            files.push_back(yard_with(holding("eye"), event));
        for (const char* part : {"", "bucket"}) {
            files.push_back(yard_with(holding(part)));
            files.push_back(yard_with(holding(part), "", eye));
        }
    }
    for (const std::string& file : files) {
        const Session session = after_event(file);
        EXPECT_EQ(session["me"].physique->stats, (std::array<float, body::stat_count>{})) << file;
        EXPECT_EQ(session.fact("me", "seen"), 0) << file;
    }
}

TEST(LostParts, ABaseValueIsLeft) {
    const Session session = after_event(yard_with(
        R"("stats": {"sight_range": 3}, "slots": [{"name": "head", "part": "eye"}])", R"("detach": ["head"])"));
    EXPECT_EQ(session["me"].physique->stat(body::Stat::sight_range), 3);
}

TEST(LostParts, APartThatIsMeantForOthersLeavesTheDefaults) {
    const std::string gun = R"("slots": [{"name": "arm", "part": "gun"}])";
    for (const std::string& file :
         {yard_with(R"("slots": [])"), yard_with(R"("slots": [{"name": "arm", "accepts": ["arm"]}])"),
          yard_with(gun, R"("detach": ["arm"])", R"({"name": "head", "part": "eye"})"),
          yard_with(gun, "", R"({"name": "head", "accepts": ["head"]})")}) {
        const Session session = after_event(file);
        EXPECT_EQ(session["me"].physique->stat(body::Stat::sight_range), body::unbounded) << file;
        EXPECT_EQ(session.fact("me", "seen"), 1) << file;
    }
}

TEST(LostParts, TheBodyShowsALossAtOnceFromASpawnsSetOrAChange) {
    Session session(yard_with(R"("slots": [{"name": "head", "part": "eye"}])"));
    ASSERT_TRUE(session.world.add({.name = "blind", .agent = "bot", .set = {{"head", "broken"}}}));
    ASSERT_TRUE(session.world.apply(session.handle("me"), {.detach = {"head"}}));
    for (const char* name : {"blind", "me"})
        EXPECT_EQ(session[name].physique->stats, (std::array<float, body::stat_count>{})) << name;
}

TEST(LostParts, APartThatIsMeantForOthersTakesItsStatsAwayOnceItHasGivenThem) {
    Session session(yard_with(R"("slots": [{"name": "mount"}])", R"("fit": {"mount": "eye"})",
                              R"({"name": "head", "part": "eye"})"));
    session.run(5);
    ASSERT_TRUE(session.world.apply(session.handle("me"), {.detach = {"mount"}}));
    session.run(2);
    EXPECT_EQ(session["me"].physique->stat(body::Stat::sight_range), 0);
}

TEST(LostParts, AnAgentThatStartsAtZeroForWantOfOneIsWarnedOf) {
    const auto said_of = [](const std::string& bot) {
        return to_string(check_simulation(json::read_text(R"({"ploy": 1, )" + yard_with(bot) + '}').document));
    };
    EXPECT_TRUE(mentions(said_of(R"("slots": [{"name": "head"}])"), "`bot` has 0 for `damage_scale`"));
    EXPECT_TRUE(mentions(said_of(R"("slots": [{"name": "head"}])"), "`sight_range`"));
    EXPECT_FALSE(mentions(said_of(R"("slots": [{"name": "head"}], "stats": {"sight_range": 0})"), "`sight_range`"));
    EXPECT_EQ(said_of(R"("slots": [{"name": "head", "part": "eye"}])"), "");
}

TEST(Stats, AnAgentWithASpeedMovesWhateverAnotherKindSaysOfAcceleration) {
    Session race(R"("agents": [{"name": "tortoise", "stats": {"max_speed": 1}, "idle": {"strategy": "wander"}},
                               {"name": "hare", "stats": {"max_speed": 9, "max_acceleration": 30}}],
                    "scenes": [{"name": "field", "spawns": [{"name": "me"}]}])");
    race.run_seconds(1);
    EXPECT_NEAR(glm::length(race["me"].velocity), 1, 0.05);
}

}  // namespace
}  // namespace ploy::test
