#pragma once

#include <string>

#include "canvas.hpp"
#include "world.hpp"

namespace lagoon {

/// A line for the player or the designer. An error stays until its cause is mended.
struct Notice {
    std::string text;
    bool is_error = false;
    float seconds_left = 0;
};

void draw_hud(Canvas& canvas, const World& world, const Notice& notice);

}  // namespace lagoon
