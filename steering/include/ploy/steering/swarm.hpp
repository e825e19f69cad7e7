// What flocks, crowds and neighbour grids share: errors, members and their handles, the parallel-for and the vector
// path.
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
enum class VectorPath { portable, ssse3, avx2 };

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

/// The rules and the members of a `Flock` or a `Crowd`. `Hidden` is what a step needs of a member and a game does not.
template <class Rules, class Member, class Hidden, class Handle>
class Swarm {
public:
    [[nodiscard]] const Rules& rules() const { return rules_; }
    Status set_rules(const Rules& rules) {
        const Status status = validate(rules);
        if (status) rules_ = rules;
        return status;
    }

    StatusOr<Handle> add(const Member& member) {
        if (const Status status = validate(member); !status) return {{}, status};
        members_.push_back(member);
        hidden_.emplace_back();
        return {handles_.emplace_back(places_.add(static_cast<std::uint32_t>(handles_.size()))), {}};
    }
    /// The last member moves into its place.
    Status remove(Handle handle) {
        return with_place(handle, {}, [&](std::uint32_t place) {
            places_[handles_.back().index] = place;
            places_.remove(handle.index);
            const auto close_gap = [&](auto&... arrays) { ((arrays[place] = arrays.back(), arrays.pop_back()), ...); };
            close_gap(members_, hidden_, handles_);
        });
    }
    Status teleport(Handle handle, decltype(Member::position) position) {
        return with_place(handle, validate(Member{.position = position}),
                          [&](std::uint32_t place) { members_[place].position = position; });
    }
    StatusOr<Member> get(Handle handle) const {
        StatusOr<Member> result;
        result.status = with_place(handle, {}, [&](std::uint32_t place) { result.value = members_[place]; });
        return result;
    }
    /// Stale if there is no such place.
    [[nodiscard]] Handle handle_at(std::size_t place) const {
        return place < handles_.size() ? handles_[place] : Handle();
    }

protected:
    /// Calls `use` with the member's place, if the handle is live and the other arguments passed their check.
    template <class Use>
    Status with_place(Handle handle, const Status& checked, const Use& use) const {
        const std::uint32_t* place = places_.find(handle);
        if (!place) return {StatusCode::stale_handle, "handle", {}};
        if (!checked) return checked;
        use(*place);
        return {};
    }

    Rules rules_;
    std::vector<Member> members_;
    std::vector<Hidden> hidden_;

private:
    std::vector<Handle> handles_;
    HandleTable<Handle, std::uint32_t> places_;
};

namespace detail {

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
