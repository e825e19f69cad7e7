#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace ploy::detail {

/// A value that takes one pointer until it is first changed, for what most agents never need.
template <class T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& other) : value_(other.value_ ? std::make_unique<T>(*other.value_) : nullptr) {}
    Lazy(Lazy&&) noexcept = default;
    Lazy& operator=(const Lazy& other) {
        if (this != &other && (value_ || other.value_)) edit() = *other;
        return *this;
    }
    Lazy& operator=(Lazy&&) noexcept = default;
    ~Lazy() = default;

    const T& operator*() const { return value_ ? *value_ : blank; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] T& edit() { return *(value_ ? value_ : value_ = std::make_unique<T>()); }
    /// Null if it has never been changed.
    [[nodiscard]] T* made() { return value_.get(); }
    [[nodiscard]] const T* made() const { return value_.get(); }

private:
    static inline const T blank{};
    std::unique_ptr<T> value_;
};

/// A `std::vector` that takes one pointer until something is added.
template <class T>
class LazyVector {
public:
    using value_type = T;

    LazyVector() = default;
    LazyVector(const LazyVector& other) { *this = other; }
    LazyVector(LazyVector&&) noexcept = default;
    LazyVector& operator=(const LazyVector& other) {
        other.empty() ? clear() : void(items_ = other.items_);
        return *this;
    }
    LazyVector& operator=(LazyVector&&) noexcept = default;
    ~LazyVector() = default;

    operator const std::vector<T>&() const { return *items_; }
    bool operator==(const LazyVector& other) const { return *items_ == *other.items_; }
    [[nodiscard]] std::vector<T>& edit() { return items_.edit(); }
    [[nodiscard]] bool has_memory() const { return items_.made() != nullptr; }

    [[nodiscard]] bool empty() const { return !has_memory() || items_->empty(); }
    [[nodiscard]] std::size_t size() const { return has_memory() ? items_->size() : 0; }
    [[nodiscard]] T* data() { return has_memory() ? items_.made()->data() : nullptr; }
    [[nodiscard]] const T* data() const { return has_memory() ? items_->data() : nullptr; }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + size(); }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size(); }
    [[nodiscard]] T& operator[](std::size_t index) { return (*items_.made())[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return (*items_)[index]; }
    [[nodiscard]] const T& at(std::size_t index) const { return items_->at(index); }
    [[nodiscard]] const T& front() const { return items_->front(); }
    [[nodiscard]] const T& back() const { return items_->back(); }

    void push_back(T item) { edit().push_back(std::move(item)); }
    T& emplace_back() { return edit().emplace_back(); }
    void clear() {
        if (has_memory()) items_.made()->clear();
    }
    template <class Test>
    void erase_if(const Test& test) {
        if (has_memory()) std::erase_if(*items_.made(), test);
    }

private:
    Lazy<std::vector<T>> items_;
};

}  // namespace ploy::detail
