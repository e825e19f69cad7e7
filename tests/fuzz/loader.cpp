// Loads any bytes as a Ploy file, then saves, plans, explains and runs whatever loads.
#include <cstdint>

#include "fuzz/require.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::fuzz {
namespace {

constexpr NodeCount small_budget = 200;

/// Beside the input there is one other file to include. The input may also include itself.
json::LoadedFile load(const std::string& input) {
    const auto source = [&](const std::filesystem::path& path) -> Result<std::string> {
        if (path.filename() == "input") return input;
        if (path.filename() != "kit") return Error("there is no such file");
        return std::string(R"({"ploy": 1, "facts": [{"name": "won", "type": "bool"}], "parts": [{"name": "saw",
            "states": [{"name": "intact", "enables": ["cut"]}], "actions": [{"name": "cut", "effects": ["won = true"]}]}]})");
    };
    return json::load_from(source, "input");
}

void check_plan(const Domain& domain) {
    const Query query{.max_nodes = small_budget};
    const auto plan = find_plan(domain, query);
    require(static_cast<bool>(plan), "a loaded agent can be planned for");
    if (!plan->reaches_goal()) {
        require(static_cast<bool>(explain::explain_choice(domain, query)), "having no plan can be explained");
        return;
    }
    State state = domain.initial_state();
    for (const Step& step : plan->steps) {
        State next;
        require(static_cast<bool>(domain.apply(step.action, state, next)), "each step of a plan applies");
        state = next;
    }
    require(!plan->goal.valid() || domain[plan->goal].endless || domain.met(plan->goal, state),
            "a plan meets its goal");
}

void run_agent(const Domain& domain) {
    Agent agent(domain);
    agent.set_options({.nodes_per_tick = small_budget / 4, .max_nodes = small_budget});
    for (int tick = 0; tick < 8; ++tick) agent.tick(0.5);
}

}  // namespace
}  // namespace ploy::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ploy;
    const json::LoadedFile file = fuzz::load(std::string(data, data + size));
    fuzz::require(file.domains.empty() == has_errors(file.diagnostics), "a file loads, or says why not");
    if (file.domains.empty()) return 0;
    const std::string saved = json::write_text(file.document);
    fuzz::require(json::write_text(json::read_text(saved).document) == saved, "a saved file reads back the same");
    // One agent an input keeps the fuzzer fast, and changes to the input move it among them.
    const Domain& domain = file.domains[size % file.domains.size()];
    fuzz::check_plan(domain);
    fuzz::run_agent(domain);
    return 0;
}
