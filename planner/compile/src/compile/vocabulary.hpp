#pragma once

#include <memory>
#include <string>
#include <vector>

#include "domain/names.hpp"
#include "ploy/model/document.hpp"

namespace ploy::detail {

inline constexpr std::string_view empty_state = "empty";

/// The names that a file gives meaning to, whichever agent reads them. It lets a behaviour mention a slot that
/// holds another part in this agent, or none, while a name that no agent could have is still an error.
struct Vocabulary {
    struct Member {
        model::FactType type = model::FactType::boolean;
        std::vector<std::string> values;
    };
    /// What the parts that can go in slots of one name have between them.
    struct Slot {
        std::vector<std::string> states{std::string(empty_state)};
        NameMap<Member> facts;
        NameMap<bool> actions;
    };
    struct Stat {
        std::string name;
        bool whole = true;
    };

    NameMap<Slot> slots;
    /// In order of first mention.
    std::vector<Stat> stats;
    NameMap<std::size_t> stat_indices;
    NameMap<std::size_t> part_indices;
    NameMap<std::size_t> action_indices;
    NameMap<std::size_t> goal_indices;
    /// The items that the names come from, kept so that a recording can carry its own behaviour.
    std::shared_ptr<const model::Document> behaviour;
};

/// A copy without scenes, checks or layout.
[[nodiscard]] std::shared_ptr<const model::Document> behaviour_in(const model::Document& document);
/// `extra` is an agent that is not in the document, or null.
[[nodiscard]] Vocabulary collect_vocabulary(const std::shared_ptr<const model::Document>& behaviour,
                                            const model::Agent* extra);

}  // namespace ploy::detail
