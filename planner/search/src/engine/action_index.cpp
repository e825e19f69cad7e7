#include "engine/action_index.hpp"

#include <algorithm>

namespace ploy::detail {

ActionIndex::ActionIndex(std::span<const Operator> operators) : groups_(words_for(operators.size())) {
    constexpr std::size_t most_tables = 2048;  // 4 MiB.
    std::size_t tables = 0;
    for (; covered_groups_ < groups_.size() && tables < most_tables; ++covered_groups_) {
        const std::size_t first = covered_groups_ * word_bits;
        groups_[covered_groups_] = tabulate(operators.subspan(first, std::min(word_bits, operators.size() - first)));
        tables += groups_[covered_groups_].size();
    }
    effort_ = 2 * groups_.size() + tables;
}

std::vector<ActionIndex::ByteTable> ActionIndex::tabulate(std::span<const Operator> members) {
    struct TestUse {
        const FactTest* test;
        Word action;
    };
    std::vector<TestUse> uses;
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const FactTest& test : members[i].condition.tests) uses.push_back({&test, bit_in_word(i)});
    }
    // Facts are packed in the order of their ids, so this also brings each byte's tests together.
    std::ranges::sort(uses, {}, [](const TestUse& use) { return use.test->fact.index(); });

    std::size_t count = 0;
    for (std::size_t i = 0; i < uses.size(); ++i) {
        if (i == 0 || uses[i].test->field.byte() != uses[i - 1].test->field.byte()) ++count;
    }
    std::vector<ByteTable> tables;
    tables.reserve(count);
    for (auto use = uses.begin(); use != uses.end();) {
        const FactTest& first_test = *use->test;
        const BitField field = first_test.field;
        std::array<Word, byte_values> failing;
        std::fill_n(failing.begin(), field.mask + 1, 0);
        for (; use != uses.end() && use->test->fact == first_test.fact; ++use) {
            for (Word code = 0; code <= field.mask; ++code) failing[code] |= use->test->allowed[code] ? 0 : use->action;
        }
        if (tables.empty() || tables.back().byte != field.byte()) {
            tables.emplace_back().byte = field.byte();
            tables.back().passing.fill(~Word{0});
        }
        for (std::size_t value = 0; value < byte_values; ++value)
            tables.back().passing[value] &= ~failing[field.code_in_byte(value)];
    }
    return tables;
}

}  // namespace ploy::detail
