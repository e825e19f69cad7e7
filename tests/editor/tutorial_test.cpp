#include <QListWidget>
#include <QProcess>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "graph/behaviour_view.hpp"
#include "graph/graph_canvas.hpp"
#include "pictures.hpp"
#include "ploy/json/load.hpp"
#include "robot/robot_canvas.hpp"
#include "robot/robot_view.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// The steps of docs/tutorial.md. With PLOY_PICTURES naming a folder, it also makes that page's pictures.
class Tutorial : public Designer {
protected:
    void picture(const QString& name) const { save_picture(*window, "tutorial/" + name); }

    void add_facts() {
        click(control("New empty file"));
        menu("Add", "Fact");
        type("enemy_alive\n");
        pick(field("/facts/0/initial"), "true");
        pick(field("/facts/0/sense"), "exists");
        menu("Add", "Fact");
        type("in_range\n");
        pick(field("/facts/1/sense"), "distance");
        fill("/facts/1/sense/below", "7");
        picture("facts");
    }

    void add_goal() {
        menu("Add", "Goal");
        type("win\n");
        click(control("Add to conditions"));
        pick(field("/goals/0/conditions/0"), "enemy_alive");
        pick(control("Value", &field("/goals/0/conditions/0")), "false");
    }

    void add_part() {
        menu("Add", "Part");
        type("laser\n");
        fill("/parts/0/kind", "arm");
        click(control("Add action"));
        type("fire\n");
        click(control("Add to preconditions"));
        pick(field("/parts/0/actions/0/preconditions/0"), "in_range");
        click(control("Add to effects"));
        pick(field("/parts/0/actions/0/effects/0"), "enemy_alive");
        pick(control("Value", &field("/parts/0/actions/0/effects/0")), "false");
        pick(field("/parts/0/actions/0/do"), "beam");
        fill("/parts/0/actions/0/do/damage", "10");
        picture("action");

        menu("Add", "Part");
        type("treads\n");
        fill("/parts/1/kind", "legs");
        click(control("Stat"));
        type("max_speed\n");
        type("4\n");
    }

    void build_robot() {
        show_tab("Views", "Robot");
        auto& catalogue = dynamic_cast<QListWidget&>(control("Catalogue"));
        RobotCanvas& robot_canvas = window->workspace().robot().robot_canvas();
        for (const int part : {0, 1}) {
            drag(*catalogue.viewport(), catalogue.visualItemRect(catalogue.item(part)).center(), robot_canvas,
                 {robot_canvas.width() / 2.0, 10});
        }
        click_row("Outline", "treads");
        picture("robot");
    }

    void serve_the_precondition() {
        show_tab("Views", "Behaviour");
        GraphCanvas& graph = window->workspace().behaviour().canvas();
        const Card& fire = *graph.diagram().card_of(graph.diagram().graph.find(path_of("/parts/0/actions/0")).value());
        const QPointF socket = graph.to_screen().map(fire.need_point(0));
        drag(graph, socket, graph, socket + QPointF(-50, 110));
        type("approach\n");
        pick(field("/actions/0/do"), "move_to");
        fill("/actions/0/do/within", "5");
        EXPECT_EQ(words_in(control("Plan")), "1. approach 1 in_range → true\n2. arm.fire 1 enemy_alive → false");
        picture("graph");
    }

    void stage_a_fight() {
        menu("Add", "Agent");
        type("dummy\n");
        click(control("Add to body"));
        pick(field("/agents/1/body/0"), "mortal");
        fill("/agents/1/body/0/health", "30");
        click(control("Only those listed", &field("/agents/1/goals")));
        pick(control("Current agent"), "robot");

        show_tab("Views", "Arena");
        ArenaCanvas& arena = window->workspace().arena().canvas();
        for (const auto& [name, x] : {std::pair{"robot", -5.0}, {"dummy", 5.0}}) {
            click(control("Place"));
            choose(name);
            click(arena, arena.to_screen().map(QPointF(x, x / 5)));
        }
        Playback& playback = window->workspace().arena().playback();
        while (playback.world()->shots().empty() && playback.tick() < 600) press(Qt::Key_F6);

        show_tab("Panels", "Events");
        picture("arena");
    }
};

TEST_F(Tutorial, ARobotBuiltFromNothingWithMouseAndKeysReachesItsGoal) {
    picture("welcome");
    add_facts();
    add_goal();
    add_part();
    build_robot();
    serve_the_precondition();
    stage_a_fight();
    will_save_as(file_path());
    press(Qt::CTRL | Qt::Key_S);
    ASSERT_FALSE(document().modified());

#ifdef PLOY_PROGRAM
    QProcess command;
    command.start(PLOY_PROGRAM, {"simulate", file_path(), "--ticks", "600", "--json"});
    ASSERT_TRUE(command.waitForFinished(-1));
    ASSERT_EQ(command.exitCode(), 0) << command.readAllStandardError().toStdString();
    const Value robot = json::read_value(command.readAllStandardOutput().toStdString()).value()["agents"].items().at(0);
    EXPECT_EQ(robot["facts"]["enemy_alive"], Value(false));
    EXPECT_GT(robot["position"].items().at(0).number(), -3) << "it walked into range";
#endif
}

}  // namespace
}  // namespace ploy::editor
