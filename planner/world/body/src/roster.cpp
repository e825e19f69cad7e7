#include "roster.hpp"

#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/detail/split_tick.hpp"
#include "ploy/core/text.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

/// Actors are found by their handle's index in an array.
constexpr std::uint32_t most_indices = 1U << 24U;
constexpr std::size_t most_faults_reported = 8;

/// Null if it has none.
const char* fault_in_identity(const Actor& actor) {
    const Handle handle = actor.physique().handle;
    if (!handle.valid() || handle.index >= most_indices)
        return "its handle needs a generation above 0 and an index below 16777216";
    const SpeciesData& species = actor.species().data();
    if (ploy::detail::is_still(actor.mind(), to_thing(handle), species.blueprint)) [[likely]]
        return nullptr;
    const Thing thing = actor.mind().thing();
    const bool was_removed = thing == Thing::none && (species.is_thing || actor.physique().destroyed);
    if (thing != to_thing(handle) && !was_removed) return "its mind's `thing` is no longer its handle";
    if (actor.mind().domain() != species.blueprint.domain())
        return "its mind has adopted another Domain; use `Stage::rebuild` for that";
    return nullptr;
}

const char* fault_in_motion(const Physique& self) {
    if (is_sound(self) && is_sound(self.home)) [[likely]]
        return nullptr;
    if (!is_sound(self.body.position) || !is_sound(self.home)) return "its position is not finite, or is beyond 1e15";
    if (!is_sound(self.body.velocity)) return "its velocity is not finite, or is beyond 1e15";
    return "its facing, spin, radius or rank is not finite, or its radius is negative";
}

}  // namespace

const char* Roster::fault_in(const Actor& actor, Purpose purpose) const {
    if (const char* fault = fault_in_identity(actor)) return fault;
    if (const std::uint32_t index = actor.physique().handle.index;
        index < by_index_.size() && by_index_[index] != nobody)
        return "it is listed twice, or another actor's handle has the same index";
    return purpose == Purpose::step ? fault_in_motion(actor.physique()) : nullptr;
}

void Roster::assign(std::span<Actor* const> actors, Purpose purpose, Diagnostics& faults) {
    const std::string_view what = purpose == Purpose::step ? "was left out of the step" : "cannot be rebuilt";
    for (const Member& member : members_) by_index_[member.index] = nobody;
    members_.clear();
    listed_.clear();
    gaps_.clear();
    for (std::uint32_t position = 0; position < actors.size(); ++position) {
        Actor* actor = actors[position];
        const char* fault = actor ? fault_in(*actor, purpose) : nullptr;
        if (fault) report_fault(*actor, what, fault, faults);
        if (fault || !actor) {
            gaps_.push_back(position);
            continue;
        }
        const std::uint32_t index = actor->physique().handle.index;
        if (index >= by_index_.size()) by_index_.resize(index + 1, nobody);
        by_index_[index] = static_cast<std::uint32_t>(members_.size());
        members_.push_back({actor, position, index % most_indices, actor->physique().destroyed});
        listed_.push_back(actor);
    }
    sort_by_species();
}

void Roster::sort_by_species() {
    kinds_.clear();
    auto kind = kinds_.begin();
    const auto find_kind = [&](const Member& member) {
        if (kind == kinds_.end() || kind->species != member.actor->species())
            kind = std::ranges::find(kinds_, member.actor->species(), &Kind::species);
    };
    bool is_sorted = true;
    for (const Member& member : members_) {
        find_kind(member);
        if (kind == kinds_.end()) kind = kinds_.insert(kind, {member.actor->species()});
        is_sorted = is_sorted && kind + 1 == kinds_.end();
        ++kind->end;
    }
    std::size_t count = 0;
    for (Kind& one : kinds_) {
        one.first = count;
        count += one.end;
        one.end = is_sorted ? count : one.first;
    }
    if (is_sorted) return;
    unsorted_ = members_;
    for (const Member& member : unsorted_) {
        find_kind(member);
        by_index_[member.index] = static_cast<std::uint32_t>(kind->end);
        members_[kind->end++] = member;
    }
}

bool Roster::may_be_of(std::span<Actor* const> actors) const {
    return actors.size() == members_.size() + gaps_.size() &&
           std::ranges::none_of(gaps_, [&](std::uint32_t position) { return actors[position] != nullptr; });
}

bool Roster::still_fits(const Member& member, const Kind& kind, std::span<Actor* const> actors) {
    const Actor* actor = actors[member.position];
    return actor == member.actor && actor->species() == kind.species &&
           actor->physique().handle.index == member.index && !fault_in_identity(*actor) &&
           !fault_in_motion(actor->physique());
}

void report_fault(Actor& actor, std::string_view what, std::string_view why, Diagnostics& faults) {
    ploy::detail::noted(actor.mind(), Error("the actor " + std::string(what) + ": " + std::string(why)));
    if (faults.size() >= most_faults_reported) return;
    faults.push_back({.message = "actor " + std::to_string(actor.physique().handle.index) + ", a " +
                                 text::quote(actor.mind().domain().agent().name) + ", " + std::string(what) + ": " +
                                 std::string(why)});
}

}  // namespace ploy::body
