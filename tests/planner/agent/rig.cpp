#include "rig.hpp"

#include <algorithm>
#include <stdexcept>

#include "ploy/json/load.hpp"

namespace ploy::agent_test {
namespace {

json::LoadedFile read_members(std::string_view members) {
    std::string text = "{'ploy': 1, " + std::string(members) + "}";
    std::ranges::replace(text, '\'', '"');
    return json::load_text(text, "test");
}

json::LoadedFile load_members(std::string_view members) {
    json::LoadedFile file = read_members(members);
    if (file.domains.empty()) throw std::invalid_argument(to_string(file.diagnostics));
    return file;
}

}  // namespace

model::Document document_of(std::string_view members) { return load_members(members).document; }
Domain domain_of(std::string_view members) { return load_members(members).domains.front(); }
std::string mistakes_in(std::string_view members) { return to_string(read_members(members).diagnostics); }

std::string line_for(const Agent& agent, const Event& event) {
    const Domain& domain = agent.domain_of(event);
    std::string line(to_string(event.kind));
    if (event.action.valid()) line += " " + domain[event.action].name;
    if (event.goal.valid()) line += " " + domain[event.goal].name;
    if (event.other_goal.valid()) line += " " + domain[event.other_goal].name;
    if (event.slot.valid()) {
        line += " " + domain[event.slot].name + " " + domain[domain[event.slot].fact].values[event.state.index()];
    }
    if (event.kind == EventKind::plan) line += ":";
    for (const ActionId action : agent.steps_of(event)) line += " " + domain[action].name;
    if (event.cause != Cause::none) line += " " + std::string(to_string(event.cause));
    return line;
}

Lines Rig::run(int count) {
    Lines lines;
    for (const int end = tick + count; tick < end; ++tick) {
        const Result<> ticked = agent.tick(step, host);
        EXPECT_TRUE(ticked) << ticked.error().message();
        for (const Event& event : agent.events()) {
            if (event.kind == EventKind::confirm) continue;
            history.push_back(line_for(agent, event));
            lines.push_back(std::to_string(tick) + " " + history.back());
        }
    }
    return lines;
}

int Rig::count(std::string_view words) const {
    return static_cast<int>(
        std::ranges::count_if(history, [&](const std::string& line) { return line.starts_with(words); }));
}

void Rig::set(std::string_view fact, const model::Literal& value) {
    const Result<> written = agent.set({std::string(fact), value});
    EXPECT_TRUE(written) << written.error().message();
}

double Rig::get(std::string_view fact) const { return agent.get(*agent.domain().find_fact(fact)); }

std::string Rig::value(std::string_view enum_fact) const {
    return agent.domain()[*agent.domain().find_fact(enum_fact)].values[static_cast<std::size_t>(get(enum_fact))];
}

std::string Rig::doing() const { return agent.action().valid() ? agent.domain()[agent.action()].name : ""; }

}  // namespace ploy::agent_test
