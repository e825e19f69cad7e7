#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <memory>
#include <optional>

#include "ploy/sim/world.hpp"
#include "session/latest_job.hpp"

namespace ploy::editor {

/// Runs a World against the clock. Loading happens off the UI thread, and no frame steps for long.
class Playback : public QObject {
    Q_OBJECT

public:
    Playback();

    /// The scene starts again once it has loaded, and plays on if the last one was playing.
    void load(std::shared_ptr<const model::Document> document, const WorldOptions& options);
    /// Null before the first load, and after one that failed.
    [[nodiscard]] const World* world() const { return world_ ? &*world_ : nullptr; }
    /// What the world was loaded from. There is one whenever there is a world.
    [[nodiscard]] const model::Document& source() const { return *source_; }
    [[nodiscard]] const Diagnostics& failure() const { return failure_; }
    [[nodiscard]] std::int64_t tick() const { return world_ ? world_->ticks() : 0; }
    /// Loading, or on the way to a tick that was sought.
    [[nodiscard]] bool is_busy() const { return loading_ || sought_.has_value(); }

    [[nodiscard]] bool is_playing() const { return playing_; }
    void set_playing(bool playing);
    /// Seconds of the scene in a second of real time.
    void set_speed(double speed) { speed_ = speed; }
    /// Whether the scene starts again at its end, in place of pausing there.
    void set_looping(bool looping) { looping_ = looping; }
    void set_annotating(bool annotating);
    void step();
    /// Going back replays from the start, which gives the same world because the simulation is deterministic.
    void seek(std::int64_t tick);

Q_SIGNALS:
    /// The world is at its first tick again, or is another one, or is gone.
    void restarted();
    /// After every tick.
    void stepped();
    /// Once a frame, and whenever what is shown should change.
    void updated();

private:
    void restart();
    void advance();
    void run_frame();

    std::shared_ptr<const model::Document> source_;
    std::optional<World> start_;
    std::optional<World> world_;
    Diagnostics failure_;
    std::optional<std::int64_t> sought_;
    bool loading_ = false;
    bool playing_ = false;
    bool looping_ = false;
    bool annotating_ = false;
    double speed_ = 1;
    double ticks_due_ = 0;
    QTimer frames_;
    QElapsedTimer clock_;
    LatestJob loader_;
};

}  // namespace ploy::editor
