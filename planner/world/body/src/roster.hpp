#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "species_data.hpp"

namespace ploy::body {

/// One of a step's actors.
struct Member {
    Actor* actor;
    /// In the caller's list.
    std::uint32_t position;
    /// Of its handle.
    std::uint32_t index : 31;
    /// As the batches last saw it.
    std::uint32_t is_wreck : 1;
};

/// The actors of a step, checked so that one's bad number reaches no other, and sorted by Species. It is kept for the
/// next step, which mostly has the same ones.
class Roster {
public:
    /// The members of one Species.
    struct Kind {
        Species species;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    /// Only a step minds where they are and how they move.
    enum class Purpose : std::uint8_t { step, rebuild };

    /// An actor with a fault is left out, and reported.
    void assign(std::span<Actor* const> actors, Purpose purpose, Diagnostics& faults);
    /// Whether `assign` would give the same again, provided that every member `still_fits`.
    [[nodiscard]] bool may_be_of(std::span<Actor* const> actors) const;
    /// Follows only pointers that are in `actors`.
    [[nodiscard]] static bool still_fits(const Member& member, const Kind& kind, std::span<Actor* const> actors);

    [[nodiscard]] std::span<Member> members() { return members_; }
    [[nodiscard]] std::span<const Kind> kinds() const { return kinds_; }
    /// The positions at which the caller's list had no member.
    [[nodiscard]] std::span<const std::uint32_t> gaps() const { return gaps_; }
    /// Null for one that is not a member.
    [[nodiscard]] const Member* find(Handle handle) const {
        if (handle.index >= by_index_.size() || by_index_[handle.index] == nobody) return nullptr;
        const Member& member = members_[by_index_[handle.index]];
        return member.actor->physique().handle == handle ? &member : nullptr;
    }
    /// It must be a member's.
    [[nodiscard]] Actor& at_index(std::uint32_t index) const { return *members_[by_index_[index]].actor; }
    template <class Test>
    [[nodiscard]] bool has(Test test) const {
        return std::ranges::any_of(kinds_, [&](const Kind& kind) { return test(kind.species.data()); });
    }
    /// Those whose SpeciesData passes the test, in the caller's order. They last until the next call.
    template <class Test>
    [[nodiscard]] std::span<Actor* const> pick(Test test) {
        picked_.clear();
        if (!has(test)) return {};
        for (Actor* actor : listed_) {
            if (test(actor->species().data())) picked_.push_back(actor);
        }
        return picked_;
    }

private:
    static constexpr std::uint32_t nobody = UINT32_MAX;

    /// Null if it has none.
    [[nodiscard]] const char* fault_in(const Actor& actor, Purpose purpose) const;
    void sort_by_species();

    std::vector<Member> members_;
    std::vector<Kind> kinds_;
    std::vector<std::uint32_t> by_index_;
    /// The members in the caller's order.
    std::vector<Actor*> listed_;
    std::vector<std::uint32_t> gaps_;
    std::vector<Actor*> picked_;
    std::vector<Member> unsorted_;
};

void report_fault(Actor& actor, std::string_view what, std::string_view why, Diagnostics& faults);

}  // namespace ploy::body
