#include <QProcess>
#include <QTabBar>

#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "pictures.hpp"
#include "ploy/json/load.hpp"
#include "recording/recording_map.hpp"
#include "recording/recording_view.hpp"
#include "session/agent_snapshot.hpp"
#include "timeline/player_panel.hpp"
#include "timeline/timeline.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

constexpr const char* watch_file = R"({"ploy": 1, "name": "Night watch",
"facts": [{"name": "intruder", "type": "bool", "source": "game"},
          {"name": "arrows", "type": "int", "min": 0, "max": 9, "source": "game"}],
"actions": [{"name": "patrol", "duration": 1.5},
            {"name": "shoot", "duration": 0.75, "preconditions": ["arrows > 0"], "effects": ["intruder = false"]}],
"goals": [{"name": "repel", "priority": 5, "conditions": ["not intruder"]}, {"name": "keep watch", "perform": ["patrol"]}],
"agents": [{"name": "guard"}]})";

/// A game that uses only the agent layer. Its archer sees an intruder in tick 120, but has no arrows until tick 240.
/// Two relief guards, who share a name, come in tick 60, and one leaves after tick 300.
class NightWatch {
public:
    explicit NightWatch(const QString& path) : recorder_(*Recorder::to_file(path.toStdU16String())) { join("archer"); }

    void play_to(int last) {
        for (; tick_ < last; ++tick_) {
            direct();
            for (auto& [track, agent] : guards_) {
                const double turn = tick_ * 0.006 + 2.1 * static_cast<double>(track.index());
                agent.tick(1.0 / 60);
                EXPECT_TRUE(recorder_.record(track, agent, {14 * std::cos(turn), 0, 4 * std::sin(turn)}));
            }
            EXPECT_TRUE(recorder_.end_tick(1.0 / 60));
        }
    }
    [[nodiscard]] Agent& archer() { return guards_.front().second; }

private:
    void join(const char* name) { guards_.emplace_back(*recorder_.add(name, name), Agent(domain_)); }
    void direct() {
        if (tick_ == 60) {
            join("relief");
            join("relief");
        }
        if (tick_ == 120) archer().set({"intruder", true});
        if (tick_ == 240) {
            archer().set({"arrows", 3.0});
            recorder_.note(TrackId(0), "is handed a quiver");
        }
        if (tick_ == 280) archer().set({"intruder", false});
        if (tick_ != 301) return;
        recorder_.remove(guards_.back().first);
        guards_.pop_back();
    }

    Domain domain_ = *load_domain_from_memory(watch_file);
    Recorder recorder_;
    std::vector<std::pair<TrackId, Agent>> guards_;
    int tick_ = 0;
};

class Recordings : public Designer {
protected:
    [[nodiscard]] QString recording_path() const { return folder.filePath("night.ployrec"); }
    [[nodiscard]] RecordingView& view() const { return window->workspace().recording(); }
    [[nodiscard]] RecordingPlayer& player() const { return view().player(); }
    [[nodiscard]] QString text_of(const QString& label) const { return control(label).property("text").toString(); }

    void record_whole() const { NightWatch(recording_path()).play_to(420); }
    void open_by_dialog() {
        will_save_as(recording_path());
        press(Qt::CTRL | Qt::Key_O);
    }
    void scrub_to(std::int64_t tick) const {
        Timeline& timeline = view().panel().timeline();
        click(timeline, QPointF(timeline.x_of(static_cast<double>(tick)), 6));
        ASSERT_LE(std::abs(player().tick() - tick), 2);
    }
    void expect_rows(const QString& list, const QString& words) const {
        const QString rows = words_in(control(list)).remove('`');
        EXPECT_TRUE(rows.contains(words)) << words.toStdString() << " is not in:\n" << rows.toStdString();
    }
};

TEST_F(Recordings, OneOpensWithoutItsFileAndSaysWhyAnAgentIgnoredAnIntruder) {
    record_whole();
    open_by_dialog();
    ASSERT_TRUE(view().isVisible());
    EXPECT_EQ(document().model().name, "Night watch");
    EXPECT_FALSE(document().modified());
    EXPECT_EQ(find_control("About this recording"), nullptr);
    EXPECT_EQ(player().selected(), "archer");
    EXPECT_EQ(view().map().upward(), 2U) << "this game's ground is x and z";

    scrub_to(205);
    show_tab("Panels", "Why");
    expect_rows("Goals", "repel 5");
    pick(control("Why not"), "shoot");
    expect_rows("Reasons", "arrows");
    press(Qt::SHIFT | Qt::Key_F9);
    expect_rows("Agent's facts", "intruder true");
    expect_rows("Agent's facts", "arrows 0");

    click_row("Agent's facts", "arrows");
    press(Qt::Key_Space);
    ASSERT_EQ(player().plots().size(), 1U);
    EXPECT_EQ(player().plots()[0].between(0, 240).most, 0);
    EXPECT_EQ(player().plots()[0].between(241, 420).least, 3);
    save_picture(*window, "debugging/recording");

    press(Qt::Key_F8);
    EXPECT_EQ(player().tick(), 241);
    expect_rows("Agent's facts", "arrows 3");
    EXPECT_EQ(window->session().snapshot()->domain[window->session().snapshot()->action].name, "shoot");
    show_tab("Panels", "Events");
    expect_rows("Events", "240 archer is handed a quiver");
    click_row("Events", "120");
    EXPECT_EQ(player().tick(), 121);
}

TEST_F(Recordings, WhyRanksGoalsAsTheGameReweightedThem) {
    {
        NightWatch game(recording_path());
        game.archer().reweight(GoalId(1), 0, 8);
        game.play_to(420);
        EXPECT_EQ(snapshot_of(game.archer(), "archer", 0, false).goal_weights.at(1).extra, 8) << "in a fight too";
    }
    open_by_dialog();
    scrub_to(260);
    show_tab("Panels", "Why");
    expect_rows("Goals", "keep watch 8 Chosen");
    expect_rows("Goals", "repel 5 Outranked by keep watch");
}

TEST_F(Recordings, AgentsComeAndGoAndAreChosenByMouseOrKeys) {
    record_whole();
    open_by_dialog();
    EXPECT_EQ(player().agents().size(), 1U);
    scrub_to(200);
    ASSERT_EQ(player().agents().size(), 3U);
    click(view().map(), view().map().pixel_of(player().agents()[1]));
    EXPECT_EQ(window->session().snapshot()->name, "relief");
    press(Qt::Key_PageDown);
    EXPECT_EQ(window->session().snapshot()->name, "relief (2)");
    scrub_to(350);
    EXPECT_EQ(player().agents().size(), 2U);
    EXPECT_EQ(window->session().snapshot(), nullptr);
    click(view().map(), QPointF(3, 3));
    press(Qt::Key_PageUp);
    EXPECT_EQ(player().selected(), "archer");
}

TEST_F(Recordings, ItPlaysToABreakpointAndLeavesTheArenaItsKeys) {
    record_whole();
    open_by_dialog();
    press(Qt::Key_F9);
    pick(control("Breakpoint subject"), "shoot");
    click(control("Add the breakpoint"));
    pick(control("Speed"), "16×");
    press(Qt::Key_F5);
    wait_until([this] { return !player().is_playing(); }, "the breakpoint");
    EXPECT_EQ(player().tick(), 241);
    menu("Run", "Step Back One Tick");
    EXPECT_EQ(player().tick(), 240);

    show_tab("Views", "Arena");
    press(Qt::Key_F6);
    EXPECT_EQ(window->workspace().arena().playback().tick(), 1);
    EXPECT_EQ(player().tick(), 240);
    show_tab("Views", "Recording");
    EXPECT_EQ(window->session().snapshot()->name, "archer");

    const auto& tabs = dynamic_cast<QTabBar&>(control("Views"));
    EXPECT_LE(tabs.sizeHint().width(), tabs.width()) << "every title is in sight";
    window->resize(1920, 1080);
    settle();
    EXPECT_GT(tabs.iconSize().width(), 0);
}

TEST_F(Recordings, OneThatIsCutOffOpensAtItsEndAndReloads) {
    NightWatch game(recording_path());
    game.archer().set_rule(ActionId(1), [](StateView) { return 0.0; });
    game.play_to(150);
    open_by_dialog();
    EXPECT_EQ(player().tick(), 150);
    EXPECT_TRUE(text_of("About this recording").contains("cut off after 150 whole ticks"));
    EXPECT_TRUE(text_of("About this recording").contains("has a rule for <b>shoot</b>"));
    game.play_to(200);
    click(control("Reload"));
    EXPECT_EQ(player().length(), 200);
    EXPECT_EQ(player().tick(), 150);

    ASSERT_TRUE(QFile::resize(recording_path(), 5));
    click(control("Reload"));
    EXPECT_TRUE(text_of("About this recording").contains("before its first tick"));
    press(Qt::Key_F5);
    press(Qt::Key_F7);
    click(view().map());
    EXPECT_EQ(player().tick(), 0);
}

TEST_F(Recordings, UnsavedWorkStaysOpenBesideOne) {
    record_whole();
    open_robot();
    menu("Add", "Fact");
    type("mine\n");
    const std::string mine = document().text();
    open_by_dialog();
    EXPECT_EQ(document().text(), mine);
    EXPECT_TRUE(text_of("About this recording").contains("differs from what was recorded"));
    show_tab("Panels", "Why");
    expect_rows("Goals", "keep watch");

    will_answer("Cancel");
    click(control("Open Its Behaviour"));
    EXPECT_TRUE(asked.contains("Save the changes"));
    click(control("Close the recording"));
    EXPECT_FALSE(view().isVisible());
    EXPECT_EQ(window->session().snapshot(), nullptr);
    EXPECT_EQ(document().text(), mine);
    EXPECT_TRUE(document().modified());

    will_answer("Discard Changes");
    press(Qt::CTRL | Qt::Key_W);
    click_row("Recent", "night.ployrec");
    EXPECT_TRUE(view().isVisible());
    EXPECT_EQ(document().model().name, "Night watch");
}

TEST_F(Recordings, ASecondOneTakesThePlaceOfTheFirst) {
    record_whole();
    open_robot();
    open_by_dialog();
    NightWatch(folder.filePath("dawn.ployrec")).play_to(30);
    will_save_as(folder.filePath("dawn.ployrec"));
    press(Qt::CTRL | Qt::Key_O);
    EXPECT_EQ(player().length(), 30);
    EXPECT_EQ(window->session().snapshot()->domain, player().agents()[0].moment.domain);
}

TEST_F(Recordings, ADamagedOneIsRefusedAndChangesNothing) {
    record_whole();
    QFile file(recording_path());
    ASSERT_TRUE(file.open(QIODevice::ReadWrite) && file.seek(file.size() / 2) && file.write("moth") == 4);
    file.close();
    open_robot();
    will_answer("OK");
    window->files().open(recording_path());
    wait_until([this] { return !asked.isEmpty(); }, "the refusal");
    EXPECT_TRUE(asked.contains("night.ployrec") && asked.contains("damaged in the entry at byte"))
        << asked.toStdString();
    EXPECT_EQ(player().loaded(), nullptr);
    EXPECT_EQ(window->files().recent(), QStringList{file_path()});
}

TEST_F(Recordings, TheCommandLineOpensOneByItsContent) {
    record_whole();
    const QString unnamed = folder.filePath("crash.bin");
    ASSERT_TRUE(QFile::rename(recording_path(), unnamed));
    const auto run = [&](const QStringList& more) {
        return QProcess::execute(PLOY_EDITOR_PROGRAM,
                                 QStringList{unnamed, "--screenshot", folder.filePath("seen.png")} + more);
    };
    EXPECT_EQ(run({"--tick", "200", "--select", "relief"}), 0);
    EXPECT_FALSE(QImage(folder.filePath("seen.png")).isNull());
    EXPECT_EQ(run({"--select", "nobody"}), 2);
}

}  // namespace
}  // namespace ploy::editor
