#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "ploy/agent/strategy.hpp"
#include "things/reservations.hpp"

namespace ploy::detail {

class Archive;

/// Who has claimed the thing that a target stands for.
enum class Claim : std::uint8_t { none, own, others };

enum class TargetChange : std::uint8_t {
    none,
    moved,
    /// It has appeared, or has got a thing where it had none.
    appeared,
    /// Another thing has taken the place of its thing.
    swapped,
    gone,
};

/// Where one agent is, what each of its Domain's targets stands for, and its claims on them.
/// A null `Reservations` means that the agent ticks alone.
class Targets {
public:
    explicit Targets(std::pmr::memory_resource* memory) : records_(memory) {}
    /// Makes room for the Domain's targets, and puts those that its file fixes in their places.
    void place(const Domain& domain);

    [[nodiscard]] bool empty() const { return records_.empty() && position_ == Point{}; }
    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] const Point& position() const { return position_; }
    /// As the game gave it.
    [[nodiscard]] const Target& given(TargetId id) const { return records_[id.index()].given; }
    /// For a query.
    [[nodiscard]] Place place(TargetId id) const {
        return {given(id).place.status, given(id).place.position, claim(id) == Claim::others};
    }
    /// An action's target, which is missing if it would claim what another agent has.
    [[nodiscard]] Target usable_by(const ActionInfo& action) const {
        return action.claim ? usable(action.target) : given(action.target);
    }
    /// As `given`, but missing if another agent has claimed it.
    [[nodiscard]] Target usable(TargetId id) const {
        return claim(id) == Claim::others ? Target::missing() : given(id);
    }
    [[nodiscard]] Claim claim(TargetId id) const { return records_[id.index()].claim; }
    /// Whether another agent holds what the target names, as of now.
    [[nodiscard]] bool taken(const Target& target, const Reservations* reservations) const;

    void set_position(const Point& position) { position_ = position; }
    TargetChange set(TargetId id, const Target& target);
    /// Notes whether another agent holds the target, and is true if that is news.
    bool set_taken(TargetId id, bool taken);
    void release(TargetId id);

    /// `handle` is the game's for the agent. Of two agents' claims on one thing, the first to be listed stands.
    void list_claims(Reservations& reservations, Thing handle) const;
    /// The game's handle for the agent that has claimed it.
    [[nodiscard]] Thing holder_of(TargetId id, const Reservations& reservations) const;
    /// Claims the targets for which `needed` is true, and releases the rest. It claims all or none, so that a plan
    /// that cannot run keeps nothing from others, and is false if another agent was first.
    template <class Needed>
    bool settle_claims(Reservations* reservations, Thing handle, Needed needed) {
        bool wants_more = false;
        bool beaten = false;
        for (std::size_t index = 0; index < size(); ++index) {
            const TargetId id(index);
            if (!needed(id)) {
                release(id);
            } else if (claim(id) != Claim::own) {
                wants_more = true;
                beaten = beaten || taken(given(id), reservations);
            }
        }
        for (std::size_t index = 0; wants_more && !beaten && index < size(); ++index) {
            if (needed(TargetId(index))) take(TargetId(index), reservations, handle);
        }
        return !beaten;
    }

    void fields(Archive& archive);

    // Set in each tick.
    const Distances* distances = nullptr;
    Claimant claimant;

private:
    struct Record {
        Target given;
        Claim claim = Claim::none;
    };

    void take(TargetId id, Reservations* reservations, Thing handle);

    Point position_{};
    SmallVector<Record, 1> records_;
};

[[nodiscard]] inline bool is_missing(const Target& target) { return target.place.status == Place::Status::missing; }

}  // namespace ploy::detail
