#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "ploy/body/actor.hpp"
#include "ploy/body/context.hpp"
#include "ploy/body/library.hpp"
#include "ploy/body/physique.hpp"

namespace ploy::body {

/// Whether an action has got to its target.
enum class TravelState : std::uint32_t {
    going,
    there,
    /// A strategy that finds its own way is paused while the agent catches up with a target that has left.
    catching_up,
};

/// Whether a strategy changes the world, and on which thread.
enum class Acting : std::uint8_t { never, side_by_side, in_turn };

/// In words. A strategy with more acts in turn.
inline constexpr std::size_t most_cells_side_by_side = 16;

/// What runs for one action, or for `idle`.
struct ActionBinding {
    std::optional<LoadedStrategy> strategy;
    std::function<void(const Cohort&)> run_cohort;
    std::vector<Hook> stops;
    TargetId target;
    ThingTypeId thing_type;
    /// It goes to its target or its thing first, unless the strategy finds its own way.
    bool travels = false;
    /// For such a strategy that ends by getting there, how near that is.
    std::optional<Quantity> own_within;
    std::optional<double> duration;
    /// False where the agent layer runs it alone: a plain wait, or a strategy that the library has no code for.
    bool run_by_body = false;
    /// If not, it runs as a Gesture: it may turn the body, but not move it.
    bool has_legs = true;
    Acting acting = Acting::never;
    bool holds_strategies = false;
    bool finds_own_way = false;
    Cell<TravelState> arrived;

    [[nodiscard]] bool has_place() const { return target.valid() || thing_type.valid(); }
};

struct BoundSense {
    FactId fact;
    Sense read;
    bool is_shared = false;
};

/// Where the stats of one kind of agent come from.
struct StatSources {
    explicit StatSources(const Domain& domain);

    /// By `Stat`: the Domain's stat or fact of that name, if it has one.
    std::array<Quantity, stat_count> values;
    std::array<float, stat_count> fallbacks{};
    /// A bit for each `Stat` that is meant for this agent. It goes by the fallbacks of those that it has never had.
    std::uint32_t own = 0;
    /// A bit for each of its own that depends on a fact, and what all the others come to.
    std::uint32_t varying = 0;
    std::array<float, stat_count> fixed{};
};

struct SpeciesData {
    explicit SpeciesData(Blueprint shared) : blueprint(std::move(shared)), stats(blueprint.domain()) {}

    /// The invalid id stands for `idle`.
    [[nodiscard]] std::uint32_t binding_index(ActionId action) const {
        return static_cast<std::uint32_t>(action.valid() ? action.index() : bindings.size() - 1);
    }

    /// The binding must have a place.
    [[nodiscard]] const TargetSelector& selector_of(const ActionBinding& binding) const {
        return binding.thing_type.valid() ? thing_selectors[binding.thing_type.index()]
                                          : selectors[binding.target.index()];
    }

    /// Whether it knows of such things only as it has noticed them.
    [[nodiscard]] bool must_notice(Id<ThingTypeTag> type) const {
        return std::ranges::any_of(noticed_types, [&](ThingTypeId one) { return one.index() == type.index(); });
    }

    /// What each agent's `Physique::knobs` begin as.
    [[nodiscard]] std::span<const float> own_knobs() const { return uses_knobs ? knobs : std::span<const float>(); }

    Blueprint blueprint;
    std::string_view name = blueprint.domain().agent().name;
    /// By ActionId, then `idle`.
    std::vector<ActionBinding> bindings;
    std::vector<BoundSense> senses;
    /// By TargetId.
    std::vector<TargetSelector> selectors;
    /// By ThingTypeId. They only say how near counts as there.
    std::vector<TargetSelector> thing_selectors;
    /// Whether any of its plans can have travel, and the widest gap at which an action has got there.
    bool travels = false;
    float widest_within = 0;
    /// Some action has a use for a place however far off the agent must stop, as `shoot` and `flee` have.
    bool acts_from_afar = false;
    /// Its file says that it `is` a thing.
    bool is_thing = false;
    bool has_channels = false;
    /// Whether it has anything to sense, and whether any action has a target or a thing.
    bool has_senses = false;
    bool has_places = false;
    /// Whether it can commit is known without asking about things or its team.
    bool commits_alone = false;
    /// A Batch runs between its steering and its move, or after that.
    bool moves_in_batch = false;
    /// It has `perception`, with these in its `of`.
    bool perceives = false;
    std::vector<ThingTypeId> noticed_types;
    /// Seconds, which its speed makes a loudness.
    std::optional<Quantity> footsteps;
    // Those of its traits' hooks that are not empty.
    std::vector<Hook> place_hooks;
    std::vector<Hook> sense_hooks;
    std::vector<Hook> steer_hooks;
    std::vector<Hook> follow_hooks;
    std::vector<Batch> batches;
    StatSources stats;
    /// By SlotId.
    std::vector<Tag> slots;

    /// What each agent begins with. The traits' come first, so that they can be kept when a part is changed.
    std::vector<std::uint64_t> cells;
    std::vector<float> knobs;
    std::vector<std::string> knob_names;
    bool uses_knobs = false;
    std::size_t trait_cells = 0;
    /// How many cells there were as each `nearest` was loaded, to read version 1 saves, in which it has cells of its
    /// own.
    std::vector<std::size_t> cells_before_nearest;

    /// Holds the text that views point to, and so must not move it.
    std::deque<std::string> labels;
    std::vector<Mention> mentions;
    /// Empty unless a component uses it.
    DefaultTarget default_target;
    bool leaves_plane = false;
};

/// The gap between a body and a thing at which it has got there, unless the type says otherwise. It is what it is
/// for a marker: its usual radius, and a target's `within`.
inline constexpr double default_thing_within = 0.4;

/// Turns one Domain's components into a Species. `Parameters` is its public face.
class Loader {
public:
    Loader(const Library& library, SpeciesData& into) : species(into), library_(library) {}

    void load(const Path& agent_path);

    // Each gives nothing for a kind that the library has no code for.
    [[nodiscard]] std::optional<LoadedStrategy> strategy(const model::Component& component, const Path& path);
    [[nodiscard]] std::optional<TargetSelector> selector(const model::Component& component, const Path& path);

    [[nodiscard]] const Registry& registry() const { return library_.registry(); }
    [[nodiscard]] DefaultTarget default_target() const { return library_.default_target_; }
    /// Whether the file gives a `within` for its target or thing, and the library has code that reads it.
    [[nodiscard]] bool gives_within(const ActionBinding& action) const;

    SpeciesData& species;
    Diagnostics diagnostics;
    // What is being loaded.
    SlotId slot;
    ThingTypeId thing_type;
    const FactInfo* fact = nullptr;
    ActionBinding* binding = nullptr;
    /// 1 for a strategy that no other holds.
    int depth = 0;
    /// A strategy of `binding` stops at the `within` of its action's target.
    bool within_taken = false;
    bool as_near_taken = false;
    /// A strategy of `binding` has an `as_near_as_possible` of its own.
    bool goes_as_near = false;
    JourneyUse journey_use = JourneyUse::none;
    /// The strategy that is being loaded has said that it works without legs.
    bool works_in_place = false;

private:
    template <class Product>
    std::optional<Product> make(Role role, const model::Component& component, const Path& path);
    void load_traits(const Path& agent_path);
    void load_perception(const Path& agent_path);
    void load_senses();
    void load_targets();
    void bind_action(ActionBinding& into, const std::optional<model::Component>& component, const Path& path);
    void check_arrival(const ActionInfo& action, const ActionBinding& loaded);
    void note_reach(const ActionBinding& loaded);

    const Library& library_;
};

}  // namespace ploy::body
