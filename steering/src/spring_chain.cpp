#include "ploy/steering/spring_chain.hpp"

#include <algorithm>

namespace ploy::steering {
namespace {

constexpr double chain_step = 1.0 / 120;
constexpr float longest_chain_frame = 0.5F;
/// Following the leader pulls on one end of a link only. Handing most of that pull back to the leader's
/// momentum keeps the tail from gaining energy and cracking like a whip.
constexpr float reaction = 0.9F;

}  // namespace

/// The settings, as they bear on one step.
template <int D>
struct SpringChain<D>::StepRules {
    explicit StepRules(const ChainSettings<D>& settings)
        : tight(std::max(settings.tight_length, 0.0F)),
          loose(std::max(settings.loose_length, tight)),
          rigidity(eased_share(settings.stiffness, static_cast<float>(chain_step))),
          kept((1 - rigidity) * (1 - eased_share(settings.damping, static_cast<float>(chain_step)))),
          limit(from_heading<2>(std::clamp(settings.bend_limit, 0.0F, pi))),
          fall(settings.gravity * static_cast<float>(chain_step * chain_step)) {}

    float tight;
    float loose;
    float rigidity;
    float kept;
    Vec2 limit;  ///< The cosine and sine of the bend limit.
    Vec<D> fall;
};

template <int D>
SpringChain<D>::SpringChain(Vec<D> head, Vec<D> forward, std::size_t links, const ChainSettings<D>& settings)
    : forward_(direction(forward, axis<D>(0))) {
    segments_.reserve(links + 1);
    joints_.reserve(links + 1);
    for (std::size_t i = 0; i <= links; ++i) {
        joints_.push_back(head - forward_ * (settings.tight_length * static_cast<float>(i)));
        segments_.push_back({joints_.back(), joints_.back(), Vec<D>(0.0F)});
    }
}

template <int D>
void SpringChain<D>::step(Vec<D> head, Vec<D> forward, const StepRules& rules) {
    segments_.front() = {head, segments_.front().position, Vec<D>(0.0F)};
    Vec<D> rigid = -forward;
    // What stiffness has moved the leader by. It carries the rest of the chain along, or a straightening link
    // would bend the next one the other way, and a ripple would grow towards the tip.
    Vec<D> carried(0.0F);
    for (std::size_t i = 1; i < segments_.size(); ++i) {
        Segment& leader = segments_[i - 1];
        Segment& segment = segments_[i];
        const Vec<D> drift = segment.momentum * rules.kept + rules.fall;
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
void SpringChain<D>::update(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings, float dt) {
    if (joints_.empty() || !(dt > 0) || !std::isfinite(dt + length(head) + length(forward))) return;
    const StepRules rules(settings);
    const double frame = std::min(dt, longest_chain_frame);
    const Vec<D> start = joints_.front();
    const Vec<D> facing = direction(forward, forward_);
    for (owed_ += frame; owed_ >= chain_step;) {
        owed_ -= chain_step;
        const auto before_end = static_cast<float>(owed_ / frame);
        step(head + (start - head) * before_end, direction(facing + (forward_ - facing) * before_end, facing), rules);
    }
    forward_ = facing;

    // The shape shown lies between the last two steps, and hangs from where the head is now.
    const auto share = static_cast<float>(owed_ / chain_step);
    const auto shown = [&](const Segment& at) { return at.last_position + (at.position - at.last_position) * share; };
    const Vec<D> shift = head - shown(segments_.front());
    joints_.front() = head;
    for (std::size_t i = 1; i < joints_.size(); ++i) joints_[i] = shown(segments_[i]) + shift;
}

template <int D>
void SpringChain<D>::teleport(Vec<D> head) {
    if (joints_.empty() || !std::isfinite(length(head))) return;
    const Vec<D> shift = head - joints_.front();
    for (Vec<D>& joint : joints_) joint += shift;
    for (Segment& segment : segments_) {
        segment.position += shift;
        segment.last_position += shift;
    }
}

float taper(std::size_t index, std::size_t count, float share, float tip) {
    if (count < 2 || share <= 0) return 1;
    const float to_go = 1 - static_cast<float>(index) / static_cast<float>(count - 1);
    return tip + (1 - tip) * std::clamp(to_go / share, 0.0F, 1.0F);
}

template class SpringChain<2>;
template class SpringChain<3>;

}  // namespace ploy::steering
