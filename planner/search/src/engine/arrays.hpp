#pragma once

#include <cstddef>
#include <limits>
#include <memory_resource>
#include <ranges>
#include <vector>

namespace ploy::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
using Array = std::pmr::vector<T>;

/// An array that is indexed by one kind of id.
template <class Key, class T>
class IdArray : public Array<T> {
public:
    IdArray() : IdArray(std::pmr::new_delete_resource()) {}
    explicit IdArray(std::pmr::memory_resource* memory) : Array<T>(memory) {}
    IdArray(std::size_t size, const T& item) : Array<T>(size, item, std::pmr::new_delete_resource()) {}

    T& operator[](Key key) { return this->data()[key.index()]; }
    const T& operator[](Key key) const { return this->data()[key.index()]; }
    [[nodiscard]] auto ids() const {
        return std::views::iota(std::size_t{0}, this->size()) |
               std::views::transform([](std::size_t index) { return Key(index); });
    }
    Key add(T item) {
        this->push_back(std::move(item));
        return Key(this->size() - 1);
    }
};

}  // namespace ploy::detail
