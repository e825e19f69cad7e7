#include "things/stepper.hpp"

#include <cmath>

#include "engine/state_space.hpp"
#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

/// A pinned thing's profiles are its own, so its alterations can be followed from the first.
ProfileId latest_profile(ProfileId first, std::span<const Alteration> altered) {
    for (const Alteration& one : altered) first = one.from == first ? one.to : first;
    return first;
}

/// Quicker than a call for the one or two words that most rows have.
inline void copy_few(const Word* from, std::size_t count, Word* to) {
    if (count == 1) {
        *to = *from;
    } else {
        std::copy_n(from, count, to);
    }
}

}  // namespace

Stepper::Stepper(std::pmr::memory_resource* memory)
    : kept_bits_(memory),
      start_(memory),
      bound_(memory),
      after_(memory),
      row_(memory),
      profiles_(memory),
      populations_(memory),
      census_(memory),
      shelves_(memory),
      pinned_(memory),
      by_thing_(memory),
      holds_(memory),
      counts_(memory),
      altered_(memory),
      times_(memory) {}

void Stepper::reset(const Domain& domain, const Query& query, std::span<const Word> kept_bits) {
    if (handle_ != domain) handle_ = domain;
    domain_ = &domain.data();
    kept_bits_.assign(kept_bits.begin(), kept_bits.end());
    const StateView start = query.start.empty() ? domain.initial_state().words() : query.start;
    bound_.assign(2 * start.size(), 0);
    for (std::size_t i = 0; i < start.size(); ++i) bound_[i] = start[i] & kept_bits_[i];
    after_.resize(start.size());
    profiles_.clear();
    populations_.clear();
    census_.clear();
    shelves_.assign(domain_->thing_types.size(), {});
    pinned_.clear();
    by_thing_.clear();
    holds_.clear();
    fault_.reset();
    asker_ = query.among.asker;
    effort_ = 200;

    // Bare conditions may read the facts of a thing too.
    goal_profile_ =
        !query.goal.valid() || domain[query.goal].thing_type.valid() ? pin(query.goal_thing, query) : ProfileId();
    pin(query.via_thing, query);
    pin(query.among.bound, query);
    for (const GoalId goal : query.held) holds_.push_back({goal});
    for (const auto& [goal, thing] : query.among.held) holds_.push_back({goal, pin(thing, query)});

    counts_.clear();
    for (const CountInfo& count : domain_->counts) {
        if (!is_kept(count.fact)) continue;
        take_census(KnownThings(*query.among.things, domain, query.among.awareness, query.origin), count.type);
        counts_.push_back(&count);
        domain_->fields[count.fact.index()].write(bound_.data(), 0);
        if (!count.self.valid()) recount(count, {});
    }
    start_.assign(bound_.begin(), bound_.begin() + static_cast<std::ptrdiff_t>(domain_->agent_words));
    if (!query.among.held.empty()) find_local_holds();
}

void Stepper::find_local_holds() {
    const auto is_of_thing = [&](FactId fact) { return domain_->facts[fact.index()].thing_type.valid(); };
    const auto reads_only_thing = [&](const Expression& condition) {
        return std::ranges::all_of(condition.reads(), is_of_thing);
    };
    for (Hold& hold : holds_) {
        const std::vector<Expression>& conditions = domain_->goals[hold.goal.index()].conditions;
        if (!hold.profile.valid() || !std::ranges::all_of(conditions, reads_only_thing)) continue;
        bind_facts(hold.profile);
        hold.is_local = all_hold(conditions, bound());
    }
}

ProfileId Stepper::pin(Thing thing, const Query& query) {
    if (const PinnedThing* known = find_pinned(thing)) return known->profile;
    const ThingRecord* record = thing == Thing::none ? nullptr : query.among.things->data().find(thing);
    if (!record) return {};
    const KnownThings things(*query.among.things, query.among.things->domain(), query.among.awareness, query.origin);
    const bool is_bound = thing == query.among.bound && !query.start.empty();
    const Word* words = is_bound ? query.start.data() + domain_->thing_types[record->type.index()].first_word
                                 : things.words_of(thing, *record).data();
    const ProfileId profile = intern(record->type.index() | Word{pinned_.size() + 1} << 32U, words);
    const auto thing_at = [this](std::size_t index) { return pinned_[index].entry.thing; };
    by_thing_.insert(std::ranges::lower_bound(by_thing_, thing, {}, thing_at), pinned_.size());
    pinned_.push_back({{things.key_of(thing, *record), thing}, profile});
    return profile;
}

const PinnedThing* Stepper::find_pinned(Thing thing) const {
    const auto thing_at = [this](std::size_t index) { return pinned_[index].entry.thing; };
    const auto found = std::ranges::lower_bound(by_thing_, thing, {}, thing_at);
    return found != by_thing_.end() && thing_at(*found) == thing ? &pinned_[*found] : nullptr;
}

void Stepper::take_census(const KnownThings& known, Id<ThingTypeTag> type) {
    if (std::exchange(shelves_[type.index()].counted, true)) return;
    const std::size_t first = census_.size();
    const auto count = [&](ProfileId profile, int how_many) {
        if (populations_[profile] == 0 && how_many > 0) census_.push_back(profile);
        populations_[profile] += how_many;
    };
    known.take_census(type, [&](StateView words, int how_many) { count(profile_of(type, words.data()), how_many); });
    for (const PinnedThing& one : pinned_) {
        const ThingRecord* record = type_of(one.profile) == type ? known.find(one.entry.thing) : nullptr;
        if (!record) continue;
        count(profile_of(type, known.words_of(one.entry.thing, *record).data()), -1);
        count(one.profile, 1);
    }
    const auto begin = census_.begin() + static_cast<std::ptrdiff_t>(first);
    census_.erase(std::remove_if(begin, census_.end(), [&](ProfileId one) { return populations_[one] == 0; }),
                  census_.end());
    std::sort(census_.begin() + static_cast<std::ptrdiff_t>(first), census_.end(), [&](ProfileId one, ProfileId other) {
        return std::ranges::lexicographical_compare(profiles_[one], profiles_[other]);
    });
    shelves_[type.index()] = {first, census_.size() - first, true};
}

ProfileId Stepper::intern(Word head, const Word* words) {
    const ThingTypeInfo& type = domain_->thing_types[head & UINT32_MAX];
    row_.resize(1 + type.words);
    row_[0] = head;
    for (std::size_t i = 0; i < type.words; ++i) row_[1 + i] = words[i] & kept_bits_[type.first_word + i];
    const auto [profile, is_new] = profiles_.add(row_);
    if (is_new) populations_.push_back(0);
    effort_ += 25;
    return profile;
}

ProfileId Stepper::blend(ProfileId profile, ProfileId other, const Word* bits) {
    const std::span<const Word> own = words_of(profile);
    const std::span<const Word> others = words_of(other);
    Word from_own = 0;
    Word from_other = 0;
    for (std::size_t i = 0; i < own.size(); ++i) {
        after_[i] = (own[i] & ~bits[i]) | (others[i] & bits[i]);
        from_own |= after_[i] ^ own[i];
        from_other |= after_[i] ^ others[i];
    }
    if (from_own == 0 || from_other == 0) return from_own == 0 ? profile : other;
    return intern(profiles_[profile][0], after_.data());
}

bool Stepper::is_kept(FactId fact) const {
    const BitField& field = domain_->fields[fact.index()];
    return (kept_bits_[field.word] & field.bits()) != 0;
}

double Stepper::evaluate(const Expression& expression) {
    const Program& program = expression.program();
    effort_ += program.effort;
    return detail::evaluate(program.code, bound_.data());
}

bool Stepper::is_counted(const CountInfo& count, ProfileId profile) {
    std::ranges::copy(words_of(profile), bound_.begin() + static_cast<std::ptrdiff_t>(domain_->words()));
    return evaluate(count.condition) > 0;
}

void Stepper::recount(const CountInfo& count, std::span<const Alteration> altered) {
    int total = 0;
    for (const ProfileId profile : census(count.type)) total += is_counted(count, profile) ? populations_[profile] : 0;
    for (const auto& [from, to] : altered) {
        if (type_of(from) == count.type) total += (is_counted(count, to) ? 1 : 0) - (is_counted(count, from) ? 1 : 0);
    }
    domain_->fields[count.fact.index()].write(bound_.data(), std::max(total, 0));
}

void Stepper::bind_facts(ProfileId profile) {
    const std::span<const Word> words = words_of(profile);
    copy_few(words.data(), words.size(), bound_.data() + domain_->thing_types[type_of(profile).index()].first_word);
}

void Stepper::bind(const Word* state, std::span<const Alteration> altered, ProfileId profile) {
    copy_few(state, domain_->agent_words, bound_.data());
    if (!profile.valid()) return;
    const Id<ThingTypeTag> type = type_of(profile);
    bind_facts(profile);
    for (const CountInfo* count : counts_) {
        if (count->self.index() == type.index()) recount(*count, altered);
    }
}

void Stepper::note_fault(ActionId action, const Attempt& attempt) {
    const bool is_fault = attempt.verdict == Verdict::undefined || attempt.verdict == Verdict::negative_cost;
    if (is_fault && !fault_) fault_ = {domain_->own.action(action), attempt};
}

bool Stepper::refuse_as_faulty(ActionId action) {
    State after;
    if (!fault_) note_fault(action, handle_->apply(action, bound(), after));
    return false;
}

bool Stepper::run(ActionId action, double& cost) {
    const Operator& op = search_data()[action];
    effort_ += 12;
    if (!op.condition.passes_tests(bound_.data())) return false;
    for (const Expression& guard : op.condition.guards) {
        if (const double value = evaluate(guard); value != 1) return std::isnan(value) && refuse_as_faulty(action);
    }
    effort_ += 20;
    std::copy_n(bound_.begin(), after_.size(), after_.begin());
    for (const auto& [fact, code] : op.constants) {
        if (is_kept(fact)) domain_->fields[fact.index()].write_code(after_.data(), code);
    }
    for (const ComputedEffect& update : op.updates) {
        if (!is_kept(update.fact)) continue;
        const double value = evaluate(*update.value);
        const Interval& range = domain_->ranges[update.fact.index()];
        if (!(value >= range.low && value <= range.high)) return std::isnan(value) && refuse_as_faulty(action);
        domain_->fields[update.fact.index()].write(after_.data(), value);
    }
    cost = op.fixed_cost ? *op.fixed_cost : evaluate(*op.cost) + 0.0;
    return cost >= 0 || refuse_as_faulty(action);
}

/// The last alteration is this step's, if it made one. A count that reads `self` is 0 until a thing is bound.
void Stepper::update_counts(std::span<const Alteration> altered, Word* next) {
    bind(next, {}, {});
    const auto& [from, to] = altered.back();
    for (const CountInfo* count : counts_) {
        const BitField& field = domain_->fields[count->fact.index()];
        if (count->self.valid()) {
            field.write(bound_.data(), 0);
        } else if (count->reads_state) {
            recount(*count, from == to ? altered.first(altered.size() - 1) : altered);
        } else if (from != to && type_of(from) == count->type) {
            const int change = (is_counted(*count, to) ? 1 : 0) - (is_counted(*count, from) ? 1 : 0);
            field.write(bound_.data(), std::max(field.read(bound_.data()) + change, 0.0));
        }
    }
    std::copy_n(bound_.begin(), domain_->agent_words, next);
}

bool Stepper::keeps_holds(const Word* state, std::span<const Alteration> altered, ProfileId changed) {
    effort_ += holds_.size();
    return std::ranges::all_of(holds_, [&](const Hold& hold) {
        if (hold.is_local && !(changed.valid() && profiles_[changed][0] == profiles_[hold.profile][0])) return true;
        effort_ += 20;
        bind(state, altered, hold.profile.valid() ? latest_profile(hold.profile, altered) : ProfileId());
        return search_data().task(hold.goal).goal.holds(bound());
    });
}

std::optional<Stepper::Outcome> Stepper::apply(const Word* state, std::span<const Alteration> altered, ActionId action,
                                               ProfileId profile, Word* next) {
    bind(state, altered, profile);
    Outcome outcome{profile};
    if (!run(action, outcome.cost)) return std::nullopt;
    copy_few(after_.data(), domain_->agent_words, next);
    if (profile.valid()) {
        const ThingTypeInfo& type = domain_->thing_types[type_of(profile).index()];
        const auto first = static_cast<std::ptrdiff_t>(type.first_word);
        if (!std::ranges::equal(words_of(profile), std::span(after_).subspan(type.first_word, type.words)))
            outcome.profile = intern(profiles_[profile][0], after_.data() + first);
    }
    if (counts_.empty() && holds_.empty()) return outcome;

    altered_.assign(altered.begin(), altered.end());
    altered_.push_back({profile, outcome.profile});
    update_counts(altered_, next);
    if (profile == outcome.profile) altered_.pop_back();
    if (!keeps_holds(next, altered_, profile)) return std::nullopt;
    bind(state, altered, profile);
    return outcome;
}

bool Stepper::goal_holds(const Condition& goal, const Word* state, std::span<const Alteration> altered) {
    effort_ += 10 + 15 * goal.guards.size();
    bind(state, altered, goal_profile_.valid() ? latest_profile(goal_profile_, altered) : ProfileId());
    return goal.holds(bound());
}

const ThingClaim* Stepper::apply_claims(std::span<const ThingClaim> claims, Id<ThingTypeTag> type, bool taking,
                                        Word* state) const {
    const std::vector<FactId>& facts = domain_->thing_types[type.index()].facts;
    const ThingClaim* first = nullptr;
    for (const ThingClaim& claim : claims) {
        if (!is_others_stock(claim) || (claim.amount < 0) != taking || claim.fact >= facts.size() ||
            !is_kept(facts[claim.fact]))
            continue;
        first = first ? first : &claim;
        const BitField& field = domain_->fields[facts[claim.fact].index()];
        const Interval& range = domain_->ranges[facts[claim.fact].index()];
        const double value = field.read(state);
        field.write(state, std::clamp(field.real ? decimal::add(value, claim.amount) : value + claim.amount, range.low,
                                      range.high));
    }
    return first;
}

const ThingClaim* Stepper::obstacle(std::span<const ThingClaim> claims, const Word* state,
                                    std::span<const Alteration> altered, ActionId action, ProfileId profile) {
    if (!domain_->actions[action.index()].claim) return nullptr;
    if (!profile.valid()) {
        const auto found = std::ranges::find_if(claims, [&](const ThingClaim& claim) {
            return claim.claimant != asker_ && claim.kind == ThingClaim::Kind::target;
        });
        return found != claims.end() ? &*found : nullptr;
    }
    // What others will take and what they will put are tried apart, since either may come first.
    for (const bool taking : {true, false}) {
        const auto counts = [&](const ThingClaim& claim) {
            return is_others_stock(claim) && (claim.amount < 0) == taking;
        };
        if (std::ranges::none_of(claims, counts)) continue;
        bind(state, altered, profile);
        const ThingClaim* first = apply_claims(claims, type_of(profile), taking, bound_.data());
        const std::optional<Fault> fault = fault_;
        double cost = 0;
        const bool is_ruled_out = first && !run(action, cost);
        fault_ = fault;
        if (is_ruled_out) return first;
    }
    return nullptr;
}

double Stepper::wait_for_room(std::span<const ThingClaim> claims, ActionId action, double arrival, double work) {
    const ActionInfo& info = domain_->actions[action.index()];
    if (!info.claim || !info.thing_type.valid()) return 0;
    const std::optional<int>& capacity = domain_->thing_types[info.thing_type.index()].capacity;
    if (!capacity) return 0;
    // When each seat is next free, if those who get there before this step would be over are served in turn.
    times_.clear();
    bool is_behind_asker = false;
    for (const ThingClaim& claim : claims) {
        if (claim.kind != ThingClaim::Kind::seat || claim.from > arrival + work) continue;
        const bool is_seated = claim.amount > 0;
        if (claim.claimant == asker_ && is_seated) return 0;
        is_behind_asker = is_behind_asker || claim.claimant == asker_;
        if (is_behind_asker && !is_seated) continue;
        if (std::cmp_less(times_.size(), *capacity)) {
            times_.push_back(claim.until);
        } else {
            double& earliest = *std::ranges::min_element(times_);
            earliest = std::max(earliest, claim.from) + claim.until - claim.from;
        }
    }
    if (std::cmp_less(times_.size(), *capacity)) return 0;
    return std::max(0.0, std::ranges::min(times_) - wait_credit * arrival);
}

}  // namespace ploy::detail
