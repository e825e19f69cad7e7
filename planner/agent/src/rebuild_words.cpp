#include "event_words.hpp"
#include "names.hpp"
#include "ploy/core/text.hpp"

namespace ploy::detail {
namespace {

using Phrases = std::vector<std::string>;

void list_part_changes(const Domain& before, const Domain& after, Phrases& phrases) {
    const Names<SlotId> old_slots(before.slots());
    for (const SlotInfo& slot : after.slots()) {
        const std::string_view old = part_in(before, old_slots[slot.name]);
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
    const Names<Id<Info>> known(those);
    std::vector<std::string_view> extra;
    for (const Info& item : these) {
        if (!item.slot.valid() && !known[item.name].valid()) extra.emplace_back(item.name);
    }
    if (!extra.empty()) phrases.push_back(std::string(lead) + (extra.size() > 1 ? "s " : " ") + text::list(extra));
}

}  // namespace

std::string rebuild_in_words(const Domain& before, const Domain& after) {
    Phrases phrases;
    list_part_changes(before, after, phrases);
    list_difference(after.actions(), before.actions(), "gains the action", phrases);
    list_difference(before.actions(), after.actions(), "loses the action", phrases);
    list_difference(after.goals(), before.goals(), "gains the goal", phrases);
    list_difference(before.goals(), after.goals(), "loses the goal", phrases);
    if (phrases.empty()) return "is reloaded";
    std::string words = phrases.front();
    for (std::size_t index = 1; index < phrases.size(); ++index) words.append("; ").append(phrases[index]);
    return words;
}

}  // namespace ploy::detail
