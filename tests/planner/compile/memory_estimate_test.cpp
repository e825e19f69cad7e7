#include "support/documents.hpp"
#include "support/large_files.hpp"

namespace ploy::test {
namespace {

using test::numbered;

constexpr std::string_view too_large = "limit of 512 MiB";
constexpr std::string_view too_many_formulas = "limit on the size of formulas";

std::string member(std::string_view key, std::size_t count, std::string_view pattern) {
    return '"' + std::string(key) + "\": [" + numbered(count, pattern) + ']';
}

std::string in_slots(std::size_t slots, const std::string& part) {
    return R"("parts": [{"name": "p", )" + part + R"(}], "agents": [{"name": "r", )" +
           member("slots", slots, R"({"name": "s#", "part": "p"})") + "}]";
}

/// `d14` is 2^14 loads when written out.
std::string doubling_facts() {
    std::string text = R"("facts": [{"name": "d0", "type": "int"})";
    for (int i = 0; i < 14; ++i) {
        const std::string last = 'd' + std::to_string(i);
        text.append(R"(, {"type": "int", "name": "d)").append(std::to_string(i + 1)).append(R"(", "formula": ")");
        text.append(last).append(" + ").append(last).append("\"}");
    }
    return text + ']';
}

void expect_refusal(const std::string& members, std::string_view limit, const Path& place) {
    const Validation validation = validate(document_of(members));
    ASSERT_TRUE(validation.domains.empty());
    EXPECT_NE(validation.diagnostics[0].message.find(limit), std::string::npos) << validation.diagnostics[0].message;
    EXPECT_TRUE(place.contains(validation.diagnostics[0].path)) << validation.diagnostics[0].path.pointer();
}

TEST(Footprint, SmallFilesThatStandForGigabytesAreRefused) {
    const Path agents = Path() / "agents";
    const std::string one_state = R"("states": [{"name": "s"}], )";
    expect_refusal(member("actions", 2000, R"({"name": "a#"})") + ',' + member("agents", 2000, R"({"name": "r#"})"),
                   too_large, agents);
    expect_refusal(member("agents", 2000, R"({"name": "r#", "stats": {"k#": 1}})"), too_large, agents);
    expect_refusal(in_slots(2000, one_state + R"("goals": [{"name": "g", "conditions": ["true"], "description": ")" +
                                      std::string(500'000, 'd') + "\"}]"),
                   too_large, agents);
    expect_refusal(in_slots(100, member("states", 1000, R"({"name": "s#", "stats": {"t#": 1}})")), too_large, agents);
    expect_refusal(
        in_slots(100, member("states", 1000, R"({"name": "s#"})") + ',' + member("actions", 1000, R"({"name": "a#"})")),
        too_large, agents);
    expect_refusal(member("facts", 5000, R"({"name": "f#", "type": "bool"})") + ',' +
                       member("parts", 1000, R"({"name": "p#", "states": [{"name": "s"}]})"),
                   too_large, Path() / "parts");
    expect_refusal(member("actions", 20'000, R"({"name": "a#"})") + ',' +
                       member("goals", 20'000, R"({"name": "g#", "conditions": ["true"]})"),
                   too_large, Path());
}

TEST(Footprint, OneAgentOfSuchAFileStillCompiles) {
    const auto document =
        document_of(member("actions", 2000, R"({"name": "a#"})") + ',' + member("agents", 2000, R"({"name": "r#"})"));
    EXPECT_EQ(compile(document, "r7")->actions().size(), 2000U);
}

TEST(Footprint, AgentsWithListsCountOnlyWhatTheyList) {
    const auto document = document_of(member("actions", 2000, R"({"name": "a#"})") + ',' +
                                      member("agents", 2000, R"({"name": "r#", "actions": ["a#", "a0"]})"));
    const Validation validation = validate(document);
    ASSERT_EQ(validation.domains.size(), 2000U) << to_string(validation.diagnostics);
    ASSERT_EQ(validation.domains[9].actions().size(), 2U);
    EXPECT_EQ(validation.domains[9].actions()[1].name, "a9");
}

TEST(Footprint, FormulasCountOverAllAgentsAndEveryUse) {
    EXPECT_EQ(validate(document_of(doubling_facts())).domains.size(), 1U);
    expect_refusal(doubling_facts() + ',' + member("agents", 200, R"({"name": "r#"})"), too_many_formulas,
                   Path() / "facts");
    expect_refusal(doubling_facts() + ',' + member("actions", 500, R"({"name": "a#", "preconditions": ["d14 > 0"]})"),
                   too_many_formulas, Path() / "actions");
}

TEST(Footprint, LongEnumsAreMatchedByName) {
    const Domain domain =
        domain_of(R"("facts": [{"name": "e", "type": "enum", "initial": "v70", )" + member("values", 100, R"("v#")") +
                  R"(}, {"name": "f", "type": "enum", "values": ["v3", "v70"], "initial": "v70"}])");
    const auto holds = [&](std::string_view text) {
        return domain.compile(text, ExpressionType::condition)->holds(domain.initial_state());
    };
    EXPECT_TRUE(holds("e == v70 and e != v7 and e == f and f == e"));
    EXPECT_FALSE(holds("e == v99"));
    EXPECT_FALSE(domain.compile("e == v100", ExpressionType::condition));
}

TEST(Footprint, TargetsWrittenAlikeAreShared) {
    const Domain domain = domain_of(
        R"("actions": [)" + numbered(50, R"({"name": "a#", "target": {"kind": "point", "position": [#, 0]}})") + ',' +
        numbered(50, R"({"name": "b#", "target": {"kind": "point", "position": [#.0, -0.0]}})") + ']');
    EXPECT_EQ(domain.targets().size(), 50U);
    EXPECT_EQ(domain.actions()[7].target, domain.actions()[57].target);
}

}  // namespace
}  // namespace ploy::test
