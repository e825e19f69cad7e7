#include "things/neighbourhood.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {

static void serialize(Archive& archive, ThingClaim& claim) {
    using enum ThingClaim::Kind;
    archive("thing", claim.thing);
    archive.choice("kind", claim.kind, {stock, seat, target, goal});
    archive("fact", claim.fact);
    archive("amount", claim.amount);
    archive.amount("from", claim.from);
    archive.amount("until", claim.until);
    archive.require(std::isfinite(claim.amount), "a number is infinite");
}

bool Neighbourhood::know(Thing thing, bool known) {
    const auto place = std::ranges::lower_bound(exceptions, thing);
    const bool is_exception = place != exceptions.end() && *place == thing;
    if (is_exception == (known != knows_all)) return false;
    is_exception ? exceptions.erase(place) : exceptions.insert(place, thing);
    return true;
}

bool Neighbourhood::empty() const { return knows_all && exceptions.empty() && is_behind && changes_seen == 0; }

void Neighbourhood::fields(Archive& archive) {
    archive("knows_all", knows_all);
    archive("exceptions", exceptions);
    archive("remembered", remembered);
    archive("changes_seen", changes_seen);
    archive("own_begin", own_begin);
    archive("own_end", own_end);
    archive("moves_seen", moves_seen);
    archive("in_range", in_range);
    archive("is_behind", is_behind);
    archive("has_learnt", has_learnt);
    archive("claims", claims);
    archive("are_claims_stale", are_claims_stale);
    archive.amount("plan_cost", plan_cost);
    archive("seat_thing", seat_thing);
    archive.choice("seat", seat, {Seat::none, Seat::awaited, Seat::taken});
    archive("queue_seen", queue_seen);
    archive("kept_from", kept_from);
    archive("kept_by", kept_by);
    archive("thing_position", thing_position);
    archive("mirrored", mirrored);
    const auto ascends = [](const auto& things) {
        return std::ranges::adjacent_find(things, std::greater_equal()) == things.end();
    };
    if (archive.reading()) archive.require(ascends(exceptions) && ascends(remembered), "its things are out of order");
}

}  // namespace ploy::detail
