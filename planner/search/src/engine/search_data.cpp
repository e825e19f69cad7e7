#include "engine/search_data.hpp"

#include <algorithm>

#include "counting/linear_task.hpp"
#include "engine/action_cases.hpp"
#include "heuristics/pdb_sum_builder.hpp"
#include "things/thing_task.hpp"

namespace ploy {
namespace detail {
namespace {

/// The limit on entries in one table. A table at the upper limit takes some milliseconds to build and half a megabyte
/// to hold, so with many goals each gets less, which keeps loading short.
std::size_t largest_shared_table(std::size_t goals) {
    constexpr std::size_t over_all_goals = 1'400'000;
    return std::clamp(over_all_goals / goals, std::size_t{1} << 12U, std::size_t{1} << 18U);
}

}  // namespace

SearchData::SearchData(const DomainData& domain, std::size_t table_bytes)
    : domain_(domain),
      operators_(lower_actions(domain)),
      index_(operators_),
      writers_(domain.fields.size()),
      thing_writers_(domain.thing_types.empty() ? 0 : domain.fields.size()),
      table_bytes_per_goal_(table_bytes / std::max<std::size_t>(domain.goals.size(), 1)),
      goals_(domain.goals.size()) {
    whole_domain_.action_bits.resize(words_for(operators_.size()));
    whole_domain_.state_bits.resize(domain.words());
    for (std::size_t i = 0; i < domain.facts.size(); ++i) {
        whole_domain_.state_bits[domain.fields[i].word] |= domain.fields[i].bits();
    }
    packed_actions_.reserve(operators_.size());
    for (std::size_t i = 0; i < operators_.size(); ++i) {
        const ActionId action(i);
        add_packed_action(action);
        if (operators_[i].condition.never) continue;
        const bool is_own = !domain.actions[i].thing_type.valid();
        if (is_own) set_bit(whole_domain_.action_bits, i);
        (is_own ? whole_domain_.actions : whole_domain_.thing_actions).push_back(action);
        auto& writers = is_own ? writers_ : thing_writers_;
        if (domain.actions[i].target.valid()) targeted_.push_back(action);
        for (const auto& [fact, code] : operators_[i].constants) {
            const bool narrow = domain.fields[fact.index()].narrow();
            writers[fact.index()].push_back(
                {action, narrow ? std::optional(static_cast<std::uint8_t>(code)) : std::nullopt});
        }
        for (const ComputedEffect& update : operators_[i].updates) writers[update.fact.index()].push_back({action});
    }
}

SearchData::~SearchData() = default;

void SearchData::add_packed_action(ActionId action) {
    const Operator& op = (*this)[action];
    PackedAction packed{.cost = op.fixed_cost.value_or(0),
                        .first_write = static_cast<std::uint32_t>(word_writes_.size()),
                        .complete = op.plain() && index_.covers(action)};
    for (const auto& [fact, code] : op.constants) {
        const BitField& field = domain_.fields[fact.index()];
        const auto merge = [&, code = code](auto& write) {
            write.keep &= ~field.bits();
            write.bits |= code << field.shift;
        };
        if (field.word == 0) {
            merge(packed);
            continue;
        }
        const auto known = std::ranges::find(word_writes_.begin() + packed.first_write, word_writes_.end(), field.word,
                                             &WordWrite::word);
        merge(known != word_writes_.end() ? *known : word_writes_.emplace_back(WordWrite{.word = field.word}));
    }
    packed.write_count = static_cast<std::uint16_t>(word_writes_.size() - packed.first_write);
    packed_actions_.push_back(packed);
}

const Task& SearchData::make(GoalId goal) const {
    GoalCache& cache = goals_[goal.index()];
    const std::lock_guard lock(cache.mutex);
    if (!cache.task) {
        cache.task = std::make_unique<const Task>(make_task(*this, lower_goal(domain_, goal)));
        cache.ready_task.store(cache.task.get(), std::memory_order_release);
    }
    return *cache.task;
}

std::shared_ptr<const LinearTask> SearchData::linear_task(GoalId goal) const {
    const Task& goal_task = task(goal);
    GoalCache& cache = goals_[goal.index()];
    const std::lock_guard lock(cache.mutex);
    if (!cache.linear_task) {
        const Condition* const condition = &goal_task.goal;
        cache.linear_task = std::make_shared<const LinearTask>(make_linear_task(
            *this,
            {goal_task.actions, {&condition, 1}, domain_.initial, std::vector<bool>(domain_.targets.size(), true)}));
    }
    return cache.linear_task;
}

std::shared_ptr<const ThingTask> SearchData::thing_task(GoalId goal) const {
    const Task& goal_task = task(goal);
    GoalCache& cache = goals_[goal.index()];
    const std::lock_guard lock(cache.mutex);
    if (!cache.thing_task)
        cache.thing_task = std::make_shared<const ThingTask>(make_thing_task(*this, goal_task, false));
    return cache.thing_task;
}

NodeCount SearchData::build_tables(GoalId goal, NodeCount budget) const {
    const Task& goal_task = task(goal);
    GoalCache& cache = goals_[goal.index()];
    const std::lock_guard lock(cache.mutex);
    if (cache.tables) return 0;
    if (!cache.builder) {
        const std::size_t largest = largest_shared_table(goals_.size());
        const std::size_t bytes = std::min(table_bytes_per_goal_, 32'768 + 2 * largest * sizeof(Distance));
        cache.builder = std::make_unique<PdbSumBuilder>(*this, goal_task,
                                                        PdbSumOptions{.actions = goal_task.actions,
                                                                      .ranges = domain_.ranges,
                                                                      .samples = sample_states(*this, goal_task),
                                                                      .largest_table = largest,
                                                                      .bytes = bytes,
                                                                      .any_start = true});
    }
    NodeCount used = 0;
    while (used < budget && !cache.builder->finished()) used += to_nodes(cache.builder->step());
    if (cache.builder->finished()) {
        cache.tables = std::make_unique<const PdbSum>(cache.builder->take());
        cache.builder.reset();
        cache.ready_tables.store(cache.tables.get(), std::memory_order_release);
    }
    return used;
}

NodeCount SearchData::build_tables_after_search(GoalId goal, NodeCount budget) const {
    return goals_[goal.index()].searched.exchange(true) ? build_tables(goal, budget) : 0;
}

bool SearchData::prepare(NodeCount budget) const {
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        const GoalId goal(i);
        if (goals_[i].prepared.load(std::memory_order_acquire)) continue;
        if (budget == 0) return false;
        const Task& goal_task = task(goal);
        const auto spend = [&budget](NodeCount used) { budget -= std::min(budget, used); };
        spend(to_nodes(20 * (domain_.fields.size() + goal_task.actions.size())));
        if (!goal_task.mostly_counts) spend(build_tables(goal, std::max<NodeCount>(budget, 1)));
        if (!goal_task.mostly_counts && !tables(goal)) return false;
        if (goal_task.has_counters || !targeted_.empty()) spend(to_nodes(400 * linear_task(goal)->size));
        goals_[i].prepared.store(true, std::memory_order_release);
    }
    return true;
}

std::size_t SearchData::table_bytes() const {
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        if (const PdbSum* sum = tables(GoalId(i))) bytes += sum->bytes();
    }
    return bytes;
}

}  // namespace detail

StateView Domain::relevant_bits(GoalId goal) const {
    goal = data_->own.goal(goal);
    return goal.valid() ? detail::searched_domain(*this).data().search_data->task(goal).state_bits : StateView();
}

bool Domain::can_serve(ActionId action, GoalId goal) const {
    action = data_->own.action(action);
    goal = data_->own.goal(goal);
    if (!action.valid() || !goal.valid()) return false;
    if (!data_->cases) return data_->search_data->task(goal).has(action);
    const detail::Task& task = data_->cases->domain.data().search_data->task(goal);
    return std::ranges::any_of(data_->cases->of(action), [&](std::size_t one) { return task.has(ActionId(one)); });
}

bool Domain::prepare(NodeCount budget) const {
    return detail::searched_domain(*this).data().search_data->prepare(budget);
}

bool Domain::has_lazy_tables() const { return data_->lazy_tables; }

std::size_t Domain::table_bytes() const {
    return data_->search_data->table_bytes() + (data_->cases ? data_->cases->domain.table_bytes() : 0);
}

}  // namespace ploy
