#pragma once

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "clock.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {

class Archive;

/// A cost times this is below any that differs from it only by the order of a sum.
inline constexpr double rounding_margin = 1 - 1e-9;

/// What one agent knows of the costs of goals, where its choice or its team's depends on those.
class Bidding {
public:
    /// Where it is in this tick's Auction.
    enum class Stage : std::uint8_t {
        none,
        /// Its next search is for a job.
        waiting,
        in_turn,
        /// It has a plan for the job that it wants most.
        offering,
        winning,
    };
    /// A plan that it has found in this tick, and not taken.
    struct Offer {
        ThingGoal goal;
        double cost = 0;
        bool is_unfinished = false;
        bool is_approximate = false;
        std::size_t first_step = 0;
        std::size_t step_count = 0;
    };
    /// A job that it would rather have.
    struct Lost : TakenGoal {
        /// What it would cost this agent, or `never` if it has not searched.
        double bid = never;
        /// The least that it could cost.
        double least_cost = 0;
        void fields(Archive& archive);
    };

    explicit Bidding(std::pmr::memory_resource* memory)
        : lost(memory), reported(memory), quotes_(memory), offers_(memory), steps_(memory) {}

    // A quote is what a goal's last search found it to cost. It counts only while the goal's answer is `priced`.

    void set_quote(const ThingGoal& goal, double cost);
    /// The quote, changed by as much as the goal's least cost has since. So it follows an agent that moves.
    double quote(const ThingGoal& goal, double least_cost);
    [[nodiscard]] std::optional<double> last_quote(const ThingGoal& goal) const;
    [[nodiscard]] bool has_quotes() const { return !quotes_.empty(); }
    template <class Predicate>
    void drop_quotes_if(Predicate is_dropped) {
        std::erase_if(quotes_, [&](const Quote& one) { return is_dropped(one.goal); });
    }

    void add_offer(Offer offer, std::span<const ThingAction> steps);
    /// Null if it has none.
    [[nodiscard]] const Offer* offer_for(const ThingGoal& goal) const;
    [[nodiscard]] std::span<const ThingAction> steps_of(const Offer& offer) const {
        return std::span(steps_).subspan(offer.first_step, offer.step_count);
    }
    void drop_offers();

    // A challenge is a search for a thing's job that others have. A few are allowed at a time, and less often while
    // they are in vain, or agents with nothing to do would search for every job there is.

    [[nodiscard]] bool may_challenge(double now) const;
    void note_challenge(double now, double interval);
    void note_success() { vain_rounds_ = 0; }

    void fields(Archive& archive);

    /// Best first.
    std::pmr::vector<Lost> lost;
    /// The goals of those that have had their event.
    std::pmr::vector<GoalId> reported;
    /// What the rest of its own plan cost at `priced_at`.
    double cost = 0;
    double priced_at = 0;
    /// What it cost when it was found. Between two plans for an endless job, that stands for the next.
    double whole_cost = 0;
    double held_since = 0;
    /// How often its job had lately been taken from a holder when it got it.
    std::uint8_t takeovers = 0;
    /// When it next looks again at what it has lost or quoted.
    double due_at = 0;
    /// In this round, the current goal has had its search.
    bool has_searched_own = false;
    /// The rank of its goal when it last chose to keep that, and whether it wins ties.
    double rank_kept = -never;
    bool is_favoured = false;
    Thing outbid_by = Thing::none;

    // These last one tick.
    Stage stage = Stage::none;
    /// The job that it waits for, and the least that it expects that to cost.
    ThingGoal wanted;
    double estimate = 0;
    std::uint8_t takeovers_if_won = 0;
    /// A board that is known to have no room in any job that it has lost. It only saves time.
    std::uint64_t board_seen = 0;

private:
    struct Quote {
        ThingGoal goal;
        double cost = 0;
        /// The goal's least cost then. Negative until it is next asked for.
        double least_cost = -1;
        void fields(Archive& archive);
    };

    [[nodiscard]] std::size_t place_of(const ThingGoal& goal) const;

    /// In ascending order of thing, and then of goal.
    std::pmr::vector<Quote> quotes_;
    std::pmr::vector<Offer> offers_;
    std::pmr::vector<ThingAction> steps_;
    std::uint8_t challenges_ = 0;
    std::uint8_t vain_rounds_ = 0;
    double challenges_until_ = 0;
};

}  // namespace ploy::detail
