#pragma once

#include "counting/count_bounds.hpp"
#include "counting/supply.hpp"

namespace ploy::detail {

/// Finds what must be made the slow way before a tool exists. An axe takes three logs, so a plan that chops with an axe
/// first gets three without one.
class PrefixCuts {
public:
    /// Any plan that reaches one of the gates gains at least `amount` by the weights.
    struct Cut {
        std::span<const ThresholdId> gates;
        std::span<const Weight> weights;
        double amount = 0;
    };

    explicit PrefixCuts(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// Call it for each new state.
    void reset() { tried_.clear(); }
    /// Calls `add` with each cut for the tools that these counts use, unless it has done so before.
    template <class Add>
    Effort find(const CountTask& task, const CountBounds& bounds, const IdArray<ColumnId, double>& counts, Add add) {
        for (const QuantityId quantity : task->quantities.ids()) {
            if (task->quantities[quantity].raisers.size() < 2 || task->quantities[quantity].is_flag()) continue;
            list_gates(*task, bounds, counts, quantity);
            // Each gate alone, and then whichever of them comes first.
            for (std::size_t i = 0; i < gates_.size() + (gates_.size() > 1 ? 1 : 0); ++i) {
                const auto gates = i < gates_.size() ? std::span(gates_).subspan(i, 1) : std::span(gates_);
                const double amount = amount_before(task, bounds, quantity, gates);
                if (amount > 0) add(Cut{gates, weights_, amount});
            }
        }
        return std::exchange(effort_, 0) + 2 * task->quantities.size() + prefix_.take_effort();
    }

private:
    void list_gates(const LinearTask& task, const CountBounds& bounds, const IdArray<ColumnId, double>& counts,
                    QuantityId quantity);
    /// Also fills in `weights_`. 0 if there is nothing new to say.
    double amount_before(const CountTask& task, const CountBounds& bounds, QuantityId quantity,
                         std::span<const ThresholdId> gates);

    std::pmr::memory_resource* memory_;
    CountBounds prefix_{memory_};
    /// Hashes of a quantity with its gates.
    Array<Word> tried_{memory_};
    Array<ThresholdId> gates_{memory_};
    Array<Limit> barred_{memory_};
    Array<Weight> weights_{memory_};
    Effort effort_ = 0;
};

}  // namespace ploy::detail
