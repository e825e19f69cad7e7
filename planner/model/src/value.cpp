#include "ploy/model/value.hpp"

#include <algorithm>
#include <utility>

#include "ploy/core/text.hpp"
#include "ploy/model/behaviour.hpp"

namespace ploy {

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(int number) : data_(std::int64_t{number}) {}
Value::Value(std::int64_t number) : data_(number) {}
Value::Value(std::uint64_t number) : data_(number) {
    if (std::in_range<std::int64_t>(number)) data_ = static_cast<std::int64_t>(number);
}
Value::Value(double number) : data_(number) {}
Value::Value(Numeral number) : data_(std::move(number)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(List items) : data_(std::move(items)) {}
Value::Value(Object members) : data_(std::move(members)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::is_null() const { return std::holds_alternative<std::monostate>(data_); }
bool Value::is_bool() const { return std::holds_alternative<bool>(data_); }
bool Value::is_text() const { return std::holds_alternative<std::string>(data_); }
bool Value::is_list() const { return std::holds_alternative<List>(data_); }
bool Value::is_object() const { return std::holds_alternative<Object>(data_); }

bool Value::is_number() const {
    return std::holds_alternative<double>(data_) || std::holds_alternative<std::int64_t>(data_) ||
           std::holds_alternative<std::uint64_t>(data_) || std::holds_alternative<Numeral>(data_);
}

bool Value::flag(bool fallback) const { return is_bool() ? std::get<bool>(data_) : fallback; }

double Value::number(double fallback) const {
    if (const auto* real = std::get_if<double>(&data_)) return *real;
    if (const auto* whole = std::get_if<std::int64_t>(&data_)) return static_cast<double>(*whole);
    if (const auto* large = std::get_if<std::uint64_t>(&data_)) return static_cast<double>(*large);
    if (const auto* numeral = std::get_if<Numeral>(&data_)) return numeral->nearest;
    return fallback;
}

std::string_view Value::text(std::string_view fallback) const {
    return is_text() ? std::string_view(std::get<std::string>(data_)) : fallback;
}

const Value::List& Value::items() const {
    static const List none;
    return is_list() ? std::get<List>(data_) : none;
}

const Value::Object& Value::members() const {
    static const Object none;
    return is_object() ? std::get<Object>(data_) : none;
}

const Value& Value::operator[](std::string_view key) const {
    static const Value null;
    const auto found = std::ranges::find(members(), key, &Member::key);
    return found == members().end() ? null : found->value;
}

void Value::set(std::string_view key, Value value) {
    if (!is_object()) data_ = Object{};
    auto& object = std::get<Object>(data_);
    const auto found = std::ranges::find(object, key, &Member::key);
    if (found == object.end()) {
        object.push_back({std::string(key), std::move(value)});
    } else {
        found->value = std::move(value);
    }
}

void Value::erase(std::string_view key) {
    if (is_object()) std::erase_if(std::get<Object>(data_), [key](const Member& member) { return member.key == key; });
}

bool Value::operator==(const Value& other) const {
    if (data_.index() == other.data_.index()) return data_ == other.data_;
    // Only a double stands for the numbers that round to it. Two whole numbers of different types always differ.
    if (!std::holds_alternative<double>(data_) && !std::holds_alternative<double>(other.data_)) return false;
    return is_number() && other.is_number() && number() == other.number();
}

}  // namespace ploy

namespace ploy::model {

std::string to_text(const Literal& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* amount = std::get_if<double>(&value)) return text::number(*amount);
    return std::get<std::string>(value);
}

}  // namespace ploy::model
