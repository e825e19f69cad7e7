#pragma once

#include <array>
#include <vector>

#include "engine/effort.hpp"
#include "engine/operator.hpp"

namespace ploy::detail {

/// The successor generator. It finds the actions whose tests pass in a state, 64 at a time, with one table lookup for
/// each byte of the state that they test, in place of a comparison for each test.
class ActionIndex {
public:
    explicit ActionIndex(std::span<const Operator> operators);

    /// Of the `candidates` among actions `64 * group` onwards, those whose tests pass.
    [[nodiscard]] Word passing(std::size_t group, Word candidates, const Word* state) const {
        const TableRange& rows = groups_[group];
        for (std::uint32_t i = rows.first; i != rows.last; ++i) candidates &= tables_[i][byte_of(state, bytes_[i])];
        return candidates;
    }
    /// What it takes to call `passing` for every group.
    [[nodiscard]] Effort effort() const { return 2 * groups_.size() + tables_.size(); }
    /// False for an action that the memory limit left out. `passing` never rules such an action out.
    [[nodiscard]] bool covers(ActionId action) const { return action.index() / word_bits < covered_groups_; }

private:
    struct TableRange {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };

    void tabulate(std::span<const Operator> members);

    std::vector<TableRange> groups_;
    std::vector<std::uint32_t> bytes_;
    std::vector<std::array<Word, byte_values>> tables_;
    std::size_t covered_groups_ = 0;
};

}  // namespace ploy::detail
