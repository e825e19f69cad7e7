#include "counting/tour_bound.hpp"

namespace ploy::detail {
namespace {

/// Errands that can be done in any order have too many sets. The CountProgram is good at those.
constexpr Effort most_tour_effort = 400'000;
constexpr std::size_t most_tour_bits = 1024;
constexpr std::uint32_t no_bit = 0;

}  // namespace

void TourBound::list_deeds(const CountTask& task, const CountBounds& bounds) {
    deeds_.clear();
    moves_.clear();
    wanted_.clear();
    bits_.assign(task->thresholds.size(), no_bit);
    listed_.assign(task->columns.size(), 0);
    const auto want = [&](ThresholdId threshold) {
        if (bounds.deficit(threshold) <= 0 || bits_[threshold] != no_bit) return;
        bits_[threshold] = static_cast<std::uint32_t>(word_bits + wanted_.size());
        wanted_.push_back(threshold);
    };
    const auto list = [&](ColumnId id) {
        if (!task.usable(id) || std::exchange(listed_[id], 1) != 0) return;
        const Column& column = task->columns[id];
        Deed deed{id, ~Word{0}};
        for (const ThresholdId need : column.needs) {
            if (const Word positions = task->quantity_of(need).positions) deed.positions &= positions;
            want(need);
        }
        (column.destination ? moves_ : deeds_).push_back(deed);
    };
    for (const ThresholdId landmark : bounds.landmarks()) want(landmark);
    for (const ColumnId column : task->columns.ids()) {
        if (task->columns[column].destination || bounds.low(column) > 0) list(column);
    }
    for (std::size_t next = 0; next < wanted_.size();) {
        for (const Change& change : task->quantity_of(wanted_[next++]).raisers) list(change.column);
    }
    // Those far from the goal tend to happen first.
    std::ranges::sort(deeds_, std::greater(), &Deed::column);
}

void TourBound::fill_masks(const LinearTask& task, const CountBounds& bounds) {
    goal_.assign(words_, 0);
    for (const ThresholdId landmark : bounds.landmarks()) set_bit(goal_, bits_[landmark]);
    // The first word is the positions where the plan may end.
    goal_[0] = ~Word{0};
    for (const ThresholdId need : task.goal) {
        if (const Word positions = task.quantity_of(need).positions) goal_[0] &= positions;
    }
    masks_.assign(2 * words_ * (deeds_.size() + moves_.size()), 0);
    std::size_t row = 0;
    std::size_t forced_bit = word_bits + wanted_.size();
    const auto fill = [&](Deed& deed) {
        deed.masks = 2 * words_ * row++;
        const std::span<Word> needs(&masks_[deed.masks], words_);
        const std::span<Word> gives(&masks_[deed.masks + words_], words_);
        for (const ThresholdId need : task.columns[deed.column].needs) {
            if (bits_[need] != no_bit) set_bit(needs, bits_[need]);
        }
        for (const Change& change : task.columns[deed.column].changes) {
            const Quantity& quantity = task.quantities[change.quantity];
            for (std::size_t i = quantity.first_threshold; change.gain > 0 && i < quantity.last_threshold; ++i) {
                if (bits_[ThresholdId(i)] != no_bit) set_bit(gives, bits_[ThresholdId(i)]);
            }
        }
        if (bounds.low(deed.column) == 0) return;
        set_bit(goal_, forced_bit);
        set_bit(gives, forced_bit++);
    };
    std::ranges::for_each(deeds_, fill);
    std::ranges::for_each(moves_, fill);
}

Effort TourBound::begin(const CountTask& task, const CountBounds& bounds, const Word* state) {
    list_deeds(task, bounds);
    tour_.clear();
    bound_ = 0;
    spent_ = 0;
    effort_ = 200 + 10 * task->size;
    const std::size_t bits = wanted_.size() + deeds_.size();
    finished_ = bits > most_tour_bits;
    if (finished_) return effort_;
    words_ = 1 + words_for(bits);
    fill_masks(*task, bounds);
    nodes_.clear(words_);
    open_.clear();
    next_.assign(words_, 0);
    next_[0] = task->position.code(state);
    arrive(no_node, {}, 0);
    return std::exchange(effort_, 0);
}

bool TourBound::allows(const Deed& deed, const Word* state) const {
    if ((deed.positions >> state[0] & 1U) == 0) return false;
    for (std::size_t i = 1; i < words_; ++i) {
        if ((masks_[deed.masks + i] & ~state[i]) != 0) return false;
    }
    return true;
}

bool TourBound::perform(const Deed& deed) {
    if (!allows(deed, next_.data())) return false;
    Word added = 0;
    for (std::size_t i = 1; i < words_; ++i) {
        added |= masks_[deed.masks + words_ + i] & ~next_[i];
        next_[i] |= masks_[deed.masks + words_ + i];
    }
    return added != 0;
}

void TourBound::arrive(NodeIndex parent, ColumnId move, double cost) {
    for (bool more = true; more; effort_ += 2 * deeds_.size() * words_) {
        more = false;
        for (const Deed& deed : deeds_) more = perform(deed) || more;
    }
    const auto [index, is_new] = nodes_.intern<0>(next_.data());
    effort_ += 50;
    if (!is_new && nodes_[index].cost <= cost) return;
    nodes_[index] = {.cost = cost, .parent = parent, .action = ActionId(move.index()), .open = true};
    open_.push(cost, 0, index);
}

Effort TourBound::advance(const CountTask& task) {
    if (open_.empty()) {
        bound_ = infinity;
        finished_ = true;
        return 0;
    }
    const NodeIndex index = open_.pop();
    if (!std::exchange(nodes_[index].open, false)) return 30;
    bound_ = nodes_[index].cost;
    const auto covers = [](Word wanted, Word reached) { return (wanted & ~reached) == 0; };
    const Word* const state = nodes_.state(index);
    if ((goal_[0] >> state[0] & 1U) != 0 && std::equal(goal_.begin() + 1, goal_.end(), state + 1, covers)) {
        for (NodeIndex at = index; nodes_[at].parent != no_node; at = nodes_[at].parent) {
            const ColumnId move(nodes_[at].action.index());
            const auto known = std::ranges::find(tour_, move, &Use::column);
            ++(known == tour_.end() ? tour_.emplace_back(Use{move}) : *known).count;
        }
        finished_ = true;
        return 100;
    }
    for (const Deed& move : moves_) {
        if (!allows(move, nodes_.state(index))) continue;
        std::copy_n(nodes_.state(index), words_, next_.begin());
        next_[0] = *task->columns[move.column].destination;
        arrive(index, move.column, bound_ + task.costs()[move.column]);
    }
    effort_ += 40 + 2 * moves_.size();
    spent_ += effort_;
    finished_ = spent_ > most_tour_effort;
    return std::exchange(effort_, 0);
}

}  // namespace ploy::detail
