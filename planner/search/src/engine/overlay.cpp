#include "ploy/search/plan.hpp"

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

Result<> Overlay::set_wait(ActionId action, double seconds) {
    if (!(seconds >= 0 && std::isfinite(seconds))) return Error("a wait must be finite and not negative");
    auto found = std::ranges::lower_bound(waits_, action, {}, &Wait::action);
    if (found == waits_.end() || found->action != action) found = waits_.insert(found, {action});
    found->seconds = seconds;
    if (seconds == 0) waits_.erase(found);
    return {};
}

double Overlay::wait(ActionId action) const {
    const auto found = std::ranges::lower_bound(waits_, action, {}, &Wait::action);
    return found != waits_.end() && found->action == action ? found->seconds : 0;
}

const Overlay::Entry* Overlay::find(ActionId action) const {
    const auto entry = std::ranges::lower_bound(entries_, action, {}, &Entry::action);
    return entry != entries_.end() && entry->action == action ? &*entry : nullptr;
}

}  // namespace ploy
