#include "oracle.hpp"

#include <algorithm>

namespace ploy::explain::detail {

const Plan& Oracle::search(Query query) {
    // An expansion takes longer the more actions there are, and an answer should come in seconds even with very many.
    const NodeCount price = 1 + domain_.actions().size() / 1000;
    query.max_nodes = std::min(left_, share_) / price;
    if (exhausted() || !search_.start(domain_, query)) return unknown_;
    search_.run();
    left_ -= std::min(left_, search_.plan().expanded * price);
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
