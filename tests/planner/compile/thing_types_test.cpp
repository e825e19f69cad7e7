#include "ploy/search/plan.hpp"
#include "support/mistakes.hpp"

namespace ploy::test {
namespace {

const std::string wolves = R"(
    'facts': [{'name': 'arrows', 'type': 'int', 'min': 0, 'max': 9, 'initial': 9}],
    'thing_types': [{'name': 'wolf',
        'facts': [{'name': 'alive', 'type': 'bool', 'initial': true}, {'name': 'threat', 'type': 'int', 'min': 0, 'max': 5}],
        'actions': [{'name': 'shoot', 'travel': false, 'effects': ['self.alive = false', 'arrows -= 1']}],
        'goals': [{'name': 'kill', 'conditions': ['not self.alive']}]}], )";
const std::string wood = wolves + R"('scenes': [{'name': 'wood', 'things': [
    {'name': 'grey', 'type': 'wolf', 'set': {'threat': 4}}, {'name': 'cub', 'type': 'wolf', 'count': 3}]}], )";

TEST(ThingTypes, AreInADomainOnceWithOneFactForEachCount) {
    const model::Document document = document_of(double_quoted(wood + R"(
        'goals': [{'name': 'safe', 'when': ['count(wolf) > 0'], 'conditions': ['count(wolf, it.alive and it.threat < arrows) == 0']},
                  {'name': 'sure', 'priority': 'count(wolf)', 'perform': ['wolf.shoot']}],
        'agents': [{'name': 'hunter'}, {'name': 'child', 'knows': []}])"));
    const Domain hunter = compile(document, "hunter").value();
    EXPECT_EQ(std::ranges::count(hunter.facts(), FactKind::count, &FactInfo::kind), 2);
    EXPECT_EQ(hunter[hunter.find_action("wolf.shoot").value()].path.pointer(), "/thing_types/0/actions/0");
    EXPECT_EQ(hunter.actions()[0].effects[0].value.text(), "wolf.alive = false");

    State state = hunter.initial_state();
    ASSERT_TRUE(hunter.set(state, {"arrows", 4.0}));
    Things::in_scene(hunter, document.scenes[0]).value().recount(hunter, state);
    EXPECT_EQ(hunter.get(state, hunter.find_fact("count(wolf)").value()), 4);
    EXPECT_EQ(hunter.get(state, hunter.find_fact("count(wolf, it.alive and it.threat < arrows)").value()), 3);

    const Domain child = compile(document, "child").value();
    EXPECT_TRUE(child.actions().empty());
    EXPECT_EQ(child.goals().size(), 2U);
}

TEST(ThingTypes, AFamilyCountsForEachOfItsValues) {
    const model::Document document = document_of(double_quoted(R"(
        'lists': [{'name': 'item', 'values': ['log', 'ore']}],
        'facts': [{'name': 'piles', 'type': 'int', 'each': 'item', 'formula': 'count(pile, it.item == item and it.has[it.item])'}],
        'thing_types': [{'name': 'pile', 'facts': [{'name': 'item', 'type': 'enum', 'of': 'item'}, {'name': 'has', 'type': 'bool', 'each': 'item'}]}],
        'scenes': [{'name': 's', 'things': [{'name': 'a', 'type': 'pile', 'count': 2, 'set': {'item': 'ore', 'has[ore]': true}},
                                            {'name': 'b', 'type': 'pile', 'set': {'has[ore]': true}}]}])"));
    const Domain domain = compile(document).value();
    State state = domain.initial_state();
    Things::in_scene(domain, document.scenes[0]).value().recount(domain, state);
    EXPECT_EQ(domain.get(state, domain.find_fact("piles[log]").value()), 0);
    EXPECT_EQ(domain.get(state, domain.find_fact("piles[ore]").value()), 2);
}

TEST(ThingTypes, MistakesInExpressionsSayWhatToWrite) {
    const auto wanting = [](const std::string& condition, const std::string& says, const std::string& marked) {
        expect_only({wolves + "'goals': [{'name': 'g', 'conditions': ['" + condition + "']}]", "/goals/0/conditions/0",
                     says, marked});
    };
    wanting("not alive", "`alive` is a fact of each `wolf`; use it inside that type, or in a `count(wolf, ...)`",
            "alive");
    wanting("not wolf.alive", "is a fact of each `wolf`", "wolf.alive");
    wanting("not grey.alive", "is a fact of each `wolf`", "grey.alive");
    wanting("it.hungry", "`it` has a meaning only", "it.hungry");
    wanting("self.hungry", "`self` has a meaning only inside a part or a thing type", "self.hungry");
    wanting("count(wolves, it.alive) == 0", "there is no thing type `wolves`", "wolves");
    wanting("count(wolf, alive) == 0", "write `it.alive`", "alive");
    wanting("count(wolf, self.alive) == 0", "write `it.alive`", "self.alive");
    wanting("count(wolf, it.alve) == 0", "did you mean `alive`?", "it.alve");
    wanting("count(wolf, it.threat) == 0", "what `count` looks for must be true or false", "it.threat");
    wanting("count(wolf, it.alive)", "compare it", "count(wolf, it.alive)");
    wanting("count(wolf, it.alive, it.threat > 1) == 0", "join them with `and`", ",");
    wanting("count(it.alive) == 0", "there is no thing type `it.alive`", "it.alive");
    expect_only({wolves + "'actions': [{'name': 'a', 'effects': ['count(wolf) = 0']}]", "/actions/0/effects/0",
                 "a `count` is read-only", "count"});
}

TEST(ThingTypes, MistakesInDeclaringThemAreReported) {
    const auto door = [](const std::string& keys) { return "'thing_types': [{'name': 'door', " + keys + "}]"; };
    const std::string open = "'facts': [{'name': 'open', 'type': 'bool'}], ";
    const std::vector<OneMistake> mistakes{
        {door(open + "'actions': [{'name': 'a', 'effects': ['open = true']}]"), "/thing_types/0/actions/0/effects/0",
         "write `self.open`", "open"},
        {door(open + "'actions': [{'name': 'a', 'effects': ['it.open = true']}]"), "/thing_types/0/actions/0/effects/0",
         "write `self.open`", "it.open"},
        {door(open + "'goals': [{'name': 'g', 'conditions': ['self.opne']}]"), "/thing_types/0/goals/0/conditions/0",
         "did you mean `open`?", "self.opne"},
        {door("'actions': [{'name': 'a', 'target': {'kind': 'point', 'position': [0, 0]}}]"),
         "/thing_types/0/actions/0/target", "remove `target`"},
        {door("'facts': [{'name': 'f', 'type': 'bool', 'sense': {'kind': 'ears'}}]"), "/thing_types/0/facts/0/sense",
         "a thing has no senses"},
        {door("'capacity': 0"), "/thing_types/0/capacity", "1 or more"},
        {"'thing_types': [{'name': 'door'}, {'name': 'door'}]", "/thing_types/1/name", "another thing type"},
        {"'actions': [{'name': 'a', 'travel': false}]", "/actions/0/travel", "only an action of a thing type"},
        {wolves + "'agents': [{'name': 'a', 'knows': ['wlof']}]", "/agents/0/knows/0", "did you mean `wolf`?"},
        {wolves + "'agents': [{'name': 'a', 'is': 'wlof'}]", "/agents/0/is", "did you mean `wolf`?"},
        {wolves + "'agents': [{'name': 'a', 'slots': [{'name': 'wolf'}]}]", "/thing_types/0/name",
         "also the name of a slot"},
        {wolves + "'actions': [{'name': 'wolf.shoot'}]", "/actions/0/name", "a thing type brings the same name"},
        {wolves + "'goals': [{'name': 'g', 'perform': ['wolf.shot']}]", "/goals/0/perform/0", "there is no action"},
        {"'facts': [{'name': 'open', 'type': 'int'}], 'agents': [{'name': 'a', 'is': 'door'}], " +
             door(open + "'within': 1"),
         "/thing_types/0/facts/0/type", "not kept equal to the `open` of `a`"},
    };
    for (const OneMistake& mistake : mistakes) expect_only(mistake);
}

TEST(ThingTypes, MistakesInScenesAreReported) {
    const auto scene = [](const std::string& things, const std::string& more = {}) {
        return wolves + "'scenes': [{'name': 's', 'things': [{'name': 'cub', 'type': 'wolf', 'count': 2}" + things +
               ']' + more + "}]";
    };
    const auto event = [&](const std::string& keys) { return scene("", ", 'events': [{'tick': 1" + keys + "}]"); };
    const std::vector<OneMistake> mistakes{
        {scene(", {'name': 'a', 'type': 'wlof', 'set': {'alive': true}}"), "/scenes/0/things/1/type",
         "did you mean `wolf`?"},
        {scene(", {'name': 'cub', 'type': 'wolf'}"), "/scenes/0/things/1/name", "another thing named `cub`"},
        {scene(", {'name': 'cub#2', 'type': 'wolf'}"), "/scenes/0/things/1/name", "a group has a member of this name"},
        {scene(", {'name': 'a', 'type': 'wolf', 'set': {'arrows': 1}}"), "/scenes/0/things/1/set/arrows",
         "`wolf` has no fact `arrows`"},
        {scene(", {'name': 'a', 'type': 'wolf', 'set': {'threat': 6}}"), "/scenes/0/things/1/set/threat",
         "from 0 to 5"},
        {scene(", {'name': 'a', 'type': 'wolf', 'position': [1]}"), "/scenes/0/things/1/position",
         "two or three numbers"},
        {scene(", {'name': 'a', 'type': 'wolf', 'count': 999999}"), "/scenes/0/things/1", "limit of 1000000 things"},
        {scene("", ", 'spawns': [{'name': 'a', 'set': {'cub#1.alive': false}}]"), "/scenes/0/spawns/0/set/cub#1.alive",
         "set it on that thing"},
        {scene("", ", 'spawns': [{'name': 'cub'}]") + ", 'agents': [{'name': 'a', 'is': 'wolf'}]",
         "/scenes/0/spawns/0/name", "another thing of this name"},
        {event(", 'thing': 'cub#3', 'leave': true"), "/scenes/0/events/0/thing", "no thing `cub#3`"},
        {event(", 'thing': 'cub', 'set': {'alve': false}"), "/scenes/0/events/0/set/alve", "did you mean `alive`?"},
        {event(", 'thing': 'cub', 'disable': ['shoot']"), "/scenes/0/events/0/disable", "move that into another event"},
        {event(", 'leave': true"), "/scenes/0/events/0", "name the spawn, or a `thing`"},
        {event(""), "/scenes/0/events/0", "needs an `agent`, a `thing`"},
    };
    for (const OneMistake& mistake : mistakes) expect_only(mistake);
}

TEST(ThingTypes, AChecksNamesAreHeldAgainstItsScene) {
    const auto check = [](const std::string& keys) { return wood + "'checks': [{'name': 'c', " + keys + "}]"; };
    const std::string sound =
        check("'in': 'wood', 'goal': 'cub#3.kill', 'set': {'grey.threat': 1}, 'expect': {'steps': ['cub#3.shoot']}");
    EXPECT_EQ(to_string(validate(document_of(double_quoted(sound))).diagnostics), "");
    const std::string goal = "/checks/0/goal";
    const std::vector<OneMistake> mistakes{
        {check("'in': 'wod', 'goal': 'grey.kill'"), "/checks/0/in", "did you mean `wood`?"},
        {check("'goal': 'grey.kill'"), goal, "give the check an `in`"},
        {check("'in': 'wood', 'goal': 'gray.kill'"), goal, "`wood` has no thing `gray`; did you mean `grey`?"},
        {check("'in': 'wood', 'goal': 'grey.kil'"), goal, "`wolf` has no goal `kil`; did you mean `kill`?"},
        {check("'in': 'wood', 'goal': 'wolf.kill'"), goal,
         "`wolf` is a thing type; put the name of one of the scene's things"},
        {check("'in': 'wood', 'goal': 'cub.kill'"), goal, "as in `cub#1.kill`"},
        {check("'in': 'wood', 'goal': 'cub#4.kill'"), goal, "the group `cub` has no member `cub#4`"},
        {check("'in': 'wood', 'goal': 'grey.kill'") + ", 'agents': [{'name': 'a', 'knows': []}]", goal,
         "add that to its `knows`"},
        {check("'in': 'wood', 'set': {'grey.threat': 9}"), "/checks/0/set/grey.threat", "from 0 to 5"},
        {check("'in': 'wood', 'expect': {'steps': ['grey.shot']}"), "/checks/0/expect/steps/0",
         "did you mean `shoot`?"},
    };
    for (const OneMistake& mistake : mistakes) expect_only(mistake);
}

}  // namespace
}  // namespace ploy::test
