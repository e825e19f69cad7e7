#include <QComboBox>
#include <QRegularExpression>
#include <QTest>
#include <QWindow>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "window/workspace.hpp"

// Patrol routes, channels and jobs, as the editor shows them.
namespace ploy::editor {
namespace {

class Teamwork : public Designer {
protected:
    [[nodiscard]] ArenaCanvas& arena() const { return window->workspace().arena().canvas(); }
    [[nodiscard]] Playback& playback() const { return window->workspace().arena().playback(); }
    [[nodiscard]] QPointF at(double x, double y) const { return arena().to_screen().map(QPointF(x, y)); }
    void watch(const char* agent, std::int64_t tick) const {
        show_tab("Views", "Arena");
        playback().seek(tick);
        settle();
        click(arena(), arena().projection()(playback().agent(agent).value().position));
        show_tab("Panels", "Why");
    }
};

TEST_F(Teamwork, ARoutesWaypointsAreDraggedInsertedAndRemovedAndItsSpawnFollowsItsName) {
    open(R"({"ploy": 1, "agents": [{"name": "guard", "idle": {"strategy": "patrol"}}],
        "scenes": [{"name": "yard", "spawns": [{"name": "Ann", "position": [0, -4], "route": "beat"}],
            "objects": [{"kind": "route", "name": "beat",
                         "waypoints": [{"position": [-6, 0]}, {"position": [6, 0]}, {"position": [6, 5]}]}]}]})");
    const QString waypoints = "/scenes/0/objects/0/waypoints";
    show_tab("Views", "Arena");
    click(arena(), at(-3, 0));
    drag(arena(), at(6, 5), arena(), at(4, 4));
    EXPECT_EQ(json_at(waypoints + "/2/position"), "[4,4]");

    QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {}, arena().mapTo(window.get(), at(1, 0).toPoint()));
    settle();
    EXPECT_EQ(json_at(waypoints + "/1/position"), "[1,0]");
    right_click(arena(), at(-6, 0));
    choose("Remove Waypoint");
    EXPECT_EQ(json_at(waypoints), R"([{"position":[1,0]},{"position":[6,0]},{"position":[4,4]}])");
    EXPECT_EQ(playback().world()->routes()[0]->waypoints.size(), 3U);

    fill("/scenes/0/objects/0/name", "rounds\n");
    EXPECT_EQ(json_at("/scenes/0/spawns/0/route"), R"("rounds")");
}

TEST_F(Teamwork, PerceptionOutlastsTheLastOfItsSettingsUntilItIsSwitchedOff) {
    open(R"({"ploy": 1, "agents": [{"name": "guard", "perception": {"decay": 0.5}}]})");
    click_row("Outline", "guard");
    fill("/agents/0/perception/decay", "");
    press(Qt::Key_Delete);
    EXPECT_EQ(json_at("/agents/0/perception"), "{}");
    click(control("Notices and remembers", &field("/agents/0/perception")));
    EXPECT_EQ(json_at("/agents/0"), R"({"name":"guard"})");
}

TEST_F(Teamwork, AThingsFactCanHaveOnlyTheSensesOfMemory) {
    open(R"({"ploy": 1, "agents": [{"name": "fox", "perception": {"of": ["hare"]}}],
        "thing_types": [{"name": "hare", "facts": [{"name": "fresh", "type": "float"}]}]})");
    click_row("Outline", "fresh");
    pick(field("/thing_types/0/facts/0/sense"), "confidence");
    EXPECT_EQ(json_at("/thing_types/0/facts/0/sense"), R"({"kind":"confidence"})");
    EXPECT_EQ(field("/thing_types/0/facts/0/sense").findChild<QComboBox*>()->findText("distance"), -1);
}

TEST_F(Teamwork, TheTimelineHasARowForEachChannelAndWhyNamesWhatRunsBeside) {
    open(R"({"ploy": 1,
        "actions": [{"name": "run", "uses": ["legs"], "duration": 9}, {"name": "fire", "uses": ["hands"], "duration": 9}],
        "goals": [{"name": "retreat", "priority": 2, "perform": ["run"]}, {"name": "harry", "perform": ["fire"]}],
        "scenes": [{"name": "yard", "spawns": [{"name": "Ann"}]}]})");
    watch("Ann", 30);
    QStringList rows = playback().event_log().lanes().front().channels;
    rows.sort();
    EXPECT_EQ(rows.join(' '), "hands legs");
    const QString why = words_in(control("Reasons"));
    EXPECT_TRUE(why.contains(QRegularExpression("fire.*harry"))) << why.toStdString();
}

TEST_F(Teamwork, WhySaysWhoHasAJobAndWhatItWouldCostThisAgent) {
    open(R"({"ploy": 1, "facts": [{"name": "way", "type": "float", "min": 0}],
        "actions": [{"name": "circle", "cost": "way", "duration": 9}, {"name": "duck", "duration": 9}],
        "goals": [{"name": "flank", "priority": 2, "max_agents": 1, "perform": ["circle"]},
                  {"name": "wait", "perform": ["duck"]}],
        "scenes": [{"name": "yard", "spawns": [{"name": "Ann", "team": "us", "position": [-4, 0], "set": {"way": 9}},
                                               {"name": "Bob", "team": "us", "position": [4, 0], "set": {"way": 4}}]}]})");
    watch("Ann", 30);
    const QString why = words_in(control("Goals"));
    EXPECT_TRUE(why.contains(QRegularExpression("Bob.* has it, at cost 4; for this agent it costs 9")))
        << why.toStdString();
}

}  // namespace
}  // namespace ploy::editor
