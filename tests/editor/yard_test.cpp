#include <QListWidget>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "graph/behaviour_view.hpp"
#include "graph/graph_canvas.hpp"
#include "robot/robot_canvas.hpp"
#include "robot/robot_view.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

constexpr const char* yard_file =
    R"({"ploy": 1, "extras": {"id": 340282366920938463463374607431768211455, "far": 1e999},
  "facts": [{"name": "wood", "type": "int", "min": 0}, {"name": "hut", "type": "bool"}, {"name": "spare", "type": "bool"}],
  "actions": [{"name": "chop", "effects": ["wood += 1"]}, {"name": "build", "effects": ["wood -= 2", "hut = true"]}],
  "goals": [{"name": "shelter", "conditions": ["hut"]}],
  "parts": [{"name": "eye", "kind": "head", "states": [{"name": "intact", "above": 0, "stats": {"sight_range": 10}},
                                                       {"name": "broken"}]},
            {"name": "axe", "kind": "arm", "states": [{"name": "intact", "enables": ["swing"]}],
             "actions": [{"name": "swing", "cost": 9, "effects": ["wood += 1"]}]}],
  "agents": [{"name": "scout", "slots": [{"name": "head", "part": "eye"}, {"name": "arm", "part": "axe"}]},
             {"name": "drone"}],
  "scenes": [{"name": "yard", "objects": [{"kind": "rock", "position": [0, 3], "radius": 1}],
              "spawns": [{"name": "red", "agent": "scout", "position": [-4, 0]},
                         {"name": "bees", "agent": "drone", "position": [4, 0], "count": 3, "spread": 2}]},
             {"name": "field", "spawns": [{"name": "lone"}]}],
  "checks": [{"name": "cheap", "expect": {"cost": 3}}, {"name": "cheaper", "expect": {"cost": 2}}]})";

/// Two of everything, so that a command can go to the wrong one.
class YardTest : public Designer {
protected:
    YardTest() { open(yard_file); }

    [[nodiscard]] GraphCanvas& graph() const { return window->workspace().behaviour().canvas(); }
    [[nodiscard]] RobotCanvas& robot_canvas() const { return window->workspace().robot().robot_canvas(); }
    [[nodiscard]] ArenaCanvas& arena() const { return window->workspace().arena().canvas(); }
    [[nodiscard]] QTreeWidget& outline() const { return dynamic_cast<QTreeWidget&>(control("Outline")); }
    [[nodiscard]] QTreeWidgetItem& outline_row(const QString& text) const {
        return *outline().findItems(text, Qt::MatchExactly | Qt::MatchRecursive).at(0);
    }
    [[nodiscard]] QPointF pixel_of(const std::string& agent) const {
        return arena().projection()(window->workspace().arena().playback().agent(agent).value().position);
    }
    [[nodiscard]] const Card& card(const char* pointer) const {
        return *graph().diagram().card_of(graph().diagram().graph.find(path_of(pointer)).value());
    }
    [[nodiscard]] QPointF header(const char* pointer) const {
        return graph().to_screen().map(card(pointer).box.topLeft() + QPointF(40, 12));
    }
    [[nodiscard]] QString names_at(const char* pointer) const {
        QStringList names;
        for (const std::string& name : names_in(document().at(path_of(pointer)))) names.append(name.c_str());
        return names.join(' ');
    }
    [[nodiscard]] QString chosen(const QString& box) const { return dynamic_cast<Picker&>(control(box)).choice(); }
    void expect_menu_without_delete() const {
        EXPECT_TRUE(menu_entries().contains("Paste"));
        EXPECT_FALSE(menu_entries().contains("Delete"));
        press(Qt::Key_Escape);
    }
};

TEST_F(YardTest, TheArenasMenuActsOnWhatWasClickedBeforeAndAfterTheStart) {
    for (const bool begun : {false, true}) {
        for (const auto& [agent, left] : {std::pair{"red", "bees"}, {"bees#2", "red"}}) {
            click_row("Outline", "yard");
            if (begun) press(Qt::Key_F6);
            right_click(arena(), pixel_of(agent));
            choose("Delete");
            EXPECT_EQ(names_at("/scenes"), "yard field");
            EXPECT_EQ(names_at("/scenes/0/spawns"), left);
            press(Qt::CTRL | Qt::Key_Z);
        }
        right_click(arena(), arena().to_screen().map(QPointF(0, 3)));
        EXPECT_TRUE(menu_entries().startsWith("Object “rock”"));
        choose("Delete");
        EXPECT_TRUE(document().model().scenes.at(0).objects.empty());
        press(Qt::CTRL | Qt::Key_Z);
        right_click(arena(), arena().to_screen().map(QPointF(-1, 0)));
        expect_menu_without_delete();
    }
}

TEST_F(YardTest, TheDeleteKeyInTheArenaTakesTheClickedAgentAndNeverTheScene) {
    click(arena(), arena().to_screen().map(QPointF(-1, 0)));
    press(Qt::Key_Delete);
    EXPECT_TRUE(words_in(*window).contains("Nothing is selected here"));
    press(Qt::Key_F6);
    click(arena(), pixel_of("red"));
    press(Qt::Key_Delete);
    EXPECT_EQ(names_at("/scenes"), "yard field");
    EXPECT_EQ(names_at("/scenes/0/spawns"), "bees");
}

TEST_F(YardTest, TheEditMenuTakesTheAgentThatWasClickedInAFight) {
    click_row("Outline", "yard");
    press(Qt::Key_F6);
    click(arena(), pixel_of("red"));
    menu("Edit", "Delete");
    EXPECT_EQ(names_at("/scenes"), "yard field");
    EXPECT_EQ(names_at("/scenes/0/spawns"), "bees");
}

TEST_F(YardTest, TheGraphsMenuActsOnTheClickedCardOrTheSelectionThatHoldsIt) {
    press(Qt::CTRL | Qt::Key_1);
    click(graph(), header("/goals/0"));
    right_click(graph(), {4, 4});
    expect_menu_without_delete();
    click(graph(), header("/goals/0"));
    right_click(graph(), header("/actions/0"));
    choose("Delete");
    EXPECT_EQ(names_at("/actions"), "build");
    EXPECT_EQ(names_at("/goals"), "shelter");

    click(graph(), header("/actions/0"));
    click(graph(), header("/goals/0"), Qt::ShiftModifier);
    right_click(graph(), header("/actions/0"));
    EXPECT_TRUE(menu_entries().startsWith("2 items"));
    choose("Rename");
    type("raise\n");
    EXPECT_EQ(names_at("/actions"), "raise");
}

TEST_F(YardTest, TheRobotViewsMenuActsOnTheClickedLimb) {
    press(Qt::CTRL | Qt::Key_2);
    right_click(robot_canvas(), {robot_canvas().width() / 2.0, 3});
    expect_menu_without_delete();
    right_click(robot_canvas(), robot_canvas().limb_point(1));
    choose("Delete");
    EXPECT_EQ(names_at("/agents"), "scout drone");
    EXPECT_EQ(names_at("/agents/0/slots"), "head");
}

TEST_F(YardTest, TheOutlinesMenuActsOnTheClickedRow) {
    click_row("Outline", "hut");
    right_click(*outline().viewport(), outline().visualItemRect(&outline_row("spare")).center());
    choose("Delete");
    EXPECT_EQ(names_at("/facts"), "wood hut");
    click(control("Filter"));
    type("hut");
    right_click(*outline().viewport(), outline().viewport()->rect().bottomRight() - QPoint(9, 9));
    expect_menu_without_delete();
}

TEST_F(YardTest, TheChosenAgentGetsTheNextEditAndTheNextPart) {
    press(Qt::CTRL | Qt::Key_2);
    click_row("Outline", "scout");
    pick(control("Current agent"), "drone");
    fill("/agents/1/travel_cost", "2");
    EXPECT_EQ(chosen("Current agent"), "drone");
    auto& catalogue = dynamic_cast<QListWidget&>(control("Catalogue"));
    drag(*catalogue.viewport(), catalogue.visualItemRect(catalogue.item(1)).center(), robot_canvas(), {20, 20});
    EXPECT_EQ(json_at("/agents/1/slots/0/part"), R"("axe")");
    EXPECT_EQ(names_at("/agents/0/slots"), "head arm");
}

TEST_F(YardTest, TheAgentBoxHoldsThroughAnEditOfAnotherAgentsPart) {
    press(Qt::CTRL | Qt::Key_1);
    click(graph(), header("/parts/1/actions/0"));
    pick(control("Current agent"), "drone");
    fill("/parts/1/actions/0/cost", "8");
    EXPECT_EQ(chosen("Current agent"), "drone");
    menu("Add", "Slot");
    EXPECT_EQ(names_at("/agents/1/slots"), "new_slot");
}

TEST_F(YardTest, TheAgentBoxHoldsOnComingBackToAFight) {
    press(Qt::Key_F6);
    click(arena(), pixel_of("red"));
    press(Qt::CTRL | Qt::Key_2);
    pick(control("Current agent"), "drone");
    click_row("Outline", "chop");
    fill("/actions/0/cost", "2");
    press(Qt::CTRL | Qt::Key_3);
    EXPECT_EQ(chosen("Current agent"), "drone");
}

TEST_F(YardTest, TheChosenSceneGetsTheNextSpawn) {
    pick(control("Scene"), "field");
    menu("Add", "Spawn");
    EXPECT_EQ(names_at("/scenes/1/spawns"), "lone new_spawn");
    pick(control("Scene"), "yard");
    menu("Add", "Spawn");
    EXPECT_EQ(names_at("/scenes/0/spawns"), "red bees new_spawn");
    EXPECT_EQ(chosen("Scene"), "yard");
}

TEST_F(YardTest, EachBoxFollowsARenameAndItsUndoing) {
    const auto rename = [&](const QString& box, const QString& name, const QString& pointer) {
        pick(control(box), name);
        click_row("Outline", name);
        fill(pointer + "/name", "other\n");
        EXPECT_EQ(chosen(box), "other") << box.toStdString();
        press(Qt::CTRL | Qt::Key_Z);
        EXPECT_EQ(chosen(box), name) << box.toStdString();
    };
    rename("Current agent", "drone", "/agents/1");
    rename("Goal", "shelter", "/goals/0");
    show_tab("Panels", "Why");
    rename("Why not", "chop", "/actions/0");
    press(Qt::CTRL | Qt::Key_4);
    rename("Goal to search for", "shelter", "/goals/0");
    press(Qt::CTRL | Qt::Key_5);
    rename("Tournament scene", "field", "/scenes/1");
}

TEST_F(YardTest, ACheckIsMarkedWithItsResultInTheOutlineAndTheInspector) {
    const auto is_marked = [&](const QString& check, Icon mark) {
        return outline_row(check).icon(0).pixmap(16).toImage() == icon(mark).pixmap(16).toImage();
    };
    EXPECT_TRUE(is_marked("cheap", Icon::passed));
    EXPECT_TRUE(is_marked("cheaper", Icon::error));
    EXPECT_TRUE(words_in(outline()).contains("Checks (1 failed)"));
    const auto result = [&] { return dynamic_cast<QLabel&>(control("Check's result")).text(); };
    click_row("Outline", "cheap");
    const QImage passed = control("Item's mark").grab().toImage();
    click_row("Outline", "cheaper");
    EXPECT_EQ(result(), "Failed");
    EXPECT_NE(control("Item's mark").grab().toImage(), passed);
    fill("/checks/1/expect/cost", "3");
    EXPECT_EQ(result(), "Passed");
    EXPECT_EQ(control("Item's mark").grab().toImage(), passed);
    EXPECT_TRUE(is_marked("cheaper", Icon::passed));
}

TEST_F(YardTest, AMovedCardStaysAtEveryLevelOfDetail) {
    press(Qt::CTRL | Qt::Key_1);
    std::map<QString, QRectF> placed;
    const auto show = [&](const QString& level) {
        click(control("Detail"));
        choose(level);
    };
    for (const QString level : {"Every Row", "Connected Rows", "Names Only"}) {
        show(level);
        const double top = card("/actions/0").box.top();
        drag(graph(), header("/actions/0"), graph(), header("/actions/0") - QPointF(0, 60));
        placed[level] = card("/actions/0").box;
        EXPECT_LT(placed[level].top(), top - 20);
    }
    fill("/actions/0/name", "hew\n");
    for (const auto& [level, box] : placed) {
        show(level);
        EXPECT_EQ(card("/actions/0").box.topLeft(), box.topLeft()) << level.toStdString();
    }
}

TEST_F(YardTest, AMovedCardStaysInAGraphThatWasFoldedToFit) {
    std::string actions = R"({"name": "a", "effects": ["done = true"]})";
    for (int i = 0; i < 30; ++i)
        actions += R"(, {"name": "a)" + std::to_string(i) + R"(", "effects": ["done = true"]})";
    open(R"({"ploy": 1, "facts": [{"name": "done", "type": "bool"}], "goals": [{"name": "g", "conditions": ["done"]}],
             "actions": [)" +
         actions + "]}");
    pick(control("Show"), "Everything");
    const CardDetail folded = graph().diagram().detail;
    ASSERT_NE(folded, CardDetail::full);
    const double top = card("/goals/0").box.top();
    const QRectF other = card("/actions/7").box;
    drag(graph(), header("/goals/0"), graph(), header("/goals/0") - QPointF(0, 60));
    fill("/goals/0/priority", "2");
    EXPECT_EQ(graph().diagram().detail, folded);
    EXPECT_LT(card("/goals/0").box.top(), top - 20);
    EXPECT_EQ(card("/actions/7").box, other);
}

TEST_F(YardTest, AViewThatArrangesItselfSaysSoAndMovesNothing) {
    press(Qt::CTRL | Qt::Key_1);
    pick(control("Show"), "The current plan");
    const QRectF box = card("/actions/0").box;
    drag(graph(), header("/actions/0"), graph(), header("/actions/0") - QPointF(0, 60));
    press(Qt::CTRL | Qt::Key_Up);
    EXPECT_EQ(card("/actions/0").box, box);
    EXPECT_TRUE(words_in(*window).contains("Show Everything to move cards"));
}

TEST_F(YardTest, ANeedFromARangeIsOnThePlanAndCanBeServed) {
    press(Qt::CTRL | Qt::Key_1);
    const GraphEdge chopped{{card("/actions/0").node, 0}, {card("/actions/1").node, 0}};
    EXPECT_EQ(std::ranges::count(graph().diagram().plan_edges, chopped), 1);
    drag(graph(), graph().to_screen().map(card("/actions/1").need_point(0)), graph(), {30, 10});
    EXPECT_EQ(json_at("/actions/2"), R"({"name":"get_wood","effects":["wood += 1"]})");
}

TEST_F(YardTest, StatsAreShownAsTheBodyTakesThem) {
    press(Qt::CTRL | Qt::Key_2);
    EXPECT_TRUE(words_in(control("Abilities")).contains("sight_range 10\n"));
    click(robot_canvas(), robot_canvas().state_box(0, 1).center());
    EXPECT_TRUE(words_in(control("Abilities")).contains("sight_range 0 ↓"));
    pick(control("Current agent"), "drone");
    EXPECT_TRUE(words_in(control("Abilities")).contains("sight_range no limit"));
    EXPECT_TRUE(words_in(control("Abilities")).contains("max_speed 4"));
    press(Qt::CTRL | Qt::Key_3);
    press(Qt::Key_F6);
    click(arena(), pixel_of("bees#2"));
    click(control("Facts"));
    EXPECT_TRUE(words_in(control("Agent's facts")).contains("sight_range no limit"));
}

TEST_F(YardTest, AFightShowsAStatWithItsTimedEffects) {
    open(R"({"ploy": 1, "agents": [{"name": "hare", "stats": {"max_speed": 3}, "idle": {"strategy": "boost",
               "effect": {"name": "dash", "duration": 9, "scale": 2, "stats": ["max_speed"]}}}],
             "scenes": [{"name": "run", "spawns": [{"name": "me"}]}]})");
    press(Qt::CTRL | Qt::Key_3);
    for (int tick = 0; tick < 4; ++tick) press(Qt::Key_F6);
    click(arena(), pixel_of("me"));
    click(control("Facts"));
    EXPECT_TRUE(words_in(control("Agent's facts")).contains("max_speed 6"));
}

TEST_F(YardTest, SavingKeepsTheGamesNumbers) {
    click_row("Outline", "chop");
    fill("/actions/0/cost", "2");
    press(Qt::CTRL | Qt::Key_S);
    EXPECT_NE(on_disk().find(R"("cost": 2, "effects")"), std::string::npos);
    EXPECT_NE(on_disk().find(R"({"id": 340282366920938463463374607431768211455, "far": 1e999})"), std::string::npos);
}

TEST_F(YardTest, AFactThatABreakpointWatchesIsInUse) {
    show_tab("Panels", "Problems");
    ASSERT_TRUE(words_in(control("Problems")).contains("never used"));
    press(Qt::Key_F9);
    pick(control("Breakpoint kind"), "meets");
    click(control("Breakpoint condition"));
    type("spare ");
    click(control("Add the breakpoint"));
    ASSERT_EQ(json_at("/editor/breakpoints/0/subject"), R"("spare")");
    EXPECT_FALSE(words_in(control("Problems")).contains("never used"));
}

}  // namespace
}  // namespace ploy::editor
