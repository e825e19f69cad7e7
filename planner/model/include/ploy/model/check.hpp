#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/scene.hpp"

namespace ploy {

enum class PlanStatus { found, no_plan, out_of_budget };
constexpr std::array<std::string_view, 3> choice_names(PlanStatus /*type*/) {
    return {"found", "no_plan", "out_of_budget"};
}

/// The name that files and the command use.
[[nodiscard]] std::string_view to_string(PlanStatus status);

namespace model {

struct Expectation {
    std::optional<PlanStatus> status;
    std::optional<double> cost;
    std::optional<std::string> goal;
    std::optional<std::vector<std::string>> steps;
    Notes notes;
    bool operator==(const Expectation&) const = default;
};

void list_keys(auto& keys, const Expectation& it) {
    keys.noun("a check's `expect`");
    keys.notes(it.notes);
    keys.add("status", it.status, "Whether there is a plan.", {.fallback = "found"});
    keys.add("goal", it.goal, "The goal that the agent chooses.", {.unset = "any", .refers = Refers::goal});
    keys.add("cost", it.cost, "What the plan costs, to six digits.", {.unset = "any"});
    keys.add("steps", it.steps, "The plan, in order. Any one of the cheapest plans passes.",
             {.unset = "any", .refers = Refers::action});
}

/// Something that one spawn's agents must do in a scene, or must not.
struct Assertion {
    enum class When { sometime, always, never, at_end };
    enum class Status { without_plan, destroyed, winner };

    std::string agent;
    std::optional<When> when;

    // What is asserted: exactly one of these.
    std::optional<std::string> starts;
    std::optional<std::string> finishes;
    std::optional<std::string> fails;
    std::optional<std::string> pursues;
    std::optional<std::vector<std::string>> plans;
    std::optional<std::string> holds;
    std::optional<Status> is;
    std::optional<std::string> near_to;
    std::optional<Coordinates> at;

    std::optional<double> distance;
    std::optional<double> after;
    std::optional<double> before;
    std::optional<int> at_least;
    Notes notes;
    bool operator==(const Assertion&) const = default;
};

void list_keys(auto& keys, const Assertion& it) {
    constexpr KeyGroup subject = KeyGroup::subject;
    keys.noun("an assertion");
    keys.add("agent", it.agent, "Whom it is about: a spawn, or one member of a group, such as `fish#3`.",
             {.label = "Spawn", .refers = Refers::spawn, .required = true});
    keys.notes(it.notes);
    keys.add("when", it.when, "It must be true on some tick, on every tick, on none, or on the last.",
             {.fallback = "sometime"});
    keys.add("starts", it.starts, "It starts this action.",
             {.label = "Action", .refers = Refers::action, .group = subject});
    keys.add("finishes", it.finishes, "It finishes this action.",
             {.label = "Action", .refers = Refers::action, .group = subject});
    keys.add("fails", it.fails, "It fails at this action.",
             {.label = "Action", .refers = Refers::action, .group = subject});
    keys.add("pursues", it.pursues, "It works on this goal.",
             {.label = "Goal", .refers = Refers::goal, .group = subject});
    keys.add("plans", it.plans, "Exactly these steps remain of its plan, the running one included.",
             {.label = "Steps", .refers = Refers::action, .group = subject});
    keys.add("holds", it.holds, "Its facts or its parts' states meet this, such as `legs == broken`.",
             {.label = "Condition", .refers = Refers::condition, .group = subject});
    keys.add("is", it.is, "It has nothing to do, has been destroyed, or is of the one team left.", {.group = subject});
    keys.add("near_to", it.near_to, "It is within `distance` of another agent of this spawn.",
             {.label = "Near", .refers = Refers::spawn, .group = subject});
    keys.add("at", it.at, "It is within `distance` of this point.", {.label = "Place", .group = subject});
    keys.add("distance", it.distance, "For `near_to` and `at`, from centre to centre.",
             {.label = "Within", .unit = "units", .range = zero_or_more, .fallback = 1});
    keys.add("after", it.after, "Only the time from here on counts.",
             {.unit = "s", .range = zero_or_more, .fallback = 0});
    keys.add("before", it.before, "Only the time up to here counts.",
             {.unit = "s", .range = zero_or_more, .unset = "the scene's end"});
    keys.add("at_least", it.at_least, "For a group, how many members it must be true of, each judged by itself.",
             {.range = one_or_more,
              .range_message = "`at_least` must be 1 or more, or the assertion could never fail",
              .unset = "all"});
}

constexpr std::array<std::string_view, 4> choice_names(Assertion::When /*type*/) {
    return {"sometime", "always", "never", "at_end"};
}
constexpr std::array<std::string_view, 3> choice_names(Assertion::Status /*type*/) {
    return {"without_plan", "destroyed", "winner"};
}

/// About a plan or, where it names a `scene`, about what happens there.
struct Check {
    std::string name;
    std::optional<std::string> agent;
    std::optional<std::string> goal;
    std::vector<Assignment> set;
    std::optional<Expectation> expect;

    std::optional<std::string> scene;
    std::optional<std::int64_t> seed;
    std::optional<int> runs;
    std::vector<SceneEvent> events;
    std::vector<Assertion> asserts;
    Notes notes;
    bool operator==(const Check&) const = default;
};

void list_keys(auto& keys, const Check& it) {
    constexpr KeyGroup plan = KeyGroup::plan;
    constexpr KeyGroup scene = KeyGroup::scene;
    keys.noun("a check");
    keys.name(it.name, "What reports call it.");
    keys.notes(it.notes);
    keys.add("agent", it.agent, "Whose plan is checked.",
             {.unset = "the first", .refers = Refers::agent, .group = plan});
    keys.add("goal", it.goal, "The goal to plan for.",
             {.unset = "its own choice", .refers = Refers::goal, .group = plan});
    keys.add("set", it.set, "Facts and part states that differ from the usual start.",
             {.label = "Situation", .refers = Refers::fact, .values = Refers::value, .group = plan});
    keys.add("expect", it.expect, "What the plan must be.", {.group = plan});
    keys.add("scene", it.scene, "With a scene, the check is about what happens there. Without one, it is about a plan.",
             {.unset = "none: about a plan", .refers = Refers::scene});
    keys.add("seed", it.seed, "The first seed that is tried.", {.range = zero_or_more, .fallback = 0, .group = scene});
    keys.add("runs", it.runs, "How many seeds are tried, counting up. All must pass.",
             {.range = {.min = 1, .max = 1000}, .fallback = 1, .group = scene});
    keys.add("events", it.events, "They happen in this check only, after the scene's own of the same tick.",
             {.group = scene});
    keys.add("asserts", it.asserts, "What must happen, or must not. It needs at least one.", {.group = scene});
}

}  // namespace model
}  // namespace ploy
