// Restores the input as things, and plans among whatever is accepted.
#include "fuzz/require.hpp"
#include "ploy/agent/save_things.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/plan.hpp"
#include "support/saved_bytes.hpp"

namespace {

using namespace ploy;
using fuzz::require;

constexpr const char* quarry_file = R"({"ploy": 1,
    "facts": [{"name": "ore", "type": "int", "min": 0, "max": 2}],
    "goals": [{"name": "stock", "conditions": ["ore == 2", "count(wolf, it.alive) < 2"]}],
    "thing_types": [
        {"name": "mine", "facts": [{"name": "ore", "type": "int", "min": 0, "max": 9},
                                   {"name": "rock", "type": "enum", "values": ["soft", "hard", "wet"]}],
         "actions": [{"name": "dig", "preconditions": ["self.rock != wet"], "effects": ["self.ore -= 1", "ore += 1"]}]},
        {"name": "wolf", "facts": [{"name": "alive", "type": "bool", "initial": true}, {"name": "threat", "type": "float"}],
         "actions": [{"name": "shoot", "travel": false, "effects": ["self.alive = false"]}],
         "goals": [{"name": "kill", "priority": "self.threat", "conditions": ["not self.alive"]}]}]})";

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Domain domain = compile(json::read_text(quarry_file).document).value();
    const auto input = std::as_bytes(std::span(data, size));
    test::SavedBytes bytes(input.begin(), input.end());
    test::reseal(bytes);

    Things things(domain);
    things.add(Thing{1}, "mine", {1, 2}, "old");
    const std::uint64_t before = things.hash();
    if (!restore(things, bytes)) {
        require(things.hash() == before, "a refusal changes nothing");
        return 0;
    }
    Things again(domain);
    require(restore(again, save(things)) && again.hash() == things.hash(), "what is saved restores");
    require(bool(find_plan(domain, {.max_nodes = 200, .among = {.things = &things}})), "they can be planned among");
    for (const Thing thing : things.all())
        require(things.move(thing, {3, 4}) && things.remove(thing), "each can be moved and removed");
    require(things.size() == 0, "none is left");
    return 0;
}
