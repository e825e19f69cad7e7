#include "hud.hpp"

#include <algorithm>
#include <sstream>

namespace lagoon {
namespace {

constexpr Colour chalk{240, 248, 255, 255};
constexpr Colour gold{255, 226, 140, 255};
constexpr Colour rose{255, 96, 112, 255};
constexpr Colour shade{4, 12, 28, 205};
constexpr float middle = screen_width / 2.0F;

void draw_heart(Canvas& canvas, Pixel at, float size, Colour colour) {
    for (const float side : {-1.0F, 1.0F}) canvas.disc(at + Pixel(side * 0.5F, -0.3F) * size, 0.55F * size, colour);
    canvas.stroke(at + Pixel(0, -0.05F) * size, size, at + Pixel(0, size), 0, colour);
}

/// `share` runs from 0 to 1, at which the action is ready.
void draw_meter(Canvas& canvas, Pixel at, const std::string& label, double share) {
    const bool ready = share >= 1;
    const float width = 16.0F * static_cast<float>(label.size());
    canvas.box(at + Pixel(0, 21), {width, 4}, faded(chalk, 0.2F));
    canvas.box(at + Pixel(0, 21), {width * static_cast<float>(std::clamp(share, 0.0, 1.0)), 4}, ready ? gold : chalk);
    canvas.text(at, label, ready ? gold : faded(chalk, 0.45F));
}

void draw_status(Canvas& canvas, const World& world) {
    const ploy::body::Health health = world.diver().health(ploy::SlotId());
    for (int heart = 0; heart < std::min(static_cast<int>(health.full), 8); ++heart) {
        const bool full = static_cast<float>(heart) < health.left;
        draw_heart(canvas, {40 + 32 * static_cast<float>(heart), 36}, full ? 12 : 7,
                   full ? rose : Colour{20, 62, 88, 255});
    }
    canvas.text({middle, 24}, "PEARLS " + std::to_string(world.score()) + "/" + std::to_string(pearls_to_win), chalk, 3,
                0.5F);

    const ploy::Agent& mind = world.diver().mind();
    const Controls& controls = world.level().controls;
    const double cooling = mind.cooldown(controls.dash);
    draw_meter(canvas, {930, 24}, "SPACE dash", cooling > 0 ? 1 - cooling / mind.domain()[controls.dash].cooldown : 1);
    draw_meter(canvas, {1130, 24}, "F flash", mind.get(controls.charge));
}

void draw_notice(Canvas& canvas, const Notice& notice) {
    constexpr std::size_t columns = 76;
    constexpr std::size_t most_lines = 8;
    std::vector<std::string> lines;
    std::istringstream paragraphs(notice.text);
    for (std::string rest; std::getline(paragraphs, rest);) {
        while (!rest.empty() && lines.size() < most_lines) {
            const std::size_t cut =
                rest.size() <= columns ? rest.size() : std::min(rest.rfind(' ', columns), columns - 1) + 1;
            lines.push_back(rest.substr(0, cut));
            rest.erase(0, cut);
        }
    }
    float y = screen_height - 22 * static_cast<float>(lines.size()) - 14;
    if (notice.is_error) canvas.box({0, y - 14}, {screen_width, screen_height}, {70, 8, 24, 215});
    for (const std::string& line : lines) {
        const Colour colour = notice.is_error ? chalk : faded(chalk, notice.seconds_left);
        canvas.text({notice.is_error ? 24 : middle, y}, line, colour, 2, notice.is_error ? 0 : 0.5F);
        y += 22;
    }
}

}  // namespace

void draw_hud(Canvas& canvas, const World& world, const Notice& notice) {
    draw_status(canvas, world);
    if (world.won() || world.lost()) {
        const auto counted = [](int count, const std::string& noun) {
            return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
        };
        const std::string time = counted(static_cast<int>(world.seconds()), "second");
        canvas.box({0, 280}, {screen_width, 150}, shade);
        canvas.text({middle, 310}, world.won() ? "A FULL NECKLACE" : "THE SNAKE GOT YOU", world.won() ? gold : rose, 5,
                    0.5F);
        canvas.text({middle, 380}, counted(world.score(), "pearl") + " in " + time + ". Press R to play again.", chalk,
                    2, 0.5F);
    }
    if (notice.is_error || notice.seconds_left > 0) draw_notice(canvas, notice);
}

}  // namespace lagoon
