#include "assertions.hpp"

#include <algorithm>

#include "ploy/agent/agent.hpp"
#include "ploy/core/text.hpp"

namespace ploy::sim::detail {
namespace {

using Status = model::Assertion::Status;

constexpr std::size_t most_facts_told = 4;

ThingAction step_at(const AgentView& agent, std::size_t index) {
    const std::span<const Thing> things = agent.mind->plan_things();
    return {agent.mind->plan()[index], index < things.size() ? things[index] : Thing::none};
}

std::vector<std::string> remaining_steps(const World& world, const AgentView& agent) {
    std::vector<std::string> steps(agent.mind->plan().size());
    for (std::size_t i = 0; i < steps.size(); ++i)
        steps[i] = name_of(*agent.domain, &world.things(), step_at(agent, i));
    return steps;
}

bool has_plan(const World& world, const AgentView& agent, std::span<const std::string> wanted) {
    if (agent.mind->plan().size() != wanted.size()) return false;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const ThingAction step = step_at(agent, i);
        if (!is_meant(wanted[i], (*agent.domain)[step.action].name, &world.things(), step.thing)) return false;
    }
    return true;
}

std::string values_read(WorldCondition& condition, const World& world, const AgentView& agent) {
    std::vector<std::string> values = condition.values(agent.facts, world.things());
    values.resize(std::min(values.size(), most_facts_told));
    return values.empty() ? "has no fact that changes it" : "has " + text::join(values, ", ", text::quote);
}

std::string status_in_words(Status status, const World& world, const AgentView& agent) {
    if (status == Status::winner) {
        if (world.winner()) return world.winner() == agent.team ? "wins" : "loses to " + text::quote(*world.winner());
        return world.decided() ? "draws" : "has not won, and nor has anyone";
    }
    if (agent.destroyed) return "is destroyed";
    if (status == Status::destroyed) return "is still standing";
    return lacks_plan(agent) ? "has no plan" : "has a plan";
}

/// Fails where the build lacks what the assertion names.
Result<WorldCondition> read_for(const model::Assertion& assertion, const World& world, const Domain& domain) {
    const auto type_of = [&](std::string_view name) {
        return (assertion.holds ? type_of_one : type_in_scene)(world.document(), world.scene(), name);
    };
    if (assertion.holds) return WorldCondition::read(*assertion.holds, domain, type_of);
    std::vector<std::string> actions = assertion.plans.value_or(std::vector<std::string>());
    if (const auto deed = deed_of(assertion); deed && deed->event) actions.push_back(deed->subject);
    for (const std::string& action : actions) {
        if (const auto found = domain.find_action(by_type(domain, action, type_of)); !found) return found.error();
    }
    if (assertion.pursues) {
        if (const auto found = domain.find_goal(by_type(domain, *assertion.pursues, type_of)); !found)
            return found.error();
    }
    return WorldCondition();
}

}  // namespace

bool lacks_plan(const AgentView& agent) {
    const Agent& mind = *agent.mind;
    const auto ends = [](const Event& event) {
        return event.kind == EventKind::finish || event.kind == EventKind::fail || event.kind == EventKind::cancel;
    };
    return !agent.destroyed && mind.active() && !agent.action.valid() && mind.plan().empty() && !mind.thinking() &&
           std::ranges::none_of(mind.events(), ends);
}

Cast::Cast(const model::Scene& scene, std::string name) : name_(std::move(name)) {
    const auto spawn = std::ranges::find(scene.spawns, name_, &model::Spawn::name);
    if (spawn != scene.spawns.end()) size_ = static_cast<std::size_t>(std::max(spawn->count.value_or(1), 1));
}

bool Cast::has(std::string_view agent) const {
    if (size_ == 1) return agent == name_;
    return agent.starts_with(name_) && agent.rfind('#') == name_.size();
}

Probe::Probe(const model::Assertion& assertion, const model::Scene& scene)
    : assertion_(assertion), deed_(deed_of(assertion)) {
    if (assertion.near_to) others_.emplace(scene, *assertion.near_to);
}

void Probe::look_round(const World& world) {
    for (Reading& reading : readings_) {
        if (reading.condition) reading.condition->forget_things();
    }
    landmarks_.clear();
    if (const auto& at = assertion_.at) {
        const bool deep = at->size() == 3 && world.dimensions() == 3;
        landmarks_.emplace_back(Handle(), Vec((*at)[0], (*at)[1], deep ? (*at)[2] : 0));
    }
    for (std::size_t i = 0; others_ && i < world.agent_count(); ++i) {
        const AgentView other = world.agent_at(i);
        if (others_->has(other.name)) landmarks_.emplace_back(other.handle, other.position);
    }
}

template <class Item>
bool Probe::is_subject(const World& world, const Domain& domain, const Item& item) {
    const auto& [id, thing] = item;
    if (is_meant(deed_->subject, domain[id].name, &world.things(), thing)) return true;
    std::string name = name_of(domain, &world.things(), item);
    if (std::ranges::find(seen_, name) == seen_.end()) seen_.push_back(std::move(name));
    return false;
}

bool Probe::is_true(const World& world, const AgentView& agent) {
    Reading& reading = reading_for(world, *agent.domain);
    if (deed_ && deed_->event) {
        return std::ranges::count_if(agent.mind->events(), [&](const Event& event) {
                   return event.kind == deed_->event &&
                          is_subject(world, agent.mind->domain_of(event), ThingAction{event.action, event.thing});
               }) > 0;
    }
    if (assertion_.plans) return has_plan(world, agent, *assertion_.plans);
    if (assertion_.holds) return reading.condition && reading.condition->holds(agent.facts, world.things());
    if (assertion_.pursues) {
        const auto is_it = [&](const ThingGoal& goal) {
            return goal.goal.valid() && is_subject(world, *agent.domain, goal);
        };
        for (std::size_t index = 0; index < agent.mind->running_count(); ++index) {
            if (is_it(agent.mind->running(index).goal())) return true;
        }
        return is_it({agent.goal, agent.mind->goal_thing()});
    }
    if (assertion_.is == Status::destroyed) return agent.destroyed;
    if (assertion_.is == Status::winner) return world.winner() == agent.team;
    if (assertion_.is) return lacks_plan(agent);
    const float nearest = gap(agent);
    least_gap_ = std::min(least_gap_, nearest);
    return nearest <= assertion_.distance.value_or(1);
}

std::string Probe::actual(const World& world, const AgentView& agent) {
    if (deed_ && deed_->event) return "does so";
    if (assertion_.is) return status_in_words(*assertion_.is, world, agent);
    if (assertion_.holds) {
        Reading& reading = reading_for(world, *agent.domain);
        return reading.condition ? values_read(*reading.condition, world, agent) : "lacks a fact that it names";
    }
    if (assertion_.plans) return "plans " + steps_in_words(remaining_steps(world, agent));
    if (assertion_.pursues) {
        const ThingGoal goal{agent.goal, agent.mind->goal_thing()};
        return agent.goal.valid() ? "pursues " + text::quote(name_of(*agent.domain, &world.things(), goal))
                                  : "has no goal";
    }
    const float nearest = gap(agent);
    return nearest == body::unbounded ? "has no one to be near" : "is " + in_hundredths(nearest) + " away";
}

std::string Probe::shortfall() const {
    if (least_gap_ != body::unbounded) return "comes no nearer than " + in_hundredths(least_gap_);
    if (!deed_) return {};
    return deed_->verb + (seen_.empty() ? "nothing" : "only " + text::list(text::names_of(seen_)));
}

std::optional<std::string> Probe::nonsense() const {
    const auto understood = [](const Reading& reading) { return static_cast<bool>(reading.condition); };
    if (readings_.empty() || std::ranges::any_of(readings_, understood)) return std::nullopt;
    return readings_.front().condition.error().diagnostics.front().message;
}

Probe::Reading& Probe::reading_for(const World& world, const Domain& domain) {
    const auto known = std::ranges::find(readings_, domain, &Reading::domain);
    if (known != readings_.end()) return *known;
    readings_.push_back({domain, read_for(assertion_, world, domain)});
    return readings_.back();
}

float Probe::gap(const AgentView& agent) const {
    float nearest = body::unbounded;
    for (const auto& [handle, position] : landmarks_) {
        if (handle != agent.handle) nearest = std::min(nearest, steering::distance(agent.position, position));
    }
    return nearest;
}

}  // namespace ploy::sim::detail
