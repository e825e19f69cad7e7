// Lagoon: gather pearls among a school of fish, while a snake plans how to bite you.
// Usage: sample-lagoon [FILE [RECORDING]]
#include <algorithm>
#include <memory>

#include "game.hpp"

namespace {

int fail(const std::string& why) {
    SDL_Log("%s", why.c_str());
    return 1;
}

/// SDL gives arguments in UTF-8 on every platform.
std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

/// From the game's own folder, or from the root of Ploy's.
std::filesystem::path usual_file() {
    const std::filesystem::path name = "lagoon.ploy.json";
    std::error_code unknown;
    return std::filesystem::exists("samples/lagoon" / name, unknown) ? "samples/lagoon" / name : name;
}

/// The world moves in fixed steps whatever the frame rate, and slows down rather than skip after a long frame.
void play(lagoon::Game& game, SDL_Renderer* renderer) {
    constexpr float longest_frame = 0.1F;
    float owed = 0;
    for (Uint64 last = SDL_GetTicks64(); !game.quitting();) {
        for (SDL_Event event; SDL_PollEvent(&event);) game.handle(event);
        const Uint64 now = SDL_GetTicks64();
        owed += std::min(static_cast<float>(now - std::exchange(last, now)) / 1000, longest_frame);
        if (owed < lagoon::tick_seconds) {
            SDL_Delay(1);
            continue;
        }
        while (owed >= lagoon::tick_seconds) {
            game.tick();
            owed -= lagoon::tick_seconds;
        }
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        game.draw();
        SDL_RenderPresent(renderer);
    }
}

/// The game's own size, or less where the desktop has no room for that and a title bar.
SDL_Point window_size() {
    constexpr int frame = 48;
    int height = lagoon::screen_height;
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(0, &room) == 0) {
        height = std::min({height, room.h - frame, room.w * lagoon::screen_height / lagoon::screen_width});
    }
    return {height * lagoon::screen_width / lagoon::screen_height, height};
}

int run(const std::filesystem::path& file, const std::filesystem::path& recording) {
    auto level = lagoon::Level::load(file);
    if (!level) return fail(level.error().message());

    const SDL_Point size = window_size();
    const std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window(
        SDL_CreateWindow("Lagoon", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE),
        SDL_DestroyWindow);
    if (!window) return fail(SDL_GetError());
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer(
        SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer);
    if (!renderer) return fail(SDL_GetError());
    SDL_RenderSetLogicalSize(renderer.get(), lagoon::screen_width, lagoon::screen_height);

    auto recorder = ploy::Recorder::to_file(recording);
    if (!recorder) return fail(recorder.error().message());
    lagoon::Game game(file, std::move(*level), std::move(*recorder), renderer.get(), SDL_GetPerformanceCounter());
    play(game, renderer.get());
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 3 || (argc > 1 && argv[1][0] == '-')) return fail("Usage: sample-lagoon [FILE [RECORDING]]");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(SDL_GetError());
    const int status = run(argc > 1 ? to_path(argv[1]) : usual_file(), to_path(argc > 2 ? argv[2] : "lagoon.ployrec"));
    SDL_Quit();
    return status;
}
