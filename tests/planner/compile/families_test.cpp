#include "ploy/search/families.hpp"

#include <cmath>
#include <random>

#include "ploy/search/search.hpp"
#include "support/mistakes.hpp"

namespace ploy::test {
namespace {

using Names = std::vector<std::string>;

const std::string item_list = "'lists': [{'name': 'item', 'values': ['log', 'ore', 'gem']}], ";
const std::string held_and_carrying = item_list + R"(
    'facts': [{'name': 'held', 'type': 'int', 'each': 'item', 'min': 0, 'max': 3},
              {'name': 'carrying', 'type': 'enum', 'values': ['none', 'ore', 'log']},
              {'name': 'mood', 'type': 'enum', 'values': ['calm', 'wild']}, {'name': 'gold', 'type': 'int'}], )";

Domain family_domain(const std::string& members, std::string_view agent = {}) {
    return domain_of(double_quoted(members), agent);
}

template <class Items>
Names names_in(const Items& items) {
    Names names;
    for (const auto& item : items) names.push_back(item.name);
    return names;
}

State state_with(const Domain& domain, const std::vector<model::Assignment>& set) {
    State state = domain.initial_state();
    for (const model::Assignment& one : set) EXPECT_EQ(domain.set(state, one).error().message(), "");
    return state;
}

double reading(const Domain& domain, StateView state, const std::string& text, ExpressionType type) {
    const auto expression = domain.compile(text, type);
    EXPECT_EQ(expression.error().message(), "") << text;
    return expression ? expression->evaluate(state) : NAN;
}

Names step_names(const Domain& domain, const Plan& plan, const Things* things = nullptr) {
    Names names;
    for (const Step& step : plan.steps) names.push_back(name_of(domain, things, ThingAction{step.action, step.thing}));
    return names;
}

TEST(Families, HaveOneMemberForEachValueWhosePathLeadsToWhatWasWritten) {
    const Domain domain = family_domain(item_list + R"(
        'facts': [{'name': 'last', 'type': 'enum', 'of': 'item', 'initial': 'gem'},
                  {'name': 'held', 'type': 'int', 'each': 'item', 'initial': 1},
                  {'name': 'rich', 'type': 'bool', 'each': 'item', 'formula': 'held[item] > 1 and item != ore'}],
        'actions': [{'name': 'pick up', 'each': 'item', 'effects': ['held[item] += 1', 'last = item'],
                     'do': {'strategy': 'mime', 'pace': '2 * held[item]', 'what': 'item', 'say': 'an item'}}],
        'goals': [{'name': 'stock', 'each': 'item', 'conditions': ['rich[item]']}])");
    EXPECT_EQ(names_in(domain.facts()),
              (Names{"last", "held[log]", "held[ore]", "held[gem]", "rich[log]", "rich[ore]", "rich[gem]"}));
    EXPECT_EQ(names_in(domain.actions()), (Names{"pick up[log]", "pick up[ore]", "pick up[gem]"}));
    EXPECT_EQ(domain.facts()[3].path.pointer(), "/facts/1");
    EXPECT_EQ(domain.facts()[5].value.text(), "held[ore] > 1 and false");
    const ActionInfo& ore = domain.actions()[1];
    EXPECT_EQ(ore.path.pointer(), "/actions/0");
    EXPECT_EQ(ore.effects[0].value.text(), "held[ore] += 1");
    const Value parameters = ore.strategy.value_or(model::Component()).parameters;
    EXPECT_EQ(parameters["pace"].text(), "2 * held[ore]");
    EXPECT_EQ(parameters["what"].text(), "ore");
    EXPECT_EQ(parameters["say"].text(), "an item");
    EXPECT_EQ(actions_named(domain, "pick up").size(), 3U);
    EXPECT_EQ(goals_named(domain, "stock[gem]"), std::vector{domain.find_goal("stock[gem]").value()});
    EXPECT_EQ(family_of(domain, ActionId(2)), "pick up");
    EXPECT_EQ(domain.find_fact("held").error().message(),
              "`held` is a family; name one of its members, as in `held[log]`");

    EXPECT_EQ(step_names(domain, find_plan(domain, {.goal = GoalId(2)}).value()), Names{"pick up[gem]"});
    EXPECT_EQ(find_plan(domain, {.goal = GoalId(1)}).value().status, PlanStatus::no_plan);
}

TEST(Families, ABareNameMeansEveryMember) {
    const std::string file = item_list + R"(
        'actions': [{'name': 'sell', 'each': 'item'}],
        'goals': [{'name': 'trade', 'perform': ['sell', 'arm.fire']}, {'name': 'clear', 'each': 'item', 'perform': ['sell[item]']}],
        'parts': [{'name': 'gun', 'facts': [{'name': 'ammo', 'type': 'int', 'each': 'item', 'initial': 2}],
                   'actions': [{'name': 'fire', 'each': 'item', 'effects': ['self.ammo[item] -= 1']}],
                   'states': [{'name': 'whole', 'enables': ['fire']}, {'name': 'bent', 'enables': ['fire[ore]']}]}],
        'agents': [{'name': 'armed', 'slots': [{'name': 'arm', 'part': 'gun'}], 'actions': ['sell[gem]', 'sell']},
                   {'name': 'bare', 'actions': ['sell[gem]', 'sell[log]'], 'goals': ['trade', 'clear[ore]']}])";
    const Domain armed = family_domain(file, "armed");
    EXPECT_EQ(armed.goals()[0].perform.size(), 6U);
    EXPECT_EQ(armed.goals()[2].perform, actions_named(armed, "sell[ore]"));
    const State bent = state_with(armed, {{"arm", "bent"}});
    State after;
    EXPECT_TRUE(armed.apply(armed.find_action("arm.fire[log]").value(), armed.initial_state(), after));
    EXPECT_FALSE(armed.apply(armed.find_action("arm.fire[log]").value(), bent, after));
    ASSERT_TRUE(armed.apply(armed.find_action("arm.fire[ore]").value(), bent, after));
    EXPECT_EQ(reading(armed, after, "arm.ammo[ore] + 10 * arm.ammo[log]", ExpressionType::number), 21);

    const Domain bare = family_domain(file, "bare");
    EXPECT_EQ(names_in(bare.actions()), (Names{"sell[log]", "sell[gem]"}));
    EXPECT_EQ(names_in(bare.goals()), (Names{"trade", "clear[ore]"}));
    EXPECT_EQ(reading(bare, bare.initial_state(), "arm.ammo[ore]", ExpressionType::number), 0);
    EXPECT_FALSE(bare.compile("arm.ammo[tin]", ExpressionType::number));
}

TEST(Families, AnEnumFactCanBeTheIndexOfEveryTypeOfFamily) {
    const Domain domain = family_domain(item_list + R"(
        'facts': [{'name': 'at', 'type': 'enum', 'values': ['none', 'gem', 'log']},
                  {'name': 'held', 'type': 'float', 'each': 'item'}, {'name': 'seen', 'type': 'bool', 'each': 'item'},
                  {'name': 'makes', 'type': 'enum', 'of': 'item', 'each': 'item'},
                  {'name': 'price', 'type': 'float', 'each': 'item', 'formula': '1 / held[item]'}],
        'actions': [{'name': 'note', 'effects': ['seen[at] = not seen[at]', 'makes[at] = at', 'held[makes[at]] += 0.1']}])");
    const auto number = ExpressionType::number;
    const auto condition = ExpressionType::condition;
    const State gem =
        state_with(domain, {{"at", "gem"}, {"held[gem]", 4.0}, {"held[ore]", 0.2}, {"makes[gem]", "ore"}});
    EXPECT_EQ(reading(domain, gem, "held[at] + held[makes[at]]", number), 4.2);
    EXPECT_EQ(reading(domain, gem, "price[at]", number), 0.25) << "though `price[log]` divides by zero";
    EXPECT_EQ(reading(domain, gem, "makes[at] == ore and makes[at] != at and at != makes[at]", condition), 1);
    State after;
    ASSERT_TRUE(domain.apply(ActionId(0), gem, after));
    EXPECT_EQ(after,
              state_with(
                  domain,
                  {{"at", "gem"}, {"held[gem]", 4.0}, {"held[ore]", 0.3}, {"makes[gem]", "gem"}, {"seen[gem]", true}}));

    const State none = state_with(domain, {{"held[log]", 5.0}, {"seen[log]", true}});
    EXPECT_EQ(reading(domain, none, "held[at] + held[makes[at]]", number), 0);
    EXPECT_EQ(reading(domain, none, "seen[at] or makes[at] == log", condition), 0);
    EXPECT_EQ(domain.describe(ActionId(0), domain.apply(ActionId(0), none, after)), "`note` needs `at != none`");
}

TEST(Families, EachMistakeIsReportedOnceWhereItWasWritten) {
    const auto needing = [](const std::string& condition) {
        return held_and_carrying + "'actions': [{'name': 'a', 'each': 'item', 'preconditions': ['" + condition + "']}]";
    };
    const std::string there = "/actions/0/preconditions/0";
    const std::vector<OneMistake> mistakes{
        {needing("held > 0"), there, "`held` is a family; name one of its members, as in `held[item]`", "held"},
        {needing("held[lgo] > 0"), there, "the list `item` has no value `lgo`; did you mean `log`?", "lgo"},
        {needing("held[carying] > 0"), there, "did you mean `carrying`?", "carying"},
        {needing("hedl[log] > 0"), there, "did you mean `held`?", "hedl"},
        {needing("held[mood] > 0"), there, "`mood` can hold no value of the list `item`", "mood"},
        {needing("held[gold] > 0"), there, "`gold` is an int, so it cannot be an index", "gold"},
        {needing("gold[item] > 0"), there, "`gold` is not a family", "gold[item]"},
        {needing("held[0] > 0"), there, "an index is one name in brackets", "["},
        {needing("held[item > 0"), there, "an index is one name in brackets", "["},
        {needing("item > 0"), there, "`item` stands for a value of its list", "item"},
        {needing("item == lgo"), there, "the list `item` has no value `lgo`", "lgo"},
        {needing("carrying == item"), there, "`carrying` has no value `gem`, which `item` stands for", "item"},
        {needing("mood == item"), there, "`mood` has no value `log`", "item"},
        {needing("held[item]"), there, "a condition must be true or false", "held[item]"},
        {held_and_carrying + "'goals': [{'name': 'g', 'conditions': ['held[item] > 0']}]", "/goals/0/conditions/0",
         "stands for a value only in a family", "item"},
        {held_and_carrying + "'actions': [{'name': 'a', 'each': 'itme', 'effects': ['held[item] = 1']}]",
         "/actions/0/each", "there is no list `itme`; did you mean `item`?"},
        {item_list + "'facts': [{'name': 'held', 'type': 'int', 'each': 'items'}],"
                     "'goals': [{'name': 'g', 'conditions': ['held[log] > 0']}]",
         "/facts/0/each", "there is no list"},
        {item_list + "'facts': [{'name': 'x', 'type': 'enum', 'of': 'items', 'initial': 'ore'}],"
                     "'goals': [{'name': 'g', 'conditions': ['x == log']}]",
         "/facts/0/of", "there is no list"},
        {item_list + "'facts': [{'name': 'x', 'type': 'int', 'of': 'item'}]", "/facts/0/of", "write `each`"},
        {item_list + "'facts': [{'name': 'x', 'type': 'enum', 'of': 'item', 'values': ['a']}]", "/facts/0/of",
         "not both"},
        {item_list + "'facts': [{'name': 'item', 'type': 'bool'}]", "/lists/0/name", "also the name of a fact"},
        {item_list + "'facts': [{'name': 'x', 'type': 'int', 'each': 'item', 'initial': true}]", "/facts/0/initial",
         "`x` is an int"},
        {item_list + "'facts': [{'name': 'x', 'type': 'int', 'each': 'item', 'formula': 'x[item]'}]",
         "/facts/0/formula", "refers to itself"},
        {item_list + "'actions': [{'name': 'a', 'each': 'item'}, {'name': 'a[ore]'}]", "/actions/1/name",
         "a family has a member of this name"},
        {item_list + "'actions': [{'name': 'a', 'each': 'item'}], 'agents': [{'name': 'b', 'actions': ['a[tin]']}]",
         "/agents/0/actions/0", "the list `item` has no value `tin`"},
        {item_list + "'goals': [{'name': 'g', 'each': 'item', 'perform': ['sel[item]']}]", "/goals/0/perform/0",
         "there is no action"},
        {held_and_carrying +
             "'actions': [{'name': 'a', 'each': 'item', 'effects': ['held[item] = 1', 'held[ore] = 2']}]",
         "/actions/0/effects/1", "writes the same fact"},
        {held_and_carrying + "'checks': [{'name': 'c', 'set': {'held': 1}}]", "/checks/0/set/held", "is a family"},
        {"'lists': [{'name': 'item', 'values': []}]", "/lists/0", "has no values"},
        {"'lists': [{'name': 'item', 'values': ['a', 'a']}]", "/lists/0/values/1", "another value named `a`"},
        {"'lists': [{'name': 'item', 'values': ['iron ore']}]", "/lists/0/values/0", "write `iron_ore`"},
        {"'lists': [{'name': 'item', 'values': ['item']}]", "/lists/0/name", "one of the list's values"},
    };
    for (const OneMistake& mistake : mistakes) expect_only(mistake);
}

std::string list_of_size(std::size_t size) {
    std::string values;
    for (std::size_t i = 0; i < size; ++i) values += (i == 0 ? "'v" : ", 'v") + std::to_string(i) + '\'';
    return "'lists': [{'name': 'item', 'values': [" + values + "]}], ";
}

TEST(Families, LimitsApplyToWhatIsWrittenOut) {
    const std::string family = "{'name': 'x', 'type': 'enum', 'each': 'item', 'of': 'item'}";
    expect_only({list_of_size(10'001) + "'facts': [{'name': 'x', 'type': 'bool', 'each': 'item'}]", "/facts",
                 "10,000 facts an agent with its families written out"});
    expect_only({list_of_size(9000) + "'facts': [" + family + "]", "", "write families for shorter `lists`"});
    expect_only({list_of_size(300) + "'facts': [" + family + ", {'name': 'y', 'type': 'enum', 'of': 'item'}]," +
                     "'goals': [{'name': 'g', 'conditions': ['x[x[y]] == v0']}]",
                 "/goals/0/conditions/0", "passes the limit on the size of formulas", "x[x[y]]"});
}

/// A random camp, written both with families and with everything spelt out.
class Twins {
public:
    explicit Twins(unsigned seed) : random_(seed) {
        const std::string most = number(1, 3);
        both_facts("held", "'type': 'int', 'min': 0, 'max': " + most, facts_);
        both_facts("seen", "'type': 'bool'", facts_);
        both_facts("stock", "'type': 'int', 'min': 0, 'max': 2", stocks_);
        add(own_, "forage", "item", "'cost': " + number(4, 30) + ", 'effects': ['held<> += 1', 'seen<> = true']", "");
        add(own_, "lift", "item", "'effects': ['held<> -= 1', 'carrying = <>']", "'carrying == none'");
        add(own_, "study", "carrying", "'cost': '1 + held<>', 'effects': ['seen<> = true', 'carrying = none']",
            "'not seen<>'");
        add(crate_, "take", "self.item", "'effects': ['held<> += " + number(1, 2) + "', 'self.left -= 1']", "");
        add(crate_, "tip", "self.item", "'cost': 3, 'effects': ['held<> = self.left', 'self.left = 0']", "'seen<>'");
        add(store_, "put", "carrying", "'effects': ['self.stock<> += 1', 'carrying = none']", "");
        add(store_, "get", "item", "'cost': " + number(1, 4) + ", 'effects': ['self.stock<> -= 1', 'held<> += 1']", "");
        add_bench();
        const std::string first = value();
        const std::string second = value();
        const std::vector<std::string> wishes{"held<" + first + "> >= " + number(1, 2), "seen<" + second + ">",
                                              "held<" + second + "> == 1",
                                              "count(store, it.stock<" + first + "> > 0) == 1"};
        goal_ = wishes[random_() % 4] + " and " + wishes[random_() % 4];
        for (int i = 0; i < 3; ++i) place("crate", "'item': '" + value() + "', 'left': " + number(0, 2));
        for (int i = 0; i < 2; ++i) place("bench", "'input': '" + value() + "', 'output': '" + value() + "'");
        place("store", "'stock<" + value() + ">': " + number(0, 1));
    }

    [[nodiscard]] model::Document document(bool as_families) const {
        const std::size_t side = as_families ? 0 : 1;
        const std::string an_item =
            as_families ? "'type': 'enum', 'of': 'item'" : "'type': 'enum', 'values': ['log', 'ore', 'gem']";
        const auto listed = [](const std::string& items) { return '[' + items.substr(1) + ']'; };
        return document_of(double_quoted(
            spelt((as_families ? item_list : "") + "'facts': " +
                      listed(facts_[side] +
                             ",{'name': 'carrying', 'type': 'enum', 'values': ['none', 'gem', 'log', 'ore']}") +
                      ", 'actions': " + listed(own_[side]) + ", 'goals': [{'name': 'g', 'conditions': ['" + goal_ +
                      "']}]," + "'thing_types': [{'name': 'crate', 'facts': [{'name': 'item', " + an_item +
                      "}, {'name': 'left', 'type': 'int', 'min': 0, 'max': 2}], 'actions': " + listed(crate_[side]) +
                      "}," + "{'name': 'store', 'facts': " + listed(stocks_[side]) +
                      ", 'actions': " + listed(store_[side]) + "}," + "{'name': 'bench', 'facts': [{'name': 'input', " +
                      an_item + "}, {'name': 'output', " + an_item + "}], 'actions': " + listed(bench_[side]) +
                      "}], 'scenes': [{'name': 's', 'things': " + listed(things_) + "}]",
                  as_families)));
    }

private:
    /// With families, and without.
    using Both = std::array<std::string, 2>;
    static inline const Names values{"log", "ore", "gem"};

    std::string number(unsigned low, unsigned high) { return std::to_string(low + random_() % (high - low + 1)); }
    std::string value() { return values[random_() % values.size()]; }

    static std::string replaced(std::string text, const std::string& from, const std::string& to) {
        for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
        return text;
    }
    /// `held<log>` is `held[log]` with families, and `held_log` without.
    static std::string spelt(std::string text, bool as_families) {
        for (const std::string& one : values)
            text = replaced(text, replaced("<@>", "@", one), replaced(as_families ? "[@]" : "_@", "@", one));
        return text;
    }

    static void both_facts(const std::string& name, const std::string& keys, Both& list) {
        list[0] += ",{'name': '" + name + "', 'each': 'item', " + keys + '}';
        const std::string member = ",{'name': '" + name + "_@', " + keys + '}';
        for (const std::string& one : values) list[1] += replaced(member, "@", one);
    }

    /// `<>` stands for the index.
    static void add(Both& list, const std::string& name, const std::string& index, const std::string& keys,
                    const std::string& needs) {
        const std::string rest = keys + ", 'preconditions': [" + needs;
        const std::string each = index == "item" ? "'each': 'item', " : "";
        list[0] += ",{'name': '" + name + "', " + each +
                   replaced(replaced(rest, " <>", ' ' + index), "<>", '[' + index + ']') + "]}";
        const std::string test = each.empty() ? (needs.empty() ? "'" : ", '") + index + " == <>'" : "";
        const std::string twin = ",{'name': '" + name + "<>', " + rest + test + "]}";
        for (const std::string& one : values) list[1] += replaced(replaced(twin, " <>", ' ' + one), "<>", '_' + one);
    }

    void add_bench() {
        bench_[0] = ",{'name': 'make', 'effects': ['held[self.input] -= 1', 'held[self.output] += 2']}";
        for (const std::string& input : values) {
            for (const std::string& output : values) {
                const std::string effects = input == output ? "'held_@ += 1'" : "'held_@ -= 1', 'held_# += 2'";
                const std::string twin =
                    ",{'name': 'make_@_#', 'preconditions': ['self.input == @', 'self.output == #'], 'effects': [" +
                    effects + "]}";
                bench_[1] += replaced(replaced(twin, "@", input), "#", output);
            }
        }
    }

    void place(const std::string& type, const std::string& set) {
        const std::string x = number(0, 9);
        things_ += ",{'name': 't" + std::to_string(things_.size()) + "', 'type': '" + type + "', 'position': [" + x +
                   ", " + number(0, 9) + "], 'set': {" + set + "}}";
    }

    std::mt19937 random_;
    Both facts_, stocks_, own_, crate_, store_, bench_;
    std::string goal_;
    std::string things_;
};

/// The twin's action that does what `name` does in that state, and its attempt.
Attempt apply_twin(const Domain& twin, std::string name, StateView state, State& after) {
    std::ranges::replace(name, '[', '_');
    std::erase(name, ']');
    for (std::size_t i = 0; i < twin.actions().size(); ++i) {
        if (!twin.actions()[i].name.starts_with(name)) continue;
        if (const Attempt attempt = twin.apply(ActionId(i), state, after)) return attempt;
    }
    return {.verdict = Verdict::precondition_false};
}

TEST(Families, EveryStepDoesWhatItsWrittenOutTwinDoes) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        const Twins twins(seed);
        const Domain family = compile(twins.document(true)).value();
        const Domain twin = compile(twins.document(false)).value();
        std::mt19937 random(seed);
        State state = family.initial_state();
        for (int round = 0; round < 100; ++round) {
            for (std::size_t i = 0; i < family.facts().size(); ++i)
                family.set(state, FactId(i), static_cast<double>(random() % 4));
            for (std::size_t i = 0; i < family.actions().size(); ++i) {
                State after;
                State twin_after;
                const Attempt attempt = family.apply(ActionId(i), state, after);
                const Attempt expected = apply_twin(twin, family.actions()[i].name, state, twin_after);
                ASSERT_EQ(bool(attempt), bool(expected)) << family.actions()[i].name << ", seed " << seed;
                ASSERT_TRUE(!attempt || (after == twin_after && attempt.cost == expected.cost))
                    << family.actions()[i].name;
            }
        }
    }
}

TEST(Families, PlanAsTheirWrittenOutTwinsDoWithNoMoreWork) {
    int among_things = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Twins twins(seed);
        const auto planned = [&](bool as_families, bool observed) {
            const model::Document document = twins.document(as_families);
            const Domain domain = compile(document).value();
            const Things things = Things::in_scene(domain, document.scenes[0]).value();
            return find_plan(domain, {.goal = GoalId(0),
                                      .observed = observed,
                                      .among = {.things = seed % 4 == 0 ? nullptr : &things}})
                .value();
        };
        const Plan family = planned(true, false);
        const Plan twin = planned(false, false);
        ASSERT_TRUE(twin.status == PlanStatus::found || twin.status == PlanStatus::no_plan);
        EXPECT_EQ(family.status, twin.status);
        EXPECT_NEAR(family.cost, twin.cost, 1e-9);
        EXPECT_LE(family.expanded, 2 * twin.expanded + 10);
        // A search that is observed works on the actions whole.
        if (seed % 4 == 0 || (twin.reaches_goal() && twin.steps.size() <= 3)) {
            EXPECT_NEAR(planned(true, true).cost, twin.cost, 1e-9);
        }
        among_things +=
            std::ranges::any_of(family.steps, [](const Step& step) { return step.thing != Thing::none; }) ? 1 : 0;
    }
    EXPECT_GT(among_things, 15);
}

TEST(Families, AnIndexedActionIsOneActionToAQueryAndOnlyTheWantedMemberIsRelevant) {
    const model::Document document = document_of(double_quoted(list_of_size(30) + R"(
        'facts': [{'name': 'held', 'type': 'int', 'each': 'item', 'min': 0, 'max': 9},
                  {'name': 'energy', 'type': 'int', 'min': 0, 'max': 9, 'initial': 9}],
        'actions': [{'name': 'wait'}],
        'goals': [{'name': 'g', 'conditions': ['held[v7] >= 1']}, {'name': 'busy', 'perform': ['crate.take']}],
        'thing_types': [{'name': 'crate', 'facts': [{'name': 'item', 'type': 'enum', 'of': 'item'},
                                                    {'name': 'left', 'type': 'int', 'min': 0, 'max': 9, 'initial': 1}],
                         'actions': [{'name': 'take', 'effects': ['held[self.item] += 1', 'self.left -= 1', 'energy -= 1']}]}],
        'scenes': [{'name': 's', 'things': [{'name': 'a', 'type': 'crate', 'position': [1, 0], 'set': {'item': 'v3'}},
                                            {'name': 'b', 'type': 'crate', 'position': [2, 0], 'set': {'item': 'v7'}},
                                            {'name': 'c', 'type': 'crate', 'position': [5, 0], 'set': {'item': 'v7'}}]}])"));
    const Domain domain = compile(document).value();
    const Things things = Things::in_scene(domain, document.scenes[0]).value();
    const ActionId take = domain.find_action("crate.take").value();
    Query query{.goal = GoalId(0), .among = {.things = &things}};
    const auto steps = [&] { return step_names(domain, find_plan(domain, query).value(), &things); };
    EXPECT_EQ(steps(), Names{"b.take"});

    const auto matters = [&](const std::string& fact) {
        const State changed = state_with(domain, {{fact, 1.0}});
        const StateView relevant = domain.relevant_bits(GoalId(0));
        for (std::size_t i = 0; i < relevant.size(); ++i) {
            if (((changed.words()[i] ^ domain.initial_state().words()[i]) & relevant[i]) != 0) return true;
        }
        return false;
    };
    EXPECT_TRUE(matters("held[v7]"));
    EXPECT_FALSE(matters("held[v8]"));
    EXPECT_TRUE(domain.can_serve(take, GoalId(0)));

    const std::vector<ThingAction> avoided{{take, things.find("b").value()}};
    query.among.avoided = avoided;
    EXPECT_EQ(steps(), Names{"c.take"});
    Overlay overlay;
    ASSERT_TRUE(overlay.reweight(take, 3));
    ASSERT_TRUE(overlay.set_wait(take, 10));
    query.overlay = &overlay;
    const Plan waiting = find_plan(domain, query).value();
    ASSERT_EQ(waiting.steps.size(), 1U);
    EXPECT_EQ(waiting.steps[0].cost - waiting.steps[0].wait, 8);
    EXPECT_GT(waiting.steps[0].wait, 0);
    overlay.enable(take, false);
    EXPECT_EQ(find_plan(domain, query).value().status, PlanStatus::no_plan);

    query = {.goal = GoalId(0), .via = take, .via_thing = things.find("a").value(), .among = {.things = &things}};
    EXPECT_EQ(steps(), (Names{"a.take", "b.take"}));
    query = {.goal = GoalId(1), .among = {.things = &things}};
    EXPECT_EQ(steps(), Names{"a.take"});
}

}  // namespace
}  // namespace ploy::test
