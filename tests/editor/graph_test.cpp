#include "graph/graph.hpp"

#include <gtest/gtest.h>

#include <random>

#include "graph/layout.hpp"
#include "graph/router.hpp"
#include "ploy/json/load.hpp"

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
    for (const GraphEdge& edge : graph.edges_into(0)) {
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
    const auto source = [](const char* condition) { return graph_with(condition).nodes()[0].needs[0].source; };
    EXPECT_EQ(source("lost"), ConditionSource::missing);
    EXPECT_EQ(source("not lost"), ConditionSource::from_start);
    EXPECT_EQ(source("seen"), ConditionSource::by_world);
    EXPECT_EQ(source("a"), ConditionSource::by_action);
}

/// The needs of an action with this effect, each with the actions that serve it.
std::string needs_with(const std::string& effect, const std::vector<std::string>& preconditions = {}) {
    json::File file = json::read_text(R"({"ploy": 1,
      "facts": [{"name": "wood", "type": "int", "min": 0, "max": 10}, {"name": "price", "type": "int"},
                {"name": "fuel", "type": "float", "min": 0.1}, {"name": "debt", "type": "int"},
                {"name": "gold", "type": "int", "min": 0, "initial": 5}, {"name": "pile", "type": "int", "min": 0}],
      "actions": [{"name": "chop", "effects": ["wood = wood + 1", "fuel += 1", "debt += 1"]},
                  {"name": "burn", "effects": ["wood -= 1"]}],
      "parts": [{"name": "gun", "states": [{"name": "ok"}], "facts": [{"name": "cells", "type": "int", "min": 0}],
                 "actions": [{"name": "charge", "effects": ["self.cells += 1"]}]}],
      "agents": [{"name": "bot", "slots": [{"name": "arm", "part": "gun"}]}]})");
    file.document.actions.push_back({.name = "tried", .preconditions = preconditions, .effects = {effect}});
    const Graph graph(std::make_shared<const model::Document>(file.document), "bot");
    const std::size_t node = graph.find(Path() / "actions" / 2).value();
    QStringList needs;
    for (const Port& need : graph.nodes()[node].needs)
        needs.append(need.text + (need.source == ConditionSource::missing ? ": nothing" : ":"));
    for (const GraphEdge& edge : graph.edges_into(node)) {
        needs[static_cast<qsizetype>(edge.need.port)] += ' ' + graph.nodes()[edge.give.node].title;
        EXPECT_EQ(std::ranges::count(graph.edges_out_of(edge.give.node), edge), 1) << "both ways agree";
    }
    return needs.join("; ").toStdString();
}

TEST(BehaviourGraph, ARangeMakesANeedOfAnEffect) {
    for (const char* effect : {"wood -= 2", "wood += -2", "wood = wood - 2"})
        EXPECT_EQ(needs_with(effect), "wood >= 2: chop") << effect;
    for (const char* effect : {"wood += 3", "wood -= -3", "wood = 3 + wood"})
        EXPECT_EQ(needs_with(effect), "wood <= 7: burn") << effect;
    EXPECT_EQ(needs_with("fuel -= 0.2"), "fuel >= 0.3: chop");
    EXPECT_EQ(needs_with("wood -= 2 * price"), "wood >= 2 * price: chop");
    EXPECT_EQ(needs_with("arm.cells -= 1"), "arm.cells >= 1: charge");
    EXPECT_EQ(needs_with("pile = debt"), "debt >= 0: chop");
    EXPECT_EQ(needs_with("pile -= 1"), "pile >= 1: nothing");
}

TEST(BehaviourGraph, ARangeThatAsksNothingNewGetsNoRow) {
    for (const char* effect :
         {"debt -= 2", "fuel += 1", "gold -= 1", "wood = 4", "pile = wood", "wood = max(wood - 1, 0)"})
        EXPECT_EQ(needs_with(effect), "") << effect;
    EXPECT_EQ(needs_with("wood -= 2", {"wood > 1"}), "wood > 1: chop");
    EXPECT_EQ(needs_with("wood -= 2", {"wood >= 1"}), "wood >= 1: chop; wood >= 2: chop");
}

TEST(BehaviourGraph, ACatalogueOfSparePartsIsLeftOutButForTheOneInHand) {
    model::Document file{.agents = {{.name = "bot"}}};
    const auto shown = [&](const Path& spare) {
        return Graph(std::make_shared<const model::Document>(file), "bot", spare).nodes().size();
    };
    for (const char* name : {"a", "b", "c"}) file.parts.push_back({.name = name, .actions = {{.name = "use"}}});
    EXPECT_EQ(shown({}), 3U);
    file.parts.push_back({.name = "d"});
    EXPECT_EQ(shown({}), 0U);
    EXPECT_EQ(shown(Path() / "parts" / 1), 1U);
}

/// One goal, and actions that each need two facts and give two, at random.
Graph tangle(int actions, unsigned facts, unsigned seed) {
    std::mt19937 random(seed);
    model::Document file;
    const auto fact = [&] { return "fact_" + std::to_string(random() % facts); };
    for (unsigned i = 0; i < facts; ++i) file.facts.push_back({.name = "fact_" + std::to_string(i)});
    for (int i = 0; i < actions; ++i) {
        file.actions.push_back({.name = "action_" + std::to_string(i),
                                .preconditions = {fact(), "not " + fact()},
                                .effects = {fact() + " = true", fact() + " = false"}});
    }
    file.goals = {{.name = "g", .conditions = {fact(), fact()}}};
    return {std::make_shared<const model::Document>(file), ""};
}

constexpr QSizeF small_canvas(738, 453);

std::vector<GraphFocus> some_focuses() {
    return {{},
            {.detail = CardDetail::full},
            {.room = small_canvas},
            {GraphFocus::Kind::item, Path() / "goals" / 0, 2, {}, small_canvas},
            {GraphFocus::Kind::item, Path() / "actions" / 3, 1, CardDetail::linked}};
}

TEST(BehaviourGraph, NoTwoCardsOverlapUnderAnyFocus) {
    const Graph graph = tangle(120, 40, 7);
    for (const GraphFocus& focus : some_focuses()) {
        const Diagram diagram =
            lay_out(graph, focus, {}, {{CardDetail::full, {{Path() / "goals" / 0, CardPosition{{-460, 0}}}}}});
        EXPECT_EQ(diagram.cards.size() == graph.nodes().size(), focus.kind == GraphFocus::Kind::everything);
        for (const Card& card : diagram.cards) {
            EXPECT_EQ(
                std::ranges::count_if(diagram.cards, [&](const Card& other) { return other.box.intersects(card.box); }),
                1);
        }
    }
}

int cards_behind(const Diagram& diagram, const QPainterPath& way) {
    int crossed = 0;
    const QPolygonF points = way.toSubpathPolygons().value(0);
    for (const Card& card : diagram.cards) {
        const QRectF inside = card.box.adjusted(1, 1, -1, -1);
        bool hit = false;
        for (qsizetype i = 1; i < points.size() && !hit; ++i) {
            for (const double share : {0.0, 0.25, 0.5, 0.75})
                hit = hit || inside.contains(QLineF(points[i - 1], points[i]).pointAt(share));
        }
        crossed += hit ? 1 : 0;
    }
    return crossed;
}

TEST(BehaviourGraph, NoEdgeRunsBehindACard) {
    int backwards = 0;
    for (const int actions : {8, 30}) {
        const Graph graph = tangle(actions, 8, 3);
        for (const GraphFocus& focus : some_focuses()) {
            const Diagram diagram = lay_out(graph, focus, {}, {});
            Router router(diagram);
            for (const Card& card : diagram.cards) {
                for (const GraphEdge& edge : graph.edges_into(card.node)) {
                    const Card* source = diagram.card_of(edge.give.node);
                    if (source == nullptr) continue;
                    const QPainterPath& way = router.route(diagram, edge);
                    ASSERT_EQ(way.pointAtPercent(0), source->give_point(edge.give.port));
                    ASSERT_EQ(way.currentPosition(), card.need_point(edge.need.port));
                    ASSERT_EQ(cards_behind(diagram, way), 0);
                    backwards += source->box.left() >= card.box.left() ? 1 : 0;
                }
            }
        }
    }
    EXPECT_GT(backwards, 100);
}

TEST(BehaviourGraph, AFocusGivesUpDetailUntilItCanBeReadOnASmallScreen) {
    const Graph graph = tangle(48, 24, 5);
    for (const int reach : {1, 2}) {
        GraphFocus focus{GraphFocus::Kind::item, Path() / "goals" / 0, reach};
        EXPECT_EQ(lay_out(graph, focus, {}, {}).detail, CardDetail::full);
        focus.room = small_canvas;
        const Diagram diagram = lay_out(graph, focus, {}, {});
        EXPECT_LE(diagram.area().width() * readable_zoom, small_canvas.width());
        EXPECT_LE(diagram.area().height() * readable_zoom, small_canvas.height());
        EXPECT_EQ(diagram.cards.front().needs.size(), 2U) << "the focused card stays whole";
    }
}

}  // namespace
}  // namespace ploy::editor
