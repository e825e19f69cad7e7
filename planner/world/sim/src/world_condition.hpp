#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/body/surroundings.hpp"
#include "ploy/model/document.hpp"
#include "ploy/search/things.hpp"

namespace ploy::sim::detail {

/// Gives the name of the type of the thing with that name. Empty text stands for any type that fits.
using TypeOfThing = body::FunctionRef<Result<std::string>(std::string_view)>;

/// The type of one of a scene's things, of a group, or of a spawn whose agents are things.
[[nodiscard]] Result<std::string> type_in_scene(const model::Document& document, const model::Scene& scene,
                                                std::string_view name);

/// As above, for a condition, which reads the facts of one thing and not of a group.
[[nodiscard]] Result<std::string> type_of_one(const model::Document& document, const model::Scene& scene,
                                              std::string_view name);

/// `north.dig` as a Domain has it: `mine.dig`. Any other name comes back as it is.
[[nodiscard]] std::string by_type(const Domain& domain, std::string_view name, TypeOfThing type_of);

/// Whether `wanted` means an action or a goal that the Domain calls `name`, done to that thing. It may name the type,
/// the thing or the thing's group.
[[nodiscard]] bool is_meant(std::string_view wanted, std::string_view name, const Things* things, Thing thing);

/// A condition on one agent's facts that may also read any thing's, as in `north.ore`, and count any of the world's
/// things. A Domain has no room for those, so it is compiled against a small one of its own.
class WorldCondition {
public:
    /// Never holds.
    WorldCondition() = default;
    [[nodiscard]] static Result<WorldCondition> read(std::string_view text, const Domain& agent, TypeOfThing type_of);

    /// Call it whenever the things may have changed.
    void forget_things() { knows_things_ = false; }
    /// False while a thing that it names is not there.
    [[nodiscard]] bool holds(StateView facts, const Things& things);
    /// What it reads, each as `north.ore = 2`.
    [[nodiscard]] std::vector<std::string> values(StateView facts, const Things& things);

private:
    class Reader;

    /// One value that it reads, which is the fact of the same index in its own Domain.
    struct Term {
        enum class Kind : std::uint8_t { agents, things, counted_things, count };
        Kind kind = Kind::agents;
        std::string written;
        /// In the agent's Domain.
        FactId fact;
        ThingTypeId type;
        /// The thing's name, or what a count asks of each.
        std::string text;
        Expression condition;
        Thing thing = Thing::none;
        /// It is the same for every agent.
        bool is_shared = false;
        double value = 0;
    };

    void measure(StateView facts, const Things& things);
    [[nodiscard]] double count(const Term& term, const Things& things);

    std::optional<Domain> agent_;
    /// Nothing where the agent's will do.
    std::optional<Domain> own_;
    Expression condition_;
    std::vector<Term> terms_;
    State state_;
    bool knows_things_ = false;
    bool is_defined_ = false;
};

}  // namespace ploy::sim::detail
