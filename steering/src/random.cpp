#include "ploy/steering/motion.hpp"

#include <numbers>

namespace ploy::steering {
namespace {

constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

}  // namespace

Random::Random(std::uint64_t seed, std::uint64_t stream) : state_(scramble(scramble(seed + golden_gamma) + stream)) {}

std::uint64_t Random::next() { return scramble(state_ += golden_gamma); }

std::uint32_t Random::below(std::uint32_t count) { return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32); }

float Random::uniform() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

float Random::uniform(float low, float high) { return low + (high - low) * uniform(); }

float Random::normal() {
    // Four uniform numbers add up to a variance of a third, and need no logarithm.
    float sum = 0;
    for (int i = 0; i < 4; ++i) sum += uniform();
    return (sum - 2) * std::numbers::sqrt3_v<float>;
}

template <int D>
Vec<D> Random::in_ball() {
    Vec<D> point(0.0F);
    do {
        for (int i = 0; i < D; ++i) point[i] = uniform(-1, 1);
    } while (length_squared(point) > 1);
    return point;
}

template <int D>
Vec<D> Random::direction() {
    return steering::direction(in_ball<D>(), axis<D>(0));
}

template Vec2 Random::in_ball<2>();
template Vec3 Random::in_ball<3>();
template Vec2 Random::direction<2>();
template Vec3 Random::direction<3>();

}  // namespace ploy::steering
