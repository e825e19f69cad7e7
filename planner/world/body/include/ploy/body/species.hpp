#pragma once

#include <memory>
#include <span>
#include <string>

#include "ploy/agent/blueprint.hpp"

namespace ploy::body {

class Library;
struct SpeciesData;

/// A name in a parameter whose meaning lies outside the agent, and which may therefore be misspelt.
struct Mention {
    enum class Kind {
        /// Of things or agents to look for.
        tag,
        /// Of another agent.
        slot,
        /// A timed effect that is sensed, and one that is caused.
        effect,
        effect_source,
    };
    Kind kind = Kind::tag;
    std::string name;
    Path path;
};

/// One kind of agent, with its senses, targets, strategies and body resolved. It never changes, so any number of
/// agents and threads can share it. A copy is another handle to the same Species.
class Species {
public:
    /// Compile the Domain against `library.registry()` first. The library is not needed afterwards.
    /// `agent_path` is where the agent stands in its document, for errors.
    [[nodiscard]] static Result<Species> load(const Blueprint& blueprint, const Library& library,
                                              const Path& agent_path = {});

    [[nodiscard]] const Blueprint& blueprint() const;
    /// Whether any of its parameters is a point off the plane z = 0.
    [[nodiscard]] bool leaves_plane() const;
    [[nodiscard]] std::span<const Mention> mentions() const;

    [[nodiscard]] const SpeciesData& data() const { return *data_; }
    bool operator==(const Species&) const = default;

private:
    explicit Species(std::shared_ptr<const SpeciesData> data) : data_(std::move(data)) {}

    std::shared_ptr<const SpeciesData> data_;
};

}  // namespace ploy::body
