#include <array>

#include "picture.hpp"
#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/roam.hpp"
#include "ploy/steering/spring_chain.hpp"
#include "ploy/steering/targeting.hpp"

namespace ploy::pictures {
namespace {

/// Takes the head's place and facing, and gives the joints.
using Follower = std::function<std::vector<Vec2>(Vec2, Vec2, float)>;

/// Leads a creature along a winding line, and draws it at three moments.
void lead(Picture& picture, const Follower& follow) {
    constexpr float dt = 1.0F / 60;
    constexpr float stride = 3 * dt;
    Vec2 head(0.0F);

    std::vector<Vec2> track;
    for (int tick = 1; tick <= 510; ++tick) {
        const Vec2 forward = from_heading<2>(0.9F * steering::sin(0.048F * static_cast<float>(tick)));
        head += forward * stride;
        const std::vector<Vec2> joints = follow(head, forward, dt);
        if (tick % 5 == 0 && tick > 60) track.push_back(head);
        if (tick % 170 != 0) continue;
        for (std::size_t i = joints.size(); i-- > 0;) {
            picture.disc(joints[i], 0.3F * taper(i, joints.size()), green, i == 0 ? 1 : 0.7F);
        }
    }
    picture.line(track, grey);
}

Follower chain(const ChainSettings<2>& settings) {
    return [settings, links = SpringChain<2>(Vec2(0.0F), axis<2>(0), 14, settings)](Vec2 head, Vec2 forward,
                                                                                    float dt) mutable {
        links.update(head, forward, settings, dt);
        return std::vector(links.joints().begin(), links.joints().end());
    };
}

Follower tail(const TailSettings& settings) {
    std::array<TailPiece<2>, 12> pieces;
    place_tail(pieces, Vec2(0.0F), axis<2>(0), settings);
    return [settings, pieces](Vec2 base, Vec2 forward, float dt) mutable {
        update_tail(pieces, base, forward, settings, dt);
        std::vector<Vec2> joints(pieces.size());
        std::ranges::transform(pieces, joints.begin(), &TailPiece<2>::position);
        return joints;
    };
}

void draw_choice(Picture& picture, float fear) {
    const std::vector<RankedPosition<2>> sightings{{{8, 1}, 1},    {{8.8F, 0}, 1}, {{7.5F, -0.8F}, 1},
                                                   {{9, 1.7F}, 1}, {{-6, -3}, 1},  {{4, 4}, 3}};
    for (const auto& seen : sightings) picture.disc(seen.position, 0.25F * seen.rank, seen.rank > 2 ? red : green);
    play(picture, {{}}, 1.1F, [&, choice = TargetChoice<2>()](const Mover<2>& self, const Group<2>&) mutable {
        choice = choose_target(self, sightings, {.rank = 2, .fear = fear}, choice);
        return follow_choice(self, choice);
    });
}

}  // namespace

void draw_creatures(Gallery& gallery) {
    lead(gallery["chain_loose"], chain({.stiffness = 0.5F}));
    lead(gallery["chain_tight"], chain({.tight_length = 0.3F, .loose_length = 0.3F, .stiffness = 20}));
    lead(gallery["tail_physical"], tail({.max_distance = 0.15F, .pull = 200, .drag = 14}));
    lead(gallery["tail_light"], tail({.mode = TailMode::light}));
    play(gallery["weave"], {{.limits = {.max_speed = 3, .max_acceleration = 20}}}, 4.5F,
         [state = WeaveState()](const Mover<2>& self, const Group<2>&) mutable {
             return weave(self, state, {.angle = 0.8F}, [](const Mover<2>& steady) { return seek(steady, {13, 0}); });
         });
    draw_choice(gallery["bold"], 0.2F);
    draw_choice(gallery["timid"], 0.8F);
    play(gallery["roam"], {{}}, 14,
         [state = RoamState<2>(), random = Random(2)](const Mover<2>& self, const Group<2>&) mutable {
             return roam(self, {}, state, random, 3);
         });
}

}  // namespace ploy::pictures
