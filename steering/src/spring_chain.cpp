#include "ploy/steering/spring_chain.hpp"

#include <algorithm>

#include "ploy/steering/links.hpp"
#include "swarm/input.hpp"

namespace ploy::steering {
namespace {

constexpr float chain_step = 1.0F / 120;
constexpr float longest_chain_frame = 0.5F;
/// Following the leader pulls on one end of a link only. Handing most of that pull back to the leader's
/// momentum keeps the tail from gaining energy and cracking like a whip.
constexpr float reaction = 0.9F;
/// A body slides along itself more easily than sideways. Even drag would pull its curves out straight.
constexpr float lengthwise_damping = 0.1F;

/// The settings, as they bear on one step.
template <int D>
struct StepRules {
    explicit StepRules(const ChainSettings<D>& settings)
        : tight(std::max(settings.tight_length, 0.0F)),
          loose(std::max(settings.loose_length, tight)),
          rigidity(eased_share(settings.stiffness, chain_step)),
          kept_across((1 - rigidity) * (1 - eased_share(settings.damping, chain_step))),
          kept_along((1 - rigidity) * (1 - eased_share(settings.damping * lengthwise_damping, chain_step))),
          limit(from_heading<2>(std::clamp(settings.bend_limit, 0.0F, pi))),
          fall(settings.gravity * (chain_step * chain_step)) {}

    float tight;
    float loose;
    float rigidity;
    float kept_across;
    float kept_along;
    Vec2 limit;  ///< The cosine and sine of the bend limit.
    Vec<D> fall;
};

template <int D>
void step_chain(std::span<ChainSegment<D>> segments, Vec<D> head, Vec<D> forward, const StepRules<D>& rules) {
    segments.front() = {head, segments.front().position, Vec<D>(0.0F)};
    Vec<D> rigid = -forward;
    // What stiffness has moved the leader by. It carries the rest of the chain along, or a straightening link
    // would bend the next one the other way, and a ripple would grow towards the tip.
    Vec<D> carried(0.0F);
    for (std::size_t i = 1; i < segments.size(); ++i) {
        ChainSegment<D>& leader = segments[i - 1];
        ChainSegment<D>& segment = segments[i];
        const Vec<D> link = segment.position - leader.last_position;
        const Vec<D> lengthwise = link * (dot(segment.momentum, link) / std::max(length_squared(link), tiny));
        const Vec<D> drift =
            lengthwise * rules.kept_along + (segment.momentum - lengthwise) * rules.kept_across + rules.fall;
        const Vec<D> reach = (segment.position - leader.position) + (drift + carried);
        const float stretched = length(reach);
        const Vec<D> elastic = stretched > tiny ? reach / stretched : rigid;
        const float allowed = std::clamp(stretched, rules.tight, rules.loose);
        const float size = allowed + (rules.tight - allowed) * rules.rigidity;

        // Stiffness moves a segment without adding to its momentum. A row of true springs would resonate,
        // each swinging wider than its leader.
        segment.momentum = drift + elastic * (allowed - stretched);
        leader.momentum += elastic * (reaction * std::max(stretched - rules.loose, 0.0F));
        if (length_squared(segment.momentum) < 1e-16F) segment.momentum = Vec<D>(0.0F);

        Vec<D> way = direction(reach * (1 - rules.rigidity) + rigid * (rules.tight * rules.rigidity), rigid);
        carried += way * size - elastic * allowed;
        if (dot(way, rigid) < rules.limit.x) {
            const Vec<D> side = direction(across(way, rigid), left_of(rigid));
            const Vec<D> wider = side * rules.limit.x - rigid * rules.limit.y;
            const float excess = dot(way, wider) * size;
            way = direction(rigid * rules.limit.x + side * rules.limit.y);
            segment.momentum -= wider * std::max(std::min(dot(segment.momentum, wider), excess), 0.0F);
        }
        segment.last_position = segment.position;
        segment.position = leader.position + way * size;
        rigid = way;
    }
}

template <int D>
detail::Check check_chain(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings) {
    return detail::Check()
        .point("head", head)
        .point("forward", forward)
        .finite("tight_length", settings.tight_length)
        .finite("loose_length", settings.loose_length)
        .finite("stiffness", settings.stiffness)
        .finite("damping", settings.damping)
        .finite("bend_limit", settings.bend_limit)
        .point("gravity", settings.gravity);
}

}  // namespace

template <int D>
Status ChainRef<D>::place(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings) const {
    if (const Status status = check_chain(head, forward, settings).status(); !status) return status;
    clock = {direction(forward, axis<D>(0))};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        joints[i] = head - clock.forward * (settings.tight_length * static_cast<float>(i));
        segments[i] = {joints[i], joints[i]};
    }
    return {};
}

template <int D>
Status ChainRef<D>::update(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings, float dt) const {
    const Status status = check_chain(head, forward, settings).step(dt).status();
    if (!status || joints.empty() || dt == 0) return status;
    // The clock is in the caller's memory, and the loop below must end whatever that holds.
    if (!(clock.owed >= 0 && clock.owed < chain_step)) clock.owed = 0;
    const StepRules<D> rules(settings);
    const float frame = std::min(dt, longest_chain_frame);
    const Vec<D> start = joints.front();
    const Vec<D> facing = direction(forward, clock.forward);
    for (clock.owed += frame; clock.owed >= chain_step;) {
        clock.owed -= chain_step;
        const float before_end = clock.owed / frame;
        step_chain(segments, head + (start - head) * before_end,
                   direction(facing + (clock.forward - facing) * before_end, facing), rules);
    }
    clock.forward = facing;

    // The shape shown lies between the last two steps, and hangs from where the head is now.
    const float share = clock.owed / chain_step;
    const auto shown = [&](const ChainSegment<D>& at) {
        return at.last_position + (at.position - at.last_position) * share;
    };
    const Vec<D> shift = head - shown(segments.front());
    joints.front() = head;
    for (std::size_t i = 1; i < joints.size(); ++i) joints[i] = shown(segments[i]) + shift;
    return {};
}

template <int D>
Status ChainRef<D>::teleport(Vec<D> head) const {
    const Status status = detail::Check().point("head", head).status();
    if (!status || joints.empty()) return status;
    const Vec<D> shift = head - joints.front();
    for (Vec<D>& joint : joints) joint += shift;
    for (ChainSegment<D>& segment : segments) {
        segment.position += shift;
        segment.last_position += shift;
    }
    return {};
}

template <int D>
void ChainRef<D>::displace(std::size_t joint, Vec<D> to) const {
    const Vec<D> shift = to - joints[joint];
    const Vec<D> outward = direction(shift);
    ChainSegment<D>& segment = segments[joint];
    joints[joint] = to;
    segment.position += shift;
    segment.last_position += shift;
    segment.momentum -= outward * std::min(dot(segment.momentum, outward), 0.0F);
}

template <int D>
Status ChainRef<D>::keep_out(Obstacles<D> obstacles, float radius) const {
    const Status status = detail::Check().finite("radius", radius).status();
    if (!status) return status;
    keep_links_out<D>(
        joints.size(), [&](std::size_t joint) { return joints[joint]; }, obstacles, radius,
        [&](std::size_t joint, Vec<D> to) { displace(joint, to); });
    return {};
}

float taper(std::size_t index, std::size_t count, float share, float tip) {
    if (count < 2 || share <= 0) return 1;
    const float to_go = 1 - static_cast<float>(index) / static_cast<float>(count - 1);
    return tip + (1 - tip) * std::clamp(to_go / share, 0.0F, 1.0F);
}

template struct ChainRef<2>;
template struct ChainRef<3>;

}  // namespace ploy::steering
