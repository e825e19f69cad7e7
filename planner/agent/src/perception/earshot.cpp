#include <algorithm>
#include <cmath>

#include "perception/perceiving.hpp"
#include "ploy/agent/detail/perception.hpp"

namespace ploy::detail {
namespace {

using Listener = Earshot::Listener;

/// Up to this many noises, looking at every listener is quicker than building the tree.
constexpr std::size_t few_noises = 8;

/// Gives the best hearing in it.
double build_listener_tree(std::span<Listener> part) {
    if (part.empty()) return 0;
    Point extents{};
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        const auto [least, most] =
            std::ranges::minmax_element(part, {}, [axis](const Listener& one) { return one.position[axis]; });
        extents[axis] = most->position[axis] - least->position[axis];
    }
    const auto axis = static_cast<std::size_t>(std::ranges::max_element(extents) - extents.begin());
    const std::size_t half = part.size() / 2;
    std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Listener& one) { return one.position[axis]; });
    Listener& middle = part[half];
    middle.axis = axis;
    middle.keenest =
        std::max({middle.hearing, build_listener_tree(part.first(half)), build_listener_tree(part.subspan(half + 1))});
    return middle.keenest;
}

/// A half for each wall, and in a straight line between whole numbers of them.
double muffling(double walls) {
    constexpr double most_walls = 1000;
    if (!(walls > 0)) return 1;
    const double whole = std::floor(std::min(walls, most_walls));
    return std::ldexp(1 - (std::min(walls, most_walls) - whole) / 2, -static_cast<int>(whole));
}

}  // namespace

void Earshot::clear() {
    listeners_.clear();
    noises_ = 0;
}

void Earshot::add(AgentCore& agent, const Point& position) {
    if (!agent.perceiver || !agent.analysis().perception.remembers || !check_position(position)) return;
    const double hearing = agent.analysis().perception.hearing.size_in(agent.facts.state());
    if (hearing > 0) listeners_.push_back({&agent, position, hearing});
}

void Earshot::try_one(const Listener& listener, const Noise& noise, TargetSource* world) {
    const double distance = straight_distance(noise.position, listener.position);
    double reach = noise.loudness * listener.hearing;
    if (world && distance < reach) reach *= muffling(world->walls_between(noise.position, listener.position));
    if (distance < reach) hearers_.push_back({listener.agent, 1 - distance / reach});
}

void Earshot::find(std::span<const Listener> part, const Noise& noise, TargetSource* world) {
    if (part.empty()) return;
    const std::size_t half = part.size() / 2;
    const Listener& middle = part[half];
    const double beyond = noise.position[middle.axis] - middle.position[middle.axis];
    const double reach = noise.loudness * middle.keenest;
    if (beyond <= reach) find(part.first(half), noise, world);
    try_one(middle, noise, world);
    if (-beyond <= reach) find(part.subspan(half + 1), noise, world);
}

std::span<const Earshot::Hearer> Earshot::hearers(const Noise& noise, TargetSource* world) {
    hearers_.clear();
    if (++noises_ == few_noises + 1) build_listener_tree(listeners_);
    if (noises_ > few_noises) {
        find(listeners_, noise, world);
    } else {
        for (const Listener& listener : listeners_) try_one(listener, noise, world);
    }
    return hearers_;
}

void Earshot::make(const Noise& noise, TargetSource* world) {
    for (const auto& [agent, strength] : hearers(noise, world)) {
        const bool is_own = (noise.team != Team::none && noise.team == agent->team) ||
                            (noise.maker.thing != Thing::none && noise.maker.thing == agent->thing);
        if (!is_own) take_sign(*agent, {noise.maker, noise.position, Sign::heard, strength, noise.sudden});
    }
}

}  // namespace ploy::detail
