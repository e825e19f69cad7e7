// Checks on what a C caller passes in. Each throws a Refusal, which `guarded` turns into a code and a message.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ploy/c/context.h"
#include "ploy/model/result.hpp"

namespace ploy::capi {

struct Refusal {
    ploy_result code = PLOY_ERROR_INVALID;
    std::string message;
    /// The agent has reported it already.
    bool noted = false;
};

[[noreturn]] void refuse(ploy_result code, std::string message);
/// Words it as "`argument` fault".
[[noreturn]] void refuse_argument(ploy_result code, std::string_view argument, std::string_view fault);
void check_size(std::uint32_t given, std::size_t known, const char* argument);
/// Constants run from 0 to `last`.
void check_constant(std::int32_t value, std::int32_t last, const char* argument);
void check_index(std::uint64_t index, std::size_t count, const char* things);

template <class T>
T& required(T* pointer, const char* argument) {
    if (!pointer) refuse_argument(PLOY_ERROR_NULL, argument, "is null");
    return *pointer;
}

inline std::string_view required_text(const char* text, const char* argument) { return &required(text, argument); }
std::filesystem::path required_path(const char* text, const char* argument);

/// For a struct that begins with its `size`. Refuses any size but the library's own.
template <class T>
T& sized(T* pointer, const char* argument) {
    check_size(required(pointer, argument).size, sizeof(T), argument);
    return *pointer;
}

template <class T>
std::span<T> elements(T* first, std::size_t count, const char* argument) {
    if (count == 0) return {};
    return {&required(first, argument), count};
}

inline void accept(const Result<>& result, ploy_result code = PLOY_ERROR_INVALID) {
    if (!result) refuse(code, result.error().message());
}

template <class T>
T accepted(Result<T> result, ploy_result code = PLOY_ERROR_INVALID) {
    if (!result) refuse(code, result.error().message());
    return *std::move(result);
}

inline std::uint32_t count_of(const auto& range) { return static_cast<std::uint32_t>(range.size()); }

/// Gives a variable another value until the end of the scope.
template <class T>
class Scoped {
public:
    Scoped(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = before_; }

private:
    T& variable_;
    T before_;
};

}  // namespace ploy::capi
