#pragma once

#include <algorithm>

#include "engine/arrays.hpp"

namespace ploy::detail {

/// A priority queue whose least item comes first. Items need a total order, so that all platforms agree.
template <class Item>
class OpenHeap {
public:
    explicit OpenHeap(std::pmr::memory_resource* memory) : items_(memory) {}

    void clear() { items_.clear(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] const Item& top() const { return items_.front(); }

    void push(const Item& item) {
        items_.push_back(item);
        std::push_heap(items_.begin(), items_.end(), Later());
    }

    Item pop() {
        std::pop_heap(items_.begin(), items_.end(), Later());
        const Item item = items_.back();
        items_.pop_back();
        return item;
    }

private:
    struct Later {
        bool operator()(const Item& one, const Item& other) const { return other < one; }
    };

    Array<Item> items_;
};

}  // namespace ploy::detail
