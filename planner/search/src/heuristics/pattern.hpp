#pragma once

#include <vector>

#include "engine/search_data.hpp"
#include "heuristics/pattern_database.hpp"

namespace ploy::detail {

/// A fact as an abstract variable, whose values are called digits since they make up a table's index. A narrow fact has
/// a digit for each value. A wide one has a digit for each interval between cuts, which are made at the numbers that
/// the task mentions.
struct Variable {
    FactId fact;
    BitField field;
    Interval range;
    std::uint32_t size = 0;
    std::vector<double> cuts;
    /// How many of the task's actions test or write it.
    std::size_t mentions = 0;

    [[nodiscard]] std::uint32_t digit_of(double value) const;
    [[nodiscard]] Interval values_of(std::uint32_t digit) const;
};

/// A variable for each of the task's facts, in the same order.
[[nodiscard]] std::vector<Variable> make_variables(const SearchData& search_data, const Task& task,
                                                   std::span<const ActionId> actions);

/// The number of entries that the vector loops take at once. A block's size is a multiple of it.
inline constexpr std::uint32_t lane_group = 16;

/// A set of variables, and where each combination of their digits lies in a table. The table is divided into blocks,
/// and a position within a block is a lane. The variables that actions mention least select the lane and the rest
/// select the block, so that most actions treat all lanes of a block alike.
class Pattern {
public:
    struct Axis {
        Variable variable;
        bool picks_lane = false;
        /// In lanes or in blocks.
        std::uint32_t stride = 1;
        /// Its digit's place within a signature.
        Word signature_mask = 0;
        std::uint32_t signature_shift = 0;
    };

    Pattern() = default;
    explicit Pattern(std::vector<Variable> variables);

    /// Those that pick the lane come first.
    [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
    [[nodiscard]] const Axis* axis_of(FactId fact) const {
        const std::size_t position = fact.index() < positions_.size() ? positions_[fact.index()] : no_axis;
        return position == no_axis ? nullptr : &axes_[position];
    }
    [[nodiscard]] std::uint32_t blocks() const { return blocks_; }
    /// The entries in a block, with those that only fill out its last lane group.
    [[nodiscard]] std::uint32_t block_size() const { return block_size_; }
    [[nodiscard]] std::size_t entries() const { return std::size_t{blocks_} * block_size_; }
    [[nodiscard]] std::uint32_t lanes() const { return lanes_; }

    [[nodiscard]] std::size_t index_of(const Word* state) const;
    /// A block's digits packed into a word, to match against a mask.
    [[nodiscard]] Word signature_of(std::size_t block) const;
    /// A table with no distances yet, that indexes states as this pattern does.
    [[nodiscard]] PatternDatabase make_table() const;

private:
    static constexpr std::uint8_t no_axis = UINT8_MAX;

    [[nodiscard]] std::uint32_t entry_stride(const Axis& axis) const {
        return axis.stride * (axis.picks_lane ? 1 : block_size_);
    }

    std::vector<Axis> axes_;
    /// By fact id, its place in `axes_`.
    std::vector<std::uint8_t> positions_;
    std::uint32_t lanes_ = 1;
    std::uint32_t block_size_ = lane_group;
    std::uint32_t blocks_ = 1;
};

}  // namespace ploy::detail
