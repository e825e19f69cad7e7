#include "simulate_story.hpp"

#include <algorithm>
#include <cmath>

#include "output.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/core/text.hpp"

namespace ploy::cli {
namespace {

constexpr std::size_t most_followed = 12;
constexpr std::size_t largest_followed_group = 4;
constexpr std::size_t most_lines = 400;

/// With exactly two decimals, in any locale.
std::string two_places(double value) {
    const long long hundredths = std::llround(std::abs(value) * 100);
    const std::string decimals = std::to_string(100 + hundredths % 100).substr(1);
    return (value < 0 && hundredths > 0 ? "-" : "") + std::to_string(hundredths / 100) + '.' + decimals;
}

std::string seconds_at(const World& world, std::int64_t tick) {
    return two_places(static_cast<double>(tick) / world.tick_rate()) + " s";
}

std::size_t letters_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string padding(std::string_view text, std::size_t width) {
    return std::string(width - std::min(width, letters_in(text)), ' ');
}

void append_item(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ", ").append(item); }

/// "close_in, cut x3".
std::string plan_in_brief(const Agent& mind, const Event& event, const Things& things) {
    const std::span<const ActionId> steps = mind.steps_of(event);
    const std::span<const Thing> chosen = mind.things_of(event);
    const auto name = [&](std::size_t i) {
        return name_of(mind.domain_of(event), &things,
                       ThingAction{steps[i], i < chosen.size() ? chosen[i] : Thing::none});
    };
    std::string brief;
    for (std::size_t i = 0; i < steps.size();) {
        std::size_t run = 1;
        while (i + run < steps.size() && name(i + run) == name(i)) ++run;
        append_item(brief, name(i) + (run > 1 ? " x" + std::to_string(run) : ""));
        i += run;
    }
    return brief;
}

bool is_met(const World& world, const Agent& mind, const ThingGoal& goal) {
    if (goal.thing == Thing::none) return mind.domain().met(goal.goal, mind.state());
    State state;
    state.assign(mind.state());
    return world.things().bind(goal.thing, mind.domain(), state) && mind.domain().met(goal.goal, state);
}

std::string deed_of(const World& world, const sim::AgentView& agent) {
    std::string deeds;
    for (std::size_t i = 0; i < agent.mind->running_count(); ++i) {
        const RunningAction run = agent.mind->running(i);
        append_item(deeds, name_of(*agent.domain, &world.things(), ThingAction{run.action(), run.target().thing}));
    }
    return deeds.empty() ? "-" : deeds;
}

std::string build_of(const Domain& domain) {
    std::string parts;
    for (const SlotInfo& slot : domain.slots()) {
        if (slot.part) append_item(parts, slot.name == *slot.part ? slot.name : slot.name + ": " + *slot.part);
    }
    return domain.agent().name + (parts.empty() ? "" : " (" + parts + ")");
}

std::string condition_of(const sim::AgentView& agent) {
    std::string worn = agent.destroyed ? "destroyed" : "";
    for (std::size_t i = 0; i < agent.parts.size(); ++i) {
        const SlotInfo& slot = agent.domain->slots()[i];
        const sim::PartView& part = agent.parts[i];
        if (!slot.part || (part.state.index() == 0 && part.health >= 1)) continue;
        const std::string state =
            part.state.index() > 0 ? ' ' + (*agent.domain)[slot.fact].values[part.state.index()] : "";
        const std::string health = part.health > 0 ? ' ' + text::number(std::ceil(part.health * 100.0F)) + '%' : "";
        append_item(worn, std::string(slot.name).append(state).append(health));
    }
    return worn.empty() ? "unharmed" : worn;
}

/// An action that gives way to the next step of a plan is no news, and nor is one that dies with its agent.
bool is_news(const Event& event, const sim::AgentView& agent) {
    if (event.kind == EventKind::cancel) return !agent.destroyed && event.cause != Cause::replaced;
    if (event.kind == EventKind::suspect || event.kind == EventKind::notice || event.kind == EventKind::forget) {
        // In the thick of a fight, one more enemy is no news.
        const auto is_other_enemy = [&](const Memory& memory) {
            return memory.noticed && memory.subject.side == Side::enemy && memory.subject.thing != event.thing;
        };
        return !agent.destroyed && std::ranges::none_of(memories_of(*agent.mind), is_other_enemy);
    }
    return info_of(event.kind).level != EventLevel::verbose;
}

std::string place_of(const World& world, sim::Vec position) {
    std::string place;
    for (int axis = 0; axis < world.dimensions(); ++axis) append_item(place, two_places(position[axis]));
    return place;
}

}  // namespace

Story::Story(const World& world, std::string_view title, std::uint64_t seed) {
    const std::string& scene = world.scene().name;
    print_line(printable(title) + (scene.empty() ? "" : ", scene " + text::quote(scene)) + ", seed " +
               std::to_string(seed));
    print_line();
    for (const model::Spawn& spawn : world.scene().spawns) {
        name_width_ = std::max(name_width_, letters_in(spawn.name));
        if (spawn.count.value_or(1) == 1 && threads_.size() < most_followed) threads_[spawn.name];
    }
    // The members of small groups are followed too, if there is room for all of them.
    for (const model::Spawn& spawn : world.scene().spawns) {
        const auto count = static_cast<std::size_t>(spawn.count.value_or(1));
        if (count < 2 || count > largest_followed_group || threads_.size() + count > most_followed) continue;
        for (std::size_t member = 1; member <= count; ++member) threads_[spawn.name + '#' + std::to_string(member)];
        name_width_ = std::max(name_width_, letters_in(spawn.name) + 2);
    }
    std::size_t introduced = 0;
    for (const model::Spawn& spawn : world.scene().spawns) {
        const int count = spawn.count.value_or(1);
        const auto first = world.find(count > 1 ? spawn.name + "#1" : spawn.name);
        if (!first || introduced++ >= most_followed) continue;
        const std::string team = spawn.team ? ", of team " + *spawn.team : "";
        print_line(printable("  " + spawn.name + padding(spawn.name, name_width_) + "  " +
                             (count > 1 ? std::to_string(count) + " x " : "") + build_of(*world.agent(*first)->domain) +
                             team));
    }
    print_line();
}

void Story::say(const World& world, std::string_view who, std::string_view what) {
    if (++lines_ == most_lines + 1) print_line("  ... and more. `--trace FILE` writes every event.");
    if (lines_ > most_lines) return;
    const std::int64_t tick = world.ticks() - 1;
    const std::string time = std::exchange(last_tick_, tick) == tick ? "" : seconds_at(world, tick);
    print_line(printable(padding(time, 9) + time + "  " + std::string(who) + padding(who, name_width_) + ' ' +
                         std::string(what)));
}

void Story::tell_incidents(const World& world, bool early) {
    for (const sim::Incident& incident : world.incidents()) {
        if (incident.precedes_decisions() != early) continue;
        if (follows(incident.agent_name)) {
            say(world, incident.agent_name, sim::describe(incident));
        } else if (incident.kind == sim::Incident::Kind::destroyed) {
            follows(incident.other_name) ? say(world, incident.other_name, "destroys " + incident.agent_name) : void();
            ++tally_["destroyed"];
        }
    }
}

void Story::tell_of_met_goal(const World& world, const sim::AgentView& agent, Thread& thread) {
    if (!agent.mind->plan().empty() || thread.goal.empty()) return;
    const auto goal = find_goal(*agent.domain, &world.things(), thread.goal);
    if (!goal || !is_met(world, *agent.mind, *goal)) return;
    say(world, agent.name, "has met its goal " + text::quote(std::exchange(thread.goal, "")));
    thread.action.clear();
}

void Story::tell_agent(const World& world, const sim::AgentView& agent) {
    Thread& thread = threads_.find(agent.name)->second;
    // A part that changed earlier and brought no new plan then does not make a later one news.
    if (!thread.action.empty()) thread.upset = false;
    for (const Event& event : agent.mind->events()) {
        const Domain& domain = agent.mind->domain_of(event);
        if (event.kind == EventKind::plan) {
            const std::string goal = name_of(domain, &world.things(), ThingGoal{event.goal, event.thing});
            const bool new_goal = std::exchange(thread.goal, goal) != goal;
            if (new_goal) thread.side_goal.clear();
            if (!std::exchange(thread.upset, false) && !new_goal) continue;
            say(world, agent.name,
                "plans for " + text::quote(goal) + ": " + plan_in_brief(*agent.mind, event, world.things()));
        } else if (event.kind == EventKind::plan_beside) {
            const std::string goal = name_of(domain, &world.things(), ThingGoal{event.goal, event.thing});
            if (std::exchange(thread.side_goal, goal) != goal)
                say(world, agent.name, describe(*agent.mind, event, world.thing_names()));
        } else if (event.kind == EventKind::start) {
            const std::string action = name_of(domain, &world.things(), ThingAction{event.action, event.thing});
            if (std::exchange(thread.action, action) != action)
                say(world, agent.name, describe(*agent.mind, event, world.thing_names()));
        } else if (event.kind == EventKind::finish) {
            tell_of_met_goal(world, agent, thread);
        } else if (is_news(event, agent)) {
            say(world, agent.name, describe(*agent.mind, event, world.thing_names()));
            // What it learns is news in itself, and leaves what it is doing as it was.
            if (event.kind == EventKind::suspect || event.kind == EventKind::notice || event.kind == EventKind::forget)
                continue;
            thread.upset = true;
            if (event.kind != EventKind::part) thread.action.clear();
        }
    }
}

void Story::tell(const World& world) {
    tell_incidents(world, true);
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        if (agent.mind->events().empty()) continue;
        if (follows(agent.name)) {
            tell_agent(world, agent);
            continue;
        }
        for (const Event& event : agent.mind->events()) {
            if (event.kind != EventKind::confirm) ++tally_[std::string(to_string(event.kind))];
        }
    }
    tell_incidents(world, false);
}

void Story::conclude(const World& world) const {
    if (lines_ > 0) print_line();
    const std::string when = seconds_at(world, world.ticks()) + " (" + counted(world.ticks(), "tick") + ").";
    if (!world.decided()) {
        print_line("After " + when);
    } else {
        print_line(world.winner() ? printable(*world.winner()) + " has won after " + when
                                  : "No one is left after " + when);
    }
    Table table({{"agent"}, {"position"}, {"doing"}, {"condition"}});
    const std::size_t shown = world.agent_count() <= most_followed ? world.agent_count() : 0;
    std::size_t rows = 0;
    std::map<std::string_view, std::size_t> met;
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        if (i >= shown && !follows(agent.name)) {
            for (std::size_t goal = 0; goal < agent.domain->goals().size(); ++goal) {
                const GoalInfo& info = agent.domain->goals()[goal];
                if (!info.thing_type.valid() && agent.domain->met(GoalId(goal), agent.facts)) ++met[info.name];
            }
            continue;
        }
        table.add(
            {std::string(agent.name), place_of(world, agent.position), deed_of(world, agent), condition_of(agent)});
        ++rows;
    }
    if (rows > 0) {
        print_line();
        table.print();
    }
    std::string events;
    for (const auto& [kind, count] : tally_) append_item(events, std::to_string(count) + ' ' + kind);
    if (rows < world.agent_count()) {
        print_line();
        print_line(counted(world.agent_count() - rows, "agent") + " not listed; `--json` gives all.");
    }
    for (const auto& [goal, count] : met) {
        print_line("The goal " + text::quote(goal) + " is met for " + std::to_string(count) + " of them.");
    }
    if (!events.empty()) print_line("Events not told above: " + events + ".");
}

}  // namespace ploy::cli
