#pragma once

#include <map>
#include <random>

#include "planner/agent/rig.hpp"
#include "planner/agent/robots.hpp"
#include "ploy/agent/build_cache.hpp"
#include "ploy/agent/recording.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/core/text.hpp"
#include "support/recording_bytes.hpp"

// Agents to record, for the tests of recordings.
namespace ploy::agent_test {

using test::Bytes;
using test::EntrySpan;

inline constexpr std::string_view porter_file = R"(
    'name': 'Porter',
    'facts': [{'name': 'loot', 'type': 'int', 'min': -2, 'max': 2}, {'name': 'fear', 'type': 'float', 'source': 'game'},
              {'name': 'rich', 'type': 'bool', 'formula': 'loot == 2'}],
    'actions': [{'name': 'fetch', 'duration': 0.2, 'cooldown': 0.5, 'target': {'kind': 'crate'}, 'effects': ['loot += 1']},
                {'name': 'spend', 'effects': ['loot = -1'], 'extras': {'id': 18446744073709551615, 'tags': [null, -3, 0.1]}}],
    'goals': [{'name': 'stock', 'priority': 2, 'conditions': ['rich']}, {'name': 'splurge', 'perform': ['spend']}])";

inline Recorder::Sink into(Bytes& bytes) {
    return [&bytes](std::span<const std::byte> more) -> Result<> {
        bytes.insert(bytes.end(), more.begin(), more.end());
        return {};
    };
}

/// All of a moment, as text that shows where two differ.
inline std::string summary(const Recording::Moment& moment) {
    const Domain& domain = moment.domain;
    std::string line;
    const auto add = [&](auto... numbers) { ((line += ' ' + text::number(static_cast<double>(numbers))), ...); };
    const auto add_point = [&](const Point& point) { add(point[0], point[1], point[2]); };
    for (std::size_t fact = 0; fact < domain.facts().size(); ++fact) {
        line += domain.facts()[fact].name + '=' + text::number(domain.get(moment.state, FactId(fact))) + ' ';
    }
    line += "| places";
    add_point(moment.position);
    add_point(moment.origin);
    for (const Place& place : moment.places) {
        add(place.status);
        add_point(place.position);
    }
    line += " | health";
    for (const double health : moment.health) add(health);
    line += " | goals";
    for (const Recording::Goal& goal : moment.goals) add(goal.status, goal.scale, goal.extra);
    line += " | overlay";
    for (const Overlay::Entry& entry : moment.overlay.entries()) {
        add(entry.action.index(), entry.enabled, entry.scale, entry.extra);
    }
    for (const ActionId action : moment.ruled) line += " ruled " + domain[action].name;
    line += " | " + (moment.goal.valid() ? domain[moment.goal].name : "-") + ' ' +
            (moment.action.valid() ? domain[moment.action].name : "-") + ':';
    for (const ActionId action : moment.plan) line += ' ' + domain[action].name;
    add(moment.controller, moment.active, moment.thinking, moment.cooling, moment.max_nodes);
    return line;
}

/// A game in which anything that can happen to an agent does, and which notes what its recording should hold.
class Riot {
public:
    Riot(std::uint32_t seed, int ticks) : dice_(seed) {
        Recorder recorder(into(bytes));
        for (tick_ = 0; tick_ < ticks; ++tick_) {
            if (cast_.size() < 2 || roll(40) == 0) join(recorder);
            for (Member& member : cast_) play(recorder, member);
            if (roll(50) == 0) {
                EXPECT_TRUE(recorder.remove(cast_.back().track));
                cast_.pop_back();
            }
            EXPECT_TRUE(recorder.end_tick(step));
        }
    }

    Bytes bytes;
    std::map<std::pair<std::size_t, std::int64_t>, std::string> moments;
    Lines happenings;

private:
    struct Member {
        TrackId track;
        Agent agent;
        bool robot = false;
        std::map<std::string, double> extra_priority;
        std::map<std::string, bool> switched_off;
    };

    std::size_t roll(std::size_t sides) { return dice_() % sides; }
    double amount() { return std::array{0.0, 3.0, 0.5, 0.1, 1e40}[roll(5)]; }

    void join(Recorder& recorder) {
        const bool robot = joined_++ % 2 == 0;
        const TrackId track = *recorder.add(robot ? "robot" : "porter", "red");
        cast_.push_back({track, Agent(robot ? *robots_.get() : Blueprint(domain_of(porter_file))), robot});
    }

    void meddle(Member& member) {
        Agent& agent = member.agent;
        const Domain domain = agent.domain();
        const ActionId action(roll(domain.actions().size()));
        // Top-level goals, which no change of parts takes away.
        const GoalId goal(roll(2));
        switch (roll(24)) {
            case 0: agent.enable(action, roll(2) == 0); break;
            case 1: agent.reweight(action, 2, amount()); break;
            case 2: agent.enable(goal, !(member.switched_off[domain[goal].name] = roll(3) == 0)); break;
            case 3: agent.reweight(goal, 1, member.extra_priority[domain[goal].name] = -amount()); break;
            case 4: agent.set_position({amount(), -amount(), 1}); break;
            case 5:
                agent.set_target(TargetId(0), roll(3) == 0 ? Target::missing() : Target::at({amount(), 2, 0}));
                break;
            case 6: agent.damage(SlotId(roll(3)), 7.5); break;
            case 7: agent.set(FactId(1), member.robot ? 0 : -amount()); break;
            case 8: agent.set_active(roll(4) != 0); break;
            case 9: agent.set_controller(roll(4) == 0 ? ControllerKind::player : ControllerKind::planner); break;
            case 10: agent.set_rule(action, roll(2) == 0 ? ActionRule() : [](StateView) { return 1.0; }); break;
            case 11: agent.set_options({.nodes_per_tick = 1 + roll(3), .max_nodes = 500}); break;
            case 12:
                if (!member.robot) break;
                agent.damage(SlotId(1), 50);
                agent.adopt(*robots_.with_part(domain, "left", std::array{"hammer", "laser", "flag"}[roll(3)]));
                break;
            default: break;
        }
    }

    void play(Recorder& recorder, Member& member) {
        Agent& agent = member.agent;
        const std::string prefix = std::to_string(tick_) + ' ' + std::to_string(member.track.index()) + ' ';
        // One that sits a tick out still shows the events of its last.
        if (roll(8) != 0) {
            meddle(member);
            EXPECT_TRUE(agent.tick(step));
            for (const Event& event : agent.events()) {
                const std::string words = describe(agent, event);
                happenings.push_back(prefix + words.substr(0, words.find(';')));
            }
        }
        const Point shown = member.robot ? Point{0.25 * tick_, 0, 0} : agent.position();
        EXPECT_TRUE(member.robot ? recorder.record(member.track, agent, shown) : recorder.record(member.track, agent));
        moments[{member.track.index(), tick_}] = summary(observe(member, shown));
        if (roll(30) != 0) return;
        EXPECT_TRUE(recorder.note(member.track, "sneezes"));
        happenings.push_back(prefix + "sneezes");
    }

    static Recording::Moment observe(Member& member, Point shown) {
        const Agent& agent = member.agent;
        const Domain& domain = agent.domain();
        Recording::Moment seen{domain, State(agent.state()), shown, agent.position()};
        for (std::size_t i = 0; i < domain.targets().size(); ++i)
            seen.places.push_back(agent.target(TargetId(i)).place);
        for (std::size_t i = 0; i < domain.slots().size(); ++i) seen.health.push_back(agent.health(SlotId(i)));
        for (std::size_t i = 0; i < domain.goals().size(); ++i) {
            const std::string& name = domain.goals()[i].name;
            seen.goals.push_back({member.switched_off[name] ? GoalStatus::disabled : agent.status(GoalId(i)), 1,
                                  member.extra_priority[name]});
        }
        seen.overlay = agent.overlay();
        for (const Overlay::Entry& entry : agent.overlay().entries()) {
            if (entry.rule) seen.ruled.push_back(entry.action);
            seen.overlay.set_rule(entry.action, {});
        }
        seen.goal = agent.goal();
        seen.action = agent.action();
        seen.plan.assign(agent.plan().begin(), agent.plan().end());
        seen.controller = agent.controller();
        seen.active = agent.active();
        seen.thinking = agent.thinking();
        if (!seen.plan.empty() && !seen.action.valid()) seen.cooling = agent.cooldown(seen.plan.front());
        seen.max_nodes = agent.blueprint().options().max_nodes;
        return seen;
    }

    std::mt19937 dice_;
    BuildCache robots_{document_of(robot_file)};
    std::vector<Member> cast_;
    int tick_ = 0;
    int joined_ = 0;
};

inline void expect_tick_of(const Riot& riot, const Recording& recording, std::int64_t tick) {
    for (std::size_t track = 0; track < recording.tracks().size(); ++track) {
        const auto expected = riot.moments.find({track, tick});
        const auto moment = recording.moment(TrackId(track), tick);
        ASSERT_EQ(moment ? summary(*moment) : "", expected != riot.moments.end() ? expected->second : "")
            << "track " << track << " at tick " << tick;
    }
}

}  // namespace ploy::agent_test
