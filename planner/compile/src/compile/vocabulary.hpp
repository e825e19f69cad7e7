#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/search/detail/names.hpp"

namespace ploy::detail {

inline constexpr std::string_view empty_state = "empty";

/// The names that a file gives meaning to, whichever agent reads them. It lets a behaviour mention a slot that
/// holds another part in this agent, or none, while a name that no agent could have is still an error.
struct Vocabulary {
    /// What the parts that can go in slots of one name have between them.
    struct Slot {
        std::vector<std::string> states{std::string(empty_state)};
        std::unordered_map<std::string_view, const model::Fact*> facts;
        std::unordered_map<std::string_view, const model::Action*> actions;
    };
    struct Stat {
        std::string name;
        bool whole = true;
    };

    struct List {
        const model::ValueList* written = nullptr;
        NameIndex positions;
    };

    struct Curve {
        std::size_t position = 0;
        /// Of its `CurveFunction`.
        std::shared_ptr<const std::vector<double>> table;
    };

    /// For a list that is unknown or empty, a stand-in that `lacks_values`.
    [[nodiscard]] const model::ValueList& list(std::string_view name) const;
    /// Where the value stands in the list that a family's `each` names. Nothing if it does not, or with no `each`.
    [[nodiscard]] const std::size_t* position(const std::optional<std::string>& each, std::string_view value) const;
    /// An enum's own, or its list's.
    [[nodiscard]] const std::vector<std::string>& values_of(const model::Fact& fact) const {
        return fact.of ? list(*fact.of).values : fact.values;
    }

    std::unordered_map<std::string_view, List> lists;
    std::unordered_map<std::string_view, Curve> curves;
    NameMap<Slot> slots;
    /// In order of first mention.
    std::vector<Stat> stats;
    NameMap<std::size_t> stat_indices;
    /// Of `nearest` targets, in order of first mention.
    std::vector<std::string_view> tags;
    NameIndex part_indices;
    NameIndex action_indices;
    NameIndex goal_indices;
    /// The items that the names point into. It also lets a recording carry its own behaviour.
    std::shared_ptr<const model::Document> behaviour;
};

/// A copy without scenes, checks or layout.
[[nodiscard]] std::shared_ptr<const model::Document> behaviour_in(const model::Document& document);
/// `extra` is an agent that is not in the document, or null.
[[nodiscard]] std::shared_ptr<const Vocabulary> collect_vocabulary(std::shared_ptr<const model::Document> behaviour,
                                                                   const model::Agent* extra = nullptr);

}  // namespace ploy::detail
