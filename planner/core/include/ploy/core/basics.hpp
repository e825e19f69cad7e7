#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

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

/// Calls `job` once for each index below `count`, on any threads and in any order, and returns when all are done.
/// With an empty one, Ploy runs the jobs on the calling thread. Results never depend on it.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t index)>& job)>;

}  // namespace ploy

namespace ploy::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;
/// Levels of nesting in JSON, in an expression, and of formulas that use formulas.
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t facts_per_agent = 10'000;
inline constexpr std::size_t actions_per_agent = 100'000;
inline constexpr std::size_t channels_per_agent = 63;
/// In one scene, or in one `Things`.
inline constexpr std::size_t things = 1'000'000;
/// All of a file's agents once compiled, by an estimate made beforehand.
inline constexpr std::size_t compiled_bytes = std::size_t{512} << 20U;
/// Errors reported for one file. Past this many it is not worth reading on, and messages could fill the memory.
inline constexpr std::size_t mistakes = 1000;
/// The largest size of an int: 2^53 - 1, up to which a double holds every whole number.
inline constexpr double largest_int = 9'007'199'254'740'991.0;
/// The largest seed that every reader of JSON keeps exactly.
inline constexpr auto largest_seed = static_cast<std::uint64_t>(largest_int);

}  // namespace ploy::limits
