#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/steering/avoidance.hpp"

namespace ploy::pictures {

using namespace steering;

inline constexpr std::string_view blue = "#2b6cb0";
inline constexpr std::string_view red = "#c53030";
inline constexpr std::string_view green = "#2f855a";
inline constexpr std::string_view grey = "#a0aec0";

/// A drawing in world units, fitted to a small SVG.
class Picture {
public:
    void line(std::vector<Vec2> points, std::string_view colour, float opacity = 1);
    void disc(Vec2 centre, float radius, std::string_view colour, float opacity = 1);
    void body(const Body<2>& body, std::string_view colour, float opacity = 1);
    void obstacles(std::span<const Obstacle<2>> obstacles);
    void notes(std::span<const Annotation<2>> notes);

    [[nodiscard]] std::string svg() const;

private:
    /// One point is a disc, or a ring if it is `dashed`. More are a line, as wide as `radius` if that is set.
    struct Shape {
        std::vector<Vec2> points;
        float radius = 0;
        std::string_view colour;
        float opacity = 1;
        bool dashed = false;
    };

    [[nodiscard]] static std::string element(const Shape& shape, Vec2 centre, float scale);

    std::vector<Shape> shapes_;
};

/// By file name, without its ending.
using Gallery = std::map<std::string, Picture>;

struct Player {
    Body<2> body;
    std::string_view colour = blue;
    Limits limits{.max_speed = 4, .max_acceleration = 6};
};

using Behaviour = std::function<Steering<2>(const Mover<2>&, const Group<2>&)>;

/// Runs the players at 60 Hz and draws their tracks, a ghost every half second, and the first one's last annotations.
/// One that is not told to turn looks where it is going.
void play(Picture& picture, const std::vector<Player>& players, float seconds, const Behaviour& behaviour);

void draw_behaviours(Gallery& gallery);
void draw_creatures(Gallery& gallery);

}  // namespace ploy::pictures
