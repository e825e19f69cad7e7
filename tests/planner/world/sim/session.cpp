#include "session.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "ploy/json/load.hpp"

namespace ploy::test {
namespace {

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message());
    return std::move(*result);
}

Result<World> load(const json::File& file, const WorldOptions& options) {
    if (has_errors(file.diagnostics)) return Error(file.diagnostics);
    auto world = World::load(file.document, options);
    if (world) return world;
    Diagnostics mistakes = world.error().diagnostics;
    file.source.locate(mistakes);
    return Error(mistakes);
}

json::File file_of(const std::string& members) { return json::read_text(R"({"ploy": 1, )" + members + "}"); }

std::string further(const std::string& members) { return members.empty() ? "" : ", " + members; }

}  // namespace

Session::Session(const std::string& members, const WorldOptions& options)
    : world(must(load(file_of(members), options))) {}

Session Session::of_sample(const std::string& name, const WorldOptions& options) {
    return Session(must(load(json::load_file("samples/" + name + ".ploy.json"), options)));
}

Session Session::doing(const std::string& strategy, const std::string& scene, const std::string& agent) {
    const std::string spawns = scene.find(R"("spawns")") == std::string::npos ? R"(, "spawns": [{"name": "me"}])" : "";
    return Session(R"("facts": [{"name": "finished", "type": "bool"}],
        "actions": [{"name": "act", "effects": ["finished = true"], "do": )" +
                   strategy + R"(}],
        "goals": [{"name": "finish", "conditions": ["finished"]}],
        "agents": [{"name": "doer")" +
                   further(agent) + R"(}, {"name": "dummy", "actions": [], "goals": []}],
        "scenes": [{"name": "test")" +
                   spawns + further(scene) + "}]");
}

void Session::run(std::int64_t ticks, const std::function<void()>& after_each) {
    for (std::int64_t i = 0; i < ticks; ++i) {
        world.step();
        std::string text;
        world.append_trace(text);
        for (std::size_t from = 0; from < text.size(); from = text.find('\n', from) + 1) {
            trace_.push_back(must(json::read_value(text.substr(from, text.find('\n', from) - from))));
        }
        if (after_each) after_each();
    }
}

void Session::run_seconds(double seconds, const std::function<void()>& after_each) {
    run(std::llround(seconds * world.tick_rate()), after_each);
}

bool Session::run_until(double seconds, const std::function<bool()>& happened) {
    for (auto left = std::llround(seconds * world.tick_rate()); left > 0 && !happened(); --left) run(1);
    return happened();
}

sim::Handle Session::handle(std::string_view name) const { return must(world.find(name)); }

sim::AgentView Session::operator[](std::string_view name) const { return must(world.agent(handle(name))); }

double Session::fact(std::string_view agent, std::string_view name) const {
    const sim::AgentView view = (*this)[agent];
    return view.mind->get(must(view.domain->find_fact(name)));
}

double Session::health(std::string_view agent, std::string_view slot) const {
    const sim::AgentView view = (*this)[agent];
    return view.mind->health(must(view.domain->find_slot(slot)));
}

float Session::gap(std::string_view one, std::string_view other) const {
    return glm::distance((*this)[one].position, (*this)[other].position);
}

std::vector<Value> Session::lines(const Value::Object& like) const {
    std::vector<Value> found;
    for (const Value& line : trace_) {
        if (std::ranges::all_of(like, [&](const Member& one) { return line[one.key] == one.value; }))
            found.push_back(line);
    }
    return found;
}

std::int64_t Session::first(const Value::Object& like) const {
    const std::vector<Value> found = lines(like);
    return found.empty() ? -1 : std::llround(found.front()["tick"].number());
}

std::string mistakes_in(const std::string& members, const WorldOptions& options) {
    return load(file_of(members), options).error().message();
}

testing::AssertionResult near(Vec actual, Vec expected, float tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

testing::AssertionResult mentions(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is: " << text;
}

}  // namespace ploy::test
