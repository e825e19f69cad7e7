// Times the editor's real window on a large file and on a large flock. It needs no display.

#include <QApplication>
#include <QKeyEvent>
#include <QTemporaryDir>
#include <random>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "measure.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "window/file_commands.hpp"
#include "window/main_window.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// Twenty trades of a hundred actions each, in which every action needs two earlier facts of its trade.
model::Document large_file() {
    std::mt19937 random(1);
    model::Document file;
    for (unsigned trade = 0; trade < 20; ++trade) {
        const auto fact = [&](unsigned long level) {
            return "trade" + std::to_string(trade) + "_" + std::to_string(level);
        };
        for (unsigned level = 0; level < 15; ++level)
            file.facts.push_back({.name = fact(level), .initial = level == 0});
        for (unsigned i = 0; i < 100; ++i) {
            const unsigned level = 1 + i % 14;
            file.actions.push_back({.name = "action_" + std::to_string(file.actions.size()),
                                    .cost = 1.0 + static_cast<double>(random() % 9),
                                    .preconditions = {fact(level - 1), fact(random() % level)},
                                    .effects = {fact(level) + " = true"}});
        }
        file.goals.push_back({.name = "goal_" + std::to_string(trade), .conditions = {fact(14)}});
    }
    return file;
}

void measure_large_file(MainWindow& window, const QString& path) {
    measure("2,000 actions: open, until plan and graph are shown", 5, [&] {
        window.files().open_quietly(path);
        settle(window);
    });
    window.session().reveal(Path() / "actions" / 3 / "cost");
    settle(window);
    int typed = 0;
    const auto strike_key = [&] {
        const bool adds = typed++ % 2 == 0;
        QKeyEvent key(QEvent::KeyPress, adds ? Qt::Key_1 : Qt::Key_Backspace, {}, adds ? "1" : "");
        QApplication::sendEvent(window.focusWidget(), &key);
        QApplication::processEvents();
    };
    measure("2,000 actions: a key, until it is painted", 40, strike_key, [&] { settle(window); });
    measure("2,000 actions: a key, until the new plan is shown", 20, [&] {
        strike_key();
        settle(window);
    });
    window.session().document().history().setClean();
}

void measure_flock(MainWindow& window) {
    window.files().start_from(json::read_text(R"({"ploy": 1,
        "agents": [{"name": "boid", "stats": {"radius": 0.3}, "idle": {"strategy": "flock"}}],
        "scenes": [{"name": "sky", "spawns": [{"name": "boid", "count": 10000, "spread": 130}]}]})")
                                  .document);
    settle(window);
    ArenaView& arena = window.workspace().arena();
    measure("10,000 boids: a tick", 60, [&] { arena.playback().step(); });
    measure("10,000 boids: painting the arena", 60, [&] { arena.canvas().repaint(); });
    Overlays& overlays = arena.canvas().overlays;
    overlays.steering = overlays.ranges = overlays.neighbours = true;
    measure("10,000 boids: a tick and painting, with overlays", 60, [&] {
        arena.playback().step();
        arena.canvas().repaint();
    });
}

}  // namespace
}  // namespace ploy::editor

int main(int argc, char** argv) {
    using namespace ploy::editor;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const QApplication application(argc, argv);
    const QTemporaryDir folder;
    const QString path = folder.filePath("large.ploy.json");
    if (!ploy::json::write_bytes(path.toStdString(), ploy::json::write_text(large_file()))) return 1;
    MainWindow window(folder.path());
    window.show();
    measure_large_file(window, path);
    measure_flock(window);
    measure_rewinding(window);
}
