#include <QDir>
#include <QTreeWidget>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "arena/captions.hpp"
#include "designer.hpp"
#include "pictures.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

class OverlaysTest : public Designer {
protected:
    [[nodiscard]] ArenaCanvas& canvas() const { return window->workspace().arena().canvas(); }
    [[nodiscard]] Playback& playback() const { return window->workspace().arena().playback(); }
    void toggle(const QString& overlay) {
        click(control("Show"));
        choose(overlay);
    }
    void seek(std::int64_t tick) {
        playback().seek(tick);
        settle();
    }
    /// Without the bottom strip, where an overlay with nothing to show says so.
    [[nodiscard]] QImage picture() const { return canvas().grab(canvas().rect().adjusted(0, 0, 0, -24)).toImage(); }
    [[nodiscard]] std::size_t annotating() const {
        std::size_t count = 0;
        for (std::size_t i = 0; i < playback().world()->agent_count(); ++i) {
            count += playback().world()->agent_at(i).annotations.empty() ? 0 : 1;
        }
        return count;
    }
};

TEST_F(OverlaysTest, TimingsShowWhereTheTicksThatRanSpentTheirTime) {
    open_robot();
    seek(5);
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_F9);
    const auto& table = dynamic_cast<const QTreeWidget&>(control("Time in a tick"));
    EXPECT_EQ(table.topLevelItemCount(), 0);
    seek(25);
    EXPECT_EQ(playback().timed_ticks(), 20);
    ASSERT_GT(table.topLevelItemCount(), 4);
    EXPECT_EQ(table.topLevelItem(0)->text(2), "100%");
    EXPECT_FALSE(table.findItems("move", Qt::MatchExactly).isEmpty());
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_F9);
    seek(30);
    EXPECT_EQ(playback().timed_ticks(), 0) << "it costs nothing while it is shut";
}

TEST_F(OverlaysTest, TheSwitchesAreRememberedBetweenRuns) {
    open_robot();
    toggle("Labels");
    toggle("Sense Ranges");
    window->close();
    window.reset();
    window = std::make_unique<MainWindow>(folder.filePath("state"));
    window->show();
    open_robot();
    EXPECT_FALSE(canvas().overlays.labels);
    EXPECT_TRUE(canvas().overlays.trails);
    EXPECT_TRUE(canvas().overlays.ranges);
    toggle("Sense Ranges");
    EXPECT_FALSE(canvas().overlays.ranges) << "the menu showed it as on";
}

TEST_F(OverlaysTest, EachShowsAtOnceWhilePausedAndChangesNoResult) {
    open(R"({"ploy": 1,
        "agents": [{"name": "snake", "stats": {"rank": 5}, "body": [{"kind": "chain"}], "idle": {"strategy": "hunt_or_flee"}},
                   {"name": "fish", "idle": {"strategy": "flock"}},
                   {"name": "crab", "idle": {"strategy": "move_to", "position": [9, -4]}}],
        "scenes": [{"name": "pool", "objects": [{"kind": "rock", "position": [3, -4], "radius": 1}], "spawns": [
            {"name": "snake", "position": [-4, 0]}, {"name": "fish", "agent": "fish", "position": [4, 2], "count": 3},
            {"name": "crab", "agent": "crab", "position": [-6, -4]}]}]})");
    seek(40);
    canvas().zoom_by(0.9);
    const std::uint64_t hash = playback().world()->hash();
    const QImage plain = picture();
    for (const char* overlay :
         {"Labels", "Trails", "Steering", "Paths", "Sense Ranges", "Neighbours", "Target Clusters", "Chain Joints"}) {
        toggle(overlay);
        EXPECT_TRUE(picture() != plain) << overlay;
        EXPECT_EQ(playback().world()->hash(), hash) << overlay;
        toggle(overlay);
        EXPECT_TRUE(picture() == plain) << overlay;
    }
}

TEST_F(OverlaysTest, InACrowdOnlyTheClickedAgentPaysForThem) {
    ASSERT_TRUE(window->files().open_quietly(QDir("samples").absoluteFilePath("reef.ploy.json")));
    settle();
    seek(334);
    EXPECT_EQ(annotating(), 0U);
    for (const char* overlay : {"Steering", "Target Clusters", "Chain Joints"}) toggle(overlay);
    EXPECT_EQ(annotating(), 1U);
    EXPECT_FALSE(playback().agent("snake").value().annotations.empty());
    canvas().zoom_by(3, canvas().projection()(playback().agent("snake").value().position));
    save_picture(*window, "debugging/overlays");
    canvas().fit();

    click(canvas(), canvas().projection()(playback().agent("fish#60").value().position));
    ASSERT_TRUE(playback().selected().starts_with("fish#"));
    EXPECT_EQ(playback().tick(), 334);
    EXPECT_EQ(annotating(), 1U);
    EXPECT_FALSE(playback().agent(playback().selected()).value().annotations.empty());
}

TEST_F(OverlaysTest, ASceneInThreeDimensionsIsSeenFromTheTopAndTheSide) {
    open(R"({"ploy": 1, "scenes": [{"name": "sky", "spawns": [{"name": "low", "position": [-3, 2, -2]},
                                                              {"name": "high", "position": [3, -2, 2]}]}]})");
    seek(1);
    const auto pick_at = [&](QPointF place) {
        click(canvas(), canvas().to_screen().map(place));
        return playback().selected();
    };
    EXPECT_EQ(pick_at({-3, 2}), "low");
    pick(control("Viewpoint"), "From the side");
    EXPECT_EQ(pick_at({3, 2}), "high");
}

TEST(CaptionSpace, GivesOutOnlyFreePlacesInsideTheWindow) {
    CaptionSpace space({0, 0, 100, 60});
    std::vector<QRectF> given;
    while (const auto plate = space.take_beside({80, 30}, 8, {30, 12})) given.push_back(*plate);
    EXPECT_GE(given.size(), 3U);
    for (const QRectF& plate : given) {
        EXPECT_TRUE(space.window().contains(plate));
        EXPECT_EQ(std::ranges::count_if(given, [&](const QRectF& other) { return other.intersects(plate); }), 1);
    }
}

}  // namespace
}  // namespace ploy::editor
