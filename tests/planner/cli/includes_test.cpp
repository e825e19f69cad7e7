#include "planner/cli/command_fixture.hpp"

namespace ploy::cli {
namespace {

using Places = std::vector<std::string>;

Places places_of(const Value& list) {
    Places places;
    for (const Value& one : list.items()) {
        places.push_back(std::string(one["file"].text()) + '#' + std::string(one["path"].text()));
    }
    return places;
}

class IncludedItems : public CommandTest {
protected:
    void SetUp() override {
        write("top.json", R"({"ploy": 1, "include": ["doors.json"], "actions": [{"name": "a"}, {"name": "b"}],
            "goals": [{"name": "leave", "conditions": ["open"]}]})");
    }

    void write_doors(const std::string& condition) const {
        write("doors.json", R"({"ploy": 1, "facts": [{"name": "open", "type": "bool"}, {"name": "key", "type": "bool"}],
            "actions": [{"name": "unlock", "effects": ["open = true"], "preconditions": [)" +
                                condition + "]}]}");
    }

    [[nodiscard]] Places mistakes() const { return places_of(ploy("check top.json --json").json()["diagnostics"]); }
};

TEST_F(IncludedItems, CheckPointsIntoTheFileThatItNames) {
    for (const std::string condition : {R"("kye")", "3"}) {
        write_doors(condition);
        EXPECT_EQ(mistakes(), Places{"doors.json#/actions/0/preconditions/0"}) << condition;
    }
    write("doors.json", R"({"ploy": 1, "facts": [{}]})");
    EXPECT_EQ(mistakes(), (Places{"doors.json#/facts/0/name", "doors.json#/facts/0/type"}));
    write("doors.json", R"({"ploy": 1, "include": ["empty.json", "absent.json"]})");
    write("empty.json", R"({"ploy": 1})");
    EXPECT_EQ(mistakes(), Places{"doors.json#/include/1"});
    write("doors.json", "{");
    EXPECT_EQ(mistakes(), Places{"doors.json#"});
    write("top.json", R"({"ploy": 1, "include": ["empty.json", "absent.json"]})");
    EXPECT_EQ(mistakes(), Places{"top.json#/include/1"});
}

TEST_F(IncludedItems, ExplainNamesTheFileOfEachBlockerAndReason) {
    write_doors(R"("key")");
    const Value answer = ploy("explain top.json --why-not unlock --json").json();
    const std::string key = "doors.json#/actions/0/preconditions/0";
    const Value& failure = answer["failures"].items().at(0);
    EXPECT_EQ(places_of(answer["blockers"]), Places{key});
    EXPECT_EQ(places_of(failure["blockers"]), Places{key});
    EXPECT_EQ(places_of(failure["reasons"]), (Places{"top.json#/goals/0/conditions/0", key}));
    EXPECT_EQ(places_of(answer["why_not"]["unmet"]), Places{key});
    EXPECT_EQ(places_of(answer["why_not"]["reasons"]), Places{key});
}

}  // namespace
}  // namespace ploy::cli
