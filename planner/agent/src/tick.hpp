#pragma once

#include "argument_checks.hpp"
#include "mind.hpp"
#include "planner.hpp"

// One tick of one agent, in phases. A Scheduler takes all its agents through each phase, and searches between
// `perceive` and `act`.
namespace ploy::detail {

void open_tick(Mind& mind, Frame& frame);
/// False if `perceive` would find nothing to do.
[[nodiscard]] inline bool has_news(const Mind& mind) {
    return mind.extras || mind.disturbed || mind.thought.deciding || review_due(mind);
}
/// Takes in what has changed, and cancels an action that may not go on.
void perceive(Mind& mind);
/// Lets the controller decide, and runs the action.
void act(Mind& mind);
/// Does what the game asked for during the tick.
void finish_tick(Mind& mind);
/// Calls none of the game's code. Deletes the Mind if its Agent is gone.
void close_tick(Mind& mind);

/// Lends a Frame to one agent, and takes it back even if the game's code throws.
class SoloFrame {
public:
    SoloFrame(Mind& mind, Host* host, double dt);
    SoloFrame(const SoloFrame&) = delete;
    SoloFrame& operator=(const SoloFrame&) = delete;
    ~SoloFrame() { close_tick(mind_); }

    [[nodiscard]] Frame& frame() { return frame_; }

private:
    Mind& mind_;
    Host plain_host_;
    Frame frame_;
};

}  // namespace ploy::detail
