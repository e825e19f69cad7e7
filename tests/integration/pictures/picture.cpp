#include "picture.hpp"

#include <glm/common.hpp>
#include <iomanip>
#include <sstream>

#include "ploy/steering/motion.hpp"

namespace ploy::pictures {
namespace {

constexpr std::string_view orange = "#dd6b20";
constexpr Vec2 page(320, 160);

}  // namespace

void Picture::line(std::vector<Vec2> points, std::string_view colour, float opacity) {
    shapes_.push_back({std::move(points), 0, colour, opacity});
}

void Picture::disc(Vec2 centre, float radius, std::string_view colour, float opacity) {
    shapes_.push_back({{centre}, radius, colour, opacity});
}

void Picture::body(const Body<2>& body, std::string_view colour, float opacity) {
    disc(body.position, body.radius, colour, opacity);
    line({body.position, body.position + body.forward * body.radius}, opacity < 1 ? colour : "#fff",
         opacity < 1 ? 0.6F : 1);
}

void Picture::obstacles(std::span<const Obstacle<2>> obstacles) {
    for (const auto& each : obstacles) shapes_.push_back({{each.from, each.to}, each.radius, grey});
}

void Picture::notes(std::span<const Annotation<2>> notes) {
    for (const auto& note : notes) {
        const Vec2 back = direction(note.from - note.to) * 0.35F;
        const Vec2 rise(0.25F, 0.25F);
        const Vec2 fall(0.25F, -0.25F);
        switch (note.mark) {
            case Mark::arrow:
                line({note.from, note.to, note.to + rotated(back, 0.5F), note.to, note.to + rotated(back, -0.5F)},
                     orange);
                break;
            case Mark::point:
                line({note.from - rise, note.from + rise, note.from, note.from - fall, note.from + fall}, orange);
                break;
            case Mark::line: shapes_.push_back({{note.from, note.to}, 0, orange, 1, true}); break;
            case Mark::circle: shapes_.push_back({{note.from}, note.radius, orange, 1, true}); break;
        }
    }
}

std::string Picture::element(const Shape& shape, Vec2 centre, float scale) {
    const auto on_page = [&](Vec2 point) { return page * 0.5F + (point - centre) * Vec2(scale, -scale); };
    std::ostringstream out;
    out << std::fixed << std::setprecision(1);
    if (shape.points.size() == 1) {
        const Vec2 at = on_page(shape.points.front());
        out << "<circle cx='" << at.x << "' cy='" << at.y << "' r='" << shape.radius * scale;
        out << (shape.dashed ? "' stroke='" : "' fill='");
    } else {
        out << "<path d='M";
        for (const Vec2 point : shape.points) out << ' ' << on_page(point).x << ',' << on_page(point).y;
        if (shape.radius > 0) out << "' stroke-width='" << 2 * shape.radius * scale;
        out << "' stroke='";
    }
    out << shape.colour << (shape.dashed ? "' stroke-dasharray='2 4" : "");
    if (shape.opacity < 1) out << "' opacity='" << std::setprecision(2) << shape.opacity;
    out << "'/>\n";
    return out.str();
}

std::string Picture::svg() const {
    Vec2 low(1e9F);
    Vec2 high(-1e9F);
    for (const Shape& shape : shapes_) {
        for (const Vec2 point : shape.points) {
            low = glm::min(low, point - shape.radius);
            high = glm::max(high, point + shape.radius);
        }
    }
    const Vec2 fit = (page - 16.0F) / (high - low);
    std::string text =
        "<svg xmlns='http://www.w3.org/2000/svg' width='320' height='160' viewBox='0 0 320 160' fill='none' "
        "stroke-width='1.3' stroke-linecap='round' stroke-linejoin='round'>\n"
        "<rect width='320' height='160' rx='6' fill='#f7fafc'/>\n";
    for (const Shape& shape : shapes_) text += element(shape, (low + high) * 0.5F, std::min(fit.x, fit.y));
    return text + "</svg>\n";
}

void play(Picture& picture, const std::vector<Player>& players, float seconds, const Behaviour& behaviour) {
    constexpr float dt = 1.0F / 60;
    std::vector<Body<2>> bodies(players.size());
    std::ranges::transform(players, bodies.begin(), &Player::body);
    std::vector<std::vector<Vec2>> tracks(players.size());
    std::vector<Annotation<2>> notes;
    for (long tick = 0; tick < std::lround(seconds / dt); ++tick) {
        const std::vector<Body<2>> before = bodies;
        notes.clear();
        for (std::size_t i = 0; i < players.size(); ++i) {
            if (tick % 5 == 0) tracks[i].push_back(before[i].position);
            if (tick % 30 == 0) picture.body(before[i], players[i].colour, 0.22F);
            Mover<2> self{before[i], players[i].limits, dt, Annotator<2>(i == 0 ? &notes : nullptr)};
            Steering<2> steering = behaviour(self, {before, i});
            self.notes = {};
            if (steering.angular == 0) steering += look_where_going(self);
            integrate(bodies[i], steering, self.limits, dt);
        }
    }
    for (std::size_t i = 0; i < players.size(); ++i) {
        tracks[i].push_back(bodies[i].position);
        picture.line(tracks[i], players[i].colour, 0.7F);
        picture.body(bodies[i], players[i].colour);
    }
    picture.notes(notes);
}

}  // namespace ploy::pictures
