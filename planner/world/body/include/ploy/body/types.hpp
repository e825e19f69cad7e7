#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "ploy/steering/body.hpp"

/// The built-in senses and strategies. They work in three dimensions, and on a plane z stays 0.
namespace ploy::body {

using Vec = steering::Vec3;
using Kinematics = steering::Body<3>;
using Annotation = steering::Annotation<3>;

/// A name reduced to a number (64-bit FNV-1a), so that a tick compares no text: a tag, a team, a slot or an effect.
class Tag {
public:
    /// Names nothing, as does empty text.
    constexpr Tag() = default;
    constexpr explicit Tag(std::string_view name) : value_(name.empty() ? 0 : 0xCBF29CE484222325U) {
        for (const char letter : name) value_ = (value_ ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
    }

    [[nodiscard]] constexpr bool valid() const { return value_ != 0; }
    [[nodiscard]] constexpr std::uint64_t value() const { return value_; }
    constexpr auto operator<=>(const Tag&) const = default;

private:
    std::uint64_t value_ = 0;
};

/// Refers to an agent or a thing. When that goes, the handle goes stale, even if another takes its index.
struct Handle {
    std::uint32_t index = 0;
    /// 0 refers to nothing.
    std::uint32_t generation = 0;

    [[nodiscard]] bool valid() const { return generation != 0; }
    auto operator<=>(const Handle&) const = default;
};

/// One link of a chain or a tail.
struct Joint {
    Vec position{0.0F};
    float radius = 0;
    /// A chain begins here.
    bool first = false;
};

}  // namespace ploy::body
