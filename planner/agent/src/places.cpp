#include "places.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "changes.hpp"
#include "hasher.hpp"
#include "ploy/model/detail/text.hpp"

namespace ploy::detail {
namespace {

bool is_missing(const Target& target) { return target.place.status == Place::Status::missing; }

/// What a claim on the target is a claim on.
Thing claim_key(const Target& target) {
    if (is_missing(target)) return Thing::none;
    if (target.thing != Thing::none || target.place.status != Place::Status::at_position) return target.thing;
    Hasher hasher;
    for (const double coordinate : target.place.position) hasher.number(coordinate);
    return Thing{hasher.value()};
}

bool acting_on(const Mind& mind, TargetId target) {
    return mind.action().valid() && !mind.run.target_lost && mind.domain()[mind.run.action].target == target;
}

void lose_target(Mind& mind, TargetId id) {
    if (acting_on(mind, id)) mind.run.target_lost = true;
    mind.extras->targets[id.index()].claimed = false;
    note_target_changed(mind, id);
}

Target ask_host(Mind& mind, const TargetRequest& request) {
    const Target answer = mind.frame->host.resolve(*mind.owner, request);
    const Result<> checked = check_target(answer);
    if (checked) return answer;
    if (mind.frame->outcome) {
        mind.frame->outcome =
            Error("the host's target of kind " + text::quote(mind.domain()[request.id].component.kind) +
                  " is wrong: " + checked.error().message());
    }
    return Target::missing();
}

void resolve_target(Mind& mind, TargetId id) {
    TargetRecord& record = mind.extras->targets[id.index()];
    const Claims* claims = mind.analysis().claimable[id.index()] ? mind.frame->claims : nullptr;
    TargetRequest request(claims, &mind);
    request.id = id;
    request.last = record.given;
    request.keep = record.given.thing != Thing::none && (record.claimed || acting_on(mind, id));
    Target answer = ask_host(mind, request);
    if (request.keep && (is_missing(answer) || request.taken(claim_key(answer)))) {
        lose_target(mind, id);
        request.keep = false;
        answer = ask_host(mind, request);
    }
    update_target(mind, id, answer);

    const bool taken = request.taken(claim_key(answer));
    if (taken == record.taken) return;
    record.taken = taken;
    if (taken) return lose_target(mind, id);
    note_target_changed(mind, id);
}

/// A claim starts with an action that asks for one, and lasts while any step to come has that target.
bool needs_claim(const Mind& mind, TargetId id) {
    const bool held = mind.extras->targets[id.index()].claimed;
    const auto needs = [&](ActionId action) {
        const ActionInfo& info = mind.domain()[action];
        return info.target == id && (info.claim || held);
    };
    if (acting_on(mind, id) && needs(mind.run.action)) return true;
    const std::size_t begun = mind.run.live && mind.run.in_plan ? 1 : 0;
    return std::ranges::any_of(std::span(mind.plan).subspan(begun), needs);
}

}  // namespace

void Claims::collect(const Mind& mind) {
    if (!mind.extras) return;
    for (const TargetRecord& target : mind.extras->targets) {
        if (target.claimed) entries_.push_back({claim_key(target.given), entries_.size(), &mind});
    }
}

void Claims::sort() {
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::tuple(entry.thing, entry.order); });
}

bool Claims::take(Thing thing, const Mind* mind) {
    const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
    if (found != entries_.end() && found->thing == thing) return found->holder == mind;
    entries_.insert(found, {thing, 0, mind});
    return true;
}

bool Claims::taken(Thing thing, const Mind* asker) const {
    const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
    return found != entries_.end() && found->thing == thing && found->holder != asker;
}

Result<> check_position(const Point& position) {
    // The bound keeps the squares of distances finite.
    constexpr double furthest = 1e100;
    if (std::ranges::all_of(position, [](double coordinate) { return std::abs(coordinate) <= furthest; })) return {};
    return Error("a position must be finite, and within 1e100 on each axis, not (" + text::rounded(position[0]) + ", " +
                 text::rounded(position[1]) + ", " + text::rounded(position[2]) + ")");
}

Result<> check_target(const Target& target) { return check_position(target.place.position); }

void update_target(Mind& mind, TargetId id, const Target& target) {
    TargetRecord& record = mind.extras->targets[id.index()];
    if (record.given == target) return;
    const Target last = std::exchange(record.given, target);
    if (claim_key(last) != claim_key(target)) record.claimed = false;
    if (is_missing(last) && is_missing(target)) return;
    if (is_missing(target)) return lose_target(mind, id);
    if (last.thing != target.thing || last.place.status != target.place.status) return note_target_changed(mind, id);
    note_target_moved(mind, id);
}

void locate(Mind& mind) {
    if (!mind.extras || mind.extras->targets.empty()) return;
    const Point position = mind.frame->host.position(*mind.owner);
    if (const Result<> checked = check_position(position)) {
        mind.extras->position = position;
    } else if (mind.frame->outcome) {
        mind.frame->outcome = Error("the host's position for an agent is wrong: " + checked.error().message());
    }
    for (std::size_t target = 0; target < mind.extras->targets.size(); ++target) resolve_target(mind, TargetId(target));
}

bool target_available(const Mind& mind, ActionId action) {
    const TargetId id = mind.domain()[action].target;
    if (!id.valid()) return true;
    const Target target = mind.extras->targets[id.index()].effective();
    const Claims* claims = mind.frame->claims;
    return !is_missing(target) &&
           !(claims && mind.analysis().claimable[id.index()] && claims->taken(claim_key(target), &mind));
}

bool settle_claims(Mind& mind) {
    if (!mind.extras) return true;
    auto& targets = mind.extras->targets;
    Claims* claims = mind.frame->claims;
    // All or none, so that a plan that cannot run keeps nothing from the others.
    bool wants_more = false;
    bool beaten = false;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (!mind.analysis().claimable[index]) continue;
        if (!needs_claim(mind, TargetId(index))) {
            targets[index].claimed = false;
        } else if (!targets[index].claimed) {
            wants_more = true;
            beaten = beaten || (claims && claims->taken(claim_key(targets[index].given), &mind));
        }
    }
    for (std::size_t index = 0; wants_more && !beaten && index < targets.size(); ++index) {
        const Thing thing = claim_key(targets[index].given);
        if (thing == Thing::none || !needs_claim(mind, TargetId(index))) continue;
        targets[index].claimed = !claims || claims->take(thing, &mind);
    }
    return !beaten;
}

}  // namespace ploy::detail

bool ploy::TargetRequest::taken(Thing thing) const { return claims_ && claims_->taken(thing, asker_); }
