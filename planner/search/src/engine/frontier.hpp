#pragma once

#include <algorithm>
#include <memory_resource>
#include <utility>
#include <vector>

#include "domain/bit_field.hpp"
#include "engine/effort.hpp"
#include "engine/inlining.hpp"
#include "ploy/search/state.hpp"

namespace ploy::detail {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex no_node = UINT32_MAX;

struct NodeRecord {
    double cost = 0;
    double estimate = 0;
    NodeIndex parent = no_node;
    ActionId action;
    bool open = false;
    /// The version of the heuristic that gave the estimate.
    std::uint8_t version = 0;
};

/// Every state that a search has reached, each once. Nothing is freed between searches.
class NodeStore {
public:
    explicit NodeStore(std::pmr::memory_resource* memory) : nodes_(memory), states_(memory), buckets_(memory) {}

    void clear(std::size_t words) {
        words_ = words;
        size_ = 0;
        resize_table(first_bucket_bits);
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    NodeRecord& operator[](NodeIndex index) { return nodes_[index]; }
    const NodeRecord& operator[](NodeIndex index) const { return nodes_[index]; }
    [[nodiscard]] const Word* state(NodeIndex index) const { return &states_[index * words_]; }

    /// What its contents take, whatever earlier searches have left it with.
    [[nodiscard]] std::size_t bytes() const { return bytes_after(0); }
    [[nodiscard]] std::size_t bytes_after(std::size_t more_nodes) const {
        const std::size_t capacity = std::max(std::bit_ceil(size_ + more_nodes + 1), (bucket_mask_ + 1) / 2);
        return capacity * (48 + 8 * words_);
    }
    /// It takes no more than `bytes` for as long as it has at most this many nodes.
    [[nodiscard]] std::size_t sure_room(std::size_t bytes) const {
        const std::size_t nodes = bytes / (2 * (48 + 8 * words_));
        return nodes > (std::size_t{1} << first_bucket_bits) ? nodes - 1 : 0;
    }
    /// What `intern` takes, which is mostly waiting for memory once the store has outgrown the cache.
    [[nodiscard]] Effort lookup_effort() const {
        return 20 + 4 * words_ + (size_ > 200'000 ? 80 : size_ > 10'000 ? 25 : 0);
    }
    [[nodiscard]] PLOY_ALWAYS_INLINE static Word mix(Word mixed, std::span<const Word> words) {
        for (const Word word : words) mixed = std::rotl((mixed ^ word ^ word >> 29U) * 0x9E3779B97F4A7C15ULL, 32);
        return mixed;
    }

    /// The node of a state, and whether it is new. A new node's fields are left for the caller to fill in.
    /// `Words` is the length of a state, or 0 if that is not known when compiling.
    template <std::size_t Words>
    std::pair<NodeIndex, bool> intern(const Word* words) {
        return intern<Words>(words, [] { return true; });
    }
    /// As above, but a new state is added only if `admit()` is true, and otherwise has `no_node`.
    template <std::size_t Words, class Admit>
    PLOY_ALWAYS_INLINE std::pair<NodeIndex, bool> intern(const Word* words, Admit admit) {
        const std::size_t count = Words > 0 ? Words : words_;
        const auto tag = hash(words, count);
        std::size_t at = tag >> shift_;
        for (; buckets_[at].node != no_node; at = (at + 1) & bucket_mask_) {
            const Bucket bucket = buckets_[at];
            if (bucket.tag == tag && same(words, &states_[bucket.node * count], count)) return {bucket.node, false};
        }
        if (!admit()) return {no_node, false};
        const auto index = static_cast<NodeIndex>(size_++);
        buckets_[at] = {tag, index};
        for (std::size_t i = 0; i < count; ++i) states_[index * count + i] = words[i];
        if (2 * size_ > bucket_mask_) grow();
        return {index, true};
    }

private:
    struct Bucket {
        /// The top of the hash, so that a miss need not read the state.
        std::uint32_t tag = 0;
        NodeIndex node = no_node;
    };
    static constexpr std::uint32_t first_bucket_bits = 8;

    PLOY_ALWAYS_INLINE static std::uint32_t hash(const Word* words, std::size_t count) {
        return static_cast<std::uint32_t>(mix(0, {words, count}));
    }

    static bool same(const Word* a, const Word* b, std::size_t count) {
        Word difference = 0;
        for (std::size_t i = 0; i < count; ++i) difference |= a[i] ^ b[i];
        return difference == 0;
    }

    /// Only the front of `buckets_` is in use, so a small search after a large one has little to clear.
    void resize_table(std::uint32_t bits) {
        const std::size_t buckets = std::size_t{1} << bits;
        shift_ = 32 - bits;
        bucket_mask_ = buckets - 1;
        if (buckets_.size() < buckets) buckets_.resize(buckets);
        if (nodes_.size() < buckets / 2) nodes_.resize(buckets / 2);
        if (states_.size() < buckets / 2 * words_) states_.resize(buckets / 2 * words_);
        std::fill_n(buckets_.begin(), buckets, Bucket{});
    }

    void grow() {
        resize_table(33 - shift_);
        for (NodeIndex index = 0; index < size_; ++index) {
            const auto tag = hash(state(index), words_);
            std::size_t at = tag >> shift_;
            while (buckets_[at].node != no_node) at = (at + 1) & bucket_mask_;
            buckets_[at] = {tag, index};
        }
    }

    std::pmr::vector<NodeRecord> nodes_;
    std::pmr::vector<Word> states_;
    std::pmr::vector<Bucket> buckets_;
    std::size_t words_ = 0;
    std::size_t size_ = 0;
    std::size_t bucket_mask_ = 0;
    std::uint32_t shift_ = 0;
};

/// Nodes by f, then by h, then newest first: a total order, so the search is the same everywhere. A node whose cost
/// falls is pushed again, and its old entry is skipped when it comes up.
class OpenList {
public:
    explicit OpenList(std::pmr::memory_resource* memory) : heap_(memory) {}

    void clear() {
        heap_.clear();
        has_first_ = false;
    }
    [[nodiscard]] bool empty() const { return !has_first_ && heap_.empty(); }
    [[nodiscard]] std::size_t size() const { return heap_.size(); }

    [[nodiscard]] double least_total() const { return std::bit_cast<double>(front().total); }
    [[nodiscard]] NodeIndex top() const { return static_cast<NodeIndex>(no_node - front().tie); }
    [[nodiscard]] std::size_t bytes() const { return 16 * std::bit_ceil(heap_.size()); }
    [[nodiscard]] Effort pop_effort() const { return (heap_.size() > 100'000 ? 12 : 5) * std::bit_width(heap_.size()); }

    PLOY_ALWAYS_INLINE void push(double total, double estimate, NodeIndex node) {
        // Non-negative doubles have the same order as their bit patterns.
        HeapEntry entry{std::bit_cast<Word>(total),
                        (std::bit_cast<Word>(estimate) & ~Word{no_node}) | (no_node - node)};
        if (empty() || is_later(front(), entry)) {
            std::swap(first_, entry);
            if (!std::exchange(has_first_, true)) return;
        }
        heap_.push_back(HeapEntry{entry});
        sift_up(heap_.size() - 1, entry);
    }

    PLOY_ALWAYS_INLINE NodeIndex pop() {
        const NodeIndex node = top();
        if (std::exchange(has_first_, false)) return node;
        const std::size_t last = heap_.size() - 1;
        HeapEntry* const heap = heap_.data();
        // The last entry mostly belongs near the bottom, so the hole goes all the way down first.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            if (is_later(heap[child], heap[child + 1])) ++child;
            heap[hole] = heap[child];
            hole = child;
        }
        if (hole != last) sift_up(hole, heap[last]);
        heap_.pop_back();
        return node;
    }

private:
    struct HeapEntry {
        Word total = 0;
        Word tie = 0;
    };

    static bool is_later(const HeapEntry& a, const HeapEntry& b) { return a.total + Word{a.tie > b.tie} > b.total; }
    [[nodiscard]] const HeapEntry& front() const { return has_first_ ? first_ : heap_.front(); }

    PLOY_ALWAYS_INLINE void sift_up(std::size_t hole, HeapEntry entry) {
        HeapEntry* const heap = heap_.data();
        for (; hole > 0 && is_later(heap[(hole - 1) / 2], entry); hole = (hole - 1) / 2)
            heap[hole] = heap[(hole - 1) / 2];
        heap[hole] = entry;
    }

    std::pmr::vector<HeapEntry> heap_;
    /// An entry that comes before all of the heap. The next node is often one that was just pushed, and this saves
    /// taking it all the way up and down.
    HeapEntry first_;
    bool has_first_ = false;
};

}  // namespace ploy::detail
