#include "ploy/core/detail/handle_table.hpp"

#include <gtest/gtest.h>

namespace ploy::test {
namespace {

struct Ticket {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
};

TEST(HandleTable, AHandleStaysStaleWhenItsIndexIsUsedAgain) {
    HandleTable<Ticket, int> table;
    const Ticket first = table.add(1);
    const Ticket second = table.add(2);
    EXPECT_EQ(table.find({}), nullptr);
    EXPECT_EQ(table.find({2, 1}), nullptr);
    EXPECT_EQ(table.remove(first.index), 1);
    EXPECT_EQ(table.find(first), nullptr);

    const Ticket third = table.add(3);
    EXPECT_EQ(third.index, first.index);
    EXPECT_EQ(table.find(first), nullptr);
    EXPECT_EQ(*table.find(second), 2);
    EXPECT_EQ(*table.find(third), 3);
}

TEST(HandleTable, AnIndexIsRetiredAfterItsLastGeneration) {
    HandleTable<Ticket, int, 2> table;
    for (const std::uint32_t expected : {0U, 0U, 1U, 1U, 2U}) {
        const Ticket ticket = table.add(7);
        EXPECT_EQ(ticket.index, expected);
        table.remove(ticket.index);
        EXPECT_EQ(table.find(ticket), nullptr);
    }
}

}  // namespace
}  // namespace ploy::test
