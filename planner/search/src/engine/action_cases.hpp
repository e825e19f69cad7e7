#pragma once

#include <memory>
#include <ranges>
#include <vector>

#include "ploy/search/compile.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {

/// An action whose index is a fact, as in `held[self.item] += 1`, reads and writes a whole family. Searches use a copy
/// of the Domain that has one plain action for each value of the index instead. It has the same States and goals.
struct ActionCases {
    Domain domain;
    /// By case, the action that it is a case of.
    std::vector<ActionId> actions;
    /// By action, its first case, and then the number of all cases.
    std::vector<std::size_t> firsts;

    /// The positions of the cases of one of the original's own ids.
    [[nodiscard]] auto of(ActionId action) const {
        return std::views::iota(firsts[action.index()], firsts[action.index() + 1]);
    }
};

/// Null if no action has such an index. The Domain's ids must have their keys.
[[nodiscard]] std::shared_ptr<const ActionCases> split_into_cases(const DomainData& domain,
                                                                  const CompileOptions& options);

/// The Domain of cases if there is one, or else the Domain itself.
[[nodiscard]] const Domain& searched_domain(const Domain& domain);

/// Puts a Query in terms of cases, and its Plan back in terms of actions.
class CaseAdapter {
public:
    /// False if the search should use the Domain as it is. If true, `query` has been changed to suit `searched_domain`,
    /// and refers to this object.
    bool adapt(const Domain& domain, Query& query);
    [[nodiscard]] bool is_active() const { return cases_ != nullptr; }
    void reset() { cases_.reset(); }

    void read(const Plan& of_cases);
    [[nodiscard]] const Plan& plan() const { return plan_; }

private:
    void adapt_overlay(const Domain& domain, const Overlay& overlay);

    std::shared_ptr<const ActionCases> cases_;
    Overlay overlay_;
    std::vector<ThingAction> avoided_;
    Plan plan_;
};

}  // namespace ploy::detail
