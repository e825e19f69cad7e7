#include "goals/bidding.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {
namespace {

constexpr std::uint8_t most_challenges = 3;
constexpr std::uint8_t most_vain_rounds = 3;

std::pair<Thing, std::size_t> quote_key(const ThingGoal& goal) { return {goal.thing, goal.goal.index()}; }

}  // namespace

std::size_t Bidding::place_of(const ThingGoal& goal) const {
    const auto key_of_quote = [](const Quote& one) { return quote_key(one.goal); };
    return static_cast<std::size_t>(std::ranges::lower_bound(quotes_, quote_key(goal), {}, key_of_quote) -
                                    quotes_.begin());
}

void Bidding::set_quote(const ThingGoal& goal, double amount) {
    const std::size_t place = place_of(goal);
    if (!last_quote(goal)) quotes_.emplace(quotes_.begin() + static_cast<std::ptrdiff_t>(place));
    quotes_[place] = {.goal = goal, .cost = amount};
}

std::optional<double> Bidding::last_quote(const ThingGoal& goal) const {
    const std::size_t place = place_of(goal);
    return place < quotes_.size() && quotes_[place].goal == goal ? std::optional(quotes_[place].cost) : std::nullopt;
}

double Bidding::quote(const ThingGoal& goal, double least_cost) {
    if (const Offer* offer = offer_for(goal)) {
        quotes_[place_of(goal)].least_cost = least_cost;
        return offer->cost;
    }
    Quote& known = quotes_[place_of(goal)];
    if (known.least_cost < 0) known.least_cost = least_cost;
    return std::max(known.cost + (least_cost - known.least_cost), 0.0);
}

void Bidding::add_offer(Offer offer, std::span<const ThingAction> steps) {
    std::erase_if(offers_, [&](const Offer& other) { return other.goal == offer.goal; });
    offer.first_step = steps_.size();
    offer.step_count = steps.size();
    offers_.push_back(offer);
    steps_.insert(steps_.end(), steps.begin(), steps.end());
    set_quote(offer.goal, offer.cost);
}

const Bidding::Offer* Bidding::offer_for(const ThingGoal& goal) const {
    const auto found = std::ranges::find(offers_, goal, &Offer::goal);
    return found == offers_.end() ? nullptr : &*found;
}

void Bidding::drop_offers() {
    offers_.clear();
    steps_.clear();
    stage = Stage::none;
}

bool Bidding::may_challenge(double now) const { return now >= challenges_until_ || challenges_ < most_challenges; }

void Bidding::note_challenge(double now, double interval) {
    if (now >= challenges_until_) {
        challenges_ = 0;
        challenges_until_ = now + nearly(interval * (1 << vain_rounds_));
        if (vain_rounds_ < most_vain_rounds) ++vain_rounds_;
    }
    if (challenges_ < most_challenges) ++challenges_;
}

void Bidding::Lost::fields(Archive& archive) {
    archive("goal", goal.goal);
    archive("thing", goal.thing);
    // Equal agents have different handles.
    if (!archive.hashing()) archive("holder", holder);
    archive.amount("cost", cost, never);
    archive.amount("bid", bid, never);
    archive.amount("least_cost", least_cost, never);
}

void Bidding::Quote::fields(Archive& archive) {
    archive("goal", goal.goal);
    archive("thing", goal.thing);
    archive.amount("cost", cost);
    archive("least_cost", least_cost);
    archive.require(std::isfinite(least_cost), "a number is infinite");
}

void Bidding::fields(Archive& archive) {
    archive("quotes", quotes_);
    archive("lost", lost);
    archive("reported", reported);
    archive.amount("cost", cost, never);
    archive.amount("whole_cost", whole_cost, never);
    archive.amount("priced_at", priced_at);
    archive.amount("held_since", held_since);
    archive("takeovers", takeovers);
    archive.amount("due_at", due_at, never);
    archive("has_searched_own", has_searched_own);
    archive("rank_kept", rank_kept);
    archive("is_favoured", is_favoured);
    if (!archive.hashing()) archive("outbid_by", outbid_by);
    archive("challenges", challenges_);
    archive("vain_rounds", vain_rounds_);
    archive.amount("challenges_until", challenges_until_, never);
    if (!archive.reading()) return;
    vain_rounds_ = std::min(vain_rounds_, most_vain_rounds);
    std::erase_if(quotes_, [](const Quote& one) { return !one.goal.goal.valid(); });
    std::ranges::sort(quotes_, {}, [](const Quote& one) { return quote_key(one.goal); });
    std::erase_if(lost, [&](const Lost& one) { return !archive.domain()[one.goal.goal].max_agents; });
    std::erase(reported, GoalId());
}

}  // namespace ploy::detail
