#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "handles.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::capi {

/// What a name stands for in one Domain.
struct Meaning {
    FactId fact;
    ActionId action;
    GoalId goal;
    SlotId slot;
};

/// Translates between a context's names and one Domain's ids without hashing.
struct Glossary {
    Domain domain;
    /// By a name's index. Names past the end mean nothing here.
    std::vector<Meaning> meanings;
    /// By ActionId.
    std::vector<ploy_name> actions;
    std::vector<ploy_name> strategies;
    /// By TargetId: its kind, and the first action that has it.
    std::vector<ploy_name> target_kinds;
    std::vector<ploy_name> target_actions;
};

class Names {
public:
    explicit Names(const Handles& handles) : handles_(handles) {}

    [[nodiscard]] ploy_name intern(std::string_view text);
    /// The null name for an id that refers to nothing.
    template <class Tag>
    [[nodiscard]] ploy_name of(const Domain& domain, NamedId<Tag> id) {
        return id.valid() ? intern(domain[id].name) : ploy_name{};
    }

    /// Each refuses a name that is null or not this context's.
    [[nodiscard]] const std::string& text(ploy_name name, const char* argument) const;
    [[nodiscard]] Meaning meaning(const Glossary& glossary, ploy_name name, const char* argument) const;

    /// Agents with one Domain share one.
    [[nodiscard]] std::shared_ptr<const Glossary> glossary(const Domain& domain);

private:
    [[nodiscard]] std::size_t index_of(ploy_name name, const char* argument) const;
    [[nodiscard]] Glossary make_glossary(const Domain& domain);

    const Handles& handles_;
    /// A deque never moves its elements, so the map's keys and the text that callers hold stay valid.
    std::deque<std::string> texts_;
    std::unordered_map<std::string_view, ploy_name> names_;
    std::vector<std::weak_ptr<const Glossary>> glossaries_;
};

}  // namespace ploy::capi
