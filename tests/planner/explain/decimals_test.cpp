#include "fixture.hpp"
#include "ploy/explain/why.hpp"

namespace ploy::explain {
namespace {

const std::string hopper = R"(
    "facts": [{"name": "fuel", "type": "float", "min": 0, "max": 1, "initial": 0.3},
              {"name": "height", "type": "float", "min": 0, "max": 9}],
    "actions": [{"name": "hop", "cost": 0.1, "effects": ["fuel -= 0.1", "height += 0.7"]}],
    "goals": [{"name": "ledge", "conditions": ["height >= 2.1"]}, {"name": "roof", "conditions": ["height >= 2.8"]}])";

TEST(Decimals, ACheckPassesAsWritten) {
    const auto file = load(hopper + R"(, "checks": [{"name": "c", "goal": "ledge", "expect": {"cost": 0.3}}])");
    EXPECT_EQ(run_check(file.domains, file.document.checks[0]).value().message(), "");
}

TEST(Decimals, AnExplanationCountsAsThePlannerDoes) {
    const Situation where = situation(hopper, {}, "roof");
    const NoPlan failure = explain_choice(where.domain, where.query())->failures.at(0);
    std::string words;
    for (const Blocker& blocker : failure.blockers) words += blocker.message + '\n';
    EXPECT_TRUE(says(words, "gets no higher than 2.1"));
    ASSERT_TRUE(failure.remedy);
    const Change& change = failure.remedy->changes.at(0);
    EXPECT_LE(value_text(where.domain, change.fact, change.to).size(), 4U) << change.to;
}

}  // namespace
}  // namespace ploy::explain
