#include "compile/enum_tables.hpp"

#include <algorithm>

namespace ploy::detail {

std::optional<std::size_t> EnumTables::find(Values values, std::string_view value) {
    constexpr std::size_t longest_scan = 16;
    if (values.size() <= longest_scan) {
        const auto found = std::ranges::find(values, value);
        if (found == values.end()) return std::nullopt;
        return static_cast<std::size_t>(found - values.begin());
    }
    const auto [index, is_new] = indices_.try_emplace(id_of(values));
    for (std::size_t i = 0; is_new && i < values.size(); ++i) index->second.try_emplace(values[i], i);
    const auto found = index->second.find(value);
    if (found == index->second.end()) return std::nullopt;
    return found->second;
}

std::optional<double> EnumTables::position(const Symbol& symbol, std::string_view value) {
    if (const auto own = find(symbol.values, value)) return static_cast<double>(*own);
    if (find(symbol.other_values, value)) return -1;
    return std::nullopt;
}

std::shared_ptr<const Lookup> EnumTables::translation(const Symbol& from, const Symbol& to) {
    auto& known = translations_[{id_of(from.values), id_of(to.values)}];
    if (known) return known;
    Lookup positions;
    for (const std::string& value : from.values) positions.push_back(position(to, value).value_or(-1));
    return known = std::make_shared<const Lookup>(std::move(positions));
}

}  // namespace ploy::detail
