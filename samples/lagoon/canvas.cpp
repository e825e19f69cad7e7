#include "canvas.hpp"

#include <SDL_test_font.h>

#include <algorithm>

#include "ploy/steering/vector.hpp"

namespace lagoon {
namespace {

/// SDL does not smooth edges, so each shape fades out over this many pixels.
constexpr float feather = 1.2F;

}  // namespace

Colour faded(Colour colour, float opacity) {
    colour.a = static_cast<Uint8>(static_cast<float>(colour.a) * std::clamp(opacity, 0.0F, 1.0F));
    return colour;
}

Canvas::~Canvas() { SDLTest_CleanupTextDrawing(); }

void Canvas::band(Pixel a, Pixel b, Colour from, Pixel c, Pixel d, Colour to) {
    for (const auto& [corner, colour] : {std::pair{a, from}, {b, from}, {c, to}, {b, from}, {c, to}, {d, to}}) {
        vertex(corner, colour);
    }
}

void Canvas::box(Pixel corner, Pixel size, Colour colour) {
    band(corner, corner + Pixel(size.x, 0), colour, corner + Pixel(0, size.y), corner + size, colour);
}

void Canvas::ring(Pixel centre, float inner, Colour inside, float outer, Colour outside) {
    const int sides = std::clamp(static_cast<int>(outer), 8, 56);
    Pixel last(1, 0);
    for (int side = 1; side <= sides; ++side) {
        const float turns = static_cast<float>(side) / static_cast<float>(sides);
        const Pixel next = ploy::steering::from_heading<2>(2 * ploy::steering::pi * turns);
        band(centre + last * inner, centre + next * inner, inside, centre + last * outer, centre + next * outer,
             outside);
        last = next;
    }
}

void Canvas::disc(Pixel centre, float radius, Colour colour) {
    ring(centre, 0, colour, radius, colour);
    ring(centre, radius, colour, radius + feather, faded(colour, 0));
}

void Canvas::glow(Pixel centre, float radius, Colour colour) {
    ring(centre, 0, colour, radius / 2, faded(colour, 0.3F));
    ring(centre, radius / 2, faded(colour, 0.3F), radius, faded(colour, 0));
}

void Canvas::stroke(Pixel from, float from_radius, Pixel to, float to_radius, Colour colour) {
    const Pixel left = ploy::steering::left_of<2>(ploy::steering::direction<2>(to - from));
    for (const Pixel side : {left, -left}) {
        const Pixel start = from + side * from_radius;
        const Pixel end = to + side * to_radius;
        band(from, to, colour, start, end, colour);
        band(start, end, colour, start + side * feather, end + side * feather, faded(colour, 0));
    }
}

void Canvas::text(Pixel at, const std::string& words, Colour colour, int scale, float align) {
    flush();
    const auto size = static_cast<float>(scale);
    const float width = static_cast<float>(SDL_utf8strlen(words.c_str())) * FONT_CHARACTER_SIZE;
    Pixel usual;
    SDL_RenderGetScale(renderer_, &usual.x, &usual.y);
    SDL_RenderSetScale(renderer_, usual.x * size, usual.y * size);
    const int x = static_cast<int>(at.x / size - width * align);
    const int y = static_cast<int>(at.y / size);
    SDL_SetRenderDrawColor(renderer_, 4, 16, 36, colour.a);
    SDLTest_DrawString(renderer_, x + 1, y + 1, words.c_str());
    SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
    SDLTest_DrawString(renderer_, x, y, words.c_str());
    SDL_RenderSetScale(renderer_, usual.x, usual.y);
}

void Canvas::flush() {
    if (vertices_.empty()) return;
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(renderer_, nullptr, vertices_.data(), static_cast<int>(vertices_.size()), nullptr, 0);
    vertices_.clear();
}

}  // namespace lagoon
