#include "heuristics/pattern.hpp"

#include <cmath>

namespace ploy::detail {
namespace {

constexpr double most_digits = 1024;
constexpr std::size_t most_cut_numbers = 32;

double just_above(const BitField& field, double value) {
    return field.real ? std::nextafter(value, dead_end) : std::floor(value) + 1;
}

std::vector<double> choose_cuts(const Variable& variable, std::vector<double> numbers) {
    const Interval range = variable.range;
    std::vector<double> cuts;
    std::erase_if(numbers, [](double number) { return std::isnan(number); });
    numbers.push_back(0);
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());

    Interval counted{std::max(range.low, std::floor(numbers.front())),
                     std::min(range.high, std::floor(numbers.back()) + 1)};
    if (range.high - range.low < most_digits) counted = range;
    if (!variable.field.real && !counted.empty() && counted.high - counted.low < most_digits) {
        for (int step = 0; step <= counted.high - counted.low; ++step) cuts.push_back(counted.low + step);
    } else {
        numbers.resize(std::min(numbers.size(), most_cut_numbers));
        for (const double number : numbers) {
            cuts.push_back(variable.field.real ? number : std::ceil(number));
            cuts.push_back(just_above(variable.field, number));
        }
        std::ranges::sort(cuts);
        cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
    std::erase_if(cuts, [range](double cut) { return cut <= range.low || cut > range.high; });
    return cuts;
}

/// Counts the mentions of each fact, and collects the numbers that stand in expressions with each wide one.
struct FactUsage {
    const DomainData& domain;
    std::vector<std::size_t> mentions = std::vector<std::size_t>(domain.fields.size());
    std::vector<std::vector<double>> numbers = std::vector<std::vector<double>>(domain.fields.size());

    void add(const Expression& expression) {
        for (const FactId fact : expression.reads()) {
            ++mentions[fact.index()];
            if (domain.fields[fact.index()].narrow()) continue;
            for (const Instruction& step : expression.program().code) {
                if (step.kind == syntax::Kind::number) numbers[fact.index()].push_back(step.value);
            }
        }
    }

    void add(const Condition& condition) {
        for (const FactTest& test : condition.tests) ++mentions[test.fact.index()];
        for (const Expression& guard : condition.guards) add(guard);
    }

    void add(const Operator& op) {
        // A write to a lane splits an action into several passes over the block, so it weighs more than a test.
        constexpr std::size_t write_weight = 2;
        add(op.condition);
        add(*op.cost);
        for (const auto& [fact, code] : op.constants) {
            const BitField& field = domain.fields[fact.index()];
            mentions[fact.index()] += write_weight;
            if (!field.narrow()) numbers[fact.index()].push_back(field.decode(code));
        }
        for (const ComputedEffect& update : op.updates) {
            mentions[update.fact.index()] += write_weight;
            add(*update.value);
        }
    }
};

}  // namespace

std::uint32_t Variable::digit_of(double value) const {
    if (field.narrow()) return static_cast<std::uint32_t>(field.encode(value));
    return static_cast<std::uint32_t>(std::ranges::upper_bound(cuts, value) - cuts.begin());
}

Interval Variable::values_of(std::uint32_t digit) const {
    if (field.narrow()) return {field.decode(digit), field.decode(digit)};
    const double low = digit == 0 ? range.low : cuts[digit - 1];
    if (digit == cuts.size()) return {low, range.high};
    return {low, field.real ? std::nextafter(cuts[digit], -dead_end) : cuts[digit] - 1};
}

std::vector<Variable> make_variables(const SearchData& search_data, const Task& task,
                                     std::span<const ActionId> actions) {
    const DomainData& domain = search_data.domain();
    FactUsage usage{domain};
    usage.add(task.goal);
    for (const ActionId action : actions) usage.add(search_data[action]);

    std::vector<Variable> variables;
    for (const FactId fact : task.facts) {
        Variable variable{.fact = fact,
                          .field = domain.fields[fact.index()],
                          .range = domain.ranges[fact.index()],
                          .mentions = usage.mentions[fact.index()]};
        if (variable.field.narrow()) {
            variable.size = static_cast<std::uint32_t>(domain.value_count(fact));
        } else {
            variable.cuts = choose_cuts(variable, std::move(usage.numbers[fact.index()]));
            variable.size = static_cast<std::uint32_t>(variable.cuts.size() + 1);
        }
        variables.push_back(std::move(variable));
    }
    return variables;
}

Pattern::Pattern(std::vector<Variable> variables) {
    constexpr std::uint32_t most_lanes = 256;
    // Long blocks spread the cost of finding each in a large table. In a small one they would be mostly padding.
    double combinations = 1;
    for (const Variable& variable : variables) combinations *= variable.size;
    const std::uint32_t enough_lanes = combinations > 1 << 15 ? 64 : 12;

    std::ranges::sort(variables, {}, [](const Variable& variable) {
        return std::pair(variable.mentions / std::bit_width(variable.size), variable.fact);
    });
    std::uint32_t signature_bits = 0;
    for (Variable& variable : variables) {
        const std::uint32_t size = variable.size;
        Axis axis{.variable = std::move(variable), .picks_lane = lanes_ < enough_lanes && lanes_ * size <= most_lanes};
        std::uint32_t& count = axis.picks_lane ? lanes_ : blocks_;
        axis.stride = std::exchange(count, count * size);
        if (!axis.picks_lane) {
            const auto width = static_cast<std::uint32_t>(std::bit_width(size - 1));
            axis.signature_shift = std::exchange(signature_bits, signature_bits + width);
            axis.signature_mask = ((Word{1} << width) - 1) << axis.signature_shift;
        }
        axes_.push_back(std::move(axis));
    }
    std::ranges::stable_partition(axes_, &Axis::picks_lane);
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        const std::size_t fact = axes_[i].variable.fact.index();
        positions_.resize(std::max(positions_.size(), fact + 1), no_axis);
        positions_[fact] = static_cast<std::uint8_t>(i);
    }
    block_size_ = (lanes_ + lane_group - 1) / lane_group * lane_group;
}

std::size_t Pattern::index_of(const Word* state) const {
    std::size_t index = 0;
    for (const Axis& axis : axes_)
        index += axis.variable.digit_of(axis.variable.field.read(state)) * entry_stride(axis);
    return index;
}

Word Pattern::signature_of(std::size_t block) const {
    Word signature = 0;
    for (const Axis& axis : axes_) {
        if (!axis.picks_lane) signature |= Word{block / axis.stride % axis.variable.size} << axis.signature_shift;
    }
    return signature;
}

PatternDatabase Pattern::make_table() const {
    PatternDatabase table;
    for (const Axis& axis : axes_) {
        const BitField& field = axis.variable.field;
        if (!field.narrow()) {
            table.wide_terms.push_back({field, axis.variable.cuts, entry_stride(axis)});
            continue;
        }
        const auto known = std::ranges::find(table.byte_terms, field.byte(), &PatternDatabase::ByteTerm::byte);
        auto& term = known != table.byte_terms.end()
                         ? *known
                         : table.byte_terms.emplace_back(PatternDatabase::ByteTerm{field.byte()});
        for (std::size_t value = 0; value < byte_values; ++value) {
            term.offsets[value] += static_cast<std::uint32_t>(field.code_in_byte(value)) * entry_stride(axis);
        }
    }
    return table;
}

}  // namespace ploy::detail
