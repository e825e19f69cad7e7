#include "ploy/sim/world.hpp"

#include <algorithm>
#include <filesystem>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/references.hpp"
#include "ploy/search/compile.hpp"
#include "session.hpp"

namespace ploy::test {
namespace {

/// `red` loads for 2 s, fires for 1 s, and then has nothing to do. `mob` stand still, and vanish if they break.
model::Document range_with(const std::string& check) {
    const json::File file = json::read_text(R"({"ploy": 1,
        "facts": [{"name": "loaded", "type": "bool"}, {"name": "won", "type": "bool"}],
        "actions": [{"name": "load", "effects": ["loaded = true"], "duration": 2}],
        "goals": [{"name": "win", "conditions": ["won"]}],
        "parts": [{"name": "gun", "states": [{"name": "intact", "above": 0, "enables": ["fire"]}, {"name": "broken"}],
                   "actions": [{"name": "fire", "preconditions": ["loaded"], "effects": ["won = true"], "duration": 1}]},
                  {"name": "stick", "states": [{"name": "intact", "enables": ["poke"]}],
                   "actions": [{"name": "poke", "effects": ["won = true"], "duration": 1}]}],
        "agents": [{"name": "gunner", "slots": [{"name": "arm", "part": "gun"}]},
                   {"name": "dummy", "slots": [{"name": "arm", "part": "gun"}], "goals": [],
                    "body": [{"kind": "mortal", "when": "arm == broken", "vanish": true}]}],
        "scenes": [{"name": "range", "duration": 5, "spawns": [
            {"name": "red", "agent": "gunner"},
            {"name": "mob", "agent": "dummy", "position": [10, 0], "count": 3, "spread": 2}]}],
        "checks": [{"name": "it", "scene": "range", )" +
                                            check + "}]}");
    EXPECT_EQ(to_string(file.diagnostics), "");
    return file.document;
}

sim::SceneCheckResult result_of(const std::string& check) {
    return SceneChecks::load(range_with(check)).value().run(0).value();
}

/// Empty where the assertion is true.
std::string actual_for(const std::string& assertion, const std::string& events = "") {
    const auto result = result_of(R"("events": [)" + events + R"(], "asserts": [{)" + assertion + "}]");
    return result.passed() ? "" : result.breaches.front().actual;
}

std::string faults_in(const std::string& check) {
    const model::Document document = range_with(check);
    Diagnostics found = validate(document).diagnostics;
    if (found.empty()) found = check_simulation(document);
    std::string lines;
    for (const Diagnostic& one : found) {
        lines += one.path.pointer() + (one.severity == Severity::warning ? " warns: " : ": ") + one.message + '\n';
    }
    return lines;
}

TEST(SceneChecks, EachSubjectCanPassAndFail) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("starts": "arm.fire", "before": 2.5)", ""},
        {R"("starts": "arm.fire", "before": 1)", "by 1 s `red` starts only `load`; it comes true only at 2.02 s"},
        {R"("starts": "load", "after": 1)", "by 5 s `red` starts only `arm.fire`"},
        {R"("when": "never", "starts": "load")", "at 0.02 s `red` does so"},
        {R"("finishes": "arm.fire")", ""},
        {R"("when": "never", "fails": "load")", ""},
        {R"("fails": "load")", "by 5 s `red` fails nothing"},
        {R"("when": "always", "pursues": "win", "before": 2.9)", ""},
        {R"("when": "at_end", "pursues": "win")", "at 5 s `red` has no goal"},
        {R"("when": "at_end", "plans": ["load", "arm.fire"], "before": 1)", ""},
        {R"("when": "at_end", "plans": ["load"], "before": 1)", "at 1 s `red` plans `load`, `arm.fire`"},
        {R"("when": "always", "holds": "loaded", "after": 2.1)", ""},
        {R"("when": "always", "holds": "not loaded")", "at 2 s `red` has `loaded = true`"},
        {R"("when": "never", "is": "without_plan", "before": 3)", ""},
        {R"("when": "never", "is": "without_plan")", "at 3.02 s `red` has no plan"},
        {R"("is": "destroyed")", "at 5 s `red` is still standing"},
        {R"("is": "winner")", "at 5 s `red` has not won, and nor has anyone"},
        {R"("when": "always", "at": [0.5, 0])", ""},
        {R"("at": [3, 4], "distance": 2)", "by 5 s `red` comes no nearer than 5"},
        {R"("near_to": "mob", "distance": 12)", ""},
        {R"("when": "never", "near_to": "mob", "distance": 7)", ""},
        {R"("when": "never", "near_to": "red", "distance": 7)", ""},
    };
    for (const auto& [assertion, actual] : cases)
        EXPECT_EQ(actual_for(R"("agent": "red", )" + assertion), actual) << assertion;
}

TEST(SceneChecks, ItsOwnEventsChangeTheSceneForItAlone) {
    const std::string maim = R"({"tick": 60, "agent": "red", "set": {"arm": "broken"}})";
    const auto result = result_of(R"("events": [)" + maim + R"(], "asserts": [
        {"agent": "red", "holds": "arm == broken"}, {"agent": "red", "when": "never", "is": "without_plan"}])");
    ASSERT_EQ(result.breaches.size(), 1U);
    EXPECT_EQ(result.breaches[0].assertion, 1U);
    EXPECT_TRUE(mentions(result.message(), "on seed 0, expected that `red` is never without a plan, but at 1.0"));

    // The tick that it names is one on which the failure can be seen.
    const model::Document document =
        range_with(R"("events": [)" + maim + R"(], "asserts": [{"agent": "red", "is": "winner"}])");
    World checked = SceneChecks::load(document).value().world(0, 0).value();
    World plain = World::load(document).value();
    EXPECT_EQ(checked.hash(), plain.hash());
    while (checked.ticks() < result.breaches[0].ticks) {
        checked.step();
        plain.step();
    }
    EXPECT_TRUE(checked.agent_at(0).mind->plan().empty());
    EXPECT_FALSE(plain.agent_at(0).mind->plan().empty());
}

TEST(SceneChecks, GroupsAreCountedAndTheDepartedRemembered) {
    const std::string wipe_out = R"({"tick": 30, "agent": "mob", "set": {"arm": "broken"}})";
    EXPECT_EQ(actual_for(R"("agent": "mob", "is": "destroyed")", wipe_out), "");
    EXPECT_EQ(actual_for(R"("agent": "red", "is": "winner")", wipe_out), "");
    EXPECT_EQ(actual_for(R"("agent": "mob#2", "is": "winner")", wipe_out), "at 0.52 s `mob#2` loses to `red`");
    EXPECT_EQ(actual_for(R"("agent": "mob", "is": "destroyed", "at_least": 1)"), "by 5 s that is true of only 0 of 3");
    EXPECT_EQ(actual_for(R"("agent": "mob", "near_to": "mob#1", "distance": 5, "at_least": 2)"), "");
    EXPECT_EQ(actual_for(R"("agent": "mob", "near_to": "mob#1", "distance": 5)"), "by 5 s that is true of only 2 of 3");
    EXPECT_EQ(actual_for(R"("agent": "mob", "when": "never", "near_to": "mob#1", "distance": 5, "at_least": 1)"), "");
    EXPECT_EQ(actual_for(R"("agent": "mob", "when": "never", "near_to": "mob#1", "distance": 5)"),
              actual_for(R"("agent": "mob#2", "when": "never", "near_to": "mob#1", "distance": 5)"));
}

TEST(SceneChecks, AnAssertionAboutNothingFails) {
    const std::string wipe_out = R"({"tick": 30, "agent": "mob", "set": {"arm": "broken"}})";
    const std::string leave = R"({"tick": 30, "agent": "red", "leave": true})";
    const std::string refit = R"({"tick": 30, "agent": "red", "fit": {"arm": "stick"}})";
    const std::string calm = R"("agent": "red", "when": "never", "is": "destroyed", "after": )";
    EXPECT_EQ(actual_for(calm + "9"), "the scene ends at 5 s");
    EXPECT_EQ(actual_for(calm + R"(9, "before": 10)"), "");
    EXPECT_EQ(actual_for(calm + "2", wipe_out), "the fight is over at 0.52 s");
    EXPECT_EQ(actual_for(R"("agent": "red", "when": "always", "holds": "won", "after": 2)", leave),
              "`red` is not in the scene then");
    EXPECT_EQ(actual_for(R"("agent": "red", "starts": "arm.poke")", refit), "");
    EXPECT_TRUE(mentions(actual_for(R"("agent": "red", "when": "never", "starts": "arm.prod")", refit), "`arm.prod`"));
    EXPECT_TRUE(mentions(actual_for(R"("agent": "red", "when": "never", "holds": "laoded")"), "`loaded`"));
}

TEST(SceneChecks, RunsStopAtTheFirstSeedThatFailsOrWhenAsked) {
    const std::string left = R"("asserts": [{"agent": "mob#3", "at": [7, 0], "distance": 4, "before": 0}])";
    std::uint64_t seed = 5;
    while (result_of(R"("seed": )" + std::to_string(seed) + ", " + left).passed()) ++seed;
    while (!result_of(R"("seed": )" + std::to_string(seed) + ", " + left).passed()) ++seed;
    const auto many = result_of(R"("runs": 100, "seed": )" + std::to_string(seed) + ", " + left);
    EXPECT_FALSE(many.passed());
    EXPECT_GT(many.seed, seed);
    EXPECT_TRUE(result_of(R"("seed": )" + std::to_string(seed) + R"(, "runs": )" + std::to_string(many.seed - seed) +
                          ", " + left)
                    .passed());

    const auto checks = SceneChecks::load(range_with(R"("asserts": [{"agent": "red", "is": "winner"}])")).value();
    int asked = 0;
    EXPECT_FALSE(checks.run(0, [&] { return ++asked < 10; }));
    EXPECT_EQ(asked, 10);
    EXPECT_FALSE(checks.run(1));
}

TEST(SceneChecks, MistakesHavePlacesAndFixes) {
    const std::vector<std::pair<std::string, std::string>> assertions{
        {R"("agent": "rde", "is": "winner")", "/agent: `range` has no spawn `rde`; did you mean `red`?"},
        {R"("agent": "mob#4", "is": "winner")", "/agent: the members of `mob` are numbered from 1 to 3"},
        {R"("agent": "red", "near_to": "red#1")", "/near_to: `red` is not a group"},
        {R"("agent": "red")", "/checks/0/asserts/0: this asserts nothing"},
        {R"("agent": "red", "starts": "load", "holds": "won")", "/holds: an assertion says one thing"},
        {R"("agent": "red", "when": "always", "starts": "load")", "/when: `starts` is true for one tick only"},
        {R"("agent": "red", "at": [1])", "/at: this must be two or three numbers"},
        {R"("agent": "red", "is": "winner", "distance": 2)", "/distance: `distance` is for"},
        {R"("agent": "red", "is": "winner", "after": 2, "before": 1)", "/before: no time is both"},
        {R"("agent": "red", "is": "winner", "before": -1)", "/before: "},
        {R"("agent": "mob", "is": "winner", "at_least": 0)", "/at_least: `at_least` must be 1 or more"},
        {R"("agent": "mob", "is": "winner", "at_least": 4)", "/at_least warns: `mob` is only 3"},
        {R"("agent": "red", "starts": "arm.fier")", "/starts warns: "},
        {R"("agent": "red", "plans": ["load", "lod"])", "/plans/1 warns: "},
        {R"("agent": "red", "holds": "arm == borken")", "did you mean `broken`?"},
    };
    for (const auto& [assertion, fault] : assertions)
        EXPECT_TRUE(mentions(faults_in(R"("asserts": [{)" + assertion + "}]"), fault));

    const std::string sound = R"(, "asserts": [{"agent": "red", "is": "winner"}])";
    EXPECT_EQ(faults_in(R"("seed": 3)" + sound), "");
    EXPECT_TRUE(mentions(faults_in(R"("seed": 3)"), "/checks/0/scene: this check could never fail"));
    EXPECT_TRUE(mentions(faults_in(R"("seed": -1)" + sound), "/checks/0/seed: "));
    EXPECT_TRUE(mentions(faults_in(R"("seed": 9007199254740991, "runs": 2)" + sound), "/checks/0/seed: "));
    EXPECT_TRUE(mentions(faults_in(R"("runs": 0)" + sound), "/checks/0/runs: "));
    EXPECT_TRUE(
        mentions(faults_in(R"("set": {"won": true})" + sound), "/checks/0/set: `set` is for a check about a plan"));
    EXPECT_TRUE(mentions(faults_in(R"("events": [{"tick": 0, "agent": "red", "detach": ["leg"]}])" + sound),
                         "/checks/0/events/0/detach/0: "));

    model::Document document = range_with(R"("seed": 3)" + sound);
    document.checks[0].scene = "rnage";
    EXPECT_TRUE(mentions(to_string(validate(document).diagnostics), "did you mean `range`?"));
    document.checks[0].scene.reset();
    EXPECT_TRUE(mentions(to_string(validate(document).diagnostics), "`asserts` is for a check about a scene"));
}

TEST(SceneChecks, RenamingKeepsThemTrueAndSavingKeepsThemWhole) {
    model::Document document = range_with(R"("seed": 2, "runs": 2,
        "events": [{"tick": 200, "agent": "mob", "set": {"arm": "broken"}}],
        "asserts": [{"agent": "red", "starts": "arm.fire", "after": 1, "before": 3}, {"agent": "red", "finishes": "load"},
                    {"agent": "red", "when": "never", "fails": "load"}, {"agent": "red", "pursues": "win"},
                    {"agent": "red", "plans": ["load", "arm.fire"]}, {"agent": "red", "holds": "loaded and arm == intact"},
                    {"agent": "mob#2", "near_to": "mob", "distance": 5}, {"agent": "mob", "is": "destroyed", "at_least": 2},
                    {"agent": "red", "at": [0, 0], "description": "It stays put."}])");
    EXPECT_EQ(json::read_text(json::write_text(document)).document, document);

    const Path top;
    int serial = 0;
    for (const Path& definition :
         {top / "facts" / 0, top / "actions" / 0, top / "goals" / 0, top / "parts" / 0 / "actions" / 0,
          top / "parts" / 0 / "states" / 0, top / "agents" / 0 / "slots" / 0, top / "scenes" / 0,
          top / "scenes" / 0 / "spawns" / 0, top / "scenes" / 0 / "spawns" / 1}) {
        const model::Check before = document.checks[0];
        document = model::rename(document, definition, "n" + std::to_string(serial++)).value();
        EXPECT_NE(document.checks[0], before) << definition.pointer();
        ASSERT_EQ(to_string(validate(document).diagnostics), "") << definition.pointer();
    }
    EXPECT_EQ(document.checks[0].asserts[6].agent, "n8#2");
    EXPECT_EQ(SceneChecks::load(document).value().run(0)->message(), "");
}

// `ploy test` is run on the samples with the command's tests. This shows that their checks depend on behaviour.
TEST(SceneChecks, EachOfTheSamplesFailsOnceItsAgentsDoNothing) {
    std::size_t tried = 0;
    for (const auto& entry : std::filesystem::directory_iterator("samples")) {
        if (!entry.path().string().ends_with(".ploy.json")) continue;
        model::Document document = json::load_file(entry.path()).document;
        const auto is_about_scene = [](const model::Check& check) { return check.scene.has_value(); };
        EXPECT_EQ(std::ranges::any_of(document.checks, is_about_scene), !document.scenes.empty()) << entry.path();
        for (model::Agent& agent : document.agents) {
            agent.idle.reset();
            agent.controller = model::Component{"player", Value::Object()};
        }
        // Few ticks keep the test short.
        for (model::Scene& scene : document.scenes) scene.tick_rate = 2;
        const auto checks = SceneChecks::load(document).value();
        for (std::size_t i = 0; i < document.checks.size(); ++i) {
            if (!document.checks[i].scene) continue;
            EXPECT_FALSE(checks.run(i).value().passed()) << entry.path() << ' ' << document.checks[i].name;
            ++tried;
        }
    }
    EXPECT_GT(tried, 10U);
}

}  // namespace
}  // namespace ploy::test
