#pragma once

#include "things/lone_thing.hpp"

namespace ploy::detail {

/// The first is where the agent stands.
using SiteId = Id<struct SiteTag>;

/// A thing or a target that a search has looked at.
struct Site {
    Point position{};
    /// From the origin, in a straight line.
    double distance = 0;
    Thing thing = Thing::none;
    /// The one that it starts with.
    ProfileId profile;
    bool is_claimed = false;
    /// In the map's copies.
    std::uint32_t first_claim = 0;
    std::uint32_t claim_count = 0;
};

/// A site at which a variant can be done.
struct Offer {
    Point position{};
    double distance = 0;
    double excess = 0;
    SiteId site;
};

/// An offer that claims rule out, whatever is done to its thing.
struct Bar {
    VariantId variant;
    SiteId site;
    ThingClaim claim;
};

/// Where the steps of a ThingSpace are on offer. It takes in things from the origin outwards, and only as far as it is
/// asked to, so a search costs no more in a larger world.
class SiteMap {
public:
    explicit SiteMap(std::pmr::memory_resource* memory);

    /// After the space's own reset, with the same query.
    void reset(ThingSpace& space, const Domain& domain, const Query& query);
    /// Things that it has yet to take in have the claims that are there.
    void heed(const ClaimTable* claims) { claim_table_ = claims; }
    /// Lets go of the things as they were.
    void release();

    // Each takes in a few more things, and is false once it has had no need to.
    /// Until the variant has this many offers, or all of them.
    bool gather_offers(ThingSpace& space, VariantId variant, std::size_t count);
    /// All that matter to plans that stay within the radius.
    bool gather_within(ThingSpace& space, double radius);

    [[nodiscard]] const Site& operator[](SiteId site) const { return sites_[site]; }
    [[nodiscard]] std::size_t size() const { return sites_.size(); }
    /// Nearest to the origin first.
    [[nodiscard]] std::span<const Offer> offers(VariantId variant) const { return offers_[variant.index()]; }
    /// Every site of a type that steps can change for good, and so may come to offer anything.
    [[nodiscard]] std::span<const Offer> alterable(Id<ThingTypeTag> type) const { return alterable_[type.index()]; }
    [[nodiscard]] bool is_avoided(ActionId action, Thing thing) const {
        return !avoided_.empty() && std::ranges::count(avoided_, ThingAction{action, thing}) > 0;
    }
    /// For any action.
    [[nodiscard]] bool is_avoided(Thing thing) const {
        return std::ranges::count(avoided_, thing, &ThingAction::thing) > 0;
    }
    [[nodiscard]] std::span<const ThingClaim> claims(SiteId site) const {
        return std::span(site_claims_).subspan(sites_[site].first_claim, sites_[site].claim_count);
    }
    [[nodiscard]] const Distances& distances() const { return distances_; }

    /// On foot.
    [[nodiscard]] double distance(SiteId from, SiteId to);

    /// Of the sites so far, which have no offers for these.
    [[nodiscard]] std::span<const Bar> bars() const { return bars_; }
    [[nodiscard]] int bar_count(VariantId variant) const { return bar_counts_[variant]; }
    /// Sites where claims rule out an offer only until other steps have changed the thing.
    [[nodiscard]] std::span<const SiteId> hindered() const { return hindered_; }
    /// False if the goal's thing can never be as the goal wants it. `obstacle` is then set if claims are the cause.
    [[nodiscard]] bool may_meet_goal(const ThingSpace& space, std::optional<ThingClaim>& obstacle);
    [[nodiscard]] bool has_stock_claims(const ThingSpace& space, Thing thing) const;

    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0) + lone_.take_effort(); }
    /// What finding ways has taken, beyond that.
    [[nodiscard]] NodeCount take_way_nodes() { return std::exchange(way_nodes_, 0); }
    [[nodiscard]] std::size_t bytes() const {
        return 128 * sites_.size() + 56 * (offer_count_ + claims_.size() + site_claims_.size() + bars_.size()) +
               48 * lengths_.size();
    }

private:
    struct Listed {
        ThingEntry entry;
        double distance = 0;
        ProfileId profile;
    };

    using WayId = Id<struct WayTag>;

    [[nodiscard]] std::span<const ThingClaim> claims_on(Thing thing) const {
        return Surroundings{.claims = claims_, .claim_table = claim_table_}.claims_on(thing);
    }
    void add(ThingSpace& space, const Listed& thing);
    /// Bars the offer if it claims its thing as a target, and another agent has done so.
    bool is_taken(ThingSpace& space, VariantId variant, SiteId site);
    /// Notes what claims do to an offer of the site that `lone_` has begun with. True if they bar it.
    bool weigh_claims(const ThingSpace& space, VariantId variant, SiteId site);
    void add_known(ThingSpace& space, const KnownThings& known);
    /// For a type of which it can use only things that no other has claimed: lists the nearest of those as its leaders.
    void list_leaders(ThingSpace& space, const KnownThings& known, const Query& query, Id<ThingTypeTag> type);
    /// Once its leaders are all that are free, counts the others as barred without going through them.
    void bar_the_rest(ThingSpace& space, Id<ThingTypeTag> type);
    /// False if the type has no more things within the range.
    bool gather_next(ThingSpace& space, std::size_t type, double range);

    IdArray<SiteId, Site> sites_;
    Array<Array<Offer>> offers_;
    Array<Array<Offer>> alterable_;
    std::size_t offer_count_ = 0;
    /// By type.
    Array<NearestFirst> streams_;
    /// By type. They come before its stream, the last first, and the stream has nothing on offer that is nearer.
    Array<Array<Listed>> leaders_;
    /// Things that the streams pass over, in ascending order.
    Array<Thing> skipped_;
    Array<Listed> listed_;
    Array<ThingAction> avoided_;
    Array<ThingClaim> claims_;
    const ClaimTable* claim_table_ = nullptr;
    Array<ThingClaim> site_claims_;
    LoneThing lone_;
    Array<Bar> bars_;
    IdArray<VariantId, int> bar_counts_;
    Array<SiteId> hindered_;
    Distances distances_;
    /// The pairs of sites that it has asked about.
    RowTable<WayId> ways_;
    IdArray<WayId, double> lengths_;
    NodeCount way_nodes_ = 0;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
