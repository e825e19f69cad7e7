#include <gtest/gtest.h>

#include "ploy/sim/rewind.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

/// `me` is shut in a cell, and wants to get to (8, 0).
std::string cell_file(const std::string& hatch, const std::string& fact = "open") {
    return R"("facts": [{"name": "free", "type": "bool"}],
        "actions": [{"name": "leave", "effects": ["free = true"], "target": {"kind": "point", "position": [8, 0]}}],
        "goals": [{"name": "escape", "priority": 2, "conditions": ["free"]}],
        "thing_types": [{"name": "door", "facts": [{"name": ")" +
           fact + R"(", "type": "bool"}], "actions": [{"name": "kick", "duration": 1, "effects": ["self.)" + fact +
           R"( = true"]}], "goals": [{"name": "force", "conditions": ["self.)" + fact + R"("]}]}],
        "scenes": [{"name": "gaol", "spawns": [{"name": "me"}],
            "objects": [{"kind": "wall", "points": [[3, 1], [3, 3], [-3, 3], [-3, -3], [3, -3], [3, -1]]},
                        {"kind": "wall", "name": "bars", "points": [[3, -1], [3, 1]]}],
            "things": [{"name": "hatch", "type": "door", "position": [2.2, 0], )" +
           hatch + "}]}]";
}

TEST(Doors, AWallStaysOutWhileAnyOfItsDoorsIsOpen) {
    Session gaol(cell_file(R"("opens": ["bars"], "count": 2, "spread": 0.5, "set": {"open": true})"));
    for (const auto& [lever, walls] : {std::pair{"hatch#1", 1U}, {"hatch#2", 2U}}) {
        ASSERT_TRUE(gaol.world.set_thing(*gaol.world.things().find(lever), {"open", false}));
        gaol.run(1);
        EXPECT_EQ(gaol.world.obstacles().size(), walls);
    }
}

TEST(Doors, NothingPutsBackTheWallOfAnOpenOne) {
    Session gaol(cell_file(R"("opens": ["bars"], "set": {"open": true})"));
    ASSERT_TRUE(gaol.world.apply({.add_objects = {"bars"}}));
    EXPECT_EQ(gaol.world.obstacles().size(), 1U);
    ASSERT_TRUE(gaol.world.set_object_present("bars", true));
    EXPECT_EQ(gaol.world.obstacles().size(), 1U);
}

TEST(Doors, APlanGoesThroughOneThatItsQuestionOpens) {
    const Session gaol(cell_file(R"("opens": ["bars"])"));
    for (const bool open : {false, true}) {
        const std::vector<model::Assignment> set{{"hatch.open", open}};
        const auto things = sim::things_at_start(gaol.world.document(), "gaol", {}, {}, sim::door_states(set));
        EXPECT_EQ(things->distances().between({0, 0, 0}, {8, 0, 0}) == 8, open);
    }
}

TEST(Doors, AKickOpensTheWayAndShuttingItPutsTheWallBack) {
    Session gaol(cell_file(R"("opens": ["bars"])"));
    Rewind rewind(gaol.world);
    EXPECT_EQ(gaol.world.obstacles().size(), 2U);
    ASSERT_TRUE(gaol.run_until(9, [&] { return gaol.fact("me", "free") == 1; }));
    EXPECT_EQ(gaol.count({{"event", "finish"}, {"action", "hatch.kick"}}), 1U);
    rewind.seek(gaol.world.ticks());
    EXPECT_EQ(rewind.world().hash(), gaol.world.hash());
    rewind.seek(10);
    EXPECT_EQ(rewind.world().obstacles().size(), 2U);

    EXPECT_EQ(gaol.world.obstacles().size(), 1U);
    ASSERT_TRUE(gaol.world.set_thing(*gaol.world.things().find("hatch"), {"open", false}));
    gaol.run(1);
    EXPECT_EQ(gaol.world.obstacles().size(), 2U);
}

TEST(Doors, OneThatStartsOpenHasNoWallAndMistakesAreNamed) {
    EXPECT_EQ(Session(cell_file(R"("opens": ["bars"], "set": {"open": true})")).world.obstacles().size(), 1U);
    EXPECT_TRUE(mentions(mistakes_in(cell_file(R"("opens": ["bar"])")), "did you mean `bars`"));
    EXPECT_TRUE(mentions(mistakes_in(cell_file(R"("opens": ["bars"])", "ajar")), "needs a bool fact `open`"));
}

}  // namespace
}  // namespace ploy::test
