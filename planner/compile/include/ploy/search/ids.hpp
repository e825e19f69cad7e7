#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "ploy/core/id.hpp"

namespace ploy {

/// An item's position in one Domain, with a key made from its name by which any other Domain finds it. Domains and
/// agents give out ids with keys. One that is made from a bare position means that position everywhere.
template <class Tag>
class NamedId : public Id<Tag> {
public:
    /// Refers to nothing.
    constexpr NamedId() = default;
    constexpr explicit NamedId(std::size_t index, std::uint32_t key = 0) : Id<Tag>(index), key_(key) {}

    /// 0 for a bare position. It may differ between platforms and releases, so never store it.
    [[nodiscard]] constexpr std::uint32_t key() const { return key_; }
    /// By name, unless one of the two is a bare position.
    constexpr bool operator==(const NamedId& other) const {
        return key_ != 0 && other.key_ != 0 ? key_ == other.key_ : this->index() == other.index();
    }
    /// By position, so only ids of one Domain have an order.
    constexpr std::strong_ordering operator<=>(const NamedId& other) const { return this->index() <=> other.index(); }

private:
    std::uint32_t key_ = 0;
};

/// Is also known by its type and an enum's values, since those give its numbers their meaning.
using FactId = NamedId<struct FactTag>;
using ActionId = NamedId<struct ActionTag>;
using GoalId = NamedId<struct GoalTag>;
using SlotId = NamedId<struct SlotTag>;
/// Has no name, so is known by its kind and parameters.
using TargetId = NamedId<struct TargetTag>;
/// One of an enum fact's values, or one of a slot's states.
using EnumValue = NamedId<struct EnumValueTag>;

/// A fact known to hold a `T`: `bool`, `int`, `std::int64_t`, `float`, `double` or `EnumValue`.
template <class T>
struct Fact {
    FactId id;
};

/// Search effort. Budgets count nodes and never time, so that they give the same result on every machine.
using NodeCount = std::uint64_t;

}  // namespace ploy
