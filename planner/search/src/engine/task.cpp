#include "engine/task.hpp"

#include <algorithm>

#include "engine/code_analysis.hpp"
#include "engine/search_data.hpp"

namespace ploy::detail {
namespace {

/// Works back from the goal: a value is needed if something relevant reads it, and an action is relevant if it can
/// write a needed value. A wide number is needed to rise, to fall or both, so a recipe that only uses up what is
/// needed to rise is left out.
class Relevance {
public:
    Relevance(const SearchData& search_data, Task& task)
        : search_data_(search_data),
          domain_(search_data.domain()),
          task_(task),
          needed_(domain_.fields.size()),
          wanted_(domain_.fields.size()) {
        task.action_bits.resize(words_for(domain_.actions.size()));
        task.state_bits.resize(domain_.words());
    }

    void analyse() {
        need(task_.goal);
        // Any search may be asked to keep these met.
        for (std::size_t goal = 0; goal < domain_.goals.size(); ++goal) {
            if (domain_.goals[goal].hold) need(lower_goal(domain_, GoalId(goal)));
        }
        for (std::size_t action = 0, fact = 0; action < task_.actions.size() || fact < rewanted_.size();) {
            if (fact < rewanted_.size()) {
                visit_writers(rewanted_[fact++]);
            } else {
                need_inputs(task_.actions[action++]);
            }
        }
        list_dropped_counters();
        set_thing_actions_apart();
        weigh_counters();
    }

private:
    void include(ActionId action) {
        if (has_bit(task_.action_bits, action.index()) || search_data_[action].condition.never) return;
        set_bit(task_.action_bits, action.index());
        task_.actions.push_back(action);
    }

    void keep(FactId fact) {
        const BitField& field = domain_.fields[fact.index()];
        if ((task_.state_bits[field.word] & field.bits()) != 0) return;
        task_.facts.push_back(fact);
        task_.state_bits[field.word] |= field.bits();
        const auto count = std::ranges::find(domain_.counts, fact, &CountInfo::fact);
        if (count != domain_.counts.end()) need(count->condition, both_ways);
    }

    template <class Visit>
    void for_each_writer(FactId fact, Visit visit) const {
        std::ranges::for_each(search_data_.writers(fact), visit);
        std::ranges::for_each(search_data_.thing_writers(fact), visit);
    }

    void set_thing_actions_apart() {
        for (const ActionId action : task_.actions) {
            if (!domain_.actions[action.index()].thing_type.valid()) continue;
            task_.thing_actions.push_back(action);
            clear_bit(task_.action_bits, action.index());
        }
        std::erase_if(task_.actions, [&](ActionId action) { return !has_bit(task_.action_bits, action.index()); });
        std::ranges::sort(task_.thing_actions);
    }

    /// Among things, a small number is treated as a wide one. Otherwise one stock or need that every action uses up
    /// would make them all relevant, such as taking each of 30 kinds of item.
    [[nodiscard]] bool is_needed_by_value(FactId fact) const {
        return domain_.fields[fact.index()].narrow() && !(has_thing_actions_ && is_number(domain_, fact));
    }

    /// The ways in which moving a number can bring it among the values.
    [[nodiscard]] Directions ways_into(FactId fact, const ValueSet& values) const {
        Directions ways;
        for (std::size_t code = 1; static_cast<double>(code) < domain_.value_count(fact); ++code) {
            if (values[code] != values[code - 1]) ways = ways | (values[code] ? upward : downward);
        }
        return ways;
    }

    [[nodiscard]] Directions moves_of(const ComputedEffect& update) const {
        if (is_needed_by_value(update.fact) || !domain_.fields[update.fact.index()].narrow()) return update.moves;
        const Interval change = change_of(update.value->program().code, update.fact, domain_.ranges);
        return {!(change.high <= 0), !(change.low >= 0)};
    }

    void need(FactId fact, const ValueSet& values) {
        if (!is_needed_by_value(fact)) return note_wanted(fact, ways_into(fact, values));
        ValueSet& needed = needed_[fact.index()];
        if ((values & ~needed).none()) return;
        needed |= values;
        for_each_writer(fact, [&](const Writer& writer) {
            if (!writer.code || values[*writer.code]) include(writer.action);
        });
        note_wanted(fact, both_ways);
    }

    void need(FactId fact, Directions directions) {
        if (is_needed_by_value(fact)) return need(fact, ~ValueSet());
        note_wanted(fact, directions);
    }

    void note_wanted(FactId fact, Directions directions) {
        keep(fact);
        Directions& wanted = wanted_[fact.index()];
        if (std::exchange(wanted, wanted | directions) != wanted) rewanted_.push_back(fact);
    }

    void need(const Expression& expression, Directions directions) {
        const auto is_narrow = [this](FactId fact) { return is_needed_by_value(fact); };
        if (directions == both_ways || std::ranges::all_of(expression.reads(), is_narrow)) {
            for (const FactId fact : expression.reads()) need(fact, both_ways);
            return;
        }
        for (const auto& [fact, moves] : helpful_moves(expression.program().code, directions)) need(fact, moves);
    }

    void need(const Condition& condition) {
        for (const FactTest& test : condition.tests) need(test.fact, test.allowed);
        for (const Expression& guard : condition.guards) need(guard, upward);
    }

    [[nodiscard]] const ComputedEffect* update_of(ActionId action, FactId fact) const {
        const std::vector<ComputedEffect>& updates = search_data_[action].updates;
        const auto found = std::ranges::find(updates, fact, &ComputedEffect::fact);
        return found == updates.end() ? nullptr : &*found;
    }

    /// The fact is wanted in more ways than before.
    void visit_writers(FactId fact) {
        const Directions wanted = wanted_[fact.index()];
        for_each_writer(fact, [&](const Writer& writer) {
            if (writer.code && is_needed_by_value(fact)) return;
            const ComputedEffect* update = update_of(writer.action, fact);
            const Directions moves = update ? moves_of(*update) : both_ways;
            if (!update || (wanted.up && moves.up) || (wanted.down && moves.down)) include(writer.action);
            if (update && has_bit(task_.action_bits, writer.action.index())) need(*update->value, wanted);
        });
    }

    void need_inputs(ActionId action) {
        const Operator& op = search_data_[action];
        need(op.condition);
        need(*op.cost, both_ways);
        for (const ComputedEffect& update : op.updates) {
            if (update.risk == EffectRisk::may_fail) {
                keep(update.fact);
                need(*update.value, update.safer);
            }
            if (wanted_[update.fact.index()].any()) need(*update.value, wanted_[update.fact.index()]);
        }
        if (domain_.actions[action.index()].travels) need_travel();
    }

    /// Where the cost of travel varies, any action that travels may be worth taking just to get somewhere early.
    void need_travel() {
        if (std::exchange(travels_, true) || domain_.travel_cost.reads().empty()) return;
        need(domain_.travel_cost, both_ways);
        for (std::size_t i = 0; i < domain_.actions.size(); ++i) {
            if (domain_.actions[i].travels) include(ActionId(i));
        }
    }

    void list_dropped_counters() {
        for (const ActionId action : task_.actions) {
            for (const ComputedEffect& update : search_data_[action].updates) {
                const bool dropped =
                    update.risk == EffectRisk::overflow_only && wanted_[update.fact.index()] != both_ways;
                if (dropped) task_.open_counters.push_back(update.fact);
            }
        }
        std::ranges::sort(task_.open_counters);
        const auto repeats = std::ranges::unique(task_.open_counters);
        task_.open_counters.erase(repeats.begin(), repeats.end());
    }

    void weigh_counters() {
        constexpr double most_values = 1024;
        /// Some hundreds of times what a table holds.
        constexpr double too_many_for_tables = 1 << 26;
        std::size_t counters = 0;
        std::size_t changing = 0;
        double combinations = 1;
        for (const FactId fact : task_.facts) {
            bool is_written = false;
            bool counts = false;
            for (const Writer& writer : search_data_.writers(fact)) {
                if (!has_bit(task_.action_bits, writer.action.index())) continue;
                is_written = true;
                counts = counts || (!writer.code && is_number(domain_, fact) && update_of(writer.action, fact));
            }
            changing += is_written ? 1 : 0;
            counters += counts ? 1 : 0;
            if (!counts || combinations > too_many_for_tables) continue;
            combinations *=
                domain_.fields[fact.index()].real ? most_values : std::min(domain_.value_count(fact), most_values);
        }
        task_.has_counters = counters > 0;
        task_.mostly_counts = 2 * counters > changing && combinations > too_many_for_tables;
    }

    const SearchData& search_data_;
    const DomainData& domain_;
    Task& task_;
    /// By fact id: the values needed of a narrow fact, and the ways in which any fact is wanted to move.
    std::vector<ValueSet> needed_;
    std::vector<Directions> wanted_;
    std::vector<FactId> rewanted_;
    bool travels_ = false;
    /// The actions of things come last.
    bool has_thing_actions_ = !domain_.actions.empty() && domain_.actions.back().thing_type.valid();
};

}  // namespace

Task make_task(const SearchData& search_data, Condition goal) {
    Task task{.goal = std::move(goal)};
    Relevance(search_data, task).analyse();
    const auto is_packed = [&](ActionId action) { return search_data.packed_actions()[action.index()].complete; };
    task.is_packed = !task.has_counters && std::ranges::all_of(task.actions, is_packed);
    return task;
}

}  // namespace ploy::detail
