#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/action_index.hpp"
#include "engine/task.hpp"

namespace ploy::detail {

struct TableSum;
class SumBuilder;

/// An action that writes a fact, with the code that it writes if that is fixed and the fact is narrow.
struct Writer {
    ActionId action;
    std::optional<std::uint8_t> code;
};

/// An operator's constant effects on one word.
struct WordWrite {
    Word keep = ~Word{0};
    Word bits = 0;
    std::uint32_t word = 0;
};

/// What a search reads for every successor, kept small and together.
struct Shortcut {
    /// The effects on word 0, which for most domains is all there is.
    Word keep = ~Word{0};
    Word bits = 0;
    double cost = 0;
    /// Effects on further words, as a range of `Planning::word_writes`.
    std::uint32_t first_write = 0;
    std::uint16_t write_count = 0;
    /// The index and these fields say all there is about the action.
    bool complete = false;
};

/// What searches of one Domain share. Each goal's task and tables are made on first use; it is safe on any thread.
class Planning {
public:
    Planning(const DomainData& domain, std::size_t table_bytes);
    Planning(const Planning&) = delete;
    Planning& operator=(const Planning&) = delete;
    ~Planning();

    [[nodiscard]] const DomainData& domain() const { return domain_; }
    const Operator& operator[](ActionId action) const { return operators_[action.index()]; }
    [[nodiscard]] const ActionIndex& index() const { return index_; }
    [[nodiscard]] const Shortcut* shortcuts() const { return shortcuts_.data(); }
    [[nodiscard]] const WordWrite* word_writes() const { return word_writes_.data(); }
    [[nodiscard]] std::span<const Writer> writers(FactId fact) const { return writers_[fact.index()]; }
    /// The actions that have a target.
    [[nodiscard]] std::span<const ActionId> targeted() const { return targeted_; }
    /// Every action that can ever apply, and the bits of every fact that is not hidden.
    [[nodiscard]] const Task& everything() const { return everything_; }

    [[nodiscard]] const Task& task(GoalId goal) const {
        const Task* ready = goals_[goal.index()].ready_task.load(std::memory_order_acquire);
        return ready ? *ready : make(goal);
    }
    /// Null until built.
    [[nodiscard]] const TableSum* tables(GoalId goal) const {
        return goals_[goal.index()].ready_tables.load(std::memory_order_acquire);
    }
    /// Works on a goal's tables for about `budget` nodes, and returns how many it used.
    NodeCount build_tables(GoalId goal, NodeCount budget) const;
    /// The same on behalf of a search that had to do without. A goal searched for only once gets no tables.
    NodeCount contribute(GoalId goal, NodeCount budget) const;
    bool prepare(NodeCount budget) const;
    [[nodiscard]] std::size_t table_bytes() const;

private:
    struct GoalCache {
        std::atomic<const Task*> ready_task = nullptr;
        std::atomic<const TableSum*> ready_tables = nullptr;
        std::atomic<bool> searched = false;
        std::mutex mutex;
        std::unique_ptr<const Task> task;
        std::unique_ptr<SumBuilder> builder;
        std::unique_ptr<const TableSum> tables;
    };

    void add_shortcut(ActionId action);
    const Task& make(GoalId goal) const;

    const DomainData& domain_;
    std::vector<Operator> operators_;
    ActionIndex index_;
    std::vector<Shortcut> shortcuts_;
    std::vector<WordWrite> word_writes_;
    std::vector<std::vector<Writer>> writers_;
    std::vector<ActionId> targeted_;
    Task everything_;
    std::size_t table_bytes_per_goal_;
    mutable std::vector<GoalCache> goals_;
};

}  // namespace ploy::detail
