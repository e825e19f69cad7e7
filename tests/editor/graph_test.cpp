#include "graph/graph.hpp"

#include <gtest/gtest.h>

#include <random>

#include "graph/layout.hpp"
#include "ploy/json/read.hpp"

namespace ploy::editor {
namespace {

Graph graph_with(const std::string& condition) {
    json::File file = json::read_text(R"({"ploy": 1,
      "facts": [{"name": "a", "type": "bool"}, {"name": "n", "type": "int"}, {"name": "seen", "type": "bool", "source": "game"},
                {"name": "at", "type": "enum", "values": ["x", "y", "z"]}, {"name": "lost", "type": "bool"},
                {"name": "calm", "type": "bool", "formula": "not a"}, {"name": "loop", "type": "bool", "formula": "loop"}],
      "actions": [{"name": "on", "effects": ["a = true"]}, {"name": "off", "effects": ["a = false"]},
                  {"name": "up", "effects": ["n += 1"]}, {"name": "down", "effects": ["n -= 1"]},
                  {"name": "five", "effects": ["n = 5"]}, {"name": "to_y", "effects": ["at = y"]}],
      "parts": [{"name": "gun", "states": [{"name": "ok", "stats": {"power": 1}}, {"name": "broken"}],
                 "actions": [{"name": "mend", "effects": ["self = ok"]}]}],
      "agents": [{"name": "bot", "slots": [{"name": "arm", "part": "gun"}]}]})");
    file.document.goals = {{.name = "goal", .conditions = {condition}}};
    return {std::make_shared<const model::Document>(file.document), "bot"};
}

std::string servers(const std::string& condition) {
    const Graph graph = graph_with(condition);
    QStringList names;
    for (const Edge& edge : graph.edges_into(0)) {
        names.append(graph.nodes()[edge.give.node].title);
        EXPECT_EQ(std::ranges::count(graph.edges_out_of(edge.give.node), edge), 1) << "both ways agree";
    }
    names.sort();
    return names.join(' ').toStdString();
}

TEST(BehaviourGraph, AnEdgeRunsOnlyFromAnEffectThatHelps) {
    EXPECT_EQ(servers("a"), "on");
    EXPECT_EQ(servers("n >= 3"), "five up");
    EXPECT_EQ(servers("n < 3"), "down");
    EXPECT_EQ(servers("at != x"), "to_y");
    EXPECT_EQ(servers("at == z"), "");
    EXPECT_EQ(servers("not (a or n > 5) and (at == y)"), "down five off to_y");
    EXPECT_EQ(servers("n * 2 > 3"), "down five up");
}

TEST(BehaviourGraph, EdgesLookThroughFormulasStatsAndSlots) {
    EXPECT_EQ(servers("calm"), "off");
    EXPECT_EQ(servers("not calm"), "on");
    EXPECT_EQ(servers("power > 0"), "mend");
    EXPECT_EQ(servers("arm != broken"), "mend");
    EXPECT_EQ(servers("loop"), "");
    EXPECT_EQ(servers("a and"), "");
}

TEST(BehaviourGraph, OnlyAConditionThatNothingGivesIsUnserved) {
    const auto supply = [](const char* condition) { return graph_with(condition).nodes()[0].needs[0].supply; };
    EXPECT_EQ(supply("lost"), Supply::unserved);
    EXPECT_EQ(supply("not lost"), Supply::from_start);
    EXPECT_EQ(supply("seen"), Supply::by_world);
    EXPECT_EQ(supply("a"), Supply::served);
}

TEST(BehaviourGraph, NoTwoCardsOverlapUnderAnyFocus) {
    std::mt19937 random(7);
    model::Document file;
    const auto fact = [&] { return "f" + std::to_string(random() % 40); };
    for (int i = 0; i < 40; ++i) file.facts.push_back({.name = "f" + std::to_string(i)});
    for (int i = 0; i < 120; ++i) {
        file.actions.push_back(
            {.name = "a" + std::to_string(i), .preconditions = {fact(), fact()}, .effects = {fact() + " = true"}});
    }
    file.goals = {{.name = "g", .conditions = {fact(), fact()}}};
    const Graph graph(std::make_shared<const model::Document>(file), "");
    const Path goal = Path() / "goals" / 0;
    for (const Focus& focus :
         {Focus{}, Focus{Focus::Kind::item, goal, 2}, Focus{Focus::Kind::item, Path() / "actions" / 3}}) {
        const Diagram diagram = lay_out(graph, focus, {}, {{goal, QPointF(-260, 0)}});
        EXPECT_EQ(diagram.cards.size() == graph.nodes().size(), focus.kind == Focus::Kind::everything);
        for (const Card& card : diagram.cards) {
            EXPECT_EQ(
                std::ranges::count_if(diagram.cards, [&](const Card& other) { return other.box.intersects(card.box); }),
                1);
        }
    }
}

}  // namespace
}  // namespace ploy::editor
