#include "oracle.hpp"

#include <algorithm>

namespace ploy::explain::detail {

const Plan& Oracle::search(Query query) {
    query.max_nodes = std::min(left_, share_);
    if (exhausted() || !search_.start(domain_, query)) return unknown_;
    search_.run();
    left_ -= std::min(left_, search_.plan().expanded);
    charge_pass();
    return search_.plan();
}

void Oracle::charge_pass() { left_ -= std::min<NodeCount>(left_, 10 + domain_.actions().size() / 2); }

State state_after(const Domain& domain, StateView start, const Plan& plan) {
    State state(start);
    State after;
    for (const Step& step : plan.steps) {
        if (domain.apply(step.action, state, after)) std::swap(state, after);
    }
    return state;
}

}  // namespace ploy::explain::detail
