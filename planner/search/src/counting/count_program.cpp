#include "counting/count_program.hpp"

namespace ploy::detail {
namespace {

/// A count this near a whole number is that number.
constexpr double whole_tolerance = 1e-6;
/// The tableau stops growing here, at 2 MB. The bound is then weaker, and still holds.
constexpr std::size_t most_cells = 250'000;
constexpr std::size_t most_rounds = 200;

bool is_broken(double sum, double floor) { return sum < floor - 1e-7 * std::abs(floor) - 1e-300; }

}  // namespace

void CountProgram::reset(const CountTask& task, bool travels) {
    travels_ = travels;
    simplex_.reset(task.costs());
    rows_.clear();
    prefixes_.reset();
    members_.clear();
    uses_.clear();
    has_balance_row_.assign(task->quantities.size(), 0);
    has_visit_row_.assign(task->visit_rows.size(), 0);
    counts_.assign(task->columns.size(), 0);
    shares_.assign(task->columns.size(), 0);
    member_of_.assign(task->quantities.size(), {});
    effort_ += 200;
}

void CountProgram::set_state(const CountTask& task, const Word* state, bool with_prefixes) {
    if (std::exchange(with_prefixes_, with_prefixes)) {
        for (Row& row : rows_) {
            if (row.amount) row.amount = 0;
        }
    }
    prefixes_.reset();
    effort_ += bounds_.set_state(*task, state, travels_);
}

double CountProgram::visit_floor(const LinearTask& task, const VisitRow& row) const {
    const double value = bounds_.value(row.quantity);
    const bool ignored = !travels_ && task.quantities[row.flag].positions != 0;
    if (ignored || value < row.range.low || value > row.range.high) return -infinity;
    const bool visiting = bounds_.value(row.flag) > 0;
    if (row.kind == VisitRow::Kind::drain) return visiting ? round_up(shortfall(row.range.low, value), row.step) : 0;
    // Not `least_net`, which is rounded to whole gains. A refill may stop short of one.
    const Quantity& quantity = task.quantities[row.quantity];
    double least_net = shortfall(std::min(quantity.floor, value), value);
    if (quantity.goal.valid()) least_net = std::max(least_net, shortfall(task.thresholds[quantity.goal].value, value));
    return least_net + (visiting ? shortfall(value, row.range.high) : 0);
}

double CountProgram::floor_of(const LinearTask& task, const Row& row) const {
    if (row.balance.valid()) return bounds_.least_net(row.balance);
    if (row.visits.valid()) return visit_floor(task, task.visit_rows[row.visits]);
    double floor = 1;
    bool needed = false;
    for (const Member& member : std::span(members_).subspan(row.first_member, row.last_member - row.first_member)) {
        floor = std::min(floor, bounds_.deficit(member.threshold) / member.unit);
        needed = needed || bounds_.is_landmark(task, member.threshold);
    }
    return needed && floor > 0 ? row.amount.value_or(floor) : 0;
}

void CountProgram::add_row(const LinearTask& task, const Row& row, std::span<const Weight> weights) {
    rows_.push_back(row);
    simplex_.set_floor(simplex_.add_row(weights), floor_of(task, row));
}

void CountProgram::begin(const CountTask& task, std::span<const Limit> limits, double cutoff) {
    // Most landmarks were for other states or other branches by now.
    if (rows_.size() > 64 + 3 * task->quantities.size()) reset(task, travels_);
    cutoff_ = cutoff;
    solved_ = false;
    rounds_ = 0;
    bound_ = infinity;
    finished_ = !bounds_.propagate(task, limits);
    if (finished_) return;
    for (const ColumnId column : task->columns.ids())
        simplex_.set_bounds(column, bounds_.low(column), bounds_.high(column));
    for (const RowId row : rows_.ids()) simplex_.set_floor(row, floor_of(*task, rows_[row]));
    simplex_.begin();
    effort_ += 2 * task->columns.size() + 8 * rows_.size() + 4 * members_.size();
}

bool CountProgram::advance(const CountTask& task) {
    if (finished_) return true;
    const Simplex::Outcome outcome = simplex_.advance();
    if (outcome == Simplex::Outcome::working) return false;
    bound_ = task.round_cost(simplex_.bound());
    finished_ = true;
    if (outcome != Simplex::Outcome::optimal || bound_ >= cutoff_) return true;
    read_uses();
    const std::size_t rows = rows_.size();
    effort_ += supply_.find(*task, uses_, [this](ThresholdId need) { return bounds_.deficit(need); });
    if (simplex_.cells() < most_cells && ++rounds_ < most_rounds) {
        add_broken_sums(*task);
        if (rows_.size() == rows) add_broken_landmarks(task);
        if (rows_.size() == rows && with_prefixes_) add_prefixes(task);
    }
    finished_ = solved_ = rows_.size() == rows;
    if (!finished_) simplex_.begin();
    return finished_;
}

double CountProgram::bound_with(ColumnId column) const {
    return simplex_.bound() + (bounds_.low(column) == 0 ? simplex_.reduced_cost(column) : 0);
}

void CountProgram::read_uses() {
    for (const Use& use : uses_) counts_[use.column] = 0;
    uses_.clear();
    for (const ColumnId column : simplex_.present()) {
        double count = simplex_.value(column);
        if (const double whole = std::floor(count + 0.5); std::abs(count - whole) < whole_tolerance) count = whole;
        if (count > 0) uses_.push_back({column, counts_[column] = count});
    }
    std::ranges::sort(uses_, {}, &Use::column);
    effort_ += 6 * simplex_.present().size() + 12 * uses_.size();
}

void CountProgram::add_broken_sums(const LinearTask& task) {
    nets_.assign(task.quantities.size(), 0);
    visit_sums_.assign(task.visit_rows.size(), 0);
    for (const auto& [column, count] : uses_) {
        // A little is added to each term, so that rounding error in the counts breaks no row.
        const auto generous = [count = count](double weight) { return count * (weight + 1e-9 * std::abs(weight)); };
        for (const Change& change : task.columns[column].changes) nets_[change.quantity] += generous(change.gain);
        for (const auto& [row, weight] : task.columns[column].visit_weights) visit_sums_[row] += generous(weight);
        effort_ += 3 * (task.columns[column].changes.size() + task.columns[column].visit_weights.size());
    }
    for (const QuantityId quantity : nets_.ids()) {
        if (!is_broken(nets_[quantity], bounds_.least_net(quantity)) || simplex_.cells() >= most_cells) continue;
        if (std::exchange(has_balance_row_[quantity], 1) != 0) continue;
        weights_.clear();
        for (const Change& change : task.quantities[quantity].balance) weights_.push_back({change.column, change.gain});
        add_row(task, {.balance = quantity}, weights_);
    }
    for (const VisitRowId row : visit_sums_.ids()) {
        const VisitRow& visits = task.visit_rows[row];
        if (has_visit_row_[row] != 0 || !is_broken(visit_sums_[row], visit_floor(task, visits))) continue;
        if (simplex_.cells() >= most_cells) break;
        has_visit_row_[row] = 1;
        add_row(task, {.visits = row}, visits.weights);
    }
    effort_ += 2 * nets_.size() + 8 * visit_sums_.size();
}

void CountProgram::add_prefixes(const CountTask& task) {
    const Effort effort = prefixes_.find(task, bounds_, counts_, [&](const PrefixCuts::Cut& cut) {
        const auto first = static_cast<std::uint32_t>(members_.size());
        for (const ThresholdId gate : cut.gates) members_.push_back({gate, bounds_.deficit(gate)});
        const auto last = static_cast<std::uint32_t>(members_.size());
        add_row(*task, {.first_member = first, .last_member = last, .amount = cut.amount}, cut.weights);
    });
    effort_ += effort;
}

bool CountProgram::needs_member(const LinearTask& task, ColumnId column) const {
    return std::ranges::any_of(task.columns[column].needs, [&](ThresholdId need) {
        const ThresholdId member = member_of_[task.thresholds[need].quantity];
        return member.valid() && need >= member;
    });
}

bool CountProgram::try_landmark(const CountTask& task, std::uint32_t first) {
    weights_.clear();
    for (const Member& member : std::span(members_).subspan(first)) {
        for (const Change& change : task->quantity_of(member.threshold).raisers) {
            effort_ += 8;
            if (!task.usable(change.column) || needs_member(*task, change.column)) continue;
            double& share = shares_[change.column];
            if (share == 0) weights_.push_back({change.column});
            share = std::max({share, std::min(change.gain / member.unit, 1.0), 1e-300});
        }
    }
    double sum = 0;
    for (Weight& weight : weights_) {
        weight.weight = std::exchange(shares_[weight.column], 0);
        sum += weight.weight * counts_[weight.column];
    }
    // Rows that are only just broken would come in endless numbers.
    constexpr double enough = 0.999;
    if (sum >= enough) return false;
    add_row(*task, {.first_member = first, .last_member = static_cast<std::uint32_t>(members_.size())}, weights_);
    return true;
}

bool CountProgram::grow_landmark(const LinearTask& task, std::uint32_t first) {
    const std::size_t before = members_.size();
    for (std::size_t i = first; i < members_.size(); ++i) {
        for (const Change& change : task.quantity_of(members_[i].threshold).raisers) {
            effort_ += 2;
            if (counts_[change.column] == 0 || needs_member(task, change.column)) continue;
            const std::vector<ThresholdId>& needs = task.columns[change.column].needs;
            const auto lacking =
                std::ranges::find_if(needs, [&](ThresholdId need) { return !is_supplied(task, need); });
            if (lacking == needs.end()) continue;
            member_of_[task.thresholds[*lacking].quantity] = *lacking;
            members_.push_back({*lacking, bounds_.deficit(*lacking)});
        }
    }
    return members_.size() > before;
}

void CountProgram::add_broken_landmarks(const CountTask& task) {
    was_member_.assign(task->quantities.size(), 0);
    // Those found last are nearest the start, and give the smallest sets.
    for (const ThresholdId threshold : bounds_.landmarks() | std::views::reverse) {
        const QuantityId quantity = task->thresholds[threshold].quantity;
        if (is_supplied(*task, threshold) || was_member_[quantity] != 0 || simplex_.cells() >= most_cells) continue;
        const auto first = static_cast<std::uint32_t>(members_.size());
        members_.push_back({threshold, bounds_.deficit(threshold)});
        member_of_[quantity] = threshold;
        const auto touches_earlier = [&] {
            return std::ranges::any_of(std::span(members_).subspan(first), [&](const Member& member) {
                return was_member_[task->thresholds[member.threshold].quantity] != 0;
            });
        };
        const bool added = try_landmark(task, first) ||
                           (grow_landmark(*task, first) && !touches_earlier() && try_landmark(task, first));
        for (const Member& member : std::span(members_).subspan(first)) {
            member_of_[task->thresholds[member.threshold].quantity] = {};
            if (added) was_member_[task->thresholds[member.threshold].quantity] = 1;
        }
        if (!added) members_.resize(first);
    }
    effort_ += 5 * bounds_.landmarks().size();
}

std::optional<Branch> CountProgram::branch(const CountTask& task, const Pseudocosts& pseudocosts) const {
    const auto is_overlooked = [&](ThresholdId need) {
        return !is_supplied(*task, need) && !bounds_.is_landmark(*task, need);
    };
    std::optional<Branch> best;
    double best_score = -1;
    for (const auto& [column, count] : uses_) {
        const bool is_gated =
            bounds_.low(column) == 0 && std::ranges::any_of(task->columns[column].needs, is_overlooked);
        if (!is_gated && count == std::floor(count)) continue;
        const double score = pseudocosts.score(column, 1e-6 * bound_);
        if (score <= best_score) continue;
        best_score = score;
        best = {column, is_gated ? 1 : std::ceil(count), count};
    }
    return best;
}

}  // namespace ploy::detail
