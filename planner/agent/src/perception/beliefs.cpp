#include <algorithm>

#include "perception/perceiving.hpp"
#include "ploy/core/detail/hasher.hpp"

// The things of the types in `perception.of`, as one agent's searches take them.
namespace ploy::detail {
namespace {

bool must_notice(const PerceptionSetup& setup, const ThingRecord& record) {
    return std::ranges::any_of(setup.types, [&](ThingTypeId type) { return type.index() == record.type.index(); });
}

/// Appends the thing's facts, with those that the agent senses, and gives a hash of those.
std::uint64_t add_believed_facts(const AgentCore& agent, const Memory& memory, const ThingRecord& record,
                                 State& scratch) {
    const Domain& domain = agent.domain();
    const ThingTypeInfo& type = domain.thing_types()[record.type.index()];
    Hasher hasher;
    hasher.word(static_cast<std::uint64_t>(memory.subject.thing));
    agent.things()->bind(memory.subject.thing, domain, scratch);
    for (const MemorySense& sense : agent.analysis().perception.thing_senses) {
        const FactInfo& fact = domain[sense.fact];
        if (fact.thing_type.index() != record.type.index()) continue;
        const double value = sense.round(fact, sense.measure({&memory, 1}), agent.facts.state());
        domain.set(scratch, sense.fact, value);
        hasher.number(value);
    }
    const auto words = scratch.words().subspan(type.first_word, type.words);
    agent.perceiver->belief_words.insert(agent.perceiver->belief_words.end(), words.begin(), words.end());
    return hasher.value();
}

}  // namespace

void update_beliefs(AgentCore& agent) {
    Perceiver& perceiver = *agent.perceiver;
    perceiver.beliefs.clear();
    perceiver.belief_words.clear();
    const Things* things = agent.things();
    if (!things) return;
    State& scratch = agent.frame->workspace.before;
    scratch.assign(agent.facts.state());
    std::uint64_t facts = 0;
    std::uint64_t places = 0;
    for (const Memory& memory : perceiver.memories.all()) {
        const ThingRecord* record = things->data().find(memory.subject.thing);
        if (!record || !memory.noticed || perceiver.memories.is_missed(memory) ||
            !must_notice(agent.analysis().perception, *record))
            continue;
        perceiver.beliefs.push_back(
            {memory.subject.thing, memory.position, perceiver.belief_words.size(), ThingTypeId(record->type.index())});
        facts += add_believed_facts(agent, memory, *record, scratch);
        Hasher place;
        for (const double coordinate : memory.position) place.number(coordinate);
        places += place.value();
    }
    // Between ticks a handle may pass to a thing of a wider type, and a game's query must still read within bounds.
    perceiver.belief_words.resize(perceiver.belief_words.size() + scratch.words().size());
    std::ranges::sort(perceiver.beliefs, {}, &Belief::thing);
    perceiver.beliefs_as_of = things->data().changes.end();
    perceiver.things_added = things->data().next_order;

    if (std::exchange(perceiver.beliefs_seen, facts) != facts) agent.near->has_learnt = true;
    GoalSelection& goals = agent.planner.goals();
    const GoalId goal = goals.current().goal;
    const auto is_used = [&](ThingTypeId type) { return agent.analysis().things.uses(goal, type); };
    if (std::exchange(perceiver.places_seen, places) != places && goal.valid() &&
        std::ranges::any_of(agent.analysis().perception.types, is_used))
        goals.mark_drifted(goals.current());
}

void refresh_beliefs(const AgentCore& agent) {
    Perceiver& perceiver = *agent.perceiver;
    const Things* things = agent.things();
    if (!things || perceiver.beliefs.empty() ||
        std::exchange(perceiver.beliefs_as_of, things->data().changes.end()) == things->data().changes.end())
        return;
    const std::vector<std::uint64_t>& sensed = agent.analysis().perception.sensed_bits;
    std::erase_if(perceiver.beliefs, [&](const Belief& belief) {
        const ThingRecord* record = things->data().find(belief.thing);
        // Its handle may be another thing's by now.
        return !record || record->key.order >= perceiver.things_added;
    });
    for (const Belief& belief : perceiver.beliefs) {
        const ThingRecord& record = *things->data().find(belief.thing);
        const StateView words = things->data().words(record);
        const std::size_t first = agent.domain().thing_types()[record.type.index()].first_word;
        for (std::size_t i = 0; i < words.size(); ++i) {
            std::uint64_t& word = perceiver.belief_words[belief.first_word + i];
            word = (word & sensed[first + i]) | (words[i] & ~sensed[first + i]);
        }
    }
}

bool finds_it_gone(AgentCore& agent, const PlanStep& step) {
    const Memory* memory = agent.perceiver->memories.find(step.thing);
    const ThingRecord* record = agent.things() ? agent.things()->data().find(step.thing) : nullptr;
    if (!memory || !record || memory->age == 0 || !agent.domain()[step.action].travels ||
        !must_notice(agent.analysis().perception, *record))
        return false;
    constexpr double usual_within = 0.4;
    const double within = agent.domain().thing_types()[record->type.index()].within.value_or(usual_within);
    if (straight_distance(memory->position, record->key.position) <= within) return false;
    agent.perceiver->memories.miss(*memory);
    return true;
}

}  // namespace ploy::detail
