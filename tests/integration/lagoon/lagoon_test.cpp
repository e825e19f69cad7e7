#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

#include "game.hpp"
#include "ploy/agent/recording.hpp"
#include "ploy/json/load.hpp"
#include "support/scratch_folder.hpp"

// Plays the sample with no window: key events go in, and frames are drawn into memory.
namespace lagoon {
namespace {

using namespace ploy;

class Lagoon : public testing::Test {
protected:
    void SetUp() override {
        std::ofstream(file, std::ios::binary) << original;
        auto level = Level::load(file);
        ASSERT_TRUE(level) << level.error().message();
        game.emplace(file, std::move(*level), Recorder::to_file(recording).value(), renderer, 1);
    }
    void TearDown() override {
        game.reset();
        SDL_DestroyRenderer(renderer);
        SDL_FreeSurface(screen);
    }

    void key(SDL_Scancode place, SDL_Keycode letter, bool down) {
        SDL_Event event{};
        event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
        event.key.keysym = {.scancode = place, .sym = letter};
        game->handle(event);
    }
    void tap(SDL_Keycode letter) { key(SDL_SCANCODE_UNKNOWN, letter, true); }
    void run(int ticks) {
        while (ticks-- > 0) game->tick();
    }
    /// Ticks until there is such a cue, calling `play` before each. False if a minute passes first.
    bool until(Cue::Kind kind, const std::function<void()>& play = [] {}) {
        for (int tick = 0; tick < 3600; ++tick) {
            play();
            game->tick();
            if (std::ranges::count(world().cues(), kind, &Cue::kind) > 0) return true;
        }
        return false;
    }
    /// Holds the arrows that lead to the nearest pearl.
    void head_for_a_pearl() {
        const auto gap = [&](const body::Presence& pearl) {
            return glm::distance(pearl.body.position, diver().position);
        };
        const Vec way = std::ranges::min(world().pearls(), {}, gap).body.position - diver().position;
        key(SDL_SCANCODE_RIGHT, SDLK_RIGHT, way.x > 0.3F);
        key(SDL_SCANCODE_LEFT, SDLK_LEFT, way.x < -0.3F);
        key(SDL_SCANCODE_UP, SDLK_UP, way.y > 0.3F);
        key(SDL_SCANCODE_DOWN, SDLK_DOWN, way.y < -0.3F);
    }
    void edit(std::string_view from, std::string_view to) {
        std::string text = original;
        const auto before = std::filesystem::last_write_time(file);
        std::ofstream(file, std::ios::binary) << text.replace(text.find(from), from.size(), to);
        // A test writes faster than some file systems' clocks tick.
        std::filesystem::last_write_time(file, before + std::chrono::seconds(2));
        run(15);
    }
    [[nodiscard]] Colour drawn_at(Pixel point) {
        game->draw();
        Colour colour{};
        const SDL_Rect spot{static_cast<int>(point.x), static_cast<int>(point.y), 1, 1};
        SDL_RenderReadPixels(renderer, &spot, SDL_PIXELFORMAT_RGBA32, &colour, sizeof(colour));
        return colour;
    }
    [[nodiscard]] const World& world() const { return game->world(); }
    [[nodiscard]] const body::Kinematics& diver() const { return world().diver().physique().body; }
    [[nodiscard]] const Actor& snake() const { return world().actors()[1]; }

    json::ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "lagoon.ploy.json";
    const std::filesystem::path recording = folder.path() / "lagoon.ployrec";
    const std::string original = json::read_bytes("samples/lagoon/lagoon.ploy.json").value();
    SDL_Surface* screen = SDL_CreateRGBSurfaceWithFormat(0, screen_width, screen_height, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(screen);
    std::optional<Game> game;
};

TEST_F(Lagoon, KeysSwimAndTheHubHoldsADashToItsCooldown) {
    key(SDL_SCANCODE_D, SDLK_d, true);
    run(30);
    const float cruise = diver().velocity.x;
    EXPECT_NEAR(cruise, world().diver().physique().stat(body::Stat::max_speed), 0.2);
    tap(SDLK_SPACE);
    run(14);
    EXPECT_GT(diver().velocity.x, 1.8F * cruise);
    run(20);
    tap(SDLK_SPACE);
    run(14);
    EXPECT_LT(diver().velocity.x, 1.1F * cruise);
    key(SDL_SCANCODE_D, SDLK_d, false);
    run(40);
    EXPECT_LT(glm::length(diver().velocity), 0.1F);

    const Colour skin = drawn_at(Pixel(640, 360) + Pixel(diver().position.x, -diver().position.y) * 36.0F);
    EXPECT_GT(skin.r, 2 * skin.b);
}

TEST_F(Lagoon, TheSnakeHuntsADiverWhoKeepsStillAndEachBiteShakesTheCamera) {
    EXPECT_EQ(glm::length(game->view().shake()), 0);
    ASSERT_TRUE(until(Cue::Kind::bitten));
    EXPECT_GT(glm::length(game->view().shake()), 3);
    run(50);
    EXPECT_EQ(glm::length(game->view().shake()), 0);
    EXPECT_EQ(world().diver().health(SlotId()).left, 3);
    // Its venom lasts for three strikes, so it has to plan a meal before the fourth.
    EXPECT_TRUE(until(Cue::Kind::eaten));
    while (world().diver().health(SlotId()).left > 0) ASSERT_TRUE(until(Cue::Kind::bitten));
    run(1);
    EXPECT_TRUE(world().lost());
    tap(SDLK_r);
    run(1);
    EXPECT_FALSE(world().lost());
    EXPECT_FALSE(game->notice().is_error) << game->notice().text;
}

TEST_F(Lagoon, PearlsChargeAFlashThatStunsTheSnakeAndAllIsRecorded) {
    tap(SDLK_f);
    run(1);
    EXPECT_TRUE(world().cues().empty());
    for (int pearl = 0; pearl < 3; ++pearl) ASSERT_TRUE(until(Cue::Kind::pearl, [&] { head_for_a_pearl(); }));
    EXPECT_EQ(snake().mind().get(*snake().mind().domain().find_fact("pearls")), 3);
    ASSERT_TRUE(until(Cue::Kind::flash, [&] {
        if (glm::distance(snake().physique().body.position, diver().position) < 4) tap(SDLK_f);
    }));
    run(2);
    EXPECT_FALSE(snake().mind().active());

    const std::int64_t ticks = std::lround(world().seconds() / tick_seconds);
    game.reset();
    const auto opened = Recording::open_file(recording);
    ASSERT_TRUE(opened) << opened.error().message();
    EXPECT_EQ(opened->ticks(), ticks);
    std::string story;
    for (std::size_t i = 0; i < opened->happening_count(); ++i) story += opened->happening(i).text + "\n";
    for (const char* line : {"gathers a pearl", "starts `lamp.flash`", "plans for `mouth.hunt`"}) {
        EXPECT_NE(story.find(line), std::string::npos) << line;
    }
}

TEST_F(Lagoon, SavingTheFileChangesTheGameAndAWrongFilePlaysOn) {
    ASSERT_TRUE(until(Cue::Kind::pearl, [&] { head_for_a_pearl(); }));
    const auto speed = [&] { return world().diver().physique().stat(body::Stat::max_speed); };
    edit(R"("max_speed": 5.2)", R"("max_speed": 9)");
    EXPECT_EQ(speed(), 9);
    EXPECT_EQ(world().diver().mind().get(world().level().controls.charge), world().score() / 3.0);

    const float time = world().seconds();
    edit("alarm >= nerve", "alarm >= nerv");
    EXPECT_TRUE(game->notice().is_error);
    EXPECT_NE(game->notice().text.find("lagoon.ploy.json:"), std::string::npos);
    EXPECT_NE(game->notice().text.find("did you mean `nerve`"), std::string::npos);
    const Colour banner = drawn_at({4, screen_height - 30});
    EXPECT_GT(banner.r, banner.g);
    edit(R"("name": "swim")", R"("name": "paddle")");
    EXPECT_NE(game->notice().text.find("the game cannot steer"), std::string::npos);
    EXPECT_EQ(speed(), 9);
    EXPECT_GT(world().seconds(), time);

    edit(R"("max_speed": 5.2)", R"("max_speed": 3)");
    EXPECT_FALSE(game->notice().is_error);
    EXPECT_EQ(speed(), 3);
}

}  // namespace
}  // namespace lagoon
