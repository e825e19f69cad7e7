// Loading files of several shapes, each at one size and at ten times that.
#include <benchmark/benchmark.h>

#include "ploy/json/load.hpp"
#include "support/large_files.hpp"

namespace ploy::test {
namespace {

using test::numbered;

/// In a shape, `<` and `>` enclose a pattern for `numbered`.
std::string file_of(std::string_view shape, std::size_t count) {
    std::string text = R"({"ploy": 1, )";
    for (auto open = shape.find('<'); open != std::string_view::npos; open = shape.find('<')) {
        const auto close = shape.find('>', open);
        text.append(shape.substr(0, open)).append(numbered(count, shape.substr(open + 1, close - open - 1)));
        shape.remove_prefix(close + 1);
    }
    return text.append(shape).append("}");
}

void load(benchmark::State& timer, std::string_view shape) {
    const std::string text = file_of(shape, static_cast<std::size_t>(timer.range()));
    for ([[maybe_unused]] auto iteration : timer) {
        const json::LoadedFile file = json::load_text(text);
        if (file.domains.empty()) timer.SkipWithError(to_string(file.diagnostics).c_str());
    }
}

void two_sizes(benchmark::internal::Benchmark* bench) { bench->Arg(500)->Arg(5000)->Unit(benchmark::kMillisecond); }

BENCHMARK_CAPTURE(load, facts_and_actions, R"("facts": [<{"name": "f#", "type": "bool"}>],
    "actions": [<{"name": "a#", "preconditions": ["not f#"], "effects": ["f# = true"]}>],
    "goals": [<{"name": "g#", "conditions": ["f#"]}>])")
    ->Apply(two_sizes);
BENCHMARK_CAPTURE(load, enum_values, R"("facts": [{"name": "at", "type": "enum", "values": [<"v#">]}],
    "actions": [<{"name": "a#", "preconditions": ["at != v#"], "effects": ["at = v#"]}>])")
    ->Apply(two_sizes);
BENCHMARK_CAPTURE(load, targets, R"("actions": [<{"name": "a#", "target": {"kind": "point", "position": [#, 0]}}>])")
    ->Apply(two_sizes);
BENCHMARK_CAPTURE(load, parts_and_agents, R"("parts": [<{"name": "p#", "actions": [{"name": "use"}],
    "states": [{"name": "whole", "enables": ["use"]}]}>], "agents": [<{"name": "r#", "slots": [{"name": "s", "part": "p#"}]}>])")
    ->Apply(two_sizes);

}  // namespace
}  // namespace ploy::test
