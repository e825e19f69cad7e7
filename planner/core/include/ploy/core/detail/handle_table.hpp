#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ploy {

/// Keeps values under handles that go stale on removal, even when a later value takes the same index.
/// A `Handle` is an `index` and a `generation`. Generations count from 1, so a default handle is stale.
template <class Handle, class Value, std::uint32_t LastGeneration = UINT32_MAX>
class HandleTable {
public:
    Handle add(Value value) {
        const auto index = static_cast<std::uint32_t>(next_index());
        if (index == entries_.size()) entries_.emplace_back();
        Entry& entry = entries_[index];
        first_free_ = std::exchange(entry.next_free, in_use);
        entry.value = std::move(value);
        return {index, ++entry.generation};
    }

    /// `index` must be in use. This never allocates.
    Value remove(std::uint32_t index) {
        Entry& entry = entries_[index];
        // An index that has run out of generations is never used again, or old handles would come back to life.
        entry.next_free = entry.generation < LastGeneration ? std::exchange(first_free_, index) : none;
        return std::exchange(entry.value, Value());
    }

    /// Null for a stale handle.
    [[nodiscard]] const Value* find(Handle handle) const {
        if (handle.index >= entries_.size()) return nullptr;
        const Entry& entry = entries_[handle.index];
        return entry.next_free == in_use && entry.generation == handle.generation ? &entry.value : nullptr;
    }

    /// By an index below `size()`. One that is free holds a default value.
    [[nodiscard]] Value& operator[](std::size_t index) { return entries_[index].value; }
    [[nodiscard]] const Value& operator[](std::size_t index) const { return entries_[index].value; }
    /// Counts the free indices too.
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// The index that `add` will give: the one freed last, or else a new one.
    [[nodiscard]] std::size_t next_index() const { return first_free_ == none ? entries_.size() : first_free_; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint32_t in_use = UINT32_MAX - 1;

    struct Entry {
        Value value{};
        std::uint32_t generation = 0;
        std::uint32_t next_free = none;
    };

    std::vector<Entry> entries_;
    std::uint32_t first_free_ = none;
};

}  // namespace ploy
