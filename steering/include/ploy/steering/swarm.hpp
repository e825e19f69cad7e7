// What flocks, crowds and neighbour grids share: errors, handles, the parallel-for and the vector path.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ploy/core/basics.hpp"
#include "ploy/core/detail/handle_table.hpp"

namespace ploy::steering {

using ploy::ParallelFor;

/// The instructions that the inner loops use. Every path gives the same bits.
enum class VectorPath { portable, avx2 };

/// The paths that this build can run on this processor, slowest first.
[[nodiscard]] std::span<const VectorPath> available_vector_paths();
[[nodiscard]] VectorPath fastest_vector_path();

enum class StatusCode { none, stale_handle, not_finite, out_of_range, wrong_size };

/// Success, or why a call was refused. A refused call changes nothing.
struct Status {
    StatusCode code = StatusCode::none;
    const char* field = "";              ///< The argument or member at fault.
    std::optional<std::size_t> element;  ///< Its place, if it is in a span.
    /// If out of range: the number, or a vector's first such coordinate, and its limits.
    float value = 0;
    float low = 0;
    float high = 0;

    explicit operator bool() const { return code == StatusCode::none; }
    /// Such as "velocity of element 3 is not a finite number".
    [[nodiscard]] std::string message() const;
};

/// A value, or the reason why it is only a default one.
template <class T>
struct [[nodiscard]] StatusOr {
    T value{};
    Status status;

    explicit operator bool() const { return static_cast<bool>(status); }
    const T& operator*() const { return value; }
    const T* operator->() const { return &value; }
};

/// Names one member of a flock or a crowd, and of its copies, until that member is removed.
template <class Tag>
struct SwarmHandle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< No member has generation 0, so a default handle is stale.

    constexpr auto operator<=>(const SwarmHandle&) const = default;
};

namespace detail {

/// The handles of the members of a packed array, from which removal moves the last member into the gap.
template <class Handle>
struct PackedHandles {
    HandleTable<Handle, std::uint32_t> places;
    std::vector<Handle> by_place;

    /// For the member just appended.
    Handle append() { return by_place.emplace_back(places.add(static_cast<std::uint32_t>(by_place.size()))); }
    void remove(std::size_t place) {
        places[by_place.back().index] = static_cast<std::uint32_t>(place);
        places.remove(by_place[place].index);
        by_place[place] = by_place.back();
        by_place.pop_back();
    }
    /// Stale if there is no such place.
    [[nodiscard]] Handle at(std::size_t place) const { return place < by_place.size() ? by_place[place] : Handle(); }
};

/// Working memory that is kept between ticks but is no part of its owner's value, so snapshots do not copy it.
template <class T>
class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch(Scratch&&) noexcept = default;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned.
    Scratch& operator=(const Scratch& /*other*/) { return *this; }
    Scratch& operator=(Scratch&&) noexcept = default;
    ~Scratch() = default;

    T& get() {
        if (!memory_) memory_ = std::make_shared<T>();
        return *memory_;
    }

private:
    std::shared_ptr<T> memory_;  // Never shared; unlike unique_ptr, it can be destroyed where T is incomplete.
};

}  // namespace detail
}  // namespace ploy::steering
