#include <cstdlib>
#include <random>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "arena/arena_view.hpp"
#include "measure.hpp"
#include "ploy/json/load.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

/// Megabytes in use, or 0 where the C library does not tell.
double heap_size() {
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#else
    return 0;
#endif
}

/// Workers that never stop planning: each changes its goal and its action about once a second.
model::Document busy_scene(int count) {
    model::Document file = json::read_text(R"({"ploy": 1,
        "facts": [{"name": "tired", "type": "bool"}],
        "actions": [{"name": "work", "duration": 1.3, "effects": ["tired = true"], "do": {"strategy": "wander"}},
                    {"name": "rest", "duration": 0.7, "effects": ["tired = false"]}],
        "goals": [{"name": "toil", "conditions": ["tired"]}, {"name": "recover", "conditions": ["not tired"]}],
        "agents": [{"name": "worker", "stats": {"radius": 0.3}}],
        "scenes": [{"name": "yard", "spawns": [{"name": "worker", "spread": 130}]}]})")
                               .document;
    file.scenes[0].spawns[0].count = count;
    return file;
}

void measure_run(MainWindow& window, int agents, std::int64_t seconds) {
    window.files().start_from(busy_scene(agents));
    settle(window);
    Playback& playback = window.workspace().arena().playback();
    const double heap_before = heap_size();
    for (int quarter = 1; quarter <= 4; ++quarter) {
        playback.seek(seconds * 60 * quarter / 4);
        settle(window);
        std::printf("%d agents after %4.0f s: %4zu snapshots (estimate %3.0f MB), %6zu lane entries, heap %+4.0f MB\n",
                    agents, playback.seconds_at(playback.tick()), playback.rewind()->snapshot_count(),
                    static_cast<double>(playback.rewind()->snapshot_bytes()) / 1e6, playback.event_log().size(),
                    heap_size() - heap_before);
    }
    const auto arrive = [&] {
        while (playback.is_busy()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };
    const std::string who = std::to_string(agents) + " agents: ";
    measure((who + "one tick back").c_str(), 20, [&] {
        playback.step_back();
        arrive();
    });
    std::mt19937 random(1);
    measure((who + "to a tick anywhere in the run").c_str(), 20, [&] {
        playback.seek(static_cast<std::int64_t>(random()) % (seconds * 60));
        arrive();
    });
}

}  // namespace

void measure_rewinding(MainWindow& window) {
    measure_run(window, 20, 3600);
    measure_run(window, 10'000, 60);
}

}  // namespace ploy::editor
