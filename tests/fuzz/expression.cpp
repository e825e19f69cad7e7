// Reads any bytes as an expression and as an effect, then evaluates and plans with whatever compiles.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "fuzz/require.hpp"
#include "ploy/json/load.hpp"
#include "ploy/model/syntax.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::fuzz {
namespace {

const Domain& small_domain() {
    static const Domain domain = load_domain_from_memory(R"({"ploy": 1,
        "facts": [{"name": "b", "type": "bool"}, {"name": "n", "type": "int", "min": -2, "max": 2},
                  {"name": "x", "type": "float", "initial": 0.5}, {"name": "e", "type": "enum", "values": ["p", "q"]},
                  {"name": "d", "type": "float", "formula": "x / n"}],
        "actions": [{"name": "up", "effects": ["n += 1"]}, {"name": "down", "effects": ["n -= 1", "e = q"]},
                    {"name": "flip", "preconditions": ["not b"], "effects": ["b = true", "x = x * -1e308"]}]})")
                                     .value();
    return domain;
}

void check_spans(const Error& error, std::string_view text) {
    require(!error.diagnostics.empty(), "a refusal says why");
    for (const Diagnostic& mistake : error.diagnostics) {
        require(mistake.span && mistake.span->offset + mistake.span->length <= text.size(), "an error has a place");
    }
}

/// Every state that the small domain can reach.
std::vector<State> reachable_states() {
    const Domain& domain = small_domain();
    std::vector<State> states{domain.initial_state()};
    for (std::size_t i = 0; i < states.size(); ++i) {
        for (std::size_t action = 0; action < domain.actions().size(); ++action) {
            State next;
            if (domain.apply(ActionId(action), states[i], next) && std::ranges::find(states, next) == states.end()) {
                states.push_back(next);
            }
        }
    }
    return states;
}

void plan_for(const Expression& condition) {
    static const std::vector<State> states = reachable_states();
    const bool possible = std::ranges::any_of(states, [&](const State& state) { return condition.holds(state); });
    const auto plan = find_plan(small_domain(), {.conditions = {&condition, 1}});
    require(plan && plan->reaches_goal() == possible, "a plan is found just where one exists");
    require(!possible || Reach(small_domain(), states[0]).may_hold(condition), "what can hold is not ruled out");
}

}  // namespace
}  // namespace ploy::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ploy;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    if (const auto effect = syntax::parse_effect(text); !effect) fuzz::check_spans(effect.error(), text);
    const Domain& domain = fuzz::small_domain();
    const auto number = domain.compile(text, ExpressionType::number);
    number ? fuzz::require(!std::isinf(number->evaluate(domain.initial_state())), "overflow is undefined, not infinite")
           : fuzz::check_spans(number.error(), text);
    const auto condition = domain.compile(text, ExpressionType::condition);
    condition ? fuzz::plan_for(*condition) : fuzz::check_spans(condition.error(), text);
    return 0;
}
