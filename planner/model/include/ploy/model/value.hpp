#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ploy {

struct Member;

/// A number that would change on its way through a double or a 64-bit integer, such as a 128-bit id.
struct Numeral {
    /// As it is written in JSON.
    std::string digits;
    /// The nearest finite double.
    double nearest = 0;
    bool operator==(const Numeral&) const = default;
};

/// Free-form data shaped like JSON: a strategy's parameters, or a game's `extras`. Members keep their order.
class Value {
public:
    using List = std::vector<Value>;
    using Object = std::vector<Member>;
    /// Whole numbers have types of their own so that a game's 64-bit ids survive a save.
    using Data =
        std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string, List, Object, Numeral>;

    Value();
    Value(bool flag);
    Value(int number);
    Value(std::int64_t number);
    Value(std::uint64_t number);
    Value(double number);
    Value(Numeral number);
    Value(const char* text);
    Value(std::string text);
    Value(List items);
    Value(Object members);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    [[nodiscard]] const Data& data() const { return data_; }
    [[nodiscard]] Data& data() { return data_; }
    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_bool() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_object() const;

    // Each reader gives its fallback, or nothing, for a value of another type.
    [[nodiscard]] bool flag(bool fallback = false) const;
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
    [[nodiscard]] const List& items() const;
    [[nodiscard]] const Object& members() const;
    /// Null where there is no such member.
    [[nodiscard]] const Value& operator[](std::string_view key) const;

    /// Replaces or appends a member, first becoming an object if this is not one.
    void set(std::string_view key, Value value);
    void erase(std::string_view key);

    /// Numbers compare by value, so 2 equals 2.0.
    bool operator==(const Value& other) const;

private:
    Data data_;
};

struct Member {
    std::string key;
    Value value;
    bool operator==(const Member&) const = default;
};

}  // namespace ploy
