#include <QLabel>
#include <QTest>

#include "designer.hpp"
#include "graph/behaviour_view.hpp"
#include "graph/graph_canvas.hpp"
#include "pictures.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "search/search_view.hpp"
#include "search/tree_canvas.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/step_focus.hpp"
#include "steps/graph_marks.hpp"
#include "window/robot_template.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// No estimate sees that the goal is out of reach, so its search goes on until the budget is spent.
constexpr const char* endless_search = R"({"ploy": 1,
    "facts": [{"name": "a", "type": "int"}, {"name": "b", "type": "int"}, {"name": "spare", "type": "bool"}],
    "actions": [{"name": "a up", "effects": ["a += 2"]}, {"name": "a down", "effects": ["a -= 2"]},
                {"name": "b up", "effects": ["b += 2"]}, {"name": "b down", "effects": ["b -= 2"]}],
    "goals": [{"name": "odd", "conditions": ["a * b == 1"]}]})";

class Debugger : public Designer {
protected:
    Debugger() { open_robot(); }

    [[nodiscard]] Session& session() const { return window->session(); }
    [[nodiscard]] QString words(const QString& name) const { return words_in(control(name)); }
    [[nodiscard]] testing::AssertionResult shows(const QString& name, const QString& text) const {
        const QString all = name.isEmpty() ? words_in(*window) : words(name);
        return (all.contains(text) ? testing::AssertionSuccess() : testing::AssertionFailure()) << all.toStdString();
    }
    [[nodiscard]] QString ringed_card() const {
        const Diagram& diagram = window->workspace().behaviour().canvas().diagram();
        const auto node = stepped_node(diagram, session().step());
        return node ? diagram.graph.nodes()[*node].title : QString();
    }
    [[nodiscard]] SearchView& search() const {
        return dynamic_cast<SearchView&>(*control("Search tree").parentWidget()->parentWidget()->parentWidget());
    }
    [[nodiscard]] const SearchFrame& frame() const { return *search().runner().frame(); }
    void click_node(const QString& action, Qt::KeyboardModifiers held = {}) const {
        TreeCanvas& canvas = search().canvas();
        const auto box = std::ranges::find_if(
            canvas.boxes(), [&](const TreeBox& one) { return node_title(frame(), one.node).endsWith(action); });
        ASSERT_NE(box, canvas.boxes().end());
        click(canvas, canvas.to_screen().map(box->area.center()), held);
    }
    void go_to_turn(int turn) const {
        click(control("Turn"));
        press(Qt::CTRL | Qt::Key_A);
        type(QString::number(turn) + '\n');
    }
    /// As a recording gives one: from a Domain of its own.
    void show_recorded(const model::Document& recorded, const std::function<void(Agent&)>& live) const {
        Agent agent(json::load_text(json::write_text(recorded)).domains.at(0));
        live(agent);
        session().show_snapshot(snapshot_of(agent, "<b>red", 1.5, false));
        settle();
    }
};

TEST_F(Debugger, StepsForwardAndBackInStepWithTheGraph) {
    press(Qt::CTRL | Qt::Key_1);
    click(control("Step through"));
    EXPECT_TRUE(shows("This step", "`range == far`: true, as `range` is `far`"));
    EXPECT_TRUE(shows("This step", "`range` far → mid"));
    EXPECT_EQ(ringed_card(), "get_in_range");
    EXPECT_TRUE(session().step()->conditions.at(path_of("/actions/0/preconditions/1")));

    click(control("Next step"));
    EXPECT_TRUE(shows({}, "Step 2 of 2 · 2 spent"));
    EXPECT_TRUE(shows("This step", "making 4 so far"));
    EXPECT_EQ(ringed_card(), "fire");
    press(Qt::Key_Down);
    EXPECT_TRUE(shows("This step", "`win` is met"));
    EXPECT_EQ(ringed_card(), "win");
    press(Qt::ALT | Qt::Key_Left);
    click_row("This step", "range != far");
    EXPECT_EQ(document().current(), path_of("/parts/0/actions/0"));

    click_row("Steps", "1. get_in_range");
    EXPECT_EQ(ringed_card(), "get_in_range");
    press(Qt::Key_Escape);
    EXPECT_EQ(ringed_card(), "");
    EXPECT_TRUE(shows("Plan", "2. right_arm.fire"));
}

TEST_F(Debugger, TheStepperFollowsAChangeOfStartingFacts) {
    press(Qt::ALT | Qt::Key_Right);
    pick(control("What if"), "range");
    EXPECT_TRUE(shows("Steps", "1. left_arm.cut 1"));
    EXPECT_TRUE(shows("This step", "`range` is `near`"));
    EXPECT_FALSE(document().modified());
}

TEST_F(Debugger, ABreakShowsTheNewPlanBesideTheOldAndOutlastsAnEdit) {
    press(Qt::CTRL | Qt::Key_1);
    press(Qt::ALT | Qt::Key_Right);
    press(Qt::ALT | Qt::Key_Right);
    pick(control("Break a part"), "right_arm → broken");
    EXPECT_EQ(words("Steps"),
              "1. get_in_range 2 1. get_in_range 2\n2. right_arm.fire 4 2. close_in 4\nwin  3. left_arm.cut 5\nwin");
    EXPECT_TRUE(shows("This step", "`right_arm` intact → broken"));
    EXPECT_EQ(ringed_card(), "close_in");
    EXPECT_TRUE(session().step()->disabled.contains(path_of("/parts/0/actions/0")));
    save_picture(*window, "debugging/break");

    click_row("Outline", "close_in");
    fill("/actions/1/cost", "7");
    EXPECT_TRUE(shows("Steps", "3. left_arm.cut 10"));

    click(control("Next step"));
    pick(control("Break a part"), "left_arm → broken");
    EXPECT_TRUE(shows("Steps", "3. left_arm.cut 10 No plan"));
    EXPECT_TRUE(shows("This step", "nothing mends it"));
    click(control("Take back the last break"));
    click(control("Take back the last break"));
    EXPECT_TRUE(shows({}, "Step 2 of 2"));
}

TEST_F(Debugger, TheArrowKeysReachTheEndOfAVeryLongPlan) {
    open(R"({"ploy": 1, "facts": [{"name": "n", "type": "int", "min": 0, "max": 700}],
             "actions": [{"name": "count", "effects": ["n += 1"]}], "goals": [{"name": "g", "conditions": ["n == 700"]}]})");
    click(control("Step through"));
    for (int page = 0; page < 5; ++page) press(Qt::Key_End);
    press(Qt::Key_Up);
    EXPECT_TRUE(shows("This step", "`n` 699 → 700"));
}

TEST_F(Debugger, TheSearchGoesOneExpansionAtATimeBothWays) {
    click(control("Show the search"));
    EXPECT_EQ(words("Open list"), "#0 start 0 4 4");
    press(Qt::Key_N);
    EXPECT_EQ(words("Open list"), "#1 get_in_range 2 2 4");
    click(control("Expand one node"));
    const QString open = words("Open list");
    EXPECT_EQ(open, "#3 right_arm.fire 4 0 4\n#2 close_in 4 1 5");
    press(Qt::Key_E);
    EXPECT_TRUE(shows({}, "Found a plan of cost 4"));
    EXPECT_TRUE(shows("Facts at the node", "enemy_alive true false"));
    press(Qt::Key_B);
    EXPECT_EQ(words("Open list"), open);
    press(Qt::Key_R);
    EXPECT_EQ(frame().size(), 1U);
}

TEST_F(Debugger, AnyNodeShowsItsFactsAndHowItDiffersFromAnother) {
    press(Qt::CTRL | Qt::Key_4);
    go_to_turn(2);
    click_node("close_in");
    EXPECT_TRUE(shows("Facts at the node", "range mid near"));
    EXPECT_TRUE(shows("Facts at the node", "max_speed  4"));
    click_node("fire", Qt::ShiftModifier);
    EXPECT_EQ(words("Facts at the node"), "enemy_alive true false\nrange near mid\ng 4 4\nh 1 0");
    press(Qt::Key_Left);
    EXPECT_TRUE(shows({}, "From #2 to #1 get_in_range"));
    press(Qt::Key_C);
    click_row("Open list", "close_in");
    EXPECT_TRUE(shows("Facts at the node", "range mid near"));
}

TEST_F(Debugger, ALargeSearchCanBePausedAndRewoundAndIsDrawnInPart) {
    const Agent agent(json::load_text(endless_search).domains.at(0));
    AgentSnapshot snapshot = snapshot_of(agent, "red", 0, false);
    snapshot.max_nodes = 8000;
    session().show_snapshot(snapshot);
    press(Qt::CTRL | Qt::Key_4);
    go_to_turn(3000);
    const QString open = words("Open list");
    const NodeId next = frame().best_open().front();
    press(Qt::CTRL | Qt::Key_4);
    press(Qt::Key_N);
    EXPECT_EQ(frame().progress().latest(), next);

    // No events are handled between the two clicks, so the second always finds the search running.
    QWidget& run = control("Run the search to its end, or pause it");
    QTest::mouseClick(&run, Qt::LeftButton);
    EXPECT_TRUE(search().runner().is_running());
    QTest::mouseClick(&run, Qt::LeftButton);
    settle();
    EXPECT_FALSE(frame().progress().is_over());
    press(Qt::Key_E);
    EXPECT_TRUE(shows({}, "out of budget"));
    EXPECT_GT(frame().size(), 8000U);
    EXPECT_LT(search().canvas().boxes().size(), 130U);
    go_to_turn(3000);
    EXPECT_EQ(words("Open list"), open);
}

TEST(SlowAnalysis, GivesProblemsBeforeThePlanAndStopsWhenNoLongerWanted) {
    const Session session;
    const auto document = std::make_shared<const model::Document>(json::load_text(endless_search).document);
    std::vector<Analysis> reports;
    const auto wanted = [&] { return reports.empty(); };
    const auto report = [&](const Analysis& one) { reports.push_back(one); };
    analyse({.document = document}, session.library(), wanted, report, std::chrono::milliseconds(0));
    EXPECT_FALSE(reports.at(0).planned);
    EXPECT_NE(reports.at(0).diagnostics.at(0).message.find("`spare`"), std::string::npos);
    EXPECT_LT(reports.back().plan.expanded, 100'000U);
}

TEST_F(Debugger, ASnapshotFromAnotherFileIsAnsweredAndLinkedByName) {
    model::Document recorded = robot_template();
    std::ranges::reverse(recorded.parts);
    recorded.goals.insert(recorded.goals.begin(), {.name = "flee", .priority = 9.0, .conditions = {"range == far"}});
    show_recorded(recorded, [](Agent& agent) {
        for (const model::Assignment& one :
             std::vector<model::Assignment>{{"right_arm", "broken"}, {"range", "mid"}, {"legs", "broken"}})
            agent.set(one);
        agent.enable(GoalId(0), false);
        agent.tick(0.1);
    });
    EXPECT_TRUE(shows({}, "<b>red at 1.50 s: No plan"));
    show_tab("Panels", "Why");
    EXPECT_TRUE(shows("Goals", "flee 9 Switched off by the game"));
    click_row("Goals", "flee");
    EXPECT_TRUE(shows({}, "The open file has no item of that name"));
    click_row("Reasons", "`right_arm.fire` needs");
    EXPECT_EQ(document().current(), path_of("/parts/0/actions/0"));

    click_row("Reasons", "Click to try that");
    EXPECT_TRUE(shows("Goals", "win 1 Chosen"));
    EXPECT_TRUE(session().request().set.empty());
    show_tab("Panels", "Plan");
    pick(control("About"), "The file's start");
    EXPECT_TRUE(shows("Plan", "1. get_in_range"));
}

TEST_F(Debugger, ALongPlanIsFoldedAndOneThatIsNotProvedSaysSo) {
    open(json::read_bytes("samples/crafting.ploy.json").value());
    EXPECT_TRUE(shows("Plan", "mine ore ×8"));
    EXPECT_FALSE(shows({}, "not proved cheapest"));
    for (const char* fact : {"bench", "pick", "kiln", "cart"}) session().suppose(fact, true);
    settle();
    EXPECT_TRUE(shows("Plan", "sell ingot ×"));
    EXPECT_TRUE(shows({}, "not proved cheapest; none is under"));
    const QList<QLabel*> labels = control("Step through").parentWidget()->findChildren<QLabel*>();
    const auto headline =
        std::ranges::find_if(labels, [](const QLabel* label) { return label->text().contains("not proved"); });
    ASSERT_NE(headline, labels.end());
    const QLabel& label = **headline;
    const QRect words = label.fontMetrics().boundingRect(
        label.rect(), label.wordWrap() ? Qt::TextWordWrap : Qt::TextSingleLine, label.text());
    EXPECT_TRUE(words.width() <= label.width() && words.height() <= label.height()) << "the headline is cut off";
    click(control("Step through"));
    EXPECT_TRUE(shows({}, "Step 1 of "));
}

TEST_F(Debugger, ASnapshotShowsThePlanThatTheAgentFollowsAndWhatItHasSetAside) {
    model::Document recorded = robot_template();
    for (model::Action& action : recorded.actions) {
        action.strategy.reset();
        action.duration = 9;
    }
    show_recorded(recorded, [](Agent& agent) {
        agent.enable(agent.domain().find_action("right_arm.fire").value(), false);
        agent.tick(0.1);
    });
    EXPECT_TRUE(shows("Plan", "1. get_in_range (running)"));
    EXPECT_TRUE(shows("Plan", "3. left_arm.cut"));
    press(Qt::CTRL | Qt::Key_4);
    press(Qt::Key_E);
    EXPECT_TRUE(shows({}, "at 1.50 s · Found a plan of cost 5"));
    show_tab("Panels", "Why");
    EXPECT_TRUE(shows("Reasons", "is running `get_in_range` for `win`"));
    EXPECT_TRUE(shows("Reasons", "`right_arm.fire` is set aside"));
}

TEST_F(Debugger, OfAFloodOfSnapshotsFewAreAnsweredAndTheLastAlwaysIs) {
    const Agent agent(json::load_text(json::write_text(robot_template())).domains.at(0));
    int answers = 0;
    QObject listener;
    QObject::connect(&session(), &Session::answered, &listener, [&] { ++answers; });
    for (int tick = 1; tick <= 5000; ++tick) session().show_snapshot(snapshot_of(agent, "red", tick, false));
    settle();
    EXPECT_LT(answers, 10);
    EXPECT_TRUE(shows({}, "red at 5000.00 s: win"));
}

}  // namespace
}  // namespace ploy::editor
