#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <string>
#include <vector>

namespace lagoon {

using Colour = SDL_Color;
using Pixel = glm::vec2;

inline constexpr int screen_width = 1280;
inline constexpr int screen_height = 720;

/// `opacity` runs from 0 to 1.
[[nodiscard]] Colour faded(Colour colour, float opacity);

/// Soft-edged shapes in pixels, gathered into one draw call. Nothing here is about Ploy.
class Canvas {
public:
    /// The renderer must outlive it.
    explicit Canvas(SDL_Renderer* renderer) : renderer_(renderer) {}
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// From one colour along `a` to `b`, to another along `c` to `d`.
    void band(Pixel a, Pixel b, Colour from, Pixel c, Pixel d, Colour to);
    void box(Pixel corner, Pixel size, Colour colour);
    void ring(Pixel centre, float inner, Colour inside, float outer, Colour outside);
    void disc(Pixel centre, float radius, Colour colour);
    void glow(Pixel centre, float radius, Colour colour);
    /// Joins two discs, without their ends.
    void stroke(Pixel from, float from_radius, Pixel to, float to_radius, Colour colour);
    /// Letters are `8 * scale` pixels square. `align` is 0 for left, 0.5 for centred and 1 for right.
    void text(Pixel at, const std::string& words, Colour colour, int scale = 2, float align = 0);
    void flush();

private:
    void vertex(Pixel at, Colour colour) { vertices_.push_back({{at.x, at.y}, colour, {}}); }

    SDL_Renderer* renderer_;
    std::vector<SDL_Vertex> vertices_;
};

}  // namespace lagoon
