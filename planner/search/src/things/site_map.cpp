#include "things/site_map.hpp"

#include "engine/limits.hpp"
#include "engine/state_space.hpp"
#include "ploy/search/detail/free_things.hpp"

namespace ploy::detail {
namespace {

/// Things taken in by one call, which keeps it short.
constexpr int gathered_at_once = 32;
/// For asking for a distance on foot, beside what the answer says that it took.
constexpr Effort effort_for_a_way = 600;
/// A way between two things has usually been kept from another search. The charge must not depend on whether it has,
/// or runs would not repeat, so it is always this share.
constexpr NodeCount askers_of_a_way = 4;

template <class Item>
void empty_lists(Array<Array<Item>>& lists, std::size_t count) {
    lists.resize(std::max(lists.size(), count));
    for (Array<Item>& list : lists) list.clear();
}

/// A pinned thing is there from the start, wherever it lies.
void insert_by_distance(Array<Offer>& offers, const Offer& offer) {
    if (offers.empty() || offers.back().distance <= offer.distance) return offers.push_back(offer);
    offers.insert(std::ranges::upper_bound(offers, offer.distance, {}, &Offer::distance), offer);
}

}  // namespace

SiteMap::SiteMap(std::pmr::memory_resource* memory)
    : sites_(memory),
      offers_(memory),
      alterable_(memory),
      streams_(memory),
      leaders_(memory),
      skipped_(memory),
      listed_(memory),
      avoided_(memory),
      claims_(memory),
      site_claims_(memory),
      lone_(memory),
      bars_(memory),
      bar_counts_(memory),
      hindered_(memory),
      ways_(memory),
      lengths_(memory) {}

void SiteMap::reset(ThingSpace& space, const Domain& domain, const Query& query) {
    const Surroundings& among = query.among;
    const std::size_t types = domain.thing_types().size();
    sites_.assign(1, {.position = query.origin});
    empty_lists(offers_, space.variants().size());
    empty_lists(alterable_, types);
    empty_lists(leaders_, types);
    offer_count_ = 0;
    avoided_.assign(among.avoided.begin(), among.avoided.end());
    claims_.assign(among.claims.begin(), among.claims.end());
    claim_table_ = among.claim_table;
    site_claims_.clear();
    bars_.clear();
    bar_counts_.assign(space.variants().size(), 0);
    hindered_.clear();
    distances_ = distances_of(query);
    if (!distances_.is_straight()) ways_.clear();
    lengths_.clear();
    way_nodes_ = 0;
    effort_ = 100 + 3 * claims_.size();

    for (const VariantId variant : space.variants().ids()) {
        if (space.variants()[variant].profile.valid() || !space.variants()[variant].travels) continue;
        const Point& position = place_of(domain.data(), query.places, space.variants()[variant].action)->position;
        const double distance = straight_distance(query.origin, position);
        const auto same = std::ranges::find(sites_, position, &Site::position);
        const SiteId site = same != sites_.end() ? SiteId(same - sites_.begin()) : sites_.add({position, distance});
        offers_[variant.index()].push_back({position, distance, 0, site});
    }

    const KnownThings known(*among.things, domain, among.awareness, query.origin);
    skipped_.assign(among.awareness.exceptions.begin(), among.awareness.exceptions.end());
    skipped_.push_back(among.awareness.self);
    for (const PinnedThing& pinned : space.stepper().pinned()) skipped_.push_back(pinned.entry.thing);
    std::ranges::sort(skipped_);
    while (streams_.size() < types) streams_.push_back(NearestFirst(sites_.get_allocator().resource()));
    release();
    for (std::size_t type = 0; type < types; ++type) {
        if (!known.is_unbounded(Id<ThingTypeTag>(type))) continue;
        if (space.actions_on(Id<ThingTypeTag>(type)).empty() || !domain.thing_types()[type].known) continue;
        streams_[type].start(known.data().shelves[type].tree, query.origin);
        list_leaders(space, known, query, Id<ThingTypeTag>(type));
    }
    add_known(space, known);
}

void SiteMap::list_leaders(ThingSpace& space, const KnownThings& known, const Query& query, Id<ThingTypeTag> type) {
    const FreeThings* free = claim_table_ ? claim_table_->free_things : nullptr;
    const auto claims = [&](ActionId action) { return space.domain().actions[action.index()].claim; };
    if (!free || !free->has(known.data(), type) || !std::ranges::all_of(space.actions_on(type), claims)) return;
    Array<Listed>& leaders = leaders_[type.index()];
    const ProfileId profile = space.stepper().profile_of(type, nullptr);
    const auto list = [&](const ThingEntry& entry) {
        const auto place = std::ranges::lower_bound(skipped_, entry.thing);
        if (place != skipped_.end() && *place == entry.thing) return;
        skipped_.insert(place, entry.thing);
        leaders.push_back({entry, straight_distance(query.origin, entry.key.position), profile});
    };
    std::array<FreeThings::Found, 8> room;
    const std::span<const FreeThings::Found> nearest = free->nearest(type, query.origin, room);
    for (const FreeThings::Found& found : nearest) list(*found.entry);
    std::ranges::reverse(leaders);
    effort_ += 40 * room.size();
    // Its own claim is on one of these.
    const std::size_t count = leaders.size();
    for (const Thing thing : query.among.awareness.remembered) {
        if (const ThingRecord* record = known.find(thing); record && record->type == type) list({record->key, thing});
    }
    for (; leaders.size() > count; leaders.pop_back()) add(space, leaders.back());
    if (nearest.size() < room.size()) bar_the_rest(space, type);
}

void SiteMap::bar_the_rest(ThingSpace& space, Id<ThingTypeTag> type) {
    // A few are looked at, so that a goal without a plan can name the claim that is in its way.
    const std::size_t count = leaders_[type.index()].size() + 4;
    for (std::size_t taken = 0; taken < count; ++taken) gather_next(space, type.index(), infinity);
    streams_[type.index()].release();
    for (const VariantId id : space.variants().ids()) {
        const Variant& variant = space.variants()[id];
        if (!variant.profile.valid() || space.stepper().type_of(variant.profile) != type) continue;
        bar_counts_[id] = variant.population - static_cast<int>(offers(id).size());
    }
}

void SiteMap::release() {
    for (NearestFirst& stream : streams_) stream.release();
}

/// The pinned things, and all others too if the agent knows of only some.
void SiteMap::add_known(ThingSpace& space, const KnownThings& known) {
    Stepper& stepper = space.stepper();
    const Point origin = sites_.front().position;
    listed_.clear();
    for (const auto& [entry, profile] : stepper.pinned()) {
        if (known.find(entry.thing)) listed_.push_back({entry, straight_distance(origin, entry.key.position), profile});
    }
    for (std::size_t index = 0; index < space.domain().thing_types.size(); ++index) {
        const Id<ThingTypeTag> type(index);
        if (space.actions_on(type).empty() || known.is_unbounded(type)) continue;
        known.for_each(type, [&](const ThingEntry& entry, StateView words) {
            if (stepper.find_pinned(entry.thing)) return;
            listed_.push_back(
                {entry, straight_distance(origin, entry.key.position), stepper.profile_of(type, words.data())});
        });
    }
    std::ranges::sort(listed_, {}, [](const Listed& one) { return std::pair(one.distance, one.entry.key.order); });
    for (const Listed& one : listed_) add(space, one);
}

void SiteMap::add(ThingSpace& space, const Listed& thing) {
    effort_ += 70;
    const std::span<const ProfileOffer> offers = space.offers_of(thing.profile);
    if (offers.empty()) return;
    const Point& position = thing.entry.key.position;
    const std::span<const ThingClaim> claimed = claims_on(thing.entry.thing);
    const SiteId site =
        sites_.add({position, thing.distance, thing.entry.thing, thing.profile, !claimed.empty(),
                    static_cast<std::uint32_t>(site_claims_.size()), static_cast<std::uint32_t>(claimed.size())});
    site_claims_.insert(site_claims_.end(), claimed.begin(), claimed.end());
    const bool is_contested = sites_[site].is_claimed && has_stock_claims(space, thing.entry.thing);
    if (is_contested) lone_.begin(space, thing.profile, claims(site));
    for (const auto& [variant, excess] : offers) {
        if (is_contested && weigh_claims(space, variant, site)) continue;
        if (!claimed.empty() && is_taken(space, variant, site)) continue;
        if (!is_avoided(space.variants()[variant].action, thing.entry.thing))
            insert_by_distance(offers_[variant.index()], {position, thing.distance, excess, site});
    }
    offer_count_ += offers.size();
    const Id<ThingTypeTag> type = space.stepper().type_of(thing.profile);
    if (space.is_alterable(type)) insert_by_distance(alterable_[type.index()], {position, thing.distance, 0, site});
}

bool SiteMap::is_taken(ThingSpace& space, VariantId variant, SiteId site) {
    const ActionId action = space.variants()[variant].action;
    if (space.domain().actions[action.index()].thing_type.valid()) return false;
    const ThingClaim* claim = space.stepper().obstacle(claims(site), nullptr, {}, action, {});
    if (!claim) return false;
    bars_.push_back({variant, site, *claim});
    ++bar_counts_[variant];
    return true;
}

bool SiteMap::has_stock_claims(const ThingSpace& space, Thing thing) const {
    return std::ranges::any_of(claims_on(thing),
                               [&](const ThingClaim& claim) { return space.stepper().is_others_stock(claim); });
}

bool SiteMap::weigh_claims(const ThingSpace& space, VariantId variant, SiteId site) {
    const ActionId action = space.variants()[variant].action;
    const ThingClaim* claim = lone_.obstacle(action);
    if (!claim) return false;
    if (lone_.may_allow(action)) {
        hindered_.push_back(site);
        return false;
    }
    bars_.push_back({variant, site, *claim});
    ++bar_counts_[variant];
    return true;
}

bool SiteMap::may_meet_goal(const ThingSpace& space, std::optional<ThingClaim>& obstacle) {
    const PinnedThing* pinned = space.stepper().find_pinned(space.goal_thing());
    if (!pinned) return true;
    lone_.begin(space, pinned->profile, claims_on(space.goal_thing()));
    if (lone_.may_meet(space.task().goal)) return true;
    const ThingClaim* claim = lone_.first_obstacle();
    lone_.begin(space, pinned->profile, {});
    obstacle = claim && lone_.may_meet(space.task().goal) ? std::optional(*claim) : std::nullopt;
    return false;
}

double SiteMap::distance(SiteId from, SiteId to) {
    effort_ += 15;
    if (distances_.is_straight()) return straight_distance(sites_[from].position, sites_[to].position);
    const std::array row{Word{from.index()} << 32U | to.index()};
    const auto [id, is_new] = ways_.add(row);
    effort_ += is_new ? effort_for_a_way : 15;
    if (!is_new) return lengths_[id];
    const Distances::Way way = distances_.way(sites_[from].position, sites_[to].position);
    way_nodes_ += std::min(from == SiteId(0) ? way.nodes : way.nodes / askers_of_a_way, most_nodes);
    return lengths_.emplace_back(way.length);
}

bool SiteMap::gather_next(ThingSpace& space, std::size_t type, double range) {
    if (Array<Listed>& leaders = leaders_[type]; !leaders.empty()) {
        if (leaders.back().distance > range) return false;
        add(space, leaders.back());
        leaders.pop_back();
        return true;
    }
    const NearestFirst::Found found = streams_[type].next(range);
    if (found.entry && !std::ranges::binary_search(skipped_, found.entry->thing))
        add(space, {*found.entry, found.distance, space.stepper().profile_of(Id<ThingTypeTag>(type), found.words)});
    return found.entry != nullptr;
}

bool SiteMap::gather_offers(ThingSpace& space, VariantId variant, std::size_t count) {
    const Variant& wanted = space.variants()[variant];
    if (!wanted.profile.valid()) return false;
    count = std::min(count, static_cast<std::size_t>(wanted.population - bar_counts_[variant]));
    const std::size_t type = space.stepper().type_of(wanted.profile).index();
    for (int gathered = 0; gathered < gathered_at_once; ++gathered) {
        if (offers(variant).size() >= count || !gather_next(space, type, infinity)) return false;
    }
    return true;
}

bool SiteMap::gather_within(ThingSpace& space, double radius) {
    int gathered = 0;
    for (std::size_t type = 0; type < space.domain().thing_types.size(); ++type) {
        const auto stays = [&](ActionId action) { return !space.domain().actions[action.index()].travels; };
        const double range = std::ranges::any_of(space.actions_on(Id<ThingTypeTag>(type)), stays) ? infinity : radius;
        while (gather_next(space, type, range)) {
            if (++gathered == gathered_at_once) return true;
        }
    }
    return false;
}

}  // namespace ploy::detail
