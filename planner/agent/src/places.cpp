#include "places.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "changes.hpp"
#include "hasher.hpp"
#include "ploy/core/text.hpp"
#include "setbacks.hpp"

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

/// `thing` is what it stood for.
void lose_target(Mind& mind, TargetId id, Thing thing) {
    if (acting_on(mind, id)) {
        mind.run.target_lost = true;
        mind.run.lost = thing;
    }
    mind.extras->targets[id.index()].claimed = false;
    note_target_changed(mind, id);
}

void blame_host(Mind& mind, const std::string& what, const Result<>& fault) {
    const Result<> error = mind.noted(Error("the host's " + what + " is wrong: " + fault.error().message()));
    if (mind.frame->outcome) mind.frame->outcome = error;
}

enum class Wish : std::uint8_t { same_thing, untried_thing, any_thing };

Target ask_host(Mind& mind, TargetId id, const Claims* claims, Wish wish) {
    TargetRequest request(claims, &mind, wish == Wish::untried_thing);
    request.id = id;
    request.last = mind.extras->targets[id.index()].given;
    request.keep = wish == Wish::same_thing;
    const Target answer = mind.frame->host.resolve(*mind.owner, request);
    const Result<> checked = check_target(answer);
    if (checked) return answer;
    blame_host(mind, "target of kind " + text::quote(mind.domain()[id].component.kind), checked);
    return Target::missing();
}

/// A thing that one action has failed at comes last, but is not ruled out: another action may work on it.
Target choose_thing(Mind& mind, TargetId id, const Claims* claims) {
    while (!mind.extras->setbacks.empty() && passes_over_any(mind, id)) {
        const Target answer = ask_host(mind, id, claims, Wish::untried_thing);
        if (!is_missing(answer) || answer.stranded) return answer;
        if (!begin_new_turns(mind, id)) break;
    }
    return ask_host(mind, id, claims, Wish::any_thing);
}

void resolve_target(Mind& mind, TargetId id) {
    TargetRecord& record = mind.extras->targets[id.index()];
    const Claims* claims = mind.analysis().claimable[id.index()] ? mind.frame->claims : nullptr;
    const auto is_taken = [&](const Target& target) { return claims && claims->taken(claim_key(target), &mind); };
    const bool keep = record.given.thing != Thing::none && (record.claimed || acting_on(mind, id));
    Target answer = keep ? ask_host(mind, id, claims, Wish::same_thing) : choose_thing(mind, id, claims);
    if (keep && (is_missing(answer) || is_taken(answer))) {
        lose_target(mind, id, record.given.thing);
        answer = choose_thing(mind, id, claims);
    }
    update_target(mind, id, answer);

    const bool taken = is_taken(answer);
    if (taken == record.taken) return;
    record.taken = taken;
    if (taken) return lose_target(mind, id, answer.thing);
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
    if (last.thing != target.thing && !mind.extras->setbacks.empty()) bar_actions(mind);
    if (is_missing(last) && is_missing(target)) return;
    // A strategy may pick its own thing as it starts.
    const bool swapped = last.thing != Thing::none && last.thing != target.thing && !mind.run.starting;
    if (is_missing(target) || swapped) return lose_target(mind, id, last.thing);
    if (last.thing != target.thing || last.place.status != target.place.status) return note_target_changed(mind, id);
    note_target_moved(mind, id);
}

void locate(Mind& mind) {
    if (!mind.extras || mind.extras->targets.empty()) return;
    const Point position = mind.frame->host.position(*mind.owner);
    if (const Result<> checked = check_position(position)) {
        mind.extras->position = position;
    } else {
        blame_host(mind, "position for an agent", checked);
    }
    for (std::size_t target = 0; target < mind.extras->targets.size(); ++target) {
        resolve_target(mind, mind.domain().id_of(TargetId(target)));
    }
}

Thing thing_of_run(const Mind& mind) {
    const TargetId id = mind.domain()[mind.run.action].target;
    if (!id.valid()) return Thing::none;
    return mind.run.target_lost ? mind.run.lost : mind.extras->targets[id.index()].given.thing;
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

bool ploy::TargetRequest::taken(Thing thing) const {
    return (claims_ && claims_->taken(thing, asker_)) || failed(thing);
}

bool ploy::TargetRequest::failed(Thing thing) const { return choosy_ && detail::passes_over(*asker_, id, thing); }
