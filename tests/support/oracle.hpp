#pragma once

#include <algorithm>
#include <queue>
#include <unordered_map>
#include <vector>

#include "ploy/search/plan.hpp"

namespace ploy::test {

struct OracleAnswer {
    PlanStatus status = PlanStatus::no_plan;
    double cost = 0;
};

/// Plain uniform-cost search over whole states, through `take_step`. It has none of the planner's machinery: no
/// estimate, no dropping of facts or actions, no index.
class Oracle {
public:
    Oracle(const Domain& domain, const Query& query) : domain_(domain), query_(query) {}

    OracleAnswer cheapest() {
        reach({.state = State(query_.start), .position = query_.origin, .used_via = !query_.via.valid()}, 0);
        State after;
        for (NodeCount expanded = 0; !open_.empty();) {
            const auto [cost, node] = open_.top();
            open_.pop();
            if (cost > best_.at(*node)) continue;
            if (is_goal(*node)) return {PlanStatus::found, cost};
            if (!node->used_via && domain_.met(query_.goal, node->state)) continue;
            if (++expanded > query_.max_nodes) return {PlanStatus::out_of_budget};
            const std::vector<ActionId>& perform = domain_[query_.goal].perform;
            for (std::size_t i = 0; i < domain_.actions().size(); ++i) {
                const ActionId action(i);
                Point position = node->position;
                const auto step = take_step(domain_, query_, action, node->state, after, position, cost);
                if (!step) continue;
                const bool performed = std::ranges::find(perform, action) != perform.end();
                reach({after, position, node->used_via || action == query_.via, performed}, cost + step->cost);
            }
        }
        return {};
    }

private:
    struct Node {
        State state;
        Point position{};
        bool used_via = false;
        bool performed = false;
        bool operator==(const Node&) const = default;
    };
    struct Hash {
        std::size_t operator()(const Node& node) const {
            std::uint64_t hash = 0;
            for (const std::uint64_t word : node.state.words()) hash = (hash ^ word ^ word >> 32U) * 0x100000001B3ULL;
            return hash;
        }
    };
    using Entry = std::pair<double, const Node*>;
    struct Dearer {
        bool operator()(const Entry& a, const Entry& b) const { return a.first > b.first; }
    };

    [[nodiscard]] bool is_goal(const Node& node) const {
        return node.used_via && (node.performed || domain_.met(query_.goal, node.state));
    }

    void reach(Node node, double cost) {
        const auto [known, is_new] = best_.try_emplace(std::move(node), cost);
        if (!is_new && known->second <= cost) return;
        known->second = cost;
        open_.emplace(cost, &known->first);
    }

    const Domain& domain_;
    const Query& query_;
    std::unordered_map<Node, double, Hash> best_;
    std::priority_queue<Entry, std::vector<Entry>, Dearer> open_;
};

}  // namespace ploy::test
