#pragma once

#include <optional>

#include "engine/effort.hpp"
#include "engine/search_data.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "ploy/search/plan.hpp"
#include "things/row_table.hpp"

namespace ploy::detail {

/// A type and a value for each of its facts that matters. Things with one profile differ only in where they are.
using ProfileId = Id<struct ProfileTag>;

/// What the steps so far have done to one thing.
struct Alteration {
    ProfileId from;
    ProfileId to;
};

/// A thing that the query names. It has profiles of its own, which it shares with no other.
struct PinnedThing {
    ThingEntry entry;
    ProfileId profile;
};

/// What a step does to the agent's facts, to its thing's and to counts, wherever it is taken. A state here is only the
/// agent's words.
class Stepper {
public:
    struct Outcome {
        /// The thing's, if the action has one.
        ProfileId profile;
        /// As the file gives it.
        double cost = 0;
    };

    explicit Stepper(std::pmr::memory_resource* memory);

    /// The query must have things, and no fault. Only the facts in `kept_bits` are worked out.
    void reset(const Domain& domain, const Query& query, std::span<const Word> kept_bits);
    /// Notes how many things of the type have each profile, unless it has already.
    void take_census(const KnownThings& known, Id<ThingTypeTag> type);

    [[nodiscard]] const DomainData& domain() const { return *domain_; }
    [[nodiscard]] const SearchData& search_data() const { return *domain_->search_data; }
    [[nodiscard]] std::span<const Word> kept_bits() const { return kept_bits_; }
    [[nodiscard]] bool is_kept(FactId fact) const;
    [[nodiscard]] std::span<const Word> start() const { return start_; }
    [[nodiscard]] std::span<const PinnedThing> pinned() const { return pinned_; }
    /// Whether a step on a thing that the query does not name could undo a held goal.
    [[nodiscard]] bool has_holds() const { return !std::ranges::all_of(holds_, &Hold::is_local); }
    /// Null unless the query names it.
    [[nodiscard]] const PinnedThing* find_pinned(Thing thing) const;

    /// For a thing that the query does not name.
    ProfileId profile_of(Id<ThingTypeTag> type, const Word* words) { return intern(type.index(), words); }
    /// The profile with the `bits` that `other` has.
    ProfileId blend(ProfileId profile, ProfileId other, const Word* bits);
    [[nodiscard]] std::size_t profile_count() const { return profiles_.size(); }
    [[nodiscard]] Id<ThingTypeTag> type_of(ProfileId profile) const {
        return Id<ThingTypeTag>(profiles_[profile][0] & UINT32_MAX);
    }
    [[nodiscard]] bool is_pinned(ProfileId profile) const { return profiles_[profile][0] > UINT32_MAX; }
    [[nodiscard]] std::span<const Word> words_of(ProfileId profile) const { return profiles_[profile].subspan(1); }
    /// How many things start with it.
    [[nodiscard]] int population(ProfileId profile) const { return populations_[profile]; }
    /// The profiles that things of the type start with, in an order that depends only on what they are.
    [[nodiscard]] std::span<const ProfileId> census(Id<ThingTypeTag> type) const {
        return std::span(census_).subspan(shelves_[type.index()].first, shelves_[type.index()].size);
    }

    /// Makes `bound` the state with the facts of a thing, if there is one.
    void bind(const Word* state, std::span<const Alteration> altered, ProfileId profile);
    /// For expressions that read only the thing.
    void bind_facts(ProfileId profile);
    [[nodiscard]] StateView bound() const { return StateView(bound_).first(domain_->words()); }
    /// Nothing if the action does not apply or would undo a held goal. Else `next` is the state after it, and `bound`
    /// that before it. `profile` refers to nothing for an action of the agent's own.
    std::optional<Outcome> apply(const Word* state, std::span<const Alteration> altered, ActionId action,
                                 ProfileId profile, Word* next);
    /// Whether it holds with the goal's thing bound, if there is one.
    [[nodiscard]] bool goal_holds(const Condition& goal, const Word* state, std::span<const Alteration> altered);
    /// Quicker, but it binds nothing.
    [[nodiscard]] bool fails_own_tests(const Condition& goal, const Word* state) const {
        return !goal_profile_.valid() && !goal.passes_tests(state);
    }
    /// Whether the profile is one of this pinned thing's.
    [[nodiscard]] bool belongs_to(ProfileId profile, Thing thing) const {
        return profile.valid() && is_pinned(profile) &&
               pinned_[(profiles_[profile][0] >> 32U) - 1].entry.thing == thing;
    }
    /// Evaluates with what is bound.
    double evaluate(const Expression& expression);

    [[nodiscard]] bool is_others_stock(const ThingClaim& claim) const {
        return claim.kind == ThingClaim::Kind::stock && claim.claimant != asker_;
    }
    /// Changes a thing in a whole State by all that others will take from it, or else put in. Gives the first such
    /// claim.
    const ThingClaim* apply_claims(std::span<const ThingClaim> claims, Id<ThingTypeTag> type, bool taking,
                                   Word* state) const;
    /// The claim among these, which are on one thing, that rules the step out. Null if none does.
    [[nodiscard]] const ThingClaim* obstacle(std::span<const ThingClaim> claims, const Word* state,
                                             std::span<const Alteration> altered, ActionId action, ProfileId profile);
    /// How long a step that arrives at `arrival` and then costs `work` must wait for room.
    [[nodiscard]] double wait_for_room(std::span<const ThingClaim> claims, ActionId action, double arrival,
                                       double work);

    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
    void note_fault(ActionId action, const Attempt& attempt);
    [[nodiscard]] Effort effort() const { return effort_; }
    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }
    [[nodiscard]] std::size_t bytes() const { return profiles_.bytes() + 8 * profiles_.size(); }

private:
    struct Shelf {
        std::size_t first = 0;
        std::size_t size = 0;
        bool counted = false;
    };

    struct Hold {
        GoalId goal;
        ProfileId profile;
        /// It reads only its thing and is met at the start, so only a step on that thing can undo it.
        bool is_local = false;
    };

    /// `head` is the type, with the number of a pinned thing above it.
    ProfileId intern(Word head, const Word* words);
    ProfileId pin(Thing thing, const Query& query);
    void find_local_holds();
    [[nodiscard]] bool is_counted(const CountInfo& count, ProfileId profile);
    void recount(const CountInfo& count, std::span<const Alteration> altered);
    /// Works on `bound`, and leaves the result in `after_`.
    bool run(ActionId action, double& cost);
    bool refuse_as_faulty(ActionId action);
    void update_counts(std::span<const Alteration> altered, Word* next);
    [[nodiscard]] bool keeps_holds(const Word* state, std::span<const Alteration> altered, ProfileId changed);

    std::optional<Domain> handle_;
    const DomainData* domain_ = nullptr;
    Array<Word> kept_bits_;
    Array<Word> start_;
    /// A whole State, and then the words that `it` reads.
    Array<Word> bound_;
    Array<Word> after_;
    Array<Word> row_;
    RowTable<ProfileId> profiles_;
    IdArray<ProfileId, int> populations_;
    Array<ProfileId> census_;
    Array<Shelf> shelves_;
    Array<PinnedThing> pinned_;
    /// Positions in `pinned_`, in ascending order of thing.
    Array<std::size_t> by_thing_;
    Array<Hold> holds_;
    Array<const CountInfo*> counts_;
    Array<Alteration> altered_;
    Array<double> times_;
    ProfileId goal_profile_;
    Claimant asker_;
    std::optional<Fault> fault_;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
