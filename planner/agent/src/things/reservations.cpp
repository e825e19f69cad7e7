#include "things/reservations.hpp"

#include <algorithm>
#include <utility>

namespace ploy::detail {

void Reservations::sort() {
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.thing, entry.order); });
}

bool Reservations::take(Thing thing, Holder holder) {
    const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
    if (found != entries_.end() && found->thing == thing) return found->holder == holder;
    entries_.insert(found, {thing, 0, holder});
    return true;
}

bool Reservations::taken(Thing thing, Holder asker) const {
    const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
    return found != entries_.end() && found->thing == thing && found->holder != asker;
}

}  // namespace ploy::detail
