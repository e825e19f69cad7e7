#include "ploy/agent/recorder.hpp"
#include "ploy/agent/recording.hpp"
#include "ploy/agent/reload.hpp"
#include "ploy/agent/save.hpp"
#include "rig.hpp"

namespace ploy::agent_test {
namespace {

/// Wading is cheaper than the ferry, where the water allows it.
std::string ford_file(std::string_view deepest) {
    return R"('curves': [{'name': 'effort', 'points': [[0, 1], [1, 1], [2, )" + std::string(deepest) + R"x(], [3, 1]]}],
        'facts': [{'name': 'depth', 'type': 'float', 'source': 'game', 'initial': 2}, {'name': 'ready', 'type': 'bool'},
                  {'name': 'across', 'type': 'bool'}],
        'actions': [{'name': 'pack', 'duration': 1, 'effects': ['ready = true']},
                    {'name': 'wade', 'preconditions': ['ready', 'effort(depth) < 5'], 'effects': ['across = true']},
                    {'name': 'ferry', 'cost': 4, 'preconditions': ['ready'], 'effects': ['across = true']}],
        'goals': [{'name': 'cross', 'conditions': ['across']}])x";
}

TEST(Curves, AnAgentPlansAgainWhenACurveCrossesAThreshold) {
    Rig walker(ford_file("9"));
    walker.run();
    EXPECT_EQ(walker.count("plan cross: pack ferry"), 1);
    walker.set("depth", 2.1);
    walker.run(2);
    EXPECT_EQ(walker.searches(), 1U);
    walker.set("depth", 2.9);
    walker.run(20);
    EXPECT_EQ(walker.count("start wade"), 1);
}

TEST(Curves, ChangingOneReachesReloadedAndRestoredAgents) {
    Rig walker(ford_file("9"));
    walker.run();
    const std::vector<std::byte> saved = save(walker.agent).value();
    Rig same(ford_file("9"));
    Rig restored(ford_file("2"));
    ASSERT_TRUE(restore(same.agent, saved));
    ASSERT_TRUE(restore(restored.agent, saved));
    BuildCache changed(document_of(ford_file("2")));
    ASSERT_TRUE(reload(std::span(&walker.agent, 1), changed));
    for (Rig* rig : {&walker, &same, &restored}) {
        rig->run(20);
        EXPECT_EQ(rig->count("start wade"), rig == &same ? 0 : 1);
    }
}

TEST(Curves, ARecordingCarriesThem) {
    Rig walker(ford_file("9"));
    std::vector<std::byte> bytes;
    Recorder recorder([&](std::span<const std::byte> more) {
        bytes.insert(bytes.end(), more.begin(), more.end());
        return Result<>();
    });
    const TrackId track = recorder.add("walker").value();
    walker.run();
    ASSERT_TRUE(recorder.record(track, walker.agent) && recorder.finish());
    const Recording::Moment moment = Recording::open(bytes).value().moment(track, 0).value();
    EXPECT_EQ(moment.domain.compile("effort(depth)", ExpressionType::number).value().evaluate(moment.state), 9);
}

}  // namespace
}  // namespace ploy::agent_test
