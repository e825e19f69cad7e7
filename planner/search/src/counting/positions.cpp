#include <map>

#include "counting/linear_task.hpp"
#include "engine/search_data.hpp"

namespace ploy::detail {
namespace {

/// Marks places as the positions, unless there are too many for a trip between each two.
void use_places(LinearTask& task, const DomainData& domain) {
    const auto is_unpaired = [](const Column& column) {
        return column.to && (!column.from || *column.to >= word_bits);
    };
    task.position = domain.place;
    task.has_tours = std::ranges::none_of(task.columns, is_unpaired);
    for (Quantity& quantity : task.quantities) {
        if (quantity.kind == Quantity::Kind::place) quantity.positions = bit_in_word(quantity.place);
    }
    for (Column& column : task.columns) column.destination = column.to;
}

/// Marks an enum as the position, if all that writes it only goes to one of its values, perhaps using something up.
bool use_enum(LinearTask& task, const SearchData& search_data, FactId fact) {
    const auto is_elsewhere = [&](const Change& change) {
        const Quantity& quantity = task.quantities[change.quantity];
        return change.gain > 0 && !(quantity.kind == Quantity::Kind::membership && quantity.test.fact == fact);
    };
    std::vector<std::pair<ColumnId, Word>> moves;
    for (const ColumnId id : task.columns.ids()) {
        if (!task.columns[id].action.valid()) continue;
        const Operator& op = search_data[task.columns[id].action];
        if (std::ranges::count(op.updates, fact, &ComputedEffect::fact) > 0) return false;
        const auto write = std::ranges::find(op.constants, fact, &ConstantEffect::fact);
        if (write == op.constants.end()) continue;
        if (std::ranges::any_of(task.columns[id].changes, is_elsewhere)) return false;
        moves.emplace_back(id, write->code);
    }
    if (moves.empty()) return false;
    for (const auto& [column, code] : moves) task.columns[column].destination = code;
    for (Quantity& quantity : task.quantities) {
        if (quantity.kind != Quantity::Kind::membership || quantity.test.fact != fact) continue;
        quantity.positions = (quantity.test.allowed & first_values(word_bits)).to_ullong();
    }
    task.position = search_data.domain().fields[fact.index()];
    task.has_tours = true;
    return true;
}

}  // namespace

void find_positions(LinearTask& task, const SearchData& search_data) {
    const DomainData& domain = search_data.domain();
    if (std::ranges::any_of(task.columns, [](const Column& column) { return column.to.has_value(); })) {
        return use_places(task, domain);
    }
    std::map<FactId, std::size_t> users;
    for (const ThresholdId threshold : task.thresholds.ids()) {
        const Quantity& quantity = task.quantity_of(threshold);
        if (quantity.kind != Quantity::Kind::membership || is_number(domain, quantity.test.fact)) continue;
        const double values = domain.value_count(quantity.test.fact);
        if (values > 2 && values <= word_bits) users[quantity.test.fact] += task.users[threshold].size();
    }
    constexpr int most_tries = 4;
    for (int i = 0; i < most_tries && !users.empty(); ++i) {
        const auto most_used = std::ranges::max_element(users, {}, [](const auto& entry) { return entry.second; });
        if (use_enum(task, search_data, most_used->first)) return;
        users.erase(most_used);
    }
}

}  // namespace ploy::detail
