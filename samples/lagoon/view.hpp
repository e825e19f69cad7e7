#pragma once

#include <string>
#include <vector>

#include "canvas.hpp"
#include "world.hpp"

namespace lagoon {

/// Shows a World, and changes nothing in it.
class View {
public:
    explicit View(SDL_Renderer* renderer) : canvas_(renderer) {}

    /// Call it after each of the world's steps.
    void follow(const World& world);
    void draw(const World& world);
    /// How far the camera is shaken from its place.
    [[nodiscard]] Pixel shake() const;
    /// The place in the world under a point of the screen.
    [[nodiscard]] static Vec place_at(Pixel point);
    [[nodiscard]] Canvas& canvas() { return canvas_; }

private:
    /// A cue that is still fading.
    struct Ripple {
        Cue cue;
        float age = 0;
    };

    [[nodiscard]] Pixel at(Vec position) const;
    void draw_water();
    void draw_rock(const ploy::body::Obstacle& rock);
    void draw_pearl(const ploy::body::Presence& pearl);
    void draw_fish(const ploy::body::Physique& fish);
    void draw_diver(const World& world);
    void draw_snake(const Actor& snake);
    void draw_ripple(const Ripple& ripple);

    Canvas canvas_;
    std::vector<Ripple> ripples_;
    float clock_ = 0;
    /// From 0 to 1. A bite sets it, and it wears off.
    float trauma_ = 0;
};

}  // namespace lagoon
