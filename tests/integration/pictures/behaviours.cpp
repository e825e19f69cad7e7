#include <array>

#include "picture.hpp"
#include "ploy/steering/combine.hpp"
#include "ploy/steering/path.hpp"
#include "ploy/steering/path_finder.hpp"
#include "ploy/steering/relative.hpp"

namespace ploy::pictures {
namespace {

using Self = const Mover<2>&;
using All = const Group<2>&;

Player moving(Vec2 position, Vec2 velocity = Vec2(0.0F), std::string_view colour = blue) {
    return {{position, velocity, direction(velocity, axis<2>(0))}, colour};
}

/// The first player does `behaviour`, and the others carry on as they are.
Behaviour first(const Behaviour& behaviour) {
    return [behaviour](Self self, All all) { return all.own == 0 ? behaviour(self, all) : Steering<2>{}; };
}

void draw_motion(Gallery& gallery) {
    const Player rising = moving({0, 0}, {0, 4});
    play(gallery["seek"], {rising}, 2.6F, [](Self self, All) { return seek(self, {10, 0}); });
    play(gallery["flee"], {moving({0, 0}, {-3, 2})}, 2.8F, [](Self self, All) { return flee(self, {-4, 2}); });
    play(gallery["arrive"], {rising}, 5, [](Self self, All) { return arrive(self, {10, 0}); });
    play(gallery["pursue"], {moving({0, 0}), moving({2, 6}, {2.6F, 0}, red)}, 2.2F,
         first([](Self self, All all) { return pursue(self, all.bodies[1], 4); }));
    play(gallery["evade"], {moving({6, 0.4F}), moving({0, 0}, {4, 0}, red)}, 2.2F,
         first([](Self self, All all) { return evade(self, all.bodies[1]); }));
    play(gallery["wander"], {moving({0, 0}, {2, 0})}, 12,
         [state = WanderState<2>(), random = Random(3)](Self self, All) mutable {
             return wander(self, state, random, {.speed = 2.5F});
         });
    play(gallery["match_velocity"], {moving({0, 0}, {0, -3.5F}), moving({0, 1.5F}, {3, 0.5F}, red)}, 2.5F,
         first([](Self self, All all) { return match_velocity(self, all.bodies[1].velocity); }));

    Player slow_turner = moving({0, 0}, {2.4F, 0});
    slow_turner.limits.max_turn_rate = 1;
    play(gallery["align"], {slow_turner}, 3, [](Self self, All) { return align(self, {-1, 1}); });
    play(gallery["face"], {moving({0, 0}, {2.4F, 0})}, 3, [](Self self, All) { return face(self, {3.6F, 2.5F}); });
    play(gallery["look_where_going"], {moving({0, 0}, {2.6F, 3.5F})}, 3,
         [](Self self, All) { return Steering<2>{{0, -2.3F}} + look_where_going(self); });
}

void draw_relative(Gallery& gallery) {
    play(gallery["keep_distance"], {moving({1.5F, 0.2F}), moving({0, 0}, {2, 0}, red)}, 3.5F,
         first([](Self self, All all) { return keep_distance(self, all.bodies[1], 2.5F, 3.5F); }));
    play(gallery["orbit"], {moving({-11, -1}), moving({0, 0}, {0, 0}, red)}, 7.5F,
         first([](Self self, All all) { return orbit(self, all.bodies[1], {.radius = 3, .speed = 3}); }));
    play(gallery["offset_pursuit"], {moving({-3, 4}), moving({-2, -3}), moving({0, 0}, {2.2F, 1}, red)}, 6,
         [](Self self, All all) {
             if (all.own == 2) return Steering<2>{swept(self.body.velocity, -0.14F)};
             return offset_pursuit(self, all.bodies[2], {-1.5F, all.own == 0 ? 1.5F : -1.5F});
         });
    play(gallery["follow_leader"], {moving({4, 0.1F}), moving({0, 0}, {2, 0}, red)}, 4.5F,
         first([](Self self, All all) { return follow_leader(self, all.bodies[1]); }));
    play(gallery["interpose"], {moving({-3, 0}), moving({0, 3}, {2, 0}, red), moving({3, -3}, {2, 0.2F}, green)}, 4,
         first([](Self self, All all) { return interpose(self, all.bodies[1], all.bodies[2]); }));

    const std::array cover{rock<2>({9, 1}, 1.5F), rock<2>({1, -3}, 1)};
    gallery["hide"].obstacles(cover);
    play(gallery["hide"], {moving({5, 2}), moving({-2, 0}, {0, 0}, red)}, 4,
         first([&](Self self, All all) { return hide(self, all.bodies[1], cover); }));
}

void draw_paths(Gallery& gallery) {
    const std::vector<Vec2> zigzag{{0, 0}, {6, 0}, {6, 6}, {13, 6}, {13, 0}, {19, 0}};
    for (const float prediction : {0.0F, 0.4F}) {
        Picture& picture = gallery[prediction > 0 ? "follow_path_predictive" : "follow_path"];
        picture.line(zigzag, grey);
        play(picture, {moving({0, 1})}, 8, [&, progress = PathProgress()](Self self, All) mutable {
            return follow_path(self, zigzag, progress, {.prediction = prediction});
        });
    }

    const std::array maze{wall<2>({3, 3}, {6, 3}, 0.3F), wall<2>({6, 3}, {6, -4}, 0.3F),
                          wall<2>({6, -4}, {-1, -4}, 0.3F), rock<2>({11, 2}, 2), wall<2>({15, -4}, {15, 0.5F}, 0.3F)};
    std::vector<Vec2> path;
    if (!PathFinder<2>().find_path(maze, {4, -2}, {18, -3}, 0.7F, path)) return;
    gallery["path_finder"].obstacles(maze);
    gallery["path_finder"].line(path, grey);
    play(gallery["path_finder"], {moving({4, -2})}, 14, [&, progress = PathProgress()](Self self, All) mutable {
        return follow_path(self, path, progress, {.speed = 2.5F, .look_ahead = 0.7F});
    });
}

void draw_avoidance(Gallery& gallery) {
    const std::array rocks{rock<2>({6, -0.3F}, 1.6F), rock<2>({13, 2}, 1.3F)};
    gallery["avoid_obstacles"].obstacles(rocks);
    play(gallery["avoid_obstacles"], {moving({0, 0})}, 7,
         [&](Self self, All) { return priority(self, {avoid_obstacles(self, rocks), arrive(self, {19, 0})}); });

    const std::array walls{wall<2>({0, 4}, {13, 4}, 0.3F), wall<2>({13, 4}, {13, -3}, 0.3F)};
    gallery["avoid_walls"].obstacles(walls);
    play(gallery["avoid_walls"], {moving({0, -2}, {2, 2})}, 5.5F, [&](Self self, All) {
        const Vec2 onward = direction(self.body.velocity) * 3.0F;
        return priority(self, {avoid_obstacles(self, walls), match_velocity(self, onward)});
    });

    gallery["contain"].line({{-10, -5}, {10, -5}, {10, 5}, {-10, 5}, {-10, -5}}, grey);
    play(gallery["contain"], {moving({0, 0})}, 16,
         [state = WanderState<2>(), random = Random(1)](Self self, All) mutable {
             return priority(self, {contain(self, {.half_size = {10, 5}}), wander(self, state, random)});
         });
    play(gallery["avoid_collisions"], {moving({-5, 0}, {2, 0}), moving({5, 0}, {-2, 0}, red)}, 3,
         [](Self self, All all) {
             return priority(self, {avoid_collisions(self, all), arrive(self, {all.own == 0 ? 5 : -5, 0})});
         });
}

std::vector<Player> scattered(Vec2 spread, Vec2 drift, float scatter) {
    Random random(4);
    std::vector<Player> players(6);
    for (Player& player : players) {
        const Vec2 position = random.in_ball<2>() * spread;
        player = moving(position, drift + random.direction<2>() * scatter);
    }
    return players;
}

void draw_groups(Gallery& gallery) {
    play(gallery["separation"], scattered({1, 0.3F}, {2.5F, 0}, 0), 3.5F, [](Self self, All all) {
        return blend(self, {{separation(self, all, 1), 1}, {match_velocity(self, {2.5F, 0}), 0.3F}});
    });
    play(gallery["alignment"], scattered({2, 4}, {2.5F, 0}, 1.5F), 5,
         [](Self self, All all) { return alignment(self, all, {.range = 6}) * 0.1F; });
    play(gallery["cohesion"], scattered({2, 6}, {3, 0}, 0), 2.9F,
         [](Self self, All all) { return cohesion(self, all, {.range = 7}) * 0.2F; });

    gallery["blend"].disc({6, -1}, 0.3F, red);
    play(gallery["blend"], {moving({0, 0})}, 4,
         [](Self self, All) { return blend(self, {{seek(self, {14, 0}), 0.5F}, {flee(self, {6, -1}, 4), 0.5F}}); });
    gallery["priority"].disc({6, -1}, 0.3F, red);
    play(gallery["priority"], {moving({0, 0})}, 5,
         [](Self self, All) { return priority(self, {flee(self, {6, -1}, 3), seek(self, {14, 0})}); });
    play(gallery["move_and_turn"], {moving({0, 0})}, 4,
         [](Self self, All) { return move_and_turn(arrive(self, {9, 0}), face(self, {4.5F, 3})); });
}

}  // namespace

void draw_behaviours(Gallery& gallery) {
    draw_motion(gallery);
    draw_relative(gallery);
    draw_paths(gallery);
    draw_avoidance(gallery);
    draw_groups(gallery);
}

}  // namespace ploy::pictures
