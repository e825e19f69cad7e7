#pragma once

#include "ploy/steering/vector.hpp"

// A position is a float and what rounding has left out of it.
namespace ploy::steering {

/// `remainder`, or nothing where it is too large to belong to `position`, which was then moved by hand.
template <int D>
Vec<D> valid_remainder(Vec<D> position, Vec<D> remainder) {
    for (int i = 0; i < D; ++i) remainder[i] = position[i] + remainder[i] == position[i] ? remainder[i] : 0;
    return remainder;
}

/// Kahan's compensated sum.
template <int D>
void advance(Vec<D>& position, Vec<D>& remainder, Vec<D> step) {
    const Vec<D> owed = step + valid_remainder(position, remainder);
    const Vec<D> moved = position + owed;
    remainder = owed - (moved - position);
    position = moved;
}

}  // namespace ploy::steering
