#include <set>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "document/clause.hpp"
#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "graph/graph.hpp"
#include "pictures.hpp"
#include "ploy/agent/recorder.hpp"
#include "ploy/json/load.hpp"
#include "recording/recording_map.hpp"
#include "recording/recording_view.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

// By `north` and `kiln` the trip costs 10 + 2 × 2 + 10 + 3. By `hearth` it is 10 longer.
constexpr const char* valley_file = R"({"ploy": 1, "name": "Valley",
"facts": [{"name": "ore", "type": "int", "min": 0, "max": 2}, {"name": "bars", "type": "int", "min": 0, "max": 1}],
"goals": [{"name": "smith", "conditions": ["bars == 1"]}],
"thing_types": [
  {"name": "mine", "capacity": 1, "facts": [{"name": "left", "type": "int", "min": 0, "max": 9}],
   "actions": [{"name": "dig", "cost": 2, "duration": 1, "preconditions": ["self.left > 0"], "effects": ["self.left -= 1", "ore += 1"]}]},
  {"name": "forge", "facts": [{"name": "lit", "type": "bool", "initial": true}],
   "actions": [{"name": "smelt", "cost": 3, "duration": 1, "preconditions": ["self.lit", "ore == 2"], "effects": ["ore = 0", "bars += 1"]}]}],
"agents": [{"name": "smith"}],
"scenes": [{"name": "valley", "duration": 30, "spawns": [{"name": "ada", "position": [0, 0]}],
  "things": [{"name": "north", "type": "mine", "position": [8, 6], "set": {"left": 3}},
             {"name": "west", "type": "mine", "position": [-20, -2], "set": {"left": 5}},
             {"name": "kiln", "type": "forge", "position": [16, 0]},
             {"name": "hearth", "type": "forge", "position": [-12, 6]}]}]})";

constexpr const char* store_file = R"({"ploy": 1, "lists": [{"name": "item", "values": ["log", "stone"]}],
"facts": [{"name": "held", "each": "item", "type": "int", "min": 0, "max": 2}],
"actions": [{"name": "drop", "each": "item", "effects": ["held[item] -= 1"]}],
"goals": [{"name": "fetch", "conditions": ["held[log] >= 1", "count(pile, it.left > 0) >= 0"]},
          {"name": "tidy", "priority": 0, "conditions": ["held[stone] == 0"]}],
"thing_types": [{"name": "pile", "facts": [{"name": "kind", "type": "enum", "of": "item"}, {"name": "left", "type": "int", "min": 0, "max": 9, "initial": 1}],
  "actions": [{"name": "take", "effects": ["held[self.kind] += 1", "self.left -= 1"]}]}],
"scenes": [{"name": "yard", "things": [{"name": "heap", "type": "pile", "position": [3, 4]}]}]})";

class AmongThings : public Designer {
protected:
    [[nodiscard]] ArenaCanvas& canvas() const { return window->workspace().arena().canvas(); }
    [[nodiscard]] Playback& fight() const { return window->workspace().arena().playback(); }
    [[nodiscard]] const Analysis& answer() const { return *window->session().answer(); }
    [[nodiscard]] QPointF pixel(double x, double y) const { return canvas().projection()(Point{x, y, 0}); }
    [[nodiscard]] Thing thing(const char* name) const { return fight().things()->find(name).value(); }
    [[nodiscard]] QPointF pixel(const char* name) const {
        return canvas().projection()(fight().things()->position(thing(name)).value_or(Point{}));
    }
    /// "north 1-2, kiln 3-3".
    [[nodiscard]] std::string stops(std::size_t route = 0) const {
        std::string words;
        const PlanMarks marks = canvas().plan_marks();
        for (const Route::Stop& stop : marks.routes.at(route).stops) {
            words += (words.empty() ? "" : ", ") + fight().things()->name(stop.thing) + ' ' +
                     std::to_string(stop.first + 1) + '-' + std::to_string(stop.last + 1);
        }
        return words;
    }
    void seek(std::int64_t tick) const {
        fight().seek(tick);
        settle();
    }
    void expect_rows(const QString& list, const QString& words) const {
        const QString rows = words_in(control(list)).remove('`');
        EXPECT_TRUE(rows.contains(words)) << words.toStdString() << " is not in:\n" << rows.toStdString();
    }
    [[nodiscard]] bool offers(const QString& pointer) const {
        const auto* editor = window->findChild<QWidget*>(pointer);
        return editor != nullptr && editor->isVisible();
    }
    void select(const QString& pointer) const {
        document().select({path_of(pointer)});
        settle();
    }
};

TEST_F(AmongThings, ATypeIsWrittenAsAPartIsAndItsFactsStayInsideIt) {
    open(valley_file);
    menu("Add", "Thing Type");
    type("well\n");
    click(control("Add fact"));
    type("full\n");
    select("/thing_types/2");
    click(control("Add action"));
    type("draw\n");
    click(control("Add to preconditions"));
    pick(field("/thing_types/2/actions/0/preconditions/0"), "self.full");
    EXPECT_EQ(json_at("/thing_types/2/actions/0"), R"({"name":"draw","preconditions":["self.full"]})");
    EXPECT_TRUE(offers("/thing_types/2/actions/0/travel"));
    EXPECT_FALSE(offers("/thing_types/2/actions/0/target"));
    menu("Add", "Action");
    EXPECT_FALSE(offers("/actions/0/travel"));
    EXPECT_TRUE(offers("/actions/0/target"));

    const auto names_at = [&](const char* place) {
        return NamesInScope(document().model(), path_of(place)).fact_names(false);
    };
    EXPECT_EQ(names_at("/goals/0"), (QStringList{"ore", "bars"}));
    EXPECT_EQ(names_at("/thing_types/0/actions/0"), (QStringList{"self.left", "ore", "bars"}));
    EXPECT_EQ(names_at("/scenes/0/things/2/set"), QStringList{"lit"});
}

TEST_F(AmongThings, ACopiedThingBringsItsTypeAndWhatThatNeeds) {
    open(store_file);
    const Registry& registry = window->session().registry();
    const Path heap = path_of("/scenes/0/things/0");
    EditorDocument other;
    ASSERT_TRUE(paste_items(other, copy_items(document(), {&heap, 1}, registry), {}));
    EXPECT_EQ(other.model().thing_types, document().model().thing_types);
    EXPECT_EQ(other.model().lists, document().model().lists);
    EXPECT_EQ(other.model().facts, document().model().facts);
}

TEST_F(AmongThings, FamiliesAndCountsSurviveTheFormsAndJoinUpInTheGraph) {
    open(store_file);
    ASSERT_EQ(answer().count(Severity::error), 0U);
    expect_rows("Plan", "heap.take");
    select("/goals/0");
    pick(field("/goals/0/conditions/0"), "held[stone]");
    EXPECT_EQ(json_at("/goals/0/conditions/0"), R"("held[stone] >= 1")");
    EXPECT_EQ(document().model().goals[0].conditions[1], "count(pile, it.left > 0) >= 0");
    EXPECT_EQ(find_control("Fact", &field("/goals/0/conditions/1")), nullptr);
    press(Qt::CTRL | Qt::Key_Z);

    const Graph graph(document().shared_model(), "");
    const auto sources = [&](const char* goal) {
        std::set<QString> titles;
        for (const GraphEdge& edge : graph.edges_into(graph.find(path_of(goal)).value_or(0)))
            titles.insert(graph.nodes()[edge.give.node].title);
        return titles;
    };
    EXPECT_EQ(sources("/goals/0"), std::set<QString>{"take"});
    EXPECT_EQ(sources("/goals/1"), std::set<QString>{"drop[item]"});
    const Domain& domain = answer().situation->domain;
    EXPECT_EQ(place_in_file(document(), domain, domain[domain.find_action("drop[stone]").value()]),
              path_of("/actions/0"));

    select("/lists/0");
    fill("/lists/0/values/0", "plank\n");
    EXPECT_EQ(document().model().goals[0].conditions[0], "held[plank] >= 1");
}

TEST_F(AmongThings, TheyArePlacedScatteredAndDraggedWithUndoAndTheRouteFollows) {
    open(valley_file);
    const std::string before = document().text();
    EXPECT_EQ(stops(), "north 1-2, kiln 3-3");
    expect_rows("Plan", "1. north.dig ×2");
    expect_rows("Plan", "north.left → 1");

    drag(canvas(), pixel("hearth"), canvas(), pixel(4, 6));
    EXPECT_EQ(json_at("/scenes/0/things/3/position"), "[4,6]");
    EXPECT_EQ(stops(), "north 1-2, hearth 3-3");

    click(control("Place"));
    choose("mine");
    click(canvas(), pixel(-4, 2), Qt::ControlModifier);
    click(canvas(), pixel(-8, 2));
    EXPECT_EQ(json_at("/scenes/0/things/5"), R"({"name":"mine_2","type":"mine","position":[-8,2]})");

    click(control("Place"));
    choose("Scatter");
    wait_until([] { return !menu_entries().contains("Scatter"); }, "the list of types");
    choose("forge");
    drag(canvas(), pixel(-14, 3), canvas(), pixel(-11, 3));
    EXPECT_EQ(json_at("/scenes/0/things/6/spread"), "3");
    EXPECT_EQ(fight().things()->size(), 18U);
    select("/scenes/0");
    click(canvas(), pixel("forge#7"));
    EXPECT_EQ(document().current(), path_of("/scenes/0/things/6"));

    for (int edit = 0; edit < 4; ++edit) press(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(document().text(), before);
    EXPECT_EQ(stops(), "north 1-2, kiln 3-3");
}

TEST_F(AmongThings, WhyNotThatForgeGivesTheDifferenceInCost) {
    open(valley_file);
    right_click(canvas(), pixel("hearth"));
    choose("Why Not hearth?");
    ASSERT_TRUE(answer().why_not);
    EXPECT_DOUBLE_EQ(answer().why_not->extra_cost, 10);
    expect_rows("Reasons", "north.dig ×2 → hearth.smelt");
    EXPECT_EQ(stops(1), "north 1-2, hearth 3-3");
    save_picture(*window, "things");

    click(canvas(), pixel("kiln"));
    EXPECT_EQ(answer().why_not->standing, explain::Standing::in_plan);
    pick(control("Why not thing"), "west");
    EXPECT_EQ(stops(1), "west 1-2, hearth 3-3");
    select("/scenes/0/things/1");
    fill("/scenes/0/things/1/name", "far\n");
    EXPECT_EQ(stops(1), "far 1-2, hearth 3-3");

    show_tab("Views", "Search");
    EXPECT_FALSE(control("Expand one node").isEnabled());
}

TEST_F(AmongThings, APlanFromAPlaceIsSteppedThroughAndKeptAsACheck) {
    open(valley_file);
    click(control("Plan from"));
    type("-18, 0\n");
    EXPECT_EQ(stops(), "west 1-2, hearth 3-3");
    click(control("Step through"));
    click(control("Next step"));
    expect_rows("This step", "west.left 4 → 3");
    ASSERT_NE(canvas().plan_marks().supposed, nullptr);
    EXPECT_EQ(canvas().plan_marks().supposed->begin()->second, 4);
    click(control("Stop"));

    window->session().suppose("hearth.lit", false);
    settle();
    EXPECT_EQ(stops(), "north 1-2, kiln 3-3");
    click(control("Save as check"));
    const model::Check check = document().model().checks.at(0);
    EXPECT_EQ(check.in, "valley");
    EXPECT_EQ(check.position, (model::Coordinates{-18, 0}));
    EXPECT_EQ(json_at("/checks/0/set"), R"({"hearth.lit":false})");
    EXPECT_EQ(json_at("/checks/0/expect/steps"), R"(["north.dig","north.dig","kiln.smelt"])");
    EXPECT_EQ(control("Check's result").property("text").toString().toLower(), "passed");

    pick(control("Plan among"), "No things");
    EXPECT_FALSE(answer().plan.reaches_goal());
    show_tab("Panels", "Checks");
    click_row("Checks", "smith");
    EXPECT_EQ(stops(), "north 1-2, kiln 3-3");
}

TEST_F(AmongThings, AFightShowsThemChangesThemAndRewindsThem) {
    open(valley_file);
    seek(20);
    click(canvas(), canvas().projection()(fight().world()->agent_at(0).position));
    EXPECT_TRUE(answer().followed);
    EXPECT_EQ(stops(), "north 1-2, kiln 3-3");

    click(canvas(), pixel("kiln"));
    press(Qt::SHIFT | Qt::Key_F9);
    expect_rows("Agent's facts", "kiln.lit true");
    auto& rows = dynamic_cast<QTreeWidget&>(control("Agent's facts"));
    click(*rows.viewport(), QPointF(rows.visualRect(rows.model()->index(0, 1)).center()));
    choose("false");
    seek(25);
    EXPECT_EQ(stops(), "north 1-2, hearth 3-3");
    show_tab("Panels", "Events");
    expect_rows("Events", "(a thing changed)");
    expect_rows("Events", "starts north.dig");

    seek(fight().length());
    EXPECT_EQ(fight().things()->get(thing("north"), "left"), 1);
    seek(10);
    EXPECT_EQ(fight().things()->get(thing("north"), "left"), 3);
    expect_rows("Agent's facts", "kiln.lit true");
    drag(canvas(), pixel("kiln"), canvas(), pixel(12, 0));
    EXPECT_NEAR(fight().things()->position(thing("kiln")).value_or(Point{})[0], 12, 0.2);
    press(Qt::CTRL | Qt::Key_F9);
    EXPECT_EQ(fight().things()->position(thing("kiln")), (Point{16, 0, 0}));
    EXPECT_FALSE(document().modified());
}

TEST_F(AmongThings, AnEditOfATypeReachesAFightAndItsThingsKeepTheirFacts) {
    open(valley_file);
    seek(fight().length());
    ASSERT_EQ(fight().things()->get(thing("north"), "left"), 1);
    select("/thing_types/0");
    click(control("Add fact"));
    EXPECT_EQ(fight().tick(), fight().length());
    EXPECT_EQ(fight().things()->get(thing("north"), "new_fact"), 0);
    EXPECT_EQ(fight().things()->get(thing("north"), "left"), 1);
}

TEST_F(AmongThings, TheRouteGoesRoundADoorUntilItOpens) {
    open(
        QString(valley_file)
            .replace(R"("duration": 30,)", R"("objects": [{"kind": "wall", "name": "door", "points": [[6, 2], [6, 7]]}],
                 "events": [{"tick": 10, "remove_objects": ["door"]}],)")
            .toStdString());
    const auto corners = [&] { return canvas().plan_marks().routes.at(0).stops.at(0).corners.size(); };
    EXPECT_GT(corners(), 0U);
    EXPECT_GT(answer().plan.cost, 27.1);
    select("/scenes/0/events/0");
    pick(field("/scenes/0/events/0/remove_objects/0"), "door");
    seek(20);
    fight().select("ada");
    settle();
    EXPECT_EQ(corners(), 0U);
}

TEST_F(AmongThings, AnAgentsPanelsKnowWhoHasClaimedTheOre) {
    open(QString(valley_file)
             .replace(R"("position": [0, 0]}])", R"("position": [0, 0]}, {"name": "bo", "position": [0, -3]}])")
             .toStdString());
    seek(20);
    fight().select("bo");
    settle();
    EXPECT_TRUE(answer().followed);
    ASSERT_TRUE(answer().snapshot && answer().snapshot->around);
    ASSERT_FALSE(answer().snapshot->around->claims.empty());
    EXPECT_EQ(answer().holders()(answer().snapshot->around->claims.front().holder), "ada");
    // A fresh search has the same limits as the agent, so it too does without the ore that is spoken for.
    pick(control("Goal"), "smith");
    EXPECT_LT(std::ranges::count(answer().plan.steps, thing("north"), &Step::thing), 2);
}

TEST_F(AmongThings, ARecordingShowsThemAndAnswersAmongThem) {
    open(valley_file);
    const QString path = folder.filePath("valley.ployrec");
    {
        World world = World::load(document().model()).value();
        Recorder recorder = *Recorder::to_file(path.toStdU16String());
        const TrackId track = recorder.add("ada", "").value();
        while (world.ticks() < 900) {
            ASSERT_TRUE(world.step());
            ASSERT_TRUE(recorder.record(track, *world.agent_at(0).mind));
            ASSERT_TRUE(world.ticks() < 10 || recorder.record(world.things()));
            ASSERT_TRUE(recorder.end_tick(1.0 / 60));
        }
    }
    will_save_as(path);
    press(Qt::CTRL | Qt::Key_O);
    RecordingPlayer& player = window->workspace().recording().player();
    EXPECT_TRUE(control("About this recording").property("text").toString().contains("did not record its things"));
    player.seek(20);
    settle();
    EXPECT_EQ(find_control("About this recording"), nullptr);
    expect_rows("Plan", "north.dig ×2");
    window->session().ask_why_not("hearth");
    settle();
    ASSERT_TRUE(answer().why_not);
    EXPECT_NEAR(answer().why_not->extra_cost, 10, 1e-6);
    player.seek(player.length());
    settle();
    ASSERT_NE(player.things(), nullptr);
    EXPECT_EQ(player.things()->get(player.things()->find("north").value(), "left"), 1);
}

}  // namespace
}  // namespace ploy::editor
