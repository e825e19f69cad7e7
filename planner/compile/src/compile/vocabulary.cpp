#include "compile/vocabulary.hpp"

#include <cmath>
#include <set>

#include "domain/domain_data.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::detail {
namespace {

class Collector {
public:
    explicit Collector(std::shared_ptr<const model::Document> behaviour) : document_(*behaviour) {
        const model::Document& document = document_;
        vocabulary_.behaviour = std::move(behaviour);
        vocabulary_.part_indices = index_names(document.parts);
        vocabulary_.action_indices = index_names(document.actions);
        vocabulary_.goal_indices = index_names(document.goals);
        for (const model::Part& part : document.parts) {
            for (const model::PartState& state : part.states) add_stats(state.stats);
        }
    }

    void add(const model::Agent& agent) {
        add_stats(agent.stats);
        for (const model::Slot& slot : agent.slots) {
            vocabulary_.slots.try_emplace(slot.name);
            if (const std::size_t* part = slot.part ? look_up(vocabulary_.part_indices, *slot.part) : nullptr) {
                admit(slot.name, *part);
            }
            for (const std::string& kind : slot.accepts) admit_kind(slot.name, kind);
        }
    }

    Vocabulary take() { return std::move(vocabulary_); }

private:
    void add_stats(const std::vector<model::Stat>& stats) {
        for (const model::Stat& stat : stats) {
            const auto [entry, is_new] = vocabulary_.stat_indices.try_emplace(stat.name, vocabulary_.stats.size());
            if (is_new) vocabulary_.stats.push_back({stat.name});
            if (stat.value != std::floor(stat.value) || std::abs(stat.value) > limits::largest_int) {
                vocabulary_.stats[entry->second].whole = false;
            }
        }
    }

    void admit_kind(const std::string& slot, const std::string& kind) {
        if (!admitted_kinds_.emplace(slot, kind).second) return;
        for (std::size_t i = 0; i < document_.parts.size(); ++i) {
            if (document_.parts[i].kind == kind) admit(slot, i);
        }
    }

    void admit(const std::string& slot_name, std::size_t part_index) {
        if (!admitted_parts_.emplace(slot_name, part_index).second) return;
        Vocabulary::Slot& slot = vocabulary_.slots[slot_name];
        const model::Part& part = document_.parts[part_index];
        for (const model::PartState& state : part.states) {
            if (admitted_states_.emplace(slot_name, state.name).second && state.name != empty_state) {
                slot.states.push_back(state.name);
            }
        }
        for (const model::Fact& fact : part.facts)
            slot.facts.try_emplace(fact.name, Vocabulary::Member{fact.type, fact.values});
        for (const model::Action& action : part.actions) slot.actions.try_emplace(action.name);
    }

    const model::Document& document_;
    Vocabulary vocabulary_;
    std::set<std::pair<std::string_view, std::size_t>> admitted_parts_;
    std::set<std::pair<std::string_view, std::string_view>> admitted_kinds_;
    std::set<std::pair<std::string_view, std::string_view>> admitted_states_;
};

}  // namespace

std::shared_ptr<const model::Document> behaviour_in(const model::Document& document) {
    return std::make_shared<const model::Document>(model::Document{.name = document.name,
                                                                   .facts = document.facts,
                                                                   .actions = document.actions,
                                                                   .goals = document.goals,
                                                                   .parts = document.parts,
                                                                   .agents = document.agents});
}

Vocabulary collect_vocabulary(const std::shared_ptr<const model::Document>& behaviour, const model::Agent* extra) {
    Collector collector(behaviour);
    for (const model::Agent& agent : behaviour->agents) collector.add(agent);
    if (extra) collector.add(*extra);
    return collector.take();
}

}  // namespace ploy::detail

const ploy::model::Document& ploy::behaviour_of(const Domain& domain) { return *domain.data().vocabulary->behaviour; }
