#include <QCoreApplication>
#include <QDir>
#include <QProgressBar>
#include <QTableWidget>

#include "arena/arena_view.hpp"
#include "designer.hpp"
#include "pictures.hpp"
#include "ploy/sim/tournament.hpp"
#include "tournament/tournament_view.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

class TournamentTest : public Designer {
protected:
    void run(const QString& fights) {
        show_tab("Views", "Tournament");
        click(control("Number of fights"));
        press(Qt::CTRL | Qt::Key_A);
        type(fights);
        click(control("Run the tournament"));
    }
    void wait_for_the_end() {
        wait_until([&] { return find_control("Run the tournament") != nullptr; }, "the tournament");
        settle();
    }
    [[nodiscard]] QTableWidget& matrix() const { return dynamic_cast<QTableWidget&>(control("Win rates")); }
    [[nodiscard]] QString status() const { return dynamic_cast<QLabel&>(control("Tournament status")).text(); }
    [[nodiscard]] Playback& playback() const { return window->workspace().arena().playback(); }
};

TEST_F(TournamentTest, TheMatrixIsTheLibrarysAndItsCellsOpenFights) {
    ASSERT_TRUE(window->files().open_quietly(QDir("samples").absoluteFilePath("arena.ploy.json")));
    settle();
    const std::uint64_t fights = qEnvironmentVariableIsEmpty("PLOY_PICTURES") ? 14 : 420;
    run(QString::number(fights));
    wait_for_the_end();
    TournamentOptions options;
    const model::Document file = document().own_model();
    for (const model::Agent& own : file.agents) options.builds.push_back(own.name);
    const Tournament tournament = Tournament::load(document().model(), options).value();
    const sim::Standings standings = tournament.play({0, fights - 1}).value();
    EXPECT_TRUE(status().contains("Rows beat columns this often"));
    ASSERT_EQ(matrix().rowCount(), 7);
    for (int row = 0; row < 7; ++row) {
        const sim::Standing& build = standings.builds[static_cast<std::size_t>(row)];
        EXPECT_EQ(matrix().item(row, 0)->text(), QString::number(qRound(100 * build.win_rate())) + '%');
        EXPECT_EQ(matrix().item(row, row + 1)->text(), "–");
    }

    // The second build against the third, which first meet on seed 1.
    const sim::Standing& second = standings.builds[1];
    const std::string third = standings.builds[2].name;
    EXPECT_TRUE(matrix().item(1, 3)->toolTip().contains(
        QString("won %1 of %2").arg(second.wins_against.at(third)).arg(second.fights_against.at(third))));
    click(*matrix().viewport(), QPointF(matrix().visualItemRect(matrix().item(1, 3)).center()));
    EXPECT_TRUE(words_in(control("Fights")).startsWith(QString::fromStdString("1 " + second.name + " v " + third)));
    save_picture(*window, "debugging/tournament");
    press(Qt::Key_Return);
    ASSERT_TRUE(window->workspace().arena().isVisible());
    EXPECT_EQ(playback().world()->hash(), tournament.fight(1)->hash());
    EXPECT_EQ(playback().world()->agent_at(1).domain->agent().name, third);

    show_tab("Views", "Tournament");
    click(*matrix().viewport(), QPointF(matrix().visualItemRect(matrix().item(3, 0)).center()));
    click_row("Fights", "3");
    EXPECT_EQ(playback().world()->hash(), tournament.fight(3)->hash());
}

TEST_F(TournamentTest, ALongRunShowsProgressAndCancellingKeepsWhatWasPlayed) {
    open_robot();
    run("100000");
    auto& progress = dynamic_cast<QProgressBar&>(control("Tournament progress"));
    wait_until([&] { return progress.value() >= 2; }, "some fights");
    click(control("Cancel the tournament"));
    const QString stopped = status();
    EXPECT_TRUE(stopped.startsWith("Cancelled after")) << stopped.toStdString();
    EXPECT_EQ(matrix().item(0, 2)->text(), "100%");
    // Once the threads have ended and all that they posted has been delivered, no further result can arrive.
    const auto& view = dynamic_cast<TournamentView&>(*control("Tournament status").parentWidget());
    wait_until([&] { return !view.run().has_busy_threads(); }, "the fights under way");
    QCoreApplication::sendPostedEvents();
    EXPECT_EQ(status(), stopped);

    click_row("Outline", "get_in_range");
    fill("/actions/0/cost", "3");
    show_tab("Views", "Tournament");
    EXPECT_TRUE(status().contains("The file has changed"));
    open_robot();
    show_tab("Views", "Tournament");
    EXPECT_EQ(matrix().rowCount(), 0);
}

TEST_F(TournamentTest, BuildsCanBeLeftOutAndAnUnfitSceneIsExplained) {
    open(R"({"ploy": 1, "agents": [{"name": "a"}, {"name": "b"}, {"name": "<i>c"}],
        "scenes": [{"name": "alone", "spawns": [{"name": "red"}]},
                   {"name": "pair", "duration": 0.1, "spawns": [{"name": "red"}, {"name": "blue"}]}]})");
    run("2");
    wait_for_the_end();
    EXPECT_TRUE(status().contains("two or more teams"));
    pick(control("Tournament scene"), "pair");
    click(control("3 builds"));
    choose("b");
    run("2");
    wait_for_the_end();
    ASSERT_EQ(matrix().rowCount(), 2);
    EXPECT_EQ(matrix().verticalHeaderItem(1)->text(), "<i>c");
    EXPECT_TRUE(words_in(control("Fights")).contains("0 a v <i>c no one 0.1 s time ran out"));
}

}  // namespace
}  // namespace ploy::editor
