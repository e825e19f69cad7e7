#include "engine/task.hpp"

#include <algorithm>

#include "engine/search_data.hpp"

namespace ploy::detail {
namespace {

/// Works back from the goal: a value is needed if something relevant reads it, and an action is relevant if it
/// can write a needed value.
class Relevance {
public:
    Relevance(const SearchData& search_data, Task& task)
        : search_data_(search_data), domain_(search_data.domain()), task_(task), needed_(domain_.fields.size()) {
        task.action_bits.resize(words_for(domain_.actions.size()));
        task.state_bits.resize(domain_.words());
    }

    void analyse() {
        need(task_.goal);
        // Any search may be asked to keep these met.
        for (std::size_t goal = 0; goal < domain_.goals.size(); ++goal) {
            if (domain_.goals[goal].hold) need(lower_goal(domain_, GoalId(goal)));
        }
        for (std::size_t next = 0; next < task_.actions.size();) need_inputs(task_.actions[next++]);

        for (const ActionId action : task_.actions) {
            for (const ComputedEffect& update : search_data_[action].updates) {
                const bool dropped = update.risk == EffectRisk::overflow_only && needed_[update.fact.index()].none();
                if (dropped) task_.dropped_counters.push_back(update.fact);
            }
        }
        std::ranges::sort(task_.dropped_counters);
        const auto repeats = std::ranges::unique(task_.dropped_counters);
        task_.dropped_counters.erase(repeats.begin(), repeats.end());
    }

private:
    void include(ActionId action) {
        if (has_bit(task_.action_bits, action.index()) || search_data_[action].condition.never) return;
        set_bit(task_.action_bits, action.index());
        task_.actions.push_back(action);
    }

    void need(FactId fact, const ValueSet& values) {
        ValueSet& needed = needed_[fact.index()];
        if ((values & ~needed).none()) return;
        if (needed.none()) {
            const BitField& field = domain_.fields[fact.index()];
            task_.state_bits[field.word] |= field.bits();
            task_.facts.push_back(fact);
        }
        needed |= values;
        for (const Writer& writer : search_data_.writers(fact)) {
            if (!writer.code || values[*writer.code]) include(writer.action);
        }
    }

    void need(const Expression& expression) {
        for (const FactId fact : expression.reads()) need(fact, ~ValueSet());
    }

    void need(const Condition& condition) {
        for (const FactTest& test : condition.tests) need(test.fact, test.allowed);
        for (const Expression& guard : condition.guards) need(guard);
    }

    void need_inputs(ActionId action) {
        const Operator& op = search_data_[action];
        need(op.condition);
        need(*op.cost);
        for (const ComputedEffect& update : op.updates) {
            if (update.risk == EffectRisk::may_fail) need(update.fact, ~ValueSet());
            if (needed_[update.fact.index()].any()) {
                need(*update.value);
            } else {
                waiting_.push_back(&update);
            }
        }
        if (domain_.actions[action.index()].target.valid()) need_travel();
        if (action == task_.actions.back()) need_waiting();
    }

    /// An update's inputs are needed once its fact is, which may be found out after its action was looked at.
    void need_waiting() {
        for (std::size_t before = 0; before != waiting_.size();) {
            before = waiting_.size();
            std::erase_if(waiting_, [this](const ComputedEffect* update) {
                if (needed_[update->fact.index()].none()) return false;
                need(*update->value);
                return true;
            });
        }
    }

    /// Where the cost of travel varies, any action with a target may be worth taking just to get somewhere early.
    void need_travel() {
        if (std::exchange(travels_, true) || domain_.travel_cost.reads().empty()) return;
        need(domain_.travel_cost);
        for (std::size_t i = 0; i < domain_.actions.size(); ++i) {
            if (domain_.actions[i].target.valid()) include(ActionId(i));
        }
    }

    const SearchData& search_data_;
    const DomainData& domain_;
    Task& task_;
    std::vector<ValueSet> needed_;
    std::vector<const ComputedEffect*> waiting_;
    bool travels_ = false;
};

}  // namespace

Task make_task(const SearchData& search_data, Condition goal) {
    Task task{.goal = std::move(goal)};
    Relevance(search_data, task).analyse();
    return task;
}

}  // namespace ploy::detail
