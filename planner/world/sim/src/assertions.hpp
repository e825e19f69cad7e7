#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ploy/sim/world.hpp"
#include "world_condition.hpp"

namespace ploy::sim::detail {

/// The tick on which an action ends is not a lack of a plan, nor is a search that is under way.
[[nodiscard]] bool lacks_plan(const AgentView& agent);

/// The action or goal that an assertion says is started, finished, failed or pursued, with that verb.
struct Deed {
    std::string verb;
    std::string subject;
    /// Nothing for a goal.
    std::optional<EventKind> event;
};
[[nodiscard]] std::optional<Deed> deed_of(const model::Assertion& assertion);

/// The agents that a name stands for: all those of a spawn, or one of a group (`fish#3`).
class Cast {
public:
    Cast(const model::Scene& scene, std::string name);

    [[nodiscard]] bool has(std::string_view agent) const;
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::string name_;
    std::size_t size_ = 1;
};

/// Tells whether what an assertion says is true of an agent now, whatever the time.
class Probe {
public:
    Probe(const model::Assertion& assertion, const model::Scene& scene);

    /// Call it once a tick, before the rest.
    void look_round(const World& world);
    [[nodiscard]] bool is_true(const World& world, const AgentView& agent);
    /// What is so, as the agent's name would go on: "pursues `flee`".
    [[nodiscard]] std::string actual(const World& world, const AgentView& agent);
    /// What has been seen so far, for something that should have come true and has not. Empty if that says nothing.
    [[nodiscard]] std::string shortfall() const;
    /// Why the assertion meant nothing to any build that was seen, if that is so.
    [[nodiscard]] std::optional<std::string> nonsense() const;

private:
    /// What the assertion's names come to for one build.
    struct Reading {
        Domain domain;
        Result<WorldCondition> condition;
    };

    Reading& reading_for(const World& world, const Domain& domain);
    [[nodiscard]] float gap(const AgentView& agent) const;
    /// Notes one that is not. `Item` is a ThingAction or a ThingGoal.
    template <class Item>
    bool is_subject(const World& world, const Domain& domain, const Item& item);

    const model::Assertion& assertion_;
    std::optional<Deed> deed_;
    std::optional<Cast> others_;
    std::vector<std::pair<Handle, Vec>> landmarks_;
    std::vector<Reading> readings_;
    /// The actions or goals that were seen in place of the one that is asserted.
    std::vector<std::string> seen_;
    float least_gap_ = body::unbounded;
};

/// Rounded to two decimals.
[[nodiscard]] std::string in_hundredths(double number);
/// "`a`, `b`", in order.
[[nodiscard]] std::string steps_in_words(std::span<const std::string> steps);

/// Follows one assertion through a run.
class Watch {
public:
    /// `world` is at its first tick. The assertion must be valid, and outlive the watch.
    Watch(const model::Assertion& assertion, std::size_t index, const World& world);

    /// Notes the tick that has just run.
    void observe(const World& world);
    /// No later tick can change its result.
    [[nodiscard]] bool settled() const { return settled_; }
    [[nodiscard]] const std::optional<Breach>& breach() const { return breach_; }

private:
    using When = model::Assertion::When;

    struct Member {
        std::string name;
        std::string team;
        /// The last tick on which it was in the scene, and whether it was a wreck then.
        std::int64_t present_at = 0;
        bool destroyed = false;
        /// Whether the assertion has been tried on it at all, and if so whether it is borne out so far.
        bool tried = false;
        bool upholds = false;
    };

    void try_all(const World& world, bool counts);
    void record(Member& member, bool is_true) const;
    void conclude(const World& world);
    /// Goes on past the deadline, to say when the thing did happen.
    void await(const World& world);
    void fail(const World& world);
    [[nodiscard]] std::string account(const World& world, Handle handle, const Member& member);
    [[nodiscard]] std::size_t count(bool upholds) const;

    const model::Assertion& assertion_;
    std::size_t index_;
    When when_;
    Cast cast_;
    Probe probe_;
    std::size_t needed_;
    /// The values of `World::ticks` that count.
    std::int64_t first_;
    std::int64_t last_;
    std::map<Handle, Member> members_;
    std::optional<Breach> breach_;
    bool settled_ = false;
};

}  // namespace ploy::sim::detail
