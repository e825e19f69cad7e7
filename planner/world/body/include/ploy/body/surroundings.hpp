#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "ploy/steering/body.hpp"
#include "ploy/steering/obstacle.hpp"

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

template <class Signature>
class FunctionRef;

/// Borrows a callable for the length of a call. Unlike `std::function`, it never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef> && std::is_invocable_r_v<Return, const Callable&, Arguments...>)
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* borrowed, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(borrowed))(std::forward<Arguments>(arguments)...);
          }) {}

    Return operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

private:
    const void* callable_;
    Return (*call_)(const void*, Arguments...);
};

using Obstacle = steering::Obstacle<3>;

/// As a range or a speed: no limit.
inline constexpr float unbounded = (std::numeric_limits<float>::max)();

/// An agent or a thing, as others see it.
struct Presence {
    Handle handle;
    Kinematics body;
    /// Agents have one and things do not. Agents of different teams are enemies.
    Tag team;
    /// What `nearest` finds it by, besides its team.
    std::array<Tag, 2> tags{};
    /// Its `rank` stat: higher is danger, lower is food.
    float rank = 0;

    [[nodiscard]] bool is_agent() const { return team.valid(); }
    [[nodiscard]] bool has(Tag tag) const { return tag == tags[0] || tag == tags[1] || tag == team; }
};

/// Where a target is, or was last seen. A plain place has no handle and no radius.
struct Sighting {
    Handle handle{};
    Kinematics body;
    /// False where it is only remembered.
    bool seen = true;
    /// It is one of a `Things` and has no Presence. Unlike a place, it is reached by touching it.
    bool is_thing = false;

    [[nodiscard]] static Sighting of(const Presence& other) { return {other.handle, other.body}; }
    [[nodiscard]] static Sighting at(Vec position) { return {.body = {.position = position, .radius = 0}}; }
};

struct Health {
    float left = 0;
    float full = 0;
};

/// Finds ways round whatever is in the way. It is called from any thread of the parallel-for.
class PathFinder {
public:
    PathFinder() = default;
    PathFinder(const PathFinder&) = default;
    PathFinder& operator=(const PathFinder&) = default;
    virtual ~PathFinder() = default;

    /// Replaces `corners` with those after `from`, ending at `to` or as near as a body can stand. False if no way
    /// exists.
    [[nodiscard]] virtual bool find_path(Vec from, Vec to, float radius, std::vector<Vec>& corners) const = 0;
    /// For a `to` that `find_path` cannot reach: the same for a way that ends `within` of it, the nearer the better.
    /// `within` may be `unbounded`. By default it tries `find_path` on some places round `to`.
    [[nodiscard]] virtual bool find_path_near(Vec from, Vec to, float radius, float within,
                                              std::vector<Vec>& corners) const;
    /// Whether a body can go straight. Followers ask each tick, to cut corners and to notice being pushed off their
    /// way.
    [[nodiscard]] virtual bool can_walk(Vec from, Vec to, float radius) const = 0;
    /// Whether a straight walk that `can_walk` allows is sure to be the best way. Where ground differs in cost it may
    /// not be, and followers then keep to `find_path`.
    [[nodiscard]] virtual bool is_cheapest(Vec /*from*/, Vec /*to*/) const { return true; }
    /// What a 2D world asks instead, since its points have no height.
    [[nodiscard]] virtual const PathFinder& in_2d() const { return *this; }
};

class Ways;

/// All that senses and strategies know of the world. It must answer as of the end of the last tick, in an order that
/// is the same every run, and to any thread of the parallel-for. Destroyed agents are not in it.
class Surroundings {
public:
    using Visit = FunctionRef<void(const Presence&)>;
    using Accept = FunctionRef<bool(const Presence&)>;

    Surroundings() = default;
    Surroundings(const Surroundings&) = default;
    Surroundings& operator=(const Surroundings&) = default;
    virtual ~Surroundings() = default;

    /// 2 or 3.
    [[nodiscard]] virtual int dimensions() const = 0;
    /// Null for a stale handle.
    [[nodiscard]] virtual const Presence* find(Handle handle) const = 0;
    /// Visits all whose centres are within `range`, which may be `unbounded`.
    virtual void each_near(Vec centre, float range, Visit visit) const = 0;

    /// For those who heed only a few neighbours: as `each_near`, but of a heap of hundreds it may visit just a sample,
    /// which `turn` chooses.
    virtual void some_near(Vec centre, float range, std::uint32_t /*turn*/, Visit visit) const {
        each_near(centre, range, visit);
    }
    /// The nearest that has `tag`, unless that is invalid, and is accepted. By default, by way of `each_near`.
    [[nodiscard]] virtual const Presence* nearest(Vec centre, float range, Tag tag, Accept accept) const;
    /// The nearest accepted agent of another team. By default, by way of `nearest`.
    [[nodiscard]] virtual const Presence* nearest_enemy(Vec centre, float range, Tag team, Accept accept) const;
    /// Of the part in a slot, or of the whole agent if `slot` is invalid.
    [[nodiscard]] virtual Health health(Handle /*agent*/, Tag /*slot*/) const { return {1, 1}; }
    /// They block sight and movement, and are what steering avoids and hides behind.
    [[nodiscard]] virtual std::span<const Obstacle> obstacles() const { return {}; }
    /// Without one, agents find their own ways round `obstacles`.
    [[nodiscard]] virtual const PathFinder* paths() const { return nullptr; }
    /// What plans measure travel on. Without, they go by the step's `Things` if those have distances, else round
    /// `obstacles`, or in straight lines in a world that has `paths`.
    [[nodiscard]] virtual const Ways* ways() const { return nullptr; }
};

}  // namespace ploy::body
