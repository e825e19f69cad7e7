#pragma once

#include <map>

#include "ploy/agent/recorder.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::cli {

/// Records a World as a game would record its own, with incidents as notes.
class WorldRecorder {
public:
    explicit WorldRecorder(Recorder recorder) : recorder_(std::move(recorder)) {}

    /// Call it after each step.
    Result<> record(const World& world);
    Result<> finish() { return recorder_.finish(); }

private:
    void note_incidents(const World& world, bool early);

    Recorder recorder_;
    std::map<sim::Handle, TrackId> tracks_;
};

}  // namespace ploy::cli
