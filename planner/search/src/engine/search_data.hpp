#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/action_index.hpp"
#include "engine/task.hpp"

namespace ploy::detail {

struct LinearTask;
struct ThingTask;
class PdbSum;
class PdbSumBuilder;

/// An action that writes a fact. `code` is the encoded value, if that is constant and the fact is narrow.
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

/// The part of an action that a search reads for every successor, packed to stay in the cache.
struct PackedAction {
    /// The effects on word 0, which for most domains is all there is.
    Word keep = ~Word{0};
    Word bits = 0;
    double cost = 0;
    /// Effects on further words, as a range of `SearchData::word_writes`.
    std::uint32_t first_write = 0;
    std::uint16_t write_count = 0;
    /// The ActionIndex and these fields describe the action fully, so its Operator need not be read.
    bool complete = false;
};

/// The data that all searches of one Domain share. Each goal's task and pattern databases are built on first use. It is
/// thread-safe.
class SearchData {
public:
    SearchData(const DomainData& domain, std::size_t table_bytes);
    SearchData(const SearchData&) = delete;
    SearchData& operator=(const SearchData&) = delete;
    ~SearchData();

    [[nodiscard]] const DomainData& domain() const { return domain_; }
    const Operator& operator[](ActionId action) const { return operators_[action.index()]; }
    [[nodiscard]] const ActionIndex& index() const { return index_; }
    [[nodiscard]] const PackedAction* packed_actions() const { return packed_actions_.data(); }
    [[nodiscard]] const WordWrite* word_writes() const { return word_writes_.data(); }
    /// Among the agent's own actions.
    [[nodiscard]] std::span<const Writer> writers(FactId fact) const { return writers_[fact.index()]; }
    /// Among those of things.
    [[nodiscard]] std::span<const Writer> thing_writers(FactId fact) const {
        return thing_writers_.empty() ? std::span<const Writer>() : thing_writers_[fact.index()];
    }
    /// The actions that have a target.
    [[nodiscard]] std::span<const ActionId> targeted() const { return targeted_; }
    /// Every action that can ever apply, and the bits of every fact that is not hidden.
    [[nodiscard]] const Task& whole_domain() const { return whole_domain_; }

    [[nodiscard]] const Task& task(GoalId goal) const {
        const Task* ready = goals_[goal.index()].ready_task.load(std::memory_order_acquire);
        return ready ? *ready : make(goal);
    }
    /// For searches that start much as the Domain does, with the places of all targets known.
    [[nodiscard]] std::shared_ptr<const LinearTask> linear_task(GoalId goal) const;
    [[nodiscard]] std::shared_ptr<const ThingTask> thing_task(GoalId goal) const;
    /// Null until built. A task that is mostly counts has none.
    [[nodiscard]] const PdbSum* tables(GoalId goal) const {
        return goals_[goal.index()].ready_tables.load(std::memory_order_acquire);
    }
    /// Works on a goal's tables for about `budget` nodes, and returns how many it used.
    NodeCount build_tables(GoalId goal, NodeCount budget) const;
    /// As `build_tables`, after a search that ran without them. It does nothing the first time, since a goal that is
    /// searched for only once would not repay the work.
    NodeCount build_tables_after_search(GoalId goal, NodeCount budget) const;
    bool prepare(NodeCount budget) const;
    [[nodiscard]] std::size_t table_bytes() const;

private:
    struct GoalCache {
        std::atomic<const Task*> ready_task = nullptr;
        std::atomic<const PdbSum*> ready_tables = nullptr;
        std::atomic<bool> searched = false;
        std::atomic<bool> prepared = false;
        std::mutex mutex;
        std::unique_ptr<const Task> task;
        std::shared_ptr<const LinearTask> linear_task;
        std::shared_ptr<const ThingTask> thing_task;
        std::unique_ptr<PdbSumBuilder> builder;
        std::unique_ptr<const PdbSum> tables;
    };

    void add_packed_action(ActionId action);
    const Task& make(GoalId goal) const;

    const DomainData& domain_;
    std::vector<Operator> operators_;
    ActionIndex index_;
    std::vector<PackedAction> packed_actions_;
    std::vector<WordWrite> word_writes_;
    std::vector<std::vector<Writer>> writers_;
    std::vector<std::vector<Writer>> thing_writers_;
    std::vector<ActionId> targeted_;
    Task whole_domain_;
    std::size_t table_bytes_per_goal_;
    mutable std::vector<GoalCache> goals_;
};

}  // namespace ploy::detail
