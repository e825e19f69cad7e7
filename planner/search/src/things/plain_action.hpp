#pragma once

#include <optional>
#include <vector>

#include "engine/search_data.hpp"

namespace ploy::detail {

/// What an action does to the agent, where that is the same on every thing and needs no expression evaluated. Most
/// recipes are such, and most of a search's steps are taken with no regard for the thing.
class PlainAction {
public:
    /// Nothing unless the action is plain, as far as the facts in `kept_bits` go.
    [[nodiscard]] static std::optional<PlainAction> of(const SearchData& search_data, ActionId action,
                                                       std::span<const Word> kept_bits);

    [[nodiscard]] bool passes(const Word* state) const {
        bool passed = true;
        for (const FactTest& test : tests_) passed &= test.passes(state);
        for (const Sum& sum : sums_) passed &= sum.field.code(state) - sum.least_code <= sum.codes;
        return passed;
    }

    /// `next` must start as a copy of `state`, which must pass.
    void write(const Word* state, Word* next) const {
        for (const Mapping& one : mappings_) one.to.write_code(next, one.codes[one.from.code(state)]);
        for (const Sum& sum : sums_) sum.field.write_code(next, sum.field.code(state) + sum.step);
    }

private:
    /// A fact's new value for each value of a narrow one. A constant comes from a field with no bits.
    struct Mapping {
        BitField to;
        BitField from;
        std::vector<Word> codes;
    };

    /// A constant added to a wide int, which must start within `codes` above `least_code`.
    struct Sum {
        BitField field;
        Word step = 0;
        Word least_code = 0;
        Word codes = 0;
    };

    bool add(const DomainData& domain, const ComputedEffect& update);

    std::vector<FactTest> tests_;
    std::vector<Mapping> mappings_;
    std::vector<Sum> sums_;
};

}  // namespace ploy::detail
