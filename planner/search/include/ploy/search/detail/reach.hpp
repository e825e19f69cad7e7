#pragma once

#include <memory>
#include <span>

#include "ploy/search/domain.hpp"
#include "ploy/search/plan.hpp"

namespace ploy {

namespace detail {
class Relaxation;
}

struct ValueRange {
    double low = 0;
    double high = 0;
};

/// Relaxed reachability: the values that facts could take from a state if no action ever undid one (the delete
/// relaxation). It can call the impossible possible, but what it rules out no plan achieves. It takes about as long as
/// reading each action a few times.
class Reach {
public:
    /// Facts in `free` may take any value of their range. Actions that the overlay disables are left out.
    Reach(const Domain& domain, StateView start, const Overlay* overlay = nullptr, std::span<const FactId> free = {});

    /// Bounds on the values that a fact or an expression can take. `low > high` if it is never defined.
    [[nodiscard]] ValueRange range(FactId fact) const;
    [[nodiscard]] ValueRange range(const Expression& expression) const;
    [[nodiscard]] bool may_hold(const Expression& condition) const;
    /// Also sees that `at == dock` and `at == gate` exclude each other.
    [[nodiscard]] bool may_all_hold(std::span<const Expression> conditions) const;
    [[nodiscard]] bool may_apply(ActionId action) const;

private:
    Domain domain_;
    std::shared_ptr<const detail::Relaxation> relaxation_;
};

}  // namespace ploy
