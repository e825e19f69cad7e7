#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace ploy {

/// An index that cannot be mixed up with an index of another kind.
template <class Tag>
class Id {
public:
    /// Refers to nothing.
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    [[nodiscard]] constexpr bool valid() const { return index_ != nothing; }
    constexpr auto operator<=>(const Id&) const = default;

private:
    static constexpr std::uint32_t nothing = UINT32_MAX;
    std::uint32_t index_ = nothing;
};

}  // namespace ploy
