#pragma once

#include "counting/count_bounds.hpp"
#include "counting/supply.hpp"
#include "engine/frontier.hpp"

namespace ploy::detail {

/// The least that a plan spends on moving, in a world where nothing is used up and each arrival does all that can be
/// done there. Unlike a CountProgram it sees order: wood, then home for a pickaxe, then stone, then home again. It is
/// admissible, and adds to any bound that leaves the moves out. It is found by Dijkstra's algorithm over the position
/// and the set of thresholds reached.
class TourBound {
public:
    explicit TourBound(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// `bounds` must have been propagated from `state`, with no limits and no travel.
    Effort begin(const CountTask& task, const CountBounds& bounds, const Word* state);
    Effort advance(const CountTask& task);
    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] double bound() const { return bound_; }
    /// The moves that cost that much, or none if it gave up first.
    [[nodiscard]] std::span<const Use> moves() const { return tour_; }
    [[nodiscard]] std::size_t bytes() const { return nodes_.bytes() + open_.bytes() + 16 * masks_.size(); }

private:
    /// A column that matters.
    struct Deed {
        ColumnId column;
        /// The positions where it can be done, as bits.
        Word positions = 0;
        /// Where its rows start in `masks_`: the bits that it needs, and then those that it gives.
        std::size_t masks = 0;
    };

    void list_deeds(const CountTask& task, const CountBounds& bounds);
    void fill_masks(const LinearTask& task, const CountBounds& bounds);
    /// If `next_` allows the deed, adds what it gives. True if that was anything new.
    bool perform(const Deed& deed);
    [[nodiscard]] bool allows(const Deed& deed, const Word* state) const;
    /// Does all that can be done at `next_`, and opens its node.
    void arrive(NodeIndex parent, ColumnId move, double cost);

    std::pmr::memory_resource* memory_;
    /// A state is the position, and then a bit for each threshold and each forced column that matters.
    std::size_t words_ = 0;
    Array<Deed> deeds_{memory_};
    Array<Deed> moves_{memory_};
    Array<Word> masks_{memory_};
    Array<Word> goal_{memory_};
    Array<Word> next_{memory_};
    /// Thresholds that matter, in the order of their bits.
    Array<ThresholdId> wanted_{memory_};
    IdArray<ThresholdId, std::uint32_t> bits_{memory_};
    IdArray<ColumnId, std::uint8_t> listed_{memory_};
    /// Here a node's `action` holds the column of its move.
    NodeStore nodes_{memory_};
    OpenList open_{memory_};
    Array<Use> tour_{memory_};
    double bound_ = 0;
    bool finished_ = true;
    Effort effort_ = 0;
    Effort spent_ = 0;
};

}  // namespace ploy::detail
