#pragma once

#include "ploy/search/search.hpp"
#include "things/route_tree.hpp"

namespace ploy::detail {

/// Finds a way through a PlacelessGraph that is too large to explore, as that of a crafting tree is. It writes the
/// variants out as the actions of a Domain with no things, and leaves that to the search that can count.
class Outline {
public:
    explicit Outline(std::pmr::memory_resource* memory) : memory_(memory), sources_(memory) {}

    /// Each variant that travels must have an offer on the map, if it has any at all.
    Effort begin(ThingProblem& problem, const Query& limits);
    /// One short step. Only while it has not finished.
    Effort advance(ThingProblem& problem);
    [[nodiscard]] bool finished() const { return !search_; }
    /// It has shown that there is no plan.
    [[nodiscard]] bool is_refuted() const { return is_refuted_; }
    void drop() { search_.reset(); }

    [[nodiscard]] std::size_t bytes() const { return search_ ? search_->bytes() + 1024 * sources_.size() : 0; }

private:
    /// What an action of the outline stands for. With no variant, it is on the one thing of its type that is followed.
    struct Source {
        ActionId action;
        VariantId variant;
        ProfileId profile;
    };

    void write_actions(ThingProblem& problem, DomainData& outline);
    /// Expands the graph along the plan, for as far as that holds there.
    Effort follow(ThingProblem& problem) const;

    std::pmr::memory_resource* memory_;
    std::optional<Search> search_;
    Array<Source> sources_;
    /// Once it has a plan, how much longer it may look for a better.
    NodeCount nodes_left_ = 0;
    /// Every path through the graph is a plan of the outline.
    bool is_relaxation_ = false;
    bool is_refuted_ = false;
};

}  // namespace ploy::detail
