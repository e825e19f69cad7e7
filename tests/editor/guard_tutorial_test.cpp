#include <QCheckBox>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "pictures.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// The steps of docs/guard-tutorial.md. With PLOY_PICTURES naming a folder, it also makes that page's pictures.
class GuardTutorial : public Designer {
protected:
    void picture(const QString& name) const { save_picture(*window, "guard/" + name); }
    [[nodiscard]] ArenaCanvas& arena() const { return window->workspace().arena().canvas(); }
    [[nodiscard]] Playback& playback() const { return window->workspace().arena().playback(); }
    [[nodiscard]] QPointF at(double x, double y) const { return arena().to_screen().map(QPointF(x, y)); }
    [[nodiscard]] sim::AgentView guard() const { return playback().agent("guard").value(); }
    [[nodiscard]] float gap_to(float x, float y) const { return glm::distance(guard().position, sim::Vec(x, y, 0)); }
    [[nodiscard]] std::string action() const {
        return guard().action.valid() ? (*guard().domain)[guard().action].name : "";
    }
    void place(const QString& what, double x, double y) const {
        click(control("Place"));
        choose(what);
        click(arena(), at(x, y));
    }
    /// Goes on a few ticks at a time, for at most a minute of the scene.
    [[nodiscard]] bool step_until(const std::function<bool()>& happened, int ticks = 20) const {
        while (!happened() && playback().tick() < 3600) {
            playback().seek(playback().tick() + ticks);
            settle();
        }
        return happened();
    }

    void add_guard() {
        click(control("New empty file"));
        menu("Add", "Agent");
        type("guard\n");
        for (const QString stat : {"sight_range\n6\n", "field_of_view\n100\n"}) {
            click(control("Add to base stats"));
            type(stat);
        }
        pick(field("/agents/0/idle"), "patrol");
        fill("/agents/0/idle/speed", "2");
        click(control("Notices and remembers", &field("/agents/0/perception")));
        picture("agent");
    }

    void draw_route() {
        show_tab("Views", "Arena");
        place("route", -5, -2);
        for (const QPointF corner : {QPointF(5, -2), QPointF(5, 3), QPointF(-5, 3)})
            click(arena(), at(corner.x(), corner.y()));
        press(Qt::Key_Escape);
        right_click(arena(), at(5, 3));
        choose("Pause Here");
        place("guard", -3, -1);
        pick(field("/scenes/0/spawns/0/route"), "route");
        picture("route");
    }

    void add_curiosity() {
        menu("Add", "Fact");
        type("suspicious\n");
        pick(field("/facts/0/sense"), "awareness");
        fill("/facts/0/sense/above", "0.2");

        menu("Add", "Action");
        type("look\n");
        pick(field("/actions/0/target"), "last_known");
        fill("/actions/0/target/within", "2");
        pick(field("/actions/0/do"), "look_around");
        fill("/actions/0/duration", "3");
        picture("action");

        menu("Add", "Goal");
        type("investigate\n");
        click(control("Add to wanted when"));
        pick(field("/goals/0/when/0"), "suspicious");
        click(control("Add to or perform"));
        pick(field("/goals/0/perform/0"), "look");
    }

    void throw_a_stone() {
        click(control("Add a timed event at this moment"));
        fill("/scenes/0/events/0/tick", "120");
        click(control("Makes one", &field("/scenes/0/events/0/noise")));
        fill("/scenes/0/events/0/noise/position", "2\t1");
        fill("/scenes/0/events/0/noise/loudness", "15");
    }

    void add_alarm() {
        press(Qt::SHIFT | Qt::Key_F5);
        menu("Add", "Fact");
        type("alarmed\n");
        pick(field("/facts/1/sense"), "confidence");
        click(*field("/facts/1/sense/noticed").findChild<QCheckBox*>(), QPointF(8, 8));
        menu("Add", "Fact");
        type("called\n");

        menu("Add", "Action");
        type("call\n");
        click(control("Add to effects"));
        pick(field("/actions/1/effects/0"), "called");
        click(*field("/actions/1/tell").findChild<QCheckBox*>(), QPointF(8, 8));

        menu("Add", "Goal");
        type("raise_alarm\n");
        fill("/goals/1/priority", "2");
        click(control("Add to wanted when"));
        pick(field("/goals/1/when/0"), "alarmed");
        click(control("Add to conditions"));
        pick(field("/goals/1/conditions/0"), "called");
    }

    void add_mate_and_thief() {
        click_row("Outline", "new_scene");
        click(arena(), arena().projection()(guard().position));
        fill("/scenes/0/spawns/0/team", "watch");
        place("guard", -7, 2);
        fill("/scenes/0/spawns/1/team", "watch");
        fill("/scenes/0/spawns/1/position", "-20\t2");
        menu("Add", "Agent");
        type("thief\n");
        click(control("Only those listed", &field("/agents/1/actions")));
        click(control("Only those listed", &field("/agents/1/goals")));
        place("thief", 3, 2);
    }
};

TEST_F(GuardTutorial, AGuardBuiltFromNothingPatrolsLooksIntoANoiseAndCallsForHelp) {
    add_guard();
    draw_route();
    add_curiosity();
    throw_a_stone();
    ASSERT_TRUE(playback().failure().empty()) << playback().failure().front().message << json_at("");

    ASSERT_TRUE(step_until([&] { return action() == "look"; }, 5)) << json_at("");
    EXPECT_NEAR(static_cast<double>(playback().tick()), 123, 3);
    EXPECT_LT(guard().position.y, -1.5) << "it has been patrolling";
    ASSERT_TRUE(step_until([&] { return gap_to(2, 1) < 3.5F; }));
    click(arena(), arena().projection()(guard().position));
    show_tab("Panels", "Why");
    EXPECT_TRUE(words_in(control("Reasons")).contains("It last heard")) << words_in(control("Reasons")).toStdString();
    picture("noise");
    ASSERT_TRUE(step_until([&] { return gap_to(2, 1) < 2.1F; }));
    EXPECT_TRUE(step_until([&] { return action().empty() && gap_to(5, 3) < 0.2F; })) << "it takes up its route again";

    add_alarm();
    add_mate_and_thief();
    ASSERT_TRUE(playback().failure().empty()) << playback().failure().front().message << json_at("");
    const auto mate = [&] { return playback().world()->agent_at(1).position; };
    ASSERT_TRUE(step_until([&] { return mate().x > -5; })) << json_at("");
    show_tab("Panels", "Events");
    picture("alarm");
    EXPECT_TRUE(step_until([&] { return glm::distance(mate(), playback().agent("thief")->position) < 3; }));
}

}  // namespace
}  // namespace ploy::editor
