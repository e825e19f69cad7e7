#include "game.hpp"

namespace lagoon {
namespace {

using namespace ploy;

constexpr int ticks_between_looks = 15;

/// A file that is missing for a moment, as while it is being replaced, has the earliest time.
std::filesystem::file_time_type time_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::last_write_time(file, ignored);
}

}  // namespace

Game::Game(std::filesystem::path file, Level level, Recorder recorder, SDL_Renderer* renderer, std::uint64_t seed)
    : file_(std::move(file)),
      written_(time_of(file_)),
      world_(std::move(level), seed),
      view_(renderer),
      notice_{.text = "Swim with the arrows, WASD or the mouse. Three pearls charge your flash.", .seconds_left = 7},
      recorder_(std::move(recorder)) {}

void Game::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_QUIT: quitting_ = true; break;
        case SDL_KEYUP: held_.erase(event.key.keysym.scancode); break;
        case SDL_KEYDOWN:
            held_.insert(event.key.keysym.scancode);
            if (event.key.keysym.sym == SDLK_SPACE) input_.dash = true;
            if (event.key.keysym.sym == SDLK_f) input_.flash = true;
            if (event.key.keysym.sym == SDLK_r && !event.key.repeat) world_.restart();
            if (event.key.keysym.sym == SDLK_ESCAPE) quitting_ = true;
            break;
        case SDL_MOUSEBUTTONDOWN: pointer_ = Pixel(event.button.x, event.button.y); break;
        case SDL_MOUSEMOTION:
            if (pointer_) pointer_ = Pixel(event.motion.x, event.motion.y);
            break;
        case SDL_MOUSEBUTTONUP: pointer_.reset(); break;
        default: break;
    }
}

void Game::tick() {
    if (++ticks_ % ticks_between_looks == 0) watch_file();
    input_.swim = wanted_direction();
    if (const Result<> stepped = world_.step(std::exchange(input_, {})); !stepped)
        report("A step went wrong.", stepped.error());
    if (const Result<> recorded = record(); !recorded) report("The recording has stopped.", recorded.error());
    view_.follow(world_);
    notice_.seconds_left -= tick_seconds;
}

void Game::draw() {
    view_.draw(world_);
    draw_hud(view_.canvas(), world_, notice_);
    view_.canvas().flush();
}

Vec Game::wanted_direction() const {
    if (pointer_)
        return steering::truncate((View::place_at(*pointer_) - world_.diver().physique().body.position) / 4.0F, 1);
    const auto held = [&](SDL_Scancode arrow, SDL_Scancode letter) {
        return held_.contains(arrow) || held_.contains(letter) ? 1.0F : 0.0F;
    };
    return steering::direction(Vec(held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
                                   held(SDL_SCANCODE_UP, SDL_SCANCODE_W) - held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S), 0));
}

/// Hot reloading, whole. A wrong file never reaches the world, which therefore plays on as it was.
void Game::watch_file() {
    const auto written = time_of(file_);
    if (std::exchange(written_, written) == written) return;
    Result<Level> level = Level::load(file_);
    const Result<> reloaded = level ? world_.reload(std::move(*level)) : level.error();
    if (!reloaded) return report("The file was not reloaded, so the old one plays on.", reloaded.error());
    notice_ = {.text = "Reloaded.", .seconds_left = 3};
}

Result<> Game::record() {
    const std::span<const Actor> actors = world_.actors();
    if (tracks_.size() < actors.size()) tracks_.resize(actors.size());
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Agent& mind = actors[i].mind();
        if (mind.controller() == ControllerKind::priority) continue;
        if (!tracks_[i].valid()) {
            const Result<TrackId> track = recorder_.add(mind.domain().agent().name);
            if (!track) return track.error();
            tracks_[i] = *track;
        }
        const Vec at = actors[i].physique().body.position;
        recorder_.record(tracks_[i], mind, {at.x, at.y, 0});
    }
    for (const Cue& cue : world_.cues()) {
        if (cue.kind == Cue::Kind::bitten) recorder_.note(tracks_.front(), "is bitten");
        if (cue.kind == Cue::Kind::pearl) recorder_.note(tracks_.front(), "gathers a pearl");
    }
    // After a failed write every call gives that error, so checking the last is enough.
    return recorder_.end_tick(tick_seconds);
}

void Game::report(const std::string& lead, const Error& error) {
    const std::string text = lead + "\n" + error.message();
    if (text != notice_.text) SDL_Log("%s", text.c_str());
    notice_ = {.text = text, .is_error = true};
}

}  // namespace lagoon
