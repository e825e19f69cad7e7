#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/search/distances.hpp"
#include "ploy/search/domain.hpp"

namespace ploy {

namespace detail {
struct ThingsData;
}

/// A thing as one agent remembers it.
struct Belief {
    Thing thing = Thing::none;
    Point position{};
    /// Where its facts begin in `Beliefs::words`.
    std::size_t first_word = 0;
    ThingTypeId type;
    bool operator==(const Belief&) const = default;
};

/// What stands in for the things of the types that an agent must notice.
struct Beliefs {
    std::span<const ThingTypeId> types;
    /// In ascending order.
    std::span<const Belief> things;
    /// Their facts, packed as in a State.
    StateView words;
};

/// Beliefs that last beyond their agent's next change.
struct KeptBeliefs {
    std::vector<ThingTypeId> types;
    std::vector<Belief> things;
    std::vector<std::uint64_t> words;

    void assign(const Beliefs& from) {
        types.assign(from.types.begin(), from.types.end());
        things.assign(from.things.begin(), from.things.end());
        words.assign(from.words.begin(), from.words.end());
    }
    [[nodiscard]] Beliefs view() const { return {types, things, words}; }
};

/// Which things one agent knows of, among the types that it knows.
struct Awareness {
    /// From where it stands. Left out, it is the agent's `awareness` in the file.
    std::optional<double> range;
    /// Whether it knows of the things that are not `exceptions`.
    bool knows_all = true;
    /// In ascending order.
    std::span<const Thing> exceptions;
    /// Known beyond the range too. In ascending order.
    std::span<const Thing> remembered;
    /// The agent itself, which it leaves out.
    Thing self = Thing::none;
    Beliefs beliefs;
};

/// An action with the thing that it is done to, if there is one.
struct ThingAction {
    ActionId action;
    Thing thing = Thing::none;
    bool operator==(const ThingAction&) const = default;
};

/// A goal with the thing whose goal it is, if there is one.
struct ThingGoal {
    GoalId goal;
    Thing thing = Thing::none;
    bool operator==(const ThingGoal&) const = default;
};

/// The things of one world, which any number of agents share. Each has a type, a position and its type's facts.
///
/// It is a value, and a copy is cheap until one of the two changes. A refused call changes nothing. Ids may be those
/// of any Domain of the same file.
class Things {
public:
    /// With no things yet. The Domain may be that of any of the file's agents.
    explicit Things(const Domain& domain);
    /// Those that are in the scene at tick 0, with the handles that `scene_things` gives.
    [[nodiscard]] static Result<Things> in_scene(const Domain& domain, const model::Scene& scene);

    [[nodiscard]] const Domain& domain() const;
    /// Whether agents of that Domain can use these: its thing types, with their facts, are the same.
    [[nodiscard]] bool suits(const Domain& other) const;
    /// Moves to a changed file, keeping by name the things and facts that still exist. Gives what was lost, in words.
    std::vector<std::string> adopt(const Domain& other);

    /// Its facts start as its type says. The name is for people, and may be empty. Refuses a handle that is in use,
    /// and any thing past `limits::things`.
    Result<> add(Thing thing, ThingTypeId type, const Point& position, std::string name = {});
    Result<> add(Thing thing, std::string_view type, const Point& position, std::string name = {});
    Result<> move(Thing thing, const Point& position);
    /// The fact is its type's, such as `mine.ore`.
    Result<> set(Thing thing, FactId fact, double value);
    /// The fact is named as in the type, such as `ore`.
    Result<> set(Thing thing, const model::Assignment& assignment);
    /// The same, for a number. A bool is 0 or 1.
    Result<> set(Thing thing, std::string_view fact, double value);
    Result<> remove(Thing thing);

    /// Agents plan again with these, so set them whenever a door opens or shuts.
    void set_distances(Distances distances);
    [[nodiscard]] const Distances& distances() const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::size_t count(ThingTypeId type) const;
    /// Whether plans choose among these for a `nearest` target with the type's name as its tag. That is so for a type
    /// that the file declares, and for a bare tag from when the first such thing is added.
    [[nodiscard]] bool supplies(ThingTypeId type) const;
    /// In the order in which they were added. With no type, those of every type.
    [[nodiscard]] std::vector<Thing> all(ThingTypeId type = {}) const;
    [[nodiscard]] bool contains(Thing thing) const;
    /// Refers to nothing if there is no such thing.
    [[nodiscard]] ThingTypeId type_of(Thing thing) const;
    [[nodiscard]] std::optional<Point> position(Thing thing) const;
    /// As `Domain::get`. NaN if there is no such thing, or it has no such fact.
    [[nodiscard]] double get(Thing thing, FactId fact) const;
    [[nodiscard]] double get(Thing thing, std::string_view fact) const;
    /// The name that it was given, or else such as `mine#12`, from its type and its handle.
    [[nodiscard]] std::string name(Thing thing) const;
    /// The first of that name. It goes through them all, so it is for loading time.
    [[nodiscard]] Result<Thing> find(std::string_view name) const;

    // A state of a Domain that these suit.

    /// Puts the thing's facts in the state, where its type's expressions read them as `self`. False if there is none.
    bool bind(Thing thing, const Domain& domain, State& state) const;
    /// Brings the state's `count`s up to date, for an agent at that position.
    void recount(const Domain& domain, State& state, const Awareness& awareness = {}, const Point& position = {}) const;

    /// Of all that it holds but its distances. The same on every platform.
    [[nodiscard]] std::uint64_t hash() const;

    /// For the library.
    [[nodiscard]] const detail::ThingsData& data() const { return *data_; }
    [[nodiscard]] detail::ThingsData& edit();

private:
    std::shared_ptr<detail::ThingsData> data_;
};

/// One thing of a scene, with a group written out.
struct PlacedThing {
    Thing thing = Thing::none;
    std::string name;
    Point position{};
    /// Lives as long as the scene.
    const model::SceneThing* written = nullptr;

    /// Adds it with its starting facts.
    Result<> add_to(Things& things) const;
};

/// The handle of a scene's first thing. Those below it are left for a simulation's agents and objects.
inline constexpr Thing first_scene_thing{std::uint64_t{1} << 48U};

/// All of them in the scene's order, those that appear later too.
[[nodiscard]] std::vector<PlacedThing> scene_things(const model::Scene& scene);

// Names with a thing in the place of its type, such as `north.dig`. `things` may be null.

[[nodiscard]] std::string name_of(const Domain& domain, const Things* things, const ThingAction& step);
[[nodiscard]] std::string name_of(const Domain& domain, const Things* things, const ThingGoal& goal);
/// By the type's name, as in `mine.dig`, it gives no thing.
[[nodiscard]] Result<ThingAction> find_action(const Domain& domain, const Things* things, std::string_view name);
[[nodiscard]] Result<ThingGoal> find_goal(const Domain& domain, const Things* things, std::string_view name);

struct ThingFact {
    FactId fact;
    Thing thing = Thing::none;
};
[[nodiscard]] Result<ThingFact> find_fact(const Domain& domain, const Things* things, std::string_view name);

}  // namespace ploy
