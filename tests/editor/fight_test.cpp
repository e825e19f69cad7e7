#include <QTest>
#include <QWindow>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "pictures.hpp"
#include "session/agent_snapshot.hpp"
#include "timeline/timeline.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// The robot walks into range and fires, loses its laser in tick 120, and closes in to use its saw.
class FightTest : public Designer {
protected:
    FightTest() { open_robot(); }

    [[nodiscard]] ArenaView& view() const { return window->workspace().arena(); }
    [[nodiscard]] Playback& fight() const { return view().playback(); }
    [[nodiscard]] Timeline& timeline() const { return dynamic_cast<Timeline&>(control("Timeline")); }
    [[nodiscard]] sim::AgentView robot() const { return fight().agent("robot").value(); }
    [[nodiscard]] std::string action() const {
        return robot().action.valid() ? (*robot().domain)[robot().action].name : "";
    }
    [[nodiscard]] QPointF on_screen(const sim::AgentView& agent) const {
        return view().canvas().projection()(agent.position);
    }
    [[nodiscard]] QString notice() const { return dynamic_cast<QLabel&>(control("Why it paused")).text(); }
    [[nodiscard]] QString caption() const { return dynamic_cast<QLabel&>(control("About this run")).text(); }

    [[nodiscard]] std::uint64_t straight_hash() const {
        World world = World::load(document().model()).value();
        while (world.ticks() < fight().tick()) world.step();
        return world.hash();
    }
    [[nodiscard]] QPointF in_lane(double tick, std::size_t lane = 0) const {
        return {timeline().view().x_of(tick), static_cast<double>(timeline().lane_row(LaneId(lane)).center().y())};
    }
    /// Goes there, and selects the robot.
    void go_to(double tick) const { click(timeline(), in_lane(tick)); }
    void play_until_it_pauses() const {
        pick(control("Speed"), "16×");
        press(Qt::Key_F5);
        wait_until([&] { return !fight().is_playing(); }, "a pause");
        settle();
    }
    void click_cell(const QString& list, const QString& text, int column) const {
        auto& rows = dynamic_cast<QTreeWidget&>(control(list));
        for (int i = 0; i < rows.topLevelItemCount(); ++i) {
            if (rows.topLevelItem(i)->text(0) != text && !rows.topLevelItem(i)->text(2).startsWith(text)) continue;
            rows.scrollToItem(rows.topLevelItem(i));
            const QRect cell = rows.visualRect(rows.model()->index(i, column));
            return click(*rows.viewport(), QPointF(cell.left() + 10, cell.center().y()));
        }
        FAIL() << "no row " << text.toStdString();
    }
    void add_breakpoint(const QString& kind, const QString& subject = {}, const QString& state = {}) const {
        pick(control("Breakpoint kind"), kind);
        if (!subject.isEmpty()) pick(control("Breakpoint subject"), subject);
        if (!state.isEmpty()) pick(control("Breakpoint state"), state);
        click(control("Add the breakpoint"));
    }
};

TEST_F(FightTest, ItStepsByTicksActionsAndReplansBothWays) {
    click(control("To the Next Action"));
    EXPECT_EQ(fight().tick(), 1);
    press(Qt::Key_F7);
    EXPECT_EQ(action(), "right_arm.fire");
    const std::int64_t fired = fight().tick();
    click(control("Step Back One Tick"));
    EXPECT_EQ(fight().tick(), fired - 1);
    EXPECT_NE(action(), "right_arm.fire");
    EXPECT_EQ(fight().world()->hash(), straight_hash());

    for (int plans = 0; plans < 9 && fight().tick() < 121; ++plans) press(Qt::Key_F8);
    EXPECT_EQ(fight().tick(), 121);
    EXPECT_EQ(action(), "close_in");
    press(Qt::Key_F7);
    EXPECT_EQ(action(), "left_arm.cut");
    press(Qt::SHIFT | Qt::Key_F7);
    EXPECT_EQ(fight().tick(), 121);

    go_to(590);
    press(Qt::Key_F7);
    EXPECT_EQ(fight().tick(), 600);
    EXPECT_EQ(notice(), "No other action has started");
}

TEST_F(FightTest, TheSpeedHasLimitsAndAnotherSeedStartsAgain) {
    for (int i = 0; i < 6; ++i) press(Qt::CTRL | Qt::Key_F6);
    EXPECT_EQ(fight().speed(), 16);
    pick(control("Speed"), "0.1×");
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_F6);
    EXPECT_EQ(fight().speed(), 0.1);
    go_to(50);
    click(control("Restart with Another Seed"));
    EXPECT_EQ(fight().event_log().end(), 0);
    EXPECT_NE(fight().world()->hash(), straight_hash());
}

TEST_F(FightTest, TheLanesScrubBothWaysZoomAndWorkByKeyboard) {
    drag(timeline(), in_lane(20), timeline(), in_lane(400));
    EXPECT_NEAR(static_cast<double>(fight().tick()), 400, 1);
    drag(timeline(), in_lane(400), timeline(), in_lane(150));
    EXPECT_NEAR(static_cast<double>(fight().tick()), 150, 1);
    EXPECT_EQ(fight().world()->hash(), straight_hash());
    const EventLog::Lane& lane = fight().event_log()[LaneId(0)];
    const QString words = lane_words(timeline().view(), timeline().view().x_of(120.5), lane);
    for (const char* part : {"pursues win", "runs close_in", "right_arm"})
        EXPECT_TRUE(words.contains(part)) << words.toStdString();
    EXPECT_GE(fight().event_log().end(), 399) << "what lies ahead stays on the lanes";

    const double span = timeline().view().span;
    press(Qt::Key_Plus);
    EXPECT_DOUBLE_EQ(timeline().view().span, span / 2);
    press(Qt::Key_End);
    EXPECT_LE(timeline().view().x_of(fight().tick()), timeline().width());
    press(Qt::Key_Home);
    press(Qt::Key_PageDown);
    press(Qt::Key_Left);
    EXPECT_EQ(fight().tick(), 59);
    press(Qt::Key_Down);
    EXPECT_EQ(fight().selected(), "dummy");
    show_tab("Panels", "Events");
    click_row("Events", "120");
    EXPECT_EQ(fight().tick(), 121);
    EXPECT_EQ(fight().selected(), "robot");
}

TEST_F(FightTest, AChangedPartIsReplayedByScrubbingAndCanBeTakenBack) {
    go_to(300);
    go_to(10);
    click(control("Facts"));
    click_cell("Agent's facts", "right_arm", 1);
    choose("broken");
    EXPECT_EQ(fight().event_log().end(), fight().tick());
    EXPECT_FALSE(document().modified());
    go_to(110);
    EXPECT_EQ(action(), "close_in");
    const std::uint64_t changed = fight().world()->hash();
    go_to(5);
    EXPECT_EQ(fight().world()->hash(), straight_hash());
    go_to(110);
    EXPECT_EQ(fight().world()->hash(), changed);

    click(control("Take Back the Last Change"));
    EXPECT_EQ(action(), "right_arm.fire");
    EXPECT_EQ(fight().world()->hash(), straight_hash());

    click_cell("Agent's facts", "left_arm", 1);
    choose("Fit laser");
    go_to(135);
    EXPECT_EQ(action(), "left_arm.fire");
    press(Qt::SHIFT | Qt::Key_F5);
    EXPECT_TRUE(fight().rewind()->changes().empty());
}

TEST_F(FightTest, AnAgentIsSelectedMovedAndFollowed) {
    click(timeline(), QPointF(timeline().x_of(30), 8));
    click(view().canvas(), on_screen(robot()));
    EXPECT_EQ(fight().selected(), "robot");
    drag(view().canvas(), on_screen(robot()), view().canvas(), view().canvas().to_screen().map(QPointF(0, 1.5)));
    EXPECT_NEAR(robot().position.y, 1.5, 0.1);
    EXPECT_EQ(fight().rewind()->changes().size(), 1U);

    press(Qt::SHIFT | Qt::Key_F9);
    click_cell("Agent's facts", "position", 1);
    type("here\n");
    EXPECT_EQ(fight().rewind()->changes().size(), 1U);
    press(Qt::CTRL | Qt::Key_A);
    type("-20, 4\n");
    EXPECT_EQ(robot().position, sim::Vec(-20, 4, 0));

    click(control("Follow the Selected Agent"));
    go_to(100);
    EXPECT_LT(QLineF(on_screen(robot()), QRectF(view().canvas().rect()).center()).length(), 1);
    click(view().canvas(), QPointF(20, view().canvas().height() - 20));
    EXPECT_EQ(fight().selected(), "");
}

TEST_F(FightTest, AnEditTakesEffectFromThePresentAndAMistakeDoesNotCostTheFight) {
    go_to(30);
    const std::int64_t now = fight().tick();
    const sim::Vec place = robot().position;
    click_row("Outline", "get_in_range");
    fill("/actions/0/cost", "nonsense");
    EXPECT_TRUE(caption().contains("errors"));
    fill("/actions/0/cost", "7");
    EXPECT_EQ(caption(), "");
    EXPECT_EQ(fight().tick(), now);
    EXPECT_EQ(robot().position, place);
    const auto cost = [&] { return robot().domain->actions()[0].cost.evaluate(robot().facts); };
    EXPECT_EQ(cost(), 7);
    EXPECT_EQ(fight().rewind()->changes().size(), 1U);

    go_to(10);
    EXPECT_EQ(cost(), 2);
    EXPECT_TRUE(caption().startsWith("Before your edit"));
    go_to(60);
    EXPECT_EQ(cost(), 7);
    click(control("Restart"));
    EXPECT_EQ(fight().tick(), 0);
    EXPECT_EQ(cost(), 7);
}

TEST_F(FightTest, MovingATimedEventRunsTheSceneAgainToThePresent) {
    go_to(200);
    const std::int64_t now = fight().tick();
    drag(timeline(), {timeline().x_of(120), 8}, timeline(), {timeline().x_of(400), 8});
    EXPECT_EQ(fight().tick(), now);
    EXPECT_EQ(action(), "right_arm.fire");
    EXPECT_EQ(fight().world()->hash(), straight_hash());
}

TEST_F(FightTest, BreakpointsStopAPlayingFightButNotAScrub) {
    press(Qt::Key_F9);
    add_breakpoint("has a part", "right_arm", "broken");
    add_breakpoint("starts", "right_arm.fire");
    pick(control("Breakpoint kind"), "meets");
    click(control("Breakpoint condition"));
    type("range == naer\n");
    EXPECT_EQ(fight().breakpoints().size(), 2U);
    EXPECT_TRUE(words_in(view()).contains("<b>near</b>"));
    press(Qt::CTRL | Qt::Key_A);
    type("range == near\n");
    click_cell("Breakpoint list", "Any agent starts", 0);

    play_until_it_pauses();
    EXPECT_EQ(fight().tick(), 121);
    EXPECT_EQ(notice(), "Breakpoint: “robot” has “right_arm” “broken”");
    EXPECT_EQ(fight().selected(), "robot");
    play_until_it_pauses();
    EXPECT_EQ(fight().hit_breakpoint(), 2U);
    EXPECT_EQ(robot().domain->literal(FactId(1), robot().mind->get(FactId(1))), model::Literal("near"));
    go_to(5);
    go_to(400);
    EXPECT_NEAR(static_cast<double>(fight().tick()), 400, 1);
    click_cell("Breakpoint list", "Any agent meets", 1);
    EXPECT_EQ(fight().breakpoints().size(), 2U);
}

TEST_F(FightTest, BreakpointsFollowRenamesAndSurviveReopening) {
    const auto behaviour = document().shared_model();
    press(Qt::Key_F9);
    pick(control("Breakpoint agent"), "robot");
    add_breakpoint("starts", "close_in");
    add_breakpoint("has a part", "right_arm", "broken");
    EXPECT_EQ(document().shared_model(), behaviour);
    for (const auto& [item, name] : {std::pair{"/actions/1", "rush"},
                                     {"/agents/0/slots/1", "gun"},
                                     {"/parts/0/states/1", "wrecked"},
                                     {"/scenes/0/spawns/0", "hero"}}) {
        document().select({path_of(item)});
        settle();
        fill(QString(item) + "/name", QString(name) + '\n');
    }
    press(Qt::CTRL | Qt::Key_S);
    window = std::make_unique<MainWindow>(folder.filePath("state"));
    window->show();
    open(on_disk());
    using On = sim::Breakpoint::On;
    EXPECT_EQ(fight().breakpoints(),
              (std::vector<BreakpointEntry>{{{On::start, "hero", "rush"}}, {{On::part, "hero", "gun", "wrecked"}}}));
    play_until_it_pauses();
    EXPECT_EQ(fight().tick(), 121);
}

TEST_F(FightTest, AFactThatIsPlottedLateShowsItsPastAndFollowsAChange) {
    go_to(300);
    click(control("Facts"));
    click_cell("Agent's facts", "right_arm", 2);
    ASSERT_EQ(fight().plots().size(), 1U);
    const auto state_at = [&](std::int64_t tick) { return fight().plots()[0].between(tick, tick).most; };
    EXPECT_EQ(state_at(120), 0);
    EXPECT_EQ(state_at(121), 1);
    go_to(200);
    click_cell("Agent's facts", "right_arm", 1);
    choose("intact");
    go_to(300);
    EXPECT_EQ(state_at(190), 1);
    EXPECT_EQ(state_at(210), 0);
    click(timeline(), QPointF(timeline().view().left - 8, timeline().plot_row(0).center().y()));
    EXPECT_TRUE(fight().plots().empty());
}

TEST_F(FightTest, PlanAndWhyAnswerAboutTheSelectedAgentAndTheirChangesReachTheFight) {
    Session& session = window->session();
    go_to(130);
    ASSERT_NE(session.snapshot(), nullptr);
    EXPECT_EQ(session.snapshot()->name, "robot");
    EXPECT_EQ(session.snapshot()->time, fight().seconds_at(fight().tick()));
    click(control("Facts"));
    click_cell("Agent's facts", "left_arm", 1);
    choose("broken");
    press(Qt::Key_F6);
    EXPECT_EQ(action(), "");
    show_tab("Panels", "Why");
    click_row("Reasons", "Click to try that in the fight");
    EXPECT_EQ(fight().rewind()->changes().size(), 2U);
    press(Qt::Key_F6);
    EXPECT_NE(action(), "");
    EXPECT_EQ(session.snapshot()->action, robot().action);
    press(Qt::CTRL | Qt::Key_1);
    EXPECT_NE(session.snapshot(), nullptr) << "the other views answer about it too";
    press(Qt::CTRL | Qt::Key_3);
    press(Qt::Key_Escape);
    EXPECT_EQ(session.snapshot(), nullptr);
}

TEST_F(FightTest, AChangeThatARenameHasMadeImpossibleIsShownAsSkipped) {
    click(control("Facts"));
    go_to(40);
    click_cell("Agent's facts", "left_arm", 1);
    choose("broken");
    click_cell("Agent's facts", "right_arm", 1);
    choose("broken");
    go_to(100);
    EXPECT_EQ(caption(), "");

    document().select({path_of("/agents/0/slots/1")});
    settle();
    fill("/agents/0/slots/1/name", "gun\n");
    EXPECT_TRUE(caption().startsWith("Skipped: robot: right_arm becomes broken. ")) << caption().toStdString();
    EXPECT_EQ(fight().refusal(0), nullptr);
    EXPECT_EQ(action(), "gun.fire");

    press(Qt::CTRL | Qt::Key_F9);
    EXPECT_EQ(caption(), "");
    EXPECT_EQ(fight().rewind()->changes().size(), 1U);
}

TEST_F(FightTest, AnotherFightOpensAtItsTickAndCanBeLeft) {
    model::Document other = document().model();
    other.scenes[0].events.clear();
    view().open_fight({[other] { return World::load(other); }, "No laser lost", 130, "robot"});
    settle();
    EXPECT_EQ(fight().tick(), 130);
    EXPECT_EQ(action(), "right_arm.fire");
    EXPECT_EQ(caption(), "No laser lost");
    click_row("Outline", "get_in_range");
    fill("/actions/0/cost", "7");
    click(control("Restart"));
    EXPECT_TRUE(fight().world()->scene().events.empty());
    EXPECT_EQ(robot().domain->actions()[0].cost.evaluate(robot().facts), 7);
    click(control("Back to the scene"));
    EXPECT_EQ(fight().world()->scene().events.size(), 1U);
}

TEST_F(FightTest, OneOfFiveThousandLanesIsBroughtIntoView) {
    open(R"({"ploy": 1, "scenes": [{"name": "sky", "spawns": [{"name": "boid", "count": 5000}, {"name": "hawk"}]}]})");
    ASSERT_EQ(fight().event_log().lanes().size(), 5001U);
    EXPECT_EQ(fight().event_log()[LaneId(0)].name, "hawk");
    press(Qt::Key_F6);
    click(view().canvas(), on_screen(fight().agent("boid#4000").value()));
    EXPECT_GT(fight().selected_lane().index(), 1000U);
    EXPECT_TRUE(timeline().rect().contains(timeline().lane_row(fight().selected_lane())));
    EXPECT_EQ(window->size(), QSize(1280, 720));
}

TEST_F(FightTest, ADuelStopsWhereAnArmBreaks) {
    window->files().open_sample("samples/duel.ploy.json");
    settle();
    press(Qt::Key_F9);
    add_breakpoint("has no plan");
    add_breakpoint("has a part", {}, "broken");
    play_until_it_pauses();
    EXPECT_EQ(fight().hit_breakpoint(), 1U);
    save_picture(*window, "debugging/breakpoints");
    press(Qt::SHIFT | Qt::Key_F9);
    click_cell("Agent's facts", "range", 2);
    EXPECT_GE(view().canvas().height(), 250);
    EXPECT_EQ(window->size(), QSize(1280, 720));
    save_picture(*window, "debugging/facts");
}

TEST(EventLogTest, AnHourOfManyAgentsStaysWithinTheBudgetAndKeepsTheNewest) {
    constexpr std::size_t budget = 4000;
    EventLog event_log(budget);
    for (int i = 0; i < 50; ++i) event_log.add_lane("agent#" + std::to_string(i));
    event_log.favour(LaneId(7));
    std::size_t most = 0;
    for (std::int64_t second = 0; second < 3600; ++second) {
        for (std::size_t i = 0; i < 50; ++i) event_log.add(LaneId(i), second * 60, EntryKind::start, "starts");
        most = std::max(most, event_log.size());
    }
    EXPECT_LE(most, budget);
    std::size_t held = 0;
    for (const EventLog::Lane& lane : event_log.lanes()) {
        held += lane.entries.size();
        EXPECT_EQ(lane.entries.back().tick, 3599 * 60);
        EXPECT_EQ(lane.entries.front().tick, lane.kept_from);
    }
    EXPECT_EQ(held, event_log.size());
    EXPECT_GT(event_log[LaneId(7)].entries.size(), 4 * event_log[LaneId(8)].entries.size());
}

TEST_F(FightTest, APlotOfAnHourIsBoundedAndKeepsAPeakOfOneTick) {
    constexpr std::int64_t hour = 216'000;
    const Domain domain = *robot().domain;
    State broken = domain.initial_state();
    ASSERT_TRUE(domain.set(broken, {"legs", "broken"}));
    Plot plot("robot", "legs");
    for (std::int64_t tick = 0; tick <= hour; ++tick)
        plot.put(tick, tick, domain, tick == 777 ? broken : domain.initial_state());
    EXPECT_LE(plot.size(), Plot::most_buckets);
    EXPECT_EQ(plot.between(777, 777).most, 2);
    EXPECT_EQ(plot.between(850, hour).most, 0);
}

}  // namespace
}  // namespace ploy::editor
