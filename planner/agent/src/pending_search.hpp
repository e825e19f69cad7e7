#pragma once

#include <memory_resource>
#include <vector>

#include "ploy/search/search.hpp"

namespace ploy::detail {

/// An overlay's entry, without the code of its rule.
struct Term {
    ActionId action;
    bool enabled = true;
    bool ruled = false;
    double scale = 1;
    double extra = 0;

    [[nodiscard]] static Term of(const Overlay::Entry& entry) {
        return {entry.action, entry.enabled, entry.rule != nullptr, entry.scale, entry.extra};
    }
};

/// A search. Once it has paused, also its query and its effort so far, which is how it is saved.
struct PendingSearch {
    explicit PendingSearch(std::pmr::memory_resource* memory)
        : search(memory), start(memory), held(memory), places(memory), terms(memory), waits(memory), rival(memory) {}

    void remember(const Query& query) {
        start.assign(query.start);
        held.assign(query.held.begin(), query.held.end());
        origin = query.origin;
        places.assign(query.places.begin(), query.places.end());
        terms.clear();
        waits.clear();
        if (query.overlay) {
            for (const Overlay::Entry& entry : query.overlay->entries()) terms.push_back(Term::of(entry));
            waits.assign(query.overlay->waits().begin(), query.overlay->waits().end());
        }
        max_nodes = query.max_nodes;
        weight = query.weight;
        build_tables = query.build_tables;
        spent = 0;
    }

    Search search;
    State start;
    std::pmr::vector<GoalId> held;
    Point origin{};
    std::pmr::vector<Place> places;
    std::pmr::vector<Term> terms;
    std::pmr::vector<Overlay::Wait> waits;
    /// As `Workspace::rival`.
    std::pmr::vector<ActionId> rival;
    NodeCount max_nodes = 0;
    double weight = 1;
    bool build_tables = false;
    NodeCount spent = 0;
};

}  // namespace ploy::detail
