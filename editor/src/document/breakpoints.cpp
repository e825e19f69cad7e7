#include "document/breakpoints.hpp"

#include <algorithm>
#include <array>

#include "document/editor_document.hpp"
#include "ploy/model/references.hpp"

namespace ploy::editor {
namespace {

using On = sim::Breakpoint::On;

/// In the order of `On`.
constexpr std::array<std::string_view, 7> breakpoint_kinds{"start",   "end",  "fail",     "goal",
                                                           "no_plan", "part", "condition"};
constexpr std::string_view equals = " == ";

Path breakpoints_path() { return Path() / "editor" / "breakpoints"; }

std::optional<BreakpointEntry> read_breakpoint(const Value& entry) {
    const auto* kind = std::ranges::find(breakpoint_kinds, entry["on"].text());
    if (kind == breakpoint_kinds.end()) return std::nullopt;
    const auto text = [&](std::string_view key) { return std::string(entry[key].text()); };
    return BreakpointEntry{
        {static_cast<On>(kind - breakpoint_kinds.begin()), text("agent"), text("subject"), text("state")},
        entry["enabled"].flag(true)};
}

Value write_breakpoint(const BreakpointEntry& listed) {
    const sim::Breakpoint& breakpoint = listed.trigger;
    Value entry = Value::Object{{"on", std::string(breakpoint_kinds[static_cast<std::size_t>(breakpoint.on)])}};
    if (!breakpoint.agent.empty()) entry.set("agent", breakpoint.agent);
    if (!breakpoint.subject.empty()) entry.set("subject", breakpoint.subject);
    if (!breakpoint.state.empty()) entry.set("state", breakpoint.state);
    if (!listed.enabled) entry.set("enabled", false);
    return entry;
}

std::string spawn_in(const sim::Breakpoint& breakpoint) {
    return breakpoint.agent.substr(0, breakpoint.agent.rfind('#'));
}

bool may_watch(const sim::Breakpoint& breakpoint, const model::Agent& agent, const model::Document& file) {
    if (breakpoint.agent.empty() || file.agents.empty()) return true;
    return std::ranges::any_of(file.scenes, [&](const model::Scene& scene) {
        const auto spawn = std::ranges::find(scene.spawns, spawn_in(breakpoint), &model::Spawn::name);
        return spawn != scene.spawns.end() && spawn->agent.value_or(file.agents.front().name) == agent.name;
    });
}

/// Assertions about `agent` that use the same names as the breakpoint.
std::vector<model::Assertion> equivalent_assertions(const sim::Breakpoint& breakpoint, const model::Agent& agent) {
    const std::string& subject = breakpoint.subject;
    switch (breakpoint.on) {
        case On::goal:
        case On::no_plan: return {{.agent = agent.name, .pursues = subject}};
        case On::condition: return {{.agent = agent.name, .holds = subject}};
        case On::part: break;
        default: return {{.agent = agent.name, .starts = subject}};
    }
    std::vector<model::Assertion> each_slot;
    const std::string test = breakpoint.state.empty() ? "" : std::string(equals) + breakpoint.state;
    for (const model::Slot& slot : agent.slots) {
        if (subject.empty() || subject == slot.name)
            each_slot.push_back({.agent = agent.name, .holds = slot.name + test});
    }
    return each_slot;
}

void take_names(sim::Breakpoint& breakpoint, const model::Assertion& renamed) {
    const std::string text = renamed.starts.value_or(renamed.pursues.value_or(renamed.holds.value_or("")));
    const std::size_t split = breakpoint.on == On::part ? text.find(equals) : std::string::npos;
    if (!breakpoint.subject.empty()) breakpoint.subject = text.substr(0, split);
    if (split != std::string::npos) breakpoint.state = text.substr(split + equals.size());
}

}  // namespace

std::vector<BreakpointEntry> stored_breakpoints(const EditorDocument& document) {
    std::vector<BreakpointEntry> breakpoints;
    for (const Value& entry : document.at(breakpoints_path()).items()) {
        if (auto breakpoint = read_breakpoint(entry)) breakpoints.push_back(*std::move(breakpoint));
    }
    return breakpoints;
}

void store_breakpoints(Edit& edit, const std::vector<BreakpointEntry>& breakpoints) {
    Value::List entries;
    std::ranges::transform(breakpoints, std::back_inserter(entries), write_breakpoint);
    std::ranges::copy_if(edit.at(breakpoints_path()).items(), std::back_inserter(entries),
                         [](const Value& entry) { return !read_breakpoint(entry); });
    entries.empty() ? edit.clear(breakpoints_path()) : edit.set(breakpoints_path(), std::move(entries));
}

// `model::rename` works only on a document, so the breakpoints are put into a copy as a temporary check, and read back.
std::vector<BreakpointEntry> renamed_breakpoints(const EditorDocument& document, const Path& definition,
                                                 std::string_view name, const Registry& registry) {
    std::vector<BreakpointEntry> breakpoints = stored_breakpoints(document);
    if (breakpoints.empty()) return breakpoints;
    if (last_key(definition.parent()) == "spawns") {
        for (BreakpointEntry& breakpoint : breakpoints) {
            const std::string spawn = spawn_in(breakpoint.trigger);
            if (spawn == document.at(definition)["name"].text())
                breakpoint.trigger.agent.replace(0, spawn.size(), name);
        }
        return breakpoints;
    }

    model::Document file = document.model();
    model::Scene scene{.name = "\x01"};
    model::Check check{.name = scene.name, .scene = scene.name};
    std::vector<BreakpointEntry*> owners;
    for (const model::Agent& agent : file.agents.empty() ? std::vector<model::Agent>{{.name = "agent"}} : file.agents) {
        scene.spawns.push_back(
            {.name = agent.name, .agent = file.agents.empty() ? std::nullopt : std::optional(agent.name)});
        for (BreakpointEntry& breakpoint : breakpoints) {
            if (may_watch(breakpoint.trigger, agent, file))
                std::ranges::move(equivalent_assertions(breakpoint.trigger, agent), std::back_inserter(check.asserts));
            owners.resize(check.asserts.size(), &breakpoint);
        }
    }
    file.scenes.push_back(scene);
    file.checks.push_back(check);
    const auto renamed = model::rename(std::move(file), definition, name, &registry);
    for (std::size_t i = 0; renamed && i < owners.size(); ++i) {
        const model::Assertion& after = renamed->checks.back().asserts[i];
        if (after != check.asserts[i]) take_names(owners[i]->trigger, after);
    }
    return breakpoints;
}

}  // namespace ploy::editor
