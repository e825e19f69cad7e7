#pragma once

#include <memory_resource>
#include <utility>

namespace ploy::detail {

/// An optional `T` that lives in a memory resource and takes one pointer while absent. `T` is made from the resource.
template <class T>
class Box {
public:
    Box() = default;
    Box(const Box& other) { *this = other; }
    Box(Box&& other) noexcept : cell_(std::exchange(other.cell_, nullptr)) {}
    Box& operator=(Box&& other) noexcept {
        std::swap(cell_, other.cell_);
        return *this;
    }
    Box& operator=(const Box& other) {
        if (!other.cell_) {
            reset();
        } else if (this != &other) {
            ensure(other.cell_->memory) = *other;
        }
        return *this;
    }
    ~Box() { reset(); }

    T& emplace(std::pmr::memory_resource* memory) {
        reset();
        cell_ = std::pmr::polymorphic_allocator<>(memory).new_object<Cell>(memory);
        return cell_->value;
    }
    T& ensure(std::pmr::memory_resource* memory) { return cell_ ? cell_->value : emplace(memory); }
    /// For reading: the value, or else a `T` as it is made.
    [[nodiscard]] const T& or_empty() const {
        if (cell_) return cell_->value;
        static const T empty(std::pmr::new_delete_resource());
        return empty;
    }
    /// Null while it is absent.
    [[nodiscard]] std::pmr::memory_resource* memory() const { return cell_ ? cell_->memory : nullptr; }
    explicit operator bool() const { return cell_ != nullptr; }
    T& operator*() const { return cell_->value; }
    T* operator->() const { return &cell_->value; }
    void reset() {
        if (cell_) std::pmr::polymorphic_allocator<>(cell_->memory).delete_object(cell_);
        cell_ = nullptr;
    }

private:
    struct Cell {
        explicit Cell(std::pmr::memory_resource* resource) : value(resource), memory(resource) {}
        T value;
        std::pmr::memory_resource* memory;
    };

    Cell* cell_ = nullptr;
};

}  // namespace ploy::detail
