#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/agent/agent.hpp"

// What an agent with `perception` has seen, heard and been told. The built-in senses feed it through these calls, and
// so can a game's own.
namespace ploy {

/// The most that one agent remembers. Past it, the faintest memory gives way to a stronger sign.
inline constexpr std::size_t most_memories = 64;

/// A tag reduced to a number, so that a tick compares no text. It is the same number as a `body::Tag`'s.
enum class Label : std::uint64_t { none = 0 };

[[nodiscard]] constexpr Label label_of(std::string_view tag) {
    std::uint64_t value = tag.empty() ? 0 : 0xCBF29CE484222325U;
    for (const char letter : tag) value = (value ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
    return Label{value};
}

/// How an agent has learnt of something.
enum class Sign : std::uint8_t { seen, heard, told };

/// How something stands to the agent that perceives it.
enum class Side : std::uint8_t { neither, enemy, ally };

/// What a memory is of.
struct Subject {
    /// None for what has no known maker, such as a thrown stone. All those with the same tags share one memory.
    Thing thing = Thing::none;
    /// What senses and targets find it by. One of the host's `Things` gets its type's name too.
    std::array<Label, 4> tags{};
    Side side = Side::neither;
    bool operator==(const Subject&) const = default;
};

/// One sign of something. Of the lasting ones that come in one way before a tick, the strongest counts.
struct Stimulus {
    Subject subject;
    Point position{};
    Sign how = Sign::seen;
    /// The awareness that it gives in a second of the next tick. What is `seen` is multiplied by the agent's `sight`.
    double strength = 1;
    /// It gives all of its strength at once, as a bang does.
    bool sudden = false;
};

struct Noise {
    Point position{};
    /// How far away it can be heard in the open. Its strength falls from 1 to 0 over that distance.
    double loudness = 0;
    Subject maker;
    /// Agents of this team take no notice of it.
    Team team = Team::none;
    /// As `Stimulus::sudden`. Footsteps are not, and are made again before each tick.
    bool sudden = true;
};

struct Memory {
    Subject subject;
    /// Where the latest sign put it, how that came, and how many seconds ago.
    Point position{};
    Sign how = Sign::seen;
    double age = 0;
    /// From 0 to 1.
    double awareness = 0;
    /// It falls from 1 to 0 over the agent's `memory` seconds, and then this is forgotten.
    double confidence = 1;
    /// Its awareness has reached 1, and may have decayed since.
    bool noticed = false;

    [[nodiscard]] bool in_sight() const { return how == Sign::seen && age == 0; }
    bool operator==(const Memory&) const = default;
};

/// Which memories a sense or a target is about. What is left out lets all through.
struct MemoryFilter {
    Label tag = Label::none;
    std::optional<Side> side;
    std::optional<Sign> how;
    bool noticed = false;

    [[nodiscard]] bool passes(const Memory& memory) const;
};

/// Awareness, facts and events follow in the agent's next tick. An inactive agent takes nothing in. It refuses an agent
/// without `perception`, and a number that is not finite or a strength below 0.
Result<> stimulate(Agent& agent, const Stimulus& stimulus);

/// Lets those with `perception` hear the noises. `world` says where the agents are, and what walls are in the way.
/// Without one they are where they last were, in the open. If a noise is refused, none is made.
Result<> make_noises(std::span<Agent> agents, std::span<const Noise> noises, TargetSource* world = nullptr);
/// Null entries are skipped.
Result<> make_noises(std::span<Agent* const> agents, std::span<const Noise> noises, TargetSource* world = nullptr);
/// Those that its actions made in its last tick. A Scheduler has let the other agents of that tick hear them.
[[nodiscard]] std::span<const Noise> noises_of(const Agent& agent);

/// What an action with `tell` does, for one listener of any team. Of two memories of one thing, the newer wins.
/// Both need `perception`.
Result<> tell(const Agent& teller, Agent& listener);

/// In the order in which they began. Valid until the agent next changes.
[[nodiscard]] std::span<const Memory> memories_of(const Agent& agent);
/// Null if it has none of that thing.
[[nodiscard]] const Memory* memory_of(const Agent& agent, Thing thing);
/// The one that `last_known` goes to: the newest, and of those the one that it is most aware of. Null if none passes.
[[nodiscard]] const Memory* latest_memory(const Agent& agent, const MemoryFilter& filter = {});

/// With `Thing::none`, it forgets all that has no known maker.
void forget(Agent& agent, Thing thing);
void forget_all(Agent& agent);

/// Describes `awareness`, `confidence`, `since_noticed` and `last_known`, to be added to a game's Registry.
[[nodiscard]] std::vector<ComponentSpec> perception_specs();

}  // namespace ploy
