#include "recording/version1.hpp"

#include <array>

#include "recording/index.hpp"

namespace ploy::detail::recording::version1 {

NameTables name_tables() {
    NameTables tables;
    tables.set(Table::events, split_names("plan, no_plan, start, finish, fail, cancel, part, commit, give_up, "
                                          "passed_over, idle, loop, fault, rebuilt"));
    tables.set(Table::causes,
               split_names("none, strategy_failed, no_strategy, timeout, while_failed, part_disabled, withdrawn, "
                           "target_lost, effects_impossible, replaced, goal_met, goal_dropped, halted, unreachable, "
                           "out_of_budget, undefined, negative_cost, out_of_reach"));
    tables.set(Table::event_fields, split_names("cause, action, goal, other_goal, slot, state, steps"));
    tables.set(Table::goal_statuses, split_names("disabled, unwanted, met, current, waiting, no_plan, out_of_budget"));
    tables.set(Table::place_statuses, split_names("unknown, at_position, missing"));
    tables.set(Table::controllers, split_names("planner, priority, player, game"));
    return tables;
}

std::string_view keys_of(std::string_view noun) {
    if (noun == "a fact") return "name, type, values, min, max, initial, formula, source, sense, description, extras";
    if (noun == "an action") {
        return "name, cost, preconditions, while, effects, target, claim, do, duration, cooldown, timeout, backoff, "
               "max_tries, interruptible, description, extras";
    }
    if (noun == "a goal") return "name, priority, when, conditions, perform, hold, description, extras";
    if (noun == "a part's state") return "name, above, enables, stats, description, extras";
    if (noun == "a part") return "name, kind, health, states, facts, actions, goals, description, extras";
    if (noun == "a slot") return "name, part, accepts, description, extras";
    if (noun == "an agent") {
        return "name, slots, stats, actions, goals, idle, controller, body, commitment, travel_cost, description, "
               "extras";
    }
    return "name, facts, actions, goals, parts, agents";
}

std::uint64_t read_record_head(Input& in, std::vector<RecordKind>& kinds) {
    using enum RecordKind;
    constexpr std::uint64_t change = 3;
    constexpr std::array records{add, remove, become, facts /* stands for `change` */, event, note};
    constexpr std::array sections{facts, origin, position, places, version1_decision, goals, health, overlay};
    const std::uint64_t head = in.count();
    const auto number = static_cast<std::size_t>(head % 8);
    kinds.clear();
    if (number == change) {
        const std::uint64_t bits = in.fixed(1);
        for (std::size_t bit = 0; bit < sections.size(); ++bit) {
            if ((bits >> bit & 1U) != 0) kinds.push_back(sections[bit]);
        }
    } else if (number < records.size()) {
        kinds.push_back(records[number]);
    } else {
        in.fail("it holds an unknown kind of record");
    }
    return head / 8;
}

void read_decision(Input& in, const NameTables& names, Recording::Moment& moment) {
    constexpr unsigned controller = 3;
    constexpr unsigned inactive = 4;
    constexpr unsigned thinking = 8;
    constexpr unsigned has_cooling = 16;
    constexpr unsigned has_max_nodes = 32;
    const std::size_t flags = in.below(64, "a decision has an unknown flag");
    moment.controller =
        names.value<ControllerKind>(Table::controllers, flags & controller, in).value_or(ControllerKind::planner);
    moment.active = (flags & inactive) == 0;
    moment.thinking = (flags & thinking) != 0;
    for (const RecordKind kind : {RecordKind::goal, RecordKind::action, RecordKind::plan}) {
        read_change(kind, in, names, moment);
    }
    moment.cooling = (flags & has_cooling) != 0 ? in.number() : 0;
    moment.max_nodes = default_max_nodes;
    if ((flags & has_max_nodes) != 0) read_change(RecordKind::max_nodes, in, names, moment);
    // Strategies could not lock an action yet.
    moment.locked = moment.action.valid() && !moment.domain[moment.action].interruptible;
}

}  // namespace ploy::detail::recording::version1
