#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <utility>

namespace ploy::detail {

/// A `std::pmr::vector` of plain data that holds its first `Inline` items itself. Most agents have so few words of
/// state, goals and steps that a block for each list would be most of their memory, and of their cache misses.
template <class T, std::uint32_t Inline>
class SmallVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit SmallVector(std::pmr::memory_resource* memory = std::pmr::get_default_resource()) : memory_(memory) {}
    SmallVector(const SmallVector& other) : SmallVector() { assign(other); }
    SmallVector(SmallVector&& other) noexcept : memory_(other.memory_) { swap_items(other); }
    SmallVector& operator=(const SmallVector& other) {
        if (this != &other) assign(other);
        return *this;
    }
    // NOLINTNEXTLINE(performance-noexcept-move-constructor): between resources it copies.
    SmallVector& operator=(SmallVector&& other) {
        memory_ == other.memory_ ? swap_items(other) : assign(other);
        return *this;
    }
    ~SmallVector() { release(); }

    [[nodiscard]] std::pmr::memory_resource* memory() const { return memory_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* data() { return capacity_ > Inline ? room_.block : reinterpret_cast<T*>(room_.own.data()); }
    [[nodiscard]] const T* data() const { return const_cast<SmallVector&>(*this).data(); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size_; }
    [[nodiscard]] T& operator[](std::size_t index) { return data()[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return data()[index]; }
    [[nodiscard]] T& back() { return data()[size_ - 1]; }
    [[nodiscard]] const T& back() const { return data()[size_ - 1]; }
    bool operator==(const SmallVector& other) const { return std::ranges::equal(*this, other); }

    void reserve(std::size_t count) {
        if (count <= capacity_) return;
        T* block = std::pmr::polymorphic_allocator<T>(memory_).allocate(count);
        std::uninitialized_copy(begin(), end(), block);
        release();
        room_.block = block;
        capacity_ = static_cast<std::uint32_t>(count);
    }
    void assign(std::span<const T> items) {
        reserve(items.size());
        std::ranges::copy(items, data());
        size_ = static_cast<std::uint32_t>(items.size());
    }
    void resize(std::size_t count, T value = T()) {
        reserve(count);
        if (count > size_) std::uninitialized_fill(end(), data() + count, value);
        size_ = static_cast<std::uint32_t>(count);
    }
    void clear() { size_ = 0; }
    T& emplace_back(T value = T()) {
        if (size_ == capacity_) reserve(2 * std::size_t{size_} + 2);
        return *std::construct_at(data() + size_++, value);
    }
    void erase(std::size_t index) {
        std::copy(begin() + index + 1, end(), begin() + index);
        --size_;
    }

private:
    union Room {
        T* block;
        alignas(T) std::array<std::byte, Inline * sizeof(T)> own;
    };

    void release() {
        if (capacity_ > Inline) std::pmr::polymorphic_allocator<T>(memory_).deallocate(room_.block, capacity_);
    }
    void swap_items(SmallVector& other) noexcept {
        std::swap(room_, other.room_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    Room room_{};
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = Inline;
    std::pmr::memory_resource* memory_;
};

}  // namespace ploy::detail
