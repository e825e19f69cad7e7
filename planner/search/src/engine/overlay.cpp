#include "ploy/search/overlay.hpp"

#include <algorithm>
#include <cmath>

namespace ploy {

template <class Change>
void Overlay::edit(ActionId action, Change change) {
    auto entry = std::ranges::lower_bound(entries_, action, {}, &Entry::action);
    if (entry == entries_.end() || entry->action != action) entry = entries_.insert(entry, Entry{.action = action});
    change(*entry);
    if (entry->enabled && entry->scale == 1 && entry->extra == 0 && !entry->rule) entries_.erase(entry);
}

void Overlay::enable(ActionId action, bool enabled) {
    edit(action, [enabled](Entry& entry) { entry.enabled = enabled; });
}

Result<> Overlay::reweight(ActionId action, double scale, double extra) {
    if (!(scale >= 0 && extra >= 0 && std::isfinite(scale + extra))) {
        return Error("a cost's scale and its extra must be finite and not negative");
    }
    edit(action, [=](Entry& entry) {
        entry.scale = scale;
        entry.extra = extra;
    });
    return {};
}

void Overlay::set_rule(ActionId action, ActionRule rule) {
    edit(action, [&rule](Entry& entry) { entry.rule = std::move(rule); });
}

const Overlay::Entry* Overlay::find(ActionId action) const {
    const auto entry = std::ranges::lower_bound(entries_, action, {}, &Entry::action);
    return entry != entries_.end() && entry->action == action ? &*entry : nullptr;
}

}  // namespace ploy
