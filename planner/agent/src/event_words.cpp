#include "event_words.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "counterparts.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/detail/names.hpp"
#include "ploy/search/runs.hpp"

namespace ploy {
namespace {

/// What `{name}` stands for in a sentence.
std::string placeholder_value(std::string_view name, const Domain& domain, const Event& event,
                              std::span<const StepRun> runs, const Things* things) {
    if (name == to_string(EventField::steps)) {
        return text::list_phrases(runs.size(), "then", [&](std::size_t index) {
            const StepRun& run = runs[index];
            return text::quote(describe(domain, {run.action, 0, 1, run.thing}, things)) +
                   (run.count > 1 ? " ×" + std::to_string(run.count) : "");
        });
    }
    for (const EventField field : all_values<EventField>) {
        if (name == to_string(field)) return text::quote(detail::full_name_in(domain, event, field, things));
    }
    return {};
}

std::string memory_in_words(const Event& event, const ThingNames& names) {
    std::string what = detail::subject_name(event, names);
    if (!what.empty()) {
        what = text::quote(what);
    } else if (event.thing != Thing::none) {
        what = "the thing with the handle " + std::to_string(static_cast<std::uint64_t>(event.thing));
    } else if (event.kind == EventKind::forget) {
        return "forgets what it could not name";
    } else {
        what = "something";
    }
    if (event.kind == EventKind::forget) return "loses track of " + what;
    const bool is_seen = event.cause == Cause::seen;
    if (event.kind == EventKind::suspect)
        return (event.cause == Cause::told ? "is warned of "
                : is_seen                  ? "glimpses "
                                           : "hears ") +
               what + ", and grows suspicious";
    return event.cause == Cause::told ? "is told of " + what : "notices " + what + (is_seen ? " by sight" : " by ear");
}

bool is_about_memory(const Event& event) {
    return event.kind == EventKind::suspect || event.kind == EventKind::notice || event.kind == EventKind::forget;
}

using Phrases = std::vector<std::string>;

void list_part_changes(const Domain& before, const Domain& after, Phrases& phrases) {
    const detail::NameIndex old_slots = detail::index_names(before.slots());
    for (const SlotInfo& slot : after.slots()) {
        const std::size_t* was = detail::look_up(old_slots, slot.name);
        const std::string_view old = detail::part_in(before, was ? SlotId(*was) : SlotId());
        if (old == slot.part.value_or("")) continue;
        std::string& phrase = phrases.emplace_back();
        if (!slot.part) {
            phrase = "detaches " + text::quote(old) + " from its ";
        } else if (old.empty()) {
            phrase = "fits " + text::quote(*slot.part) + " to its ";
        } else {
            phrase = "swaps " + text::quote(old) + " for " + text::quote(*slot.part) + " in its ";
        }
        phrase += text::quote(slot.name);
    }
}

/// Adds a phrase for the top-level actions or goals that are in `these` and not in `those`.
template <class Info>
void list_difference(std::span<const Info> these, std::span<const Info> those, std::string_view lead,
                     Phrases& phrases) {
    const detail::NameIndex known = detail::index_names(those);
    std::vector<std::string_view> extra;
    for (const Info& item : these) {
        if (!item.slot.valid() && !known.contains(item.name)) extra.emplace_back(item.name);
    }
    if (!extra.empty()) phrases.push_back(std::string(lead) + (extra.size() > 1 ? "s " : " ") + text::list(extra));
}

}  // namespace

std::string_view name_in(const Domain& domain, const Event& event, EventField field) {
    const auto name_of = [&](auto id) { return id.valid() ? std::string_view(domain[id].name) : std::string_view(); };
    switch (field) {
        case EventField::action: return name_of(event.action);
        case EventField::goal: return name_of(event.goal);
        case EventField::other_goal: return name_of(event.other_goal);
        case EventField::slot: return name_of(event.slot);
        case EventField::state: {
            const std::vector<std::string>& states = domain[domain[event.slot].fact].values;
            return event.state.index() < states.size() ? states[event.state.index()] : std::string_view();
        }
        case EventField::cause: return event.cause != Cause::none ? to_string(event.cause) : std::string_view();
        case EventField::steps:
        case EventField::reason: break;
    }
    return {};
}

std::string detail::full_name_in(const Domain& domain, const Event& event, EventField field, const Things* things) {
    if (field == EventField::action) return ploy::name_of(domain, things, ThingAction{event.action, event.thing});
    if (field == EventField::goal) return ploy::name_of(domain, things, ThingGoal{event.goal, event.thing});
    return std::string(name_in(domain, event, field));
}

std::string detail::holder_name(const Event& event, const ThingNames& names) {
    if (event.holder == Thing::none) return {};
    if (names.holder) return names.holder(event.holder);
    return names.things && names.things->contains(event.holder) ? names.things->name(event.holder) : std::string();
}

std::string detail::subject_name(const Event& event, const ThingNames& names) {
    if (names.things && names.things->contains(event.thing)) return names.things->name(event.thing);
    return is_about_memory(event) ? holder_name({.holder = event.thing}, names) : std::string();
}

std::string detail::event_in_words(const Domain& domain, const Event& event, std::span<const ActionId> steps,
                                   std::string_view reason, std::span<const Thing> things, const ThingNames& names) {
    if (is_about_memory(event)) return memory_in_words(event, names);
    const EventInfo info = info_of(event.kind);
    const bool has_cause = event.cause != Cause::none;
    std::string_view rest = has_cause && !info.sentence_with_cause.empty() ? info.sentence_with_cause : info.sentence;
    std::string words;
    for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::size_t close = rest.find('}', open);
        words.append(rest.substr(0, open));
        words += placeholder_value(rest.substr(open + 1, close - open - 1), domain, event, runs_of(steps, things),
                                   names.things);
        rest.remove_prefix(close + 1);
    }
    words += rest;
    if (!reason.empty()) words.append(": ").append(reason);
    if (has_cause) words.append(": ").append(info_of(event.cause).sentence);
    constexpr std::array with_holder{Cause::claimed, Cause::no_room, Cause::taken, Cause::outbid};
    if (std::ranges::count(with_holder, event.cause) == 0) return words;
    std::string holder = holder_name(event, names);
    if (!holder.empty()) {
        holder = text::quote(holder);
    } else {
        const bool has_handle = event.holder != Thing::none;
        holder = has_handle ? "the agent with the handle " + std::to_string(static_cast<std::uint64_t>(event.holder))
                            : "another agent";
    }
    const bool is_named = names.things && names.things->contains(event.claimed);
    words += "; " + holder + " has " + (is_named ? text::quote(names.things->name(event.claimed)) : "it");
    return words;
}

std::string detail::rebuild_in_words(const Domain& before, const Domain& after) {
    Phrases phrases;
    list_part_changes(before, after, phrases);
    list_difference(after.actions(), before.actions(), "gains the action", phrases);
    list_difference(before.actions(), after.actions(), "loses the action", phrases);
    list_difference(after.goals(), before.goals(), "gains the goal", phrases);
    list_difference(before.goals(), after.goals(), "loses the goal", phrases);
    return phrases.empty() ? "is reloaded" : text::join(phrases, "; ");
}

}  // namespace ploy
