// Checks on what a C caller passes in. Each throws a Refusal, which `guarded` turns into a code and a message.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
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

[[noreturn]] inline void refuse(ploy_result code, std::string message) { throw Refusal{code, std::move(message)}; }

/// Words it as "`argument` fault".
[[noreturn]] inline void refuse_argument(ploy_result code, std::string_view argument, std::string_view fault) {
    refuse(code, "`" + std::string(argument) + "` " + std::string(fault));
}

/// Constants run from 0 to `last`.
inline void check_constant(std::int32_t value, std::int32_t last, const char* argument) {
    if (value >= 0 && value <= last) return;
    refuse_argument(PLOY_ERROR_INVALID, argument, "is " + std::to_string(value) + ", which is none of its constants");
}

inline void check_index(std::uint64_t index, std::size_t count, const char* things) {
    if (index < count) return;
    refuse(PLOY_ERROR_INVALID, "index " + std::to_string(index) + " is past the end: the number of " + things + " is " +
                                   std::to_string(count));
}

template <class T>
T& required(T* pointer, const char* argument) {
    if (!pointer) refuse_argument(PLOY_ERROR_NULL, argument, "is null");
    return *pointer;
}

inline std::string_view required_text(const char* text, const char* argument) { return &required(text, argument); }

inline std::filesystem::path required_path(const char* text, const char* argument) {
    const std::string_view bytes = required_text(text, argument);
    return std::u8string(bytes.begin(), bytes.end());
}

/// For a struct that begins with its `size`. Refuses any size but the library's own.
template <class T>
T& sized(T* pointer, const char* argument) {
    if (required(pointer, argument).size == sizeof(T)) return *pointer;
    refuse_argument(PLOY_ERROR_INVALID, argument,
                    "has a `size` of " + std::to_string(pointer->size) + ", not " + std::to_string(sizeof(T)) +
                        "; set it to the struct's `sizeof`, and use the library that came with your ploy.h");
}

/// Writes all of such a struct but its `size`.
template <class T>
void fill(T* pointer, const char* argument, T value) {
    value.size = sized(pointer, argument).size;
    *pointer = value;
}

template <class T>
std::span<T> elements(T* first, std::size_t count, const char* argument) {
    if (count == 0) return {};
    return {&required(first, argument), count};
}

/// The result's value, if it has one. An error is refused under `code`.
template <class T>
T accept(Result<T> result, ploy_result code = PLOY_ERROR_INVALID) {
    if (!result) refuse(code, result.error().message());
    return *std::move(result);
}

inline void accept(const Result<>& result, ploy_result code = PLOY_ERROR_INVALID) {
    if (!result) refuse(code, result.error().message());
}

inline std::uint32_t count_of(const auto& range) { return static_cast<std::uint32_t>(range.size()); }

/// Converts as many items as fit in `room`, and says how many there are.
template <class T>
std::uint32_t write_what_fits(const auto& items, std::span<T> room, const auto& convert) {
    for (std::size_t index = 0; index < items.size() && index < room.size(); ++index)
        room[index] = convert(items[index]);
    return count_of(items);
}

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
