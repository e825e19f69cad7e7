#include "robot/stat_rows.hpp"

#include <algorithm>

#include "document/strings.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/body/surroundings.hpp"

namespace ploy::editor {

QString StatRow::caption() const { return value == body::unbounded ? "no limit" : brief_number(value); }

std::vector<StatRow> stat_rows(const Domain& domain, StateView facts) {
    std::vector<StatRow> rows;
    for (const FactInfo& fact : domain.facts()) {
        if (fact.kind == FactKind::stat && !fact.slot.valid()) rows.push_back({fact.name, fact.value.evaluate(facts)});
    }
    const auto readings = body::stats_in(domain, facts);
    for (std::size_t i = 0; i < readings.size(); ++i) {
        const StatRow read{std::string(body::stat_specs()[i].name), readings[i].value, readings[i].is_fallback};
        const auto named = std::ranges::find(rows, read.name, &StatRow::name);
        (named != rows.end() ? *named : rows.emplace_back()) = read;
    }
    std::ranges::stable_partition(rows, [](const StatRow& row) { return !row.is_default; });
    return rows;
}

}  // namespace ploy::editor
