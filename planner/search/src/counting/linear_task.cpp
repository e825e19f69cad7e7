#include "counting/linear_task.hpp"

#include <algorithm>
#include <map>

#include "counting/need_reader.hpp"
#include "engine/search_data.hpp"
#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

/// Each takes about 150 bytes.
constexpr std::size_t most_changes = 200'000;
/// With more places than this there is one trip to each, in place of one from every other.
constexpr std::size_t most_paired_places = 32;
/// The last band of a yield starts no higher than this.
constexpr int highest_band = 32;

/// The limits of the number types stand for no limit.
Interval opened(Interval bounds) {
    constexpr double huge = 1e15;
    return {bounds.low > -huge ? std::min(bounds.low, huge) : -infinity,
            bounds.high < huge ? std::max(bounds.high, -huge) : infinity};
}

void add_scaled(Interval& sum, Interval part, double weight) {
    part = opened(part);
    if (weight < 0) std::swap(part.low, part.high);
    sum = {decimal::add(sum.low, decimal::multiply(part.low, weight)),
           decimal::add(sum.high, decimal::multiply(part.high, weight))};
}

class LinearTaskBuilder {
public:
    LinearTaskBuilder(const SearchData& search_data, const LinearTaskSource& source)
        : search_data_(search_data), domain_(search_data.domain()), source_(source), ranges_(domain_.ranges) {}

    LinearTask build() {
        pin_unwritten_facts();
        read_needs();
        add_trips();
        number_thresholds();
        close_open_ranges();
        list_readers();
        for (const ColumnId column : task_.columns.ids()) {
            if (task_.columns[column].action.valid()) add_changes(column);
            task_.size += task_.columns[column].needs.size() + task_.columns[column].changes.size();
            if (task_.size > most_changes) return {.too_large = true};
        }
        index_changes();
        find_positions(task_, search_data_);
        add_visit_rows(task_, source_.start.data());
        for (std::size_t i = 0; i < ranges_.size(); ++i) {
            const bool narrowed = ranges_[i].low != domain_.ranges[i].low || ranges_[i].high != domain_.ranges[i].high;
            if (narrowed && (written_[i] || reader_.is_relied_on(FactId(i))))
                task_.assumptions.emplace_back(FactId(i), ranges_[i]);
        }
        return std::move(task_);
    }

private:
    /// Bounds on what an action makes of one fact.
    struct Write {
        FactId fact;
        Interval change;
        Interval after;
    };

    void pin_unwritten_facts() {
        written_.resize(ranges_.size());
        for (const ActionId action : source_.actions) {
            for (const ConstantEffect& effect : search_data_[action].constants) written_[effect.fact.index()] = true;
            for (const ComputedEffect& effect : search_data_[action].updates) written_[effect.fact.index()] = true;
        }
        for (std::size_t i = 0; i < ranges_.size(); ++i) {
            const double value = domain_.fields[i].read(source_.start.data());
            if (!written_[i]) ranges_[i] = {value, value};
        }
    }

    void read_needs() {
        for (const Condition* goal : source_.goals) {
            const NeedReader::Needs needs = reader_.of_condition(*goal);
            goal_.insert(goal_.end(), needs.begin(), needs.end());
        }
        keep_strongest(goal_);
        for (const ActionId action : source_.actions) {
            NeedReader::Needs needs = reader_.of_operator(search_data_[action]);
            const TargetId target = domain_.actions[action.index()].target;
            if (target.valid() && source_.located[target.index()]) {
                places_.push_back(target.index() + 1);
                needs.push_back(reader_.at_place(places_.back()));
            }
            add_columns(action, std::move(needs));
        }
    }

    /// An int that a plan may change, and on which the size of a gain depends: the hens of `eggs += hens`.
    [[nodiscard]] FactId yield_of(const Operator& op) const {
        for (const ComputedEffect& update : op.updates) {
            const auto moves = helpful_moves(update.value->program().code, upward);
            if (std::ranges::count(moves, update.fact, &std::pair<FactId, Directions>::first) == 0) continue;
            for (const auto& [fact, helpful] : moves) {
                const bool is_int = domain_.facts[fact.index()].type == model::FactType::integer;
                if (fact != update.fact && helpful.up && is_int && written_[fact.index()]) return fact;
            }
        }
        return {};
    }

    /// One column for each band of the action's yield. A single one would give a full coop's eggs with no hen bought.
    void add_columns(ActionId action, NeedReader::Needs needs) {
        const FactId yield = yield_of(search_data_[action]);
        ColumnId column = reader_.add_column({.action = action}, needs);
        if (!yield.valid()) return;
        const Interval range = ranges_[yield.index()];
        for (int least = 1; least <= highest_band && least <= range.high; least += 1 + least / 8) {
            if (least <= range.low) continue;
            band_tops_[column] = {yield, least - 1};
            needs.push_back(reader_.at_least(yield, least));
            column = reader_.add_column({.action = action}, needs);
        }
    }

    void add_trips() {
        if (places_.empty()) return;
        places_.push_back(0);
        std::ranges::sort(places_);
        places_.erase(std::unique(places_.begin(), places_.end()), places_.end());
        const double rate = least_value(domain_.travel_cost);
        for (const Word to : std::span(places_).subspan(1)) {
            const Change arrival{.quantity = reader_.at_place(to).quantity, .least = 1, .gain = 1};
            if (places_.size() > most_paired_places + 1) {
                task_.quantities[arrival.quantity].floor = -infinity;
                reader_.add_column({.to = to, .cost = rate, .changes = {arrival}}, {});
                continue;
            }
            for (const Word from : places_) {
                if (from == to) continue;
                const Threshold there = reader_.at_place(from);
                task_.quantities[there.quantity].floor = 0;
                const Change departure{.quantity = there.quantity, .least = -1, .gain = -1};
                reader_.add_column({.from = from, .to = to, .cost = rate, .changes = {arrival, departure}}, {there});
            }
        }
    }

    void number_thresholds() {
        auto& all = task_.thresholds;
        all.assign(goal_.begin(), goal_.end());
        for (const NeedReader::Needs& needs : reader_.needs()) all.insert(all.end(), needs.begin(), needs.end());
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        const auto id_of = [&all](const Threshold& need) {
            return ThresholdId(static_cast<std::size_t>(std::ranges::lower_bound(all, need) - all.begin()));
        };
        for (const ThresholdId id : all.ids()) {
            Quantity& quantity = task_.quantities[all[id].quantity];
            if (quantity.last_threshold == 0) quantity.first_threshold = id.index();
            quantity.last_threshold = id.index() + 1;
        }
        task_.users.resize(all.size());
        for (const ColumnId column : task_.columns.ids()) {
            for (const Threshold& need : reader_.needs()[column]) {
                task_.columns[column].needs.push_back(id_of(need));
                task_.users[id_of(need)].push_back(column);
            }
        }
        for (const Threshold& need : goal_) task_.goal.push_back(task_.quantities[need.quantity].goal = id_of(need));
    }

    /// Calls `use` while `ranges_` is narrowed to where the column's needs hold.
    template <class Use>
    void where_it_applies(ColumnId column, Use use) {
        std::vector<std::pair<FactId, Interval>> wider;
        for (const Threshold& need : reader_.needs()[column]) {
            const Quantity& quantity = task_.quantities[need.quantity];
            if (quantity.terms.size() != 1) continue;
            const Quantity::Summand& term = quantity.terms[0];
            Interval& range = ranges_[term.fact.index()];
            wider.emplace_back(term.fact, range);
            const double limit = std::clamp(need.value * term.weight, range.low, range.high);
            (term.weight > 0 ? range.low : range.high) = limit;
        }
        if (const auto band = band_tops_.find(column); band != band_tops_.end()) {
            const auto [fact, top] = band->second;
            Interval& range = ranges_[fact.index()];
            wider.emplace_back(fact, range);
            range.high = std::clamp(top, range.low, range.high);
        }
        use(search_data_[task_.columns[column].action]);
        for (const auto& [fact, range] : wider | std::views::reverse) ranges_[fact.index()] = range;
    }

    std::vector<Write> writes_of(const Operator& op) {
        std::vector<Write> writes;
        for (const auto& [fact, code] : op.constants) {
            const double value = domain_.fields[fact.index()].decode(code);
            const Interval before = ranges_[fact.index()];
            writes.push_back(
                {fact, {decimal::subtract(value, before.high), decimal::subtract(value, before.low)}, {value, value}});
        }
        for (const ComputedEffect& update : op.updates) {
            const Code code = update.value->program().code;
            reader_.rely_on(code);
            const Interval values = bound(code, ranges_);
            const Interval range = domain_.ranges[update.fact.index()];
            const Interval after{std::max(values.low, range.low), std::min(values.high, range.high)};
            // The action never applies then, so any bounds are true of it.
            if (after.empty()) return {};
            writes.push_back({update.fact, opened(change_of(code, update.fact, ranges_)), after});
        }
        return writes;
    }

    /// Gives a number with no limit of its own the one that preconditions keep it within.
    void close_open_ranges() {
        std::vector<Interval> reached(ranges_.size(), {infinity, -infinity});
        for (const ColumnId column : task_.columns.ids()) {
            if (!task_.columns[column].action.valid()) continue;
            where_it_applies(column, [&](const Operator& op) {
                for (const Write& write : writes_of(op)) {
                    Interval& range = reached[write.fact.index()];
                    if (write.change.low < 0) range.low = std::min(range.low, write.after.low);
                    if (write.change.high > 0) range.high = std::max(range.high, write.after.high);
                }
            });
        }
        for (std::size_t i = 0; i < domain_.facts.size(); ++i) {
            const double start = domain_.fields[i].read(source_.start.data());
            const auto is_limit = [](double value) { return std::abs(value) < 1e14; };
            if (std::isinf(domain_.facts[i].min) && is_limit(reached[i].low))
                ranges_[i].low = std::min(reached[i].low, start);
            if (std::isinf(domain_.facts[i].max) && is_limit(reached[i].high))
                ranges_[i].high = std::max(reached[i].high, start);
        }
    }

    void list_readers() {
        readers_.resize(ranges_.size());
        for (const QuantityId id : task_.quantities.ids()) {
            const Quantity& quantity = task_.quantities[id];
            for (const Quantity::Summand& term : quantity.terms) readers_[term.fact.index()].push_back(id);
            if (quantity.kind == Quantity::Kind::membership) readers_[quantity.test.fact.index()].push_back(id);
            if (quantity.kind != Quantity::Kind::formula) continue;
            for (const FactId fact : facts_read(quantity.code)) readers_[fact.index()].push_back(id);
        }
    }

    double least_value(const Expression& cost) {
        reader_.rely_on(cost.program().code);
        const Interval values = bound(cost.program().code, ranges_);
        return values.empty() ? 0 : std::max(values.low, 0.0);
    }

    [[nodiscard]] double needed_of(ColumnId column, QuantityId quantity) const {
        const NeedReader::Needs& needs = reader_.needs()[column];
        const auto need = std::ranges::find(needs, quantity, &Threshold::quantity);
        return need == needs.end() ? -infinity : need->value;
    }

    /// What a column does to a sum: bounds on the change, and on the value afterwards.
    [[nodiscard]] Write effect_on_sum(ColumnId column, QuantityId id, std::span<const Write> writes) const {
        Write sum;
        for (const Quantity::Summand& term : task_.quantities[id].terms) {
            const auto write = std::ranges::find(writes, term.fact, &Write::fact);
            const bool is_written = write != writes.end();
            if (is_written) add_scaled(sum.change, write->change, term.weight);
            // A fact that is not written keeps its whole range, so that nothing is assumed of its value.
            add_scaled(sum.after, is_written ? write->after : domain_.ranges[term.fact.index()], term.weight);
        }
        const double most_before = -needed_of(column, reader_.opposite(task_.quantities[id]));
        sum.after = {std::max(sum.after.low, decimal::add(needed_of(column, id), sum.change.low)),
                     std::min(sum.after.high, decimal::add(most_before, sum.change.high))};
        return sum;
    }

    static Write effect_on_membership(const FactTest& member, const Operator& op) {
        const FactTest* test = op.condition.test_of(member.fact);
        const bool may_be_in = !test || (test->allowed & member.allowed).any();
        const bool may_be_out = !test || (test->allowed & ~member.allowed).any();
        const auto constant = std::ranges::find(op.constants, member.fact, &ConstantEffect::fact);
        Interval after{0, 1};
        if (constant != op.constants.end()) after.low = after.high = member.allowed[constant->code] ? 1 : 0;
        return {{}, {after.low - (may_be_in ? 1 : 0), after.high - (may_be_out ? 0 : 1)}, after};
    }

    /// Adds the quantities that read the fact, bar the memberships that it is outside of both before and after. Those
    /// are nearly all of a fact with many values.
    void list_touched(const Operator& op, FactId fact, std::vector<QuantityId>& touched) const {
        const FactTest* test = op.condition.test_of(fact);
        const auto constant = std::ranges::find(op.constants, fact, &ConstantEffect::fact);
        ValueSet values = ~ValueSet();
        if (test && constant != op.constants.end()) values = ValueSet(test->allowed).set(constant->code);
        for (const QuantityId id : readers_[fact.index()]) {
            const Quantity& quantity = task_.quantities[id];
            if (quantity.kind != Quantity::Kind::membership || (quantity.test.allowed & values).any())
                touched.push_back(id);
        }
    }

    void add_changes(ColumnId id) {
        Column& column = task_.columns[id];
        where_it_applies(id, [&](const Operator& op) {
            column.cost = least_value(*op.cost);
            const std::vector<Write> writes = writes_of(op);
            std::vector<QuantityId> touched;
            for (const Write& write : writes) {
                list_touched(op, write.fact, touched);
            }
            std::ranges::sort(touched);
            touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
            column.connects = true;
            for (const QuantityId changed : touched) {
                Quantity& quantity = task_.quantities[changed];
                Write effect{{}, {-infinity, infinity}, {-infinity, infinity}};
                if (quantity.kind == Quantity::Kind::sum) effect = effect_on_sum(id, changed, writes);
                if (quantity.kind == Quantity::Kind::membership) effect = effect_on_membership(quantity.test, op);
                if (effect.change.low == 0 && effect.change.high == 0) continue;
                if (effect.change.low < 0) quantity.floor = std::min(quantity.floor, effect.after.low);
                if (!quantity.is_flag() || (quantity.goal.valid() && effect.change.high > 0)) column.connects = false;
                column.changes.push_back({.quantity = changed,
                                          .least = effect.change.low,
                                          .gain = effect.change.high,
                                          .most_after = effect.after.high});
            }
        });
    }

    void index_changes() {
        for (const ColumnId column : task_.columns.ids()) {
            for (Change& change : task_.columns[column].changes) {
                change.column = column;
                for (const ThresholdId need : task_.columns[column].needs) {
                    if (task_.thresholds[need].quantity == change.quantity) change.own_need = need;
                }
                if (change.gain > 0) task_.quantities[change.quantity].raisers.push_back(change);
                if (change.gain != 0) task_.quantities[change.quantity].balance.push_back(change);
            }
        }
        for (Quantity& quantity : task_.quantities) {
            CommonStep common;
            for (const Change& change : quantity.balance) common.add(change.gain);
            quantity.step = common.step();
            if (std::ranges::count(quantity.raisers, infinity, &Change::gain) > 0) quantity.balance.clear();
        }
    }

    const SearchData& search_data_;
    const DomainData& domain_;
    const LinearTaskSource& source_;
    std::vector<Interval> ranges_;
    LinearTask task_;
    NeedReader reader_{domain_, ranges_, task_};
    std::vector<bool> written_;
    NeedReader::Needs goal_;
    std::vector<Word> places_;
    /// The most that the yield is in each band but the last. It is not a need, since more would do as well.
    std::map<ColumnId, std::pair<FactId, double>> band_tops_;
    /// By fact, the quantities that a write to it can change.
    std::vector<std::vector<QuantityId>> readers_;
};

}  // namespace

double Quantity::compute(const Word* state) const {
    if (kind == Kind::membership) return test.passes(state) ? 1 : 0;
    if (kind == Kind::place) return place_field.code(state) == place ? 1 : 0;
    double sum = kind == Kind::sum ? 0 : evaluate(code, state);
    for (const Summand& term : terms) {
        const double value = term.field.read(state);
        sum = decimal ? decimal::add(sum, decimal::multiply(term.weight, value)) : sum + term.weight * value;
    }
    // An undefined condition is false.
    if (std::isnan(sum)) return kind == Kind::formula ? -1 : 0;
    return std::clamp(sum, -1e300, 1e300);
}

LinearTask make_linear_task(const SearchData& search_data, const LinearTaskSource& source) {
    return LinearTaskBuilder(search_data, source).build();
}

}  // namespace ploy::detail
