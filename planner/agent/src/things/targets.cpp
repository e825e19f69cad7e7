#include "things/targets.hpp"

#include <utility>

#include "ploy/agent/detail/archive.hpp"
#include "ploy/core/detail/hasher.hpp"

namespace ploy::detail {
namespace {

/// What a claim on the target is a claim on: its thing, or else its position.
Thing claim_key(const Target& target) {
    if (is_missing(target)) return Thing::none;
    if (target.thing != Thing::none || target.place.status != Place::Status::at_position) return target.thing;
    Hasher hasher;
    for (const double coordinate : target.place.position) hasher.number(coordinate);
    return Thing{hasher.value()};
}

}  // namespace

void Targets::place(const Domain& domain) {
    records_.resize(domain.targets().size());
    const std::vector<Place> places = fixed_places(domain);
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index].status == Place::Status::at_position) records_[index].given.place = places[index];
    }
}

bool Targets::taken(const Target& target, const Reservations* reservations) const {
    return reservations && reservations->taken(claim_key(target), claimant);
}

TargetChange Targets::set(TargetId id, const Target& target) {
    if (given(id) == target) return TargetChange::none;
    const Target last = std::exchange(records_[id.index()].given, target);
    if (claim_key(last) != claim_key(target)) release(id);
    if (is_missing(target)) return is_missing(last) ? TargetChange::none : TargetChange::gone;
    if (last.thing != target.thing) return last.thing == Thing::none ? TargetChange::appeared : TargetChange::swapped;
    return last.place.status == target.place.status ? TargetChange::moved : TargetChange::appeared;
}

bool Targets::set_taken(TargetId id, bool taken) {
    if (taken == (claim(id) == Claim::others)) return false;
    records_[id.index()].claim = taken ? Claim::others : Claim::none;
    return true;
}

void Targets::release(TargetId id) {
    if (claim(id) == Claim::own) records_[id.index()].claim = Claim::none;
}

void Targets::take(TargetId id, Reservations* reservations, Thing handle) {
    const Thing thing = claim_key(given(id));
    if (thing == Thing::none) return;
    if (reservations && !reservations->take(thing, claimant, handle)) return release(id);
    records_[id.index()].claim = Claim::own;
}

Thing Targets::holder_of(TargetId id, const Reservations& reservations) const {
    return reservations.holder_of(claim_key(given(id)));
}

void Targets::list_claims(Reservations& reservations, Thing handle) const {
    for (const Record& record : records_) {
        if (record.claim == Claim::own) reservations.take(claim_key(record.given), claimant, handle);
    }
}

void Targets::fields(Archive& archive) {
    archive("position", position_);
    archive.by_name<TargetId>("targets", size(), [&](TargetId id) {
        Record& record = records_[id.index()];
        archive("place", record.given.place);
        archive("thing", record.given.thing);
        archive("stranded", record.given.stranded);
        archive.choice("claim", record.claim, {Claim::none, Claim::own, Claim::others});
    });
}

}  // namespace ploy::detail
