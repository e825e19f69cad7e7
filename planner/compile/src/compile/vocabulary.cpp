#include "compile/vocabulary.hpp"

#include <cmath>
#include <set>

#include "domain/domain_data.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/model/curve.hpp"
#include "ploy/model/detail/built_in_kinds.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::detail {
namespace {

class Collector {
public:
    explicit Collector(Vocabulary& vocabulary) : vocabulary_(vocabulary), parts_(vocabulary.behaviour->parts) {
        for (const model::Part& part : parts_) {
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

    void add_tags(const std::vector<model::Action>& actions) {
        for (const model::Action& action : actions) {
            const std::string_view tag = action.target ? model::open_tag(*action.target) : std::string_view();
            if (action.each && tag == *action.each) {
                for (const std::string& value : vocabulary_.list(tag).values) add_tag(value);
            } else {
                add_tag(tag);
            }
        }
    }

private:
    void add_tag(std::string_view tag) {
        if (!tag.empty() && seen_tags_.insert(tag).second) vocabulary_.tags.push_back(tag);
    }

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
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            if (parts_[i].kind == kind) admit(slot, i);
        }
    }

    void admit(const std::string& slot_name, std::size_t part_index) {
        if (!admitted_parts_.emplace(slot_name, part_index).second) return;
        Vocabulary::Slot& slot = vocabulary_.slots[slot_name];
        const model::Part& part = parts_[part_index];
        for (const model::PartState& state : part.states) {
            if (admitted_states_.emplace(slot_name, state.name).second && state.name != empty_state) {
                slot.states.push_back(state.name);
            }
        }
        for (const model::Fact& fact : part.facts) slot.facts.try_emplace(fact.name, &fact);
        for (const model::Action& action : part.actions) slot.actions.try_emplace(action.name, &action);
    }

    Vocabulary& vocabulary_;
    const std::vector<model::Part>& parts_;
    std::set<std::string_view> seen_tags_;
    std::set<std::pair<std::string_view, std::size_t>> admitted_parts_;
    std::set<std::pair<std::string_view, std::string_view>> admitted_kinds_;
    std::set<std::pair<std::string_view, std::string_view>> admitted_states_;
};

}  // namespace

const model::ValueList& Vocabulary::list(std::string_view name) const {
    static const model::ValueList stand_in{.values = {""}};
    const List* found = look_up(lists, name);
    return found && !found->written->values.empty() ? *found->written : stand_in;
}

const std::size_t* Vocabulary::position(const std::optional<std::string>& each, std::string_view value) const {
    static constexpr std::size_t in_stand_in = 0;
    if (!each || value.empty()) return nullptr;
    const List* found = look_up(lists, *each);
    return found && !found->positions.empty() ? look_up(found->positions, value) : &in_stand_in;
}

std::shared_ptr<const model::Document> behaviour_in(const model::Document& document) {
    model::Document copy{.name = document.name,
                         .facts = document.facts,
                         .actions = document.actions,
                         .goals = document.goals,
                         .parts = document.parts,
                         .agents = document.agents,
                         .thing_types = document.thing_types,
                         .lists = document.lists,
                         .curves = document.curves};
    return std::make_shared<const model::Document>(std::move(copy));
}

std::shared_ptr<const Vocabulary> collect_vocabulary(std::shared_ptr<const model::Document> behaviour,
                                                     const model::Agent* extra) {
    Vocabulary vocabulary{.part_indices = index_names(behaviour->parts),
                          .action_indices = index_names(behaviour->actions),
                          .goal_indices = index_names(behaviour->goals),
                          .behaviour = std::move(behaviour)};
    for (const model::ValueList& list : vocabulary.behaviour->lists) {
        const auto [entry, is_new] = vocabulary.lists.try_emplace(list.name, Vocabulary::List{&list});
        for (std::size_t i = 0; is_new && i < list.values.size(); ++i)
            entry->second.positions.try_emplace(list.values[i], i);
    }
    for (const model::Curve& curve : vocabulary.behaviour->curves) {
        auto table = std::make_shared<const Lookup>(model::CurveFunction::table_of(curve));
        vocabulary.curves.try_emplace(curve.name, Vocabulary::Curve{vocabulary.curves.size(), std::move(table)});
    }
    Collector collector(vocabulary);
    for (const model::Agent& agent : vocabulary.behaviour->agents) collector.add(agent);
    if (extra) collector.add(*extra);
    collector.add_tags(vocabulary.behaviour->actions);
    for (const model::Part& part : vocabulary.behaviour->parts) collector.add_tags(part.actions);
    return std::make_shared<const Vocabulary>(std::move(vocabulary));
}

}  // namespace ploy::detail

const ploy::model::Document& ploy::behaviour_of(const Domain& domain) { return *domain.data().vocabulary->behaviour; }
