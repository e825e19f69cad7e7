#pragma once

#include <array>
#include <vector>

#include "engine/effort.hpp"
#include "engine/inlining.hpp"
#include "engine/operator.hpp"

namespace ploy::detail {

/// The successor generator. It finds the actions whose tests pass in a state, 64 at a time, with one table lookup for
/// each byte of the state that they test, in place of a comparison for each test.
class ActionIndex {
public:
    explicit ActionIndex(std::span<const Operator> operators);

    /// Of the `candidates` among actions `64 * group` onwards, those whose tests pass.
    [[nodiscard]] PLOY_ALWAYS_INLINE Word passing(std::size_t group, Word candidates, const Word* state) const {
        for (const ByteTable& table : groups_[group]) candidates &= table.passing[byte_of(state, table.byte)];
        return candidates;
    }
    /// What it takes to call `passing` for every group.
    [[nodiscard]] Effort effort() const { return effort_; }
    /// False for an action that the memory limit left out. `passing` never rules such an action out.
    [[nodiscard]] bool covers(ActionId action) const { return action.index() / word_bits < covered_groups_; }

private:
    /// The actions that each value of one byte allows.
    struct ByteTable {
        std::size_t byte = 0;
        std::array<Word, byte_values> passing{};
    };

    [[nodiscard]] static std::vector<ByteTable> tabulate(std::span<const Operator> members);

    std::vector<std::vector<ByteTable>> groups_;
    Effort effort_ = 0;
    std::size_t covered_groups_ = 0;
};

}  // namespace ploy::detail
