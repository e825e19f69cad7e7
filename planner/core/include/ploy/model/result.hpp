#pragma once

#include <optional>
#include <string>
#include <utility>

#include "ploy/model/diagnostic.hpp"

namespace ploy {

/// Why a call failed: one diagnostic or more.
struct Error {
    Diagnostics diagnostics;

    Error() = default;
    explicit Error(std::string message) : diagnostics{Diagnostic{.message = std::move(message)}} {}
    explicit Error(Diagnostic one) : diagnostics{std::move(one)} {}
    explicit Error(Diagnostics all) : diagnostics(std::move(all)) {}
    [[nodiscard]] std::string message() const { return to_string(diagnostics); }
};

/// A value, or the reason why there is none. Reading a value that is not there is a programming error.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    [[nodiscard]] const T& value() const& { return value_.value(); }
    [[nodiscard]] T& value() & { return value_.value(); }
    [[nodiscard]] T value() && { return std::move(value_).value(); }
    const T& operator*() const& { return value(); }
    T& operator*() & { return value(); }
    T operator*() && { return std::move(*this).value(); }
    const T* operator->() const { return &value(); }
    T* operator->() { return &value(); }
    [[nodiscard]] const Error& error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_;
};

/// Success, or the reason for failure. A caller that knows the call is right may ignore it.
template <>
class Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return error_.diagnostics.empty(); }
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_;
};

}  // namespace ploy
