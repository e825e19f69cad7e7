#include "recording/format.hpp"

#include <algorithm>
#include <iterator>

#include "ploy/agent/agent.hpp"

namespace ploy::detail::recording {
namespace {

static_assert(std::ranges::count(record_names, ',') + 1 == record_kinds);

template <class Enum>
std::vector<std::string_view> names_of_all() {
    std::vector<std::string_view> names;
    names.reserve(all_values<Enum>.size());
    for (const Enum value : all_values<Enum>) names.push_back(to_string(value));
    return names;
}

std::vector<std::string_view> event_field_names() {
    std::vector<std::string_view> names = names_of_all<EventField>();
    std::ranges::copy(split_names(extra_field_names), std::back_inserter(names));
    return names;
}

struct OwnTable {
    std::string_view title;
    /// By enum value.
    std::vector<std::string_view> names;
};

OwnTable own_table(Table table) {
    switch (table) {
        case Table::records: return {"records", split_names(record_names)};
        case Table::events: return {"events", names_of_all<EventKind>()};
        case Table::causes: return {"causes", names_of_all<Cause>()};
        case Table::event_fields: return {"event_fields", event_field_names()};
        case Table::goal_statuses:
            static_assert(static_cast<int>(GoalStatus::out_of_budget) == 6);
            return {"goal_statuses", split_names("disabled, unwanted, met, current, waiting, no_plan, out_of_budget")};
        case Table::place_statuses:
            static_assert(static_cast<int>(Place::Status::missing) == 2);
            return {"place_statuses", split_names("unknown, at_position, missing")};
        case Table::controllers:
            static_assert(static_cast<int>(ControllerKind::game) == 3);
            return {"controllers", split_names("planner, priority, player, game")};
        case Table::triggers: return {"triggers", names_of_all<Trigger>()};
        case Table::claim_kinds:
            static_assert(static_cast<int>(ThingClaim::Kind::target) == 2);
            return {"claim_kinds", split_names("stock, seat, target")};
        case Table::signs:
            static_assert(static_cast<int>(Sign::told) == 2);
            return {"signs", split_names("seen, heard, told")};
    }
    return {};
}

}  // namespace

std::vector<std::string_view> split_names(std::string_view list) {
    std::vector<std::string_view> names;
    while (!list.empty()) {
        names.push_back(list.substr(0, list.find(',')));
        list.remove_prefix(std::min(names.back().size() + 2, list.size()));
    }
    return names;
}

void write_name_tables(Output& out) {
    for (std::size_t table = 0; table < table_count; ++table) {
        const auto [title, names] = own_table(static_cast<Table>(table));
        out.text(title);
        out.count(names.size());
        for (const std::string_view name : names) out.text(name);
    }
}

void NameTables::read(Input& in) {
    constexpr std::size_t most_names = 1U << 16U;
    while (in.left() > 0) {
        const std::string_view title = in.text();
        std::vector<std::string_view> names(in.below(std::min(in.left(), most_names), "a table of names is too long"));
        for (std::string_view& name : names) name = in.text();
        for (std::size_t table = 0; table < table_count; ++table) {
            if (title == own_table(static_cast<Table>(table)).title) set(static_cast<Table>(table), names);
        }
    }
}

void NameTables::set(Table table, std::span<const std::string_view> names) {
    const std::vector<std::string_view> own = own_table(table).names;
    auto& values = values_[static_cast<std::size_t>(table)];
    values.assign(names.size(), std::nullopt);
    for (std::size_t number = 0; number < names.size(); ++number) {
        const auto found = std::ranges::find(own, names[number]);
        if (found != own.end()) values[number] = static_cast<std::uint8_t>(found - own.begin());
    }
}

}  // namespace ploy::detail::recording
