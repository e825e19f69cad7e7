#pragma once

#include <cstdint>

#include "ploy/model/id.hpp"

namespace ploy {

// Each id is an index into one Domain, and means nothing in another.
using FactId = Id<struct FactTag>;
using ActionId = Id<struct ActionTag>;
using GoalId = Id<struct GoalTag>;
using SlotId = Id<struct SlotTag>;
using TargetId = Id<struct TargetTag>;

/// One of an enum fact's values, or one of a slot's states, by position.
using EnumValue = Id<struct EnumValueTag>;

/// A fact known to hold a `T`: `bool`, `int`, `std::int64_t`, `float`, `double` or `EnumValue`. Unlike an id, one from
/// `Domain::fact` serves every Domain that has a fact of its name and type, and for an enum the same values.
template <class T>
struct Fact {
    /// In the Domain that gave it.
    FactId id;
    /// What it is known by in others. At 0, only `id` counts.
    std::uint64_t key = 0;
};

/// Search effort. Budgets count nodes and never time, so that they give the same result on every machine.
using NodeCount = std::uint64_t;

}  // namespace ploy
