#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "hud.hpp"
#include "ploy/agent/recorder.hpp"
#include "view.hpp"
#include "world.hpp"

namespace lagoon {

/// Ties the world to the keyboard, the screen, its file and a recording. It has no clock, so a test can drive it.
class Game {
public:
    Game(std::filesystem::path file, Level level, ploy::Recorder recorder, SDL_Renderer* renderer, std::uint64_t seed);

    void handle(const SDL_Event& event);
    /// Advances by `tick_seconds`.
    void tick();
    void draw();

    [[nodiscard]] bool quitting() const { return quitting_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const Notice& notice() const { return notice_; }

private:
    [[nodiscard]] Vec wanted_direction() const;
    void watch_file();
    ploy::Result<> record();
    void report(const std::string& lead, const ploy::Error& error);

    std::filesystem::path file_;
    std::filesystem::file_time_type written_;
    World world_;
    View view_;
    Notice notice_;
    ploy::Recorder recorder_;
    /// By actor. The fish have none.
    std::vector<ploy::TrackId> tracks_;
    std::set<SDL_Scancode> held_;
    /// Where the mouse is, while its left button is down.
    std::optional<Pixel> pointer_;
    Input input_;
    int ticks_ = 0;
    bool quitting_ = false;
};

}  // namespace lagoon
