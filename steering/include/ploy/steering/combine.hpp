#pragma once

#include <initializer_list>
#include <span>

#include "ploy/steering/body.hpp"

namespace ploy::steering {

template <int D>
struct Weighted {
    Steering<D> steering;
    float weight = 1;
};

/// The weighted sum, cut down to the limits.
template <int D>
[[nodiscard]] Steering<D> blend(const Mover<D>& self, SpanOf<const Weighted<D>> parts);
template <int D>
[[nodiscard]] Steering<D> blend(const Mover<D>& self, std::initializer_list<Weighted<D>> parts) {
    return blend(self, std::span(parts.begin(), parts.size()));
}

/// Each choice in turn gets what acceleration the earlier ones have left, and cannot undo theirs.
/// So a firm first choice decides alone, and a mild one does not make the body forget its errand.
template <int D>
[[nodiscard]] Steering<D> priority(const Mover<D>& self, SpanOf<const Steering<D>> choices);
template <int D>
[[nodiscard]] Steering<D> priority(const Mover<D>& self, std::initializer_list<Steering<D>> choices) {
    return priority(self, std::span(choices.begin(), choices.size()));
}

/// Moves as one behaviour says and turns as another does.
template <int D>
[[nodiscard]] Steering<D> move_and_turn(const Steering<D>& move, const Steering<D>& turn) {
    return {move.linear, turn.angular};
}

}  // namespace ploy::steering
