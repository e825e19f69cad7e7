#include "ploy/steering/combine.hpp"

#include <algorithm>

#include "catalogue.hpp"

// Strategies made of others.
namespace ploy::body {
namespace {

/// A failure outranks an end, which outranks being on the way to one.
void merge_status(Outcome& whole, const Outcome& part) {
    static_assert(running < underway && underway < done && done < failed);
    whole.progress = std::max(whole.progress, part.progress);
    whole.locked = std::max(whole.locked, part.locked);
    if (part.progress == failed && part.cause != Cause::strategy_failed) whole.cause = part.cause;
}

void accumulate(std::optional<Vec>& sum, const std::optional<Vec>& part, float weight) {
    if (part) sum = sum.value_or(Vec(0.0F)) + *part * weight;
}

steering::Steering<3> steering_of(const Outcome& outcome) {
    return {outcome.linear.value_or(Vec(0.0F)), outcome.angular.value_or(Vec(0.0F))};
}

Library::Run load_blend(const Parameters& p) {
    struct Share {
        LoadedStrategy strategy;
        Quantity weight;
    };
    std::vector<Share> shares;
    for (const Parameters& entry : p.records("of")) {
        if (auto strategy = entry.strategy("do")) shares.push_back({std::move(*strategy), entry.quantity("weight")});
    }
    const auto claim = [](const Share& share) {
        return std::pair(share.strategy.journey_use, share.weight.expression ? 1 : share.weight.constant);
    };
    const std::ptrdiff_t owner = std::ranges::max_element(shares, {}, claim) - shares.begin();
    return [owner, shares = std::move(shares)](Context& c) {
        Outcome sum;
        for (const Share& share : shares) {
            const Outcome part = &share == &shares[owner] ? c.run(share.strategy) : c.run_beside(share.strategy);
            merge_status(sum, part);
            accumulate(sum.linear, part.linear, c(share.weight));
            accumulate(sum.angular, part.angular, c(share.weight));
        }
        const steering::Limits limits = c.self.limits();
        if (sum.linear) sum.linear = steering::truncate(*sum.linear, limits.max_acceleration);
        if (sum.angular) sum.angular = steering::truncate(*sum.angular, limits.max_angular_acceleration);
        return sum;
    };
}

Library::Run load_priority(const Parameters& p) {
    std::vector<LoadedStrategy> listed = p.strategies("of");
    const std::ptrdiff_t owner = std::ranges::max_element(listed, {}, &LoadedStrategy::journey_use) - listed.begin();
    return [owner, choices = std::move(listed)](Context& c) {
        Outcome chosen;
        for (const LoadedStrategy& choice : choices) {
            const Outcome next = &choice == &choices[owner] ? c.run(choice) : c.run_beside(choice);
            const auto both = steering::priority(c.mover(), {steering_of(chosen), steering_of(next)});
            merge_status(chosen, next);
            if (next.linear) chosen.linear = both.linear;
            if (next.angular) chosen.angular = both.angular;
        }
        return chosen;
    };
}

Library::Run load_move_and_turn(const Parameters& p) {
    const std::optional<LoadedStrategy> move = p.strategy("move");
    return [move, turn = p.strategy("turn")](Context& c) {
        Outcome outcome = move ? c.run(*move) : Outcome{};
        if (!turn) return outcome;
        const Outcome turning = c.run_beside(*turn);
        outcome.angular = turning.angular;
        outcome.locked = std::max(outcome.locked, turning.locked);
        return outcome;
    };
}

}  // namespace

void add_combinations(Library& library) {
    library.add_strategy({"blend",
                          "Adds several strategies by weight. It ends when any of them does.",
                          {Param::record("of", "What to add.",
                                         {Param::component("do", "A strategy.", Role::strategy).required(),
                                          Param::quantity("weight", "What its output is multiplied by.").otherwise(1)})
                               .list()
                               .required()}},
                         load_blend);
    library.add_strategy({"priority",
                          "Gives each strategy the acceleration that those before it have left. It ends when any does.",
                          {Param::component("of", "The most urgent first.", Role::strategy).list().required()}},
                         load_priority);
    library.add_strategy({"move_and_turn",
                          "Moves as one strategy says and turns as another does. It ends when the movement does.",
                          {Param::component("move", "Gives the linear acceleration.", Role::strategy).required(),
                           Param::component("turn", "Gives the angular acceleration.", Role::strategy).required()}},
                         load_move_and_turn);
}

}  // namespace ploy::body
