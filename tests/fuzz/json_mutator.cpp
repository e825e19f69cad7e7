// Changing bytes mostly breaks a file's syntax, so most changes are made to its values instead.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace ploy::fuzz {
namespace {

class Mutator {
public:
    Mutator(Value& root, unsigned seed) : random_(seed) { gather(root, {}); }

    void mutate() {
        const Spot spot = spots_[below(spots_.size())];
        Value& value = *spot.value;
        if (below(4) == 0) {
            value = Value(namesake_of(spot));
        } else if (auto* text = std::get_if<std::string>(&value.data())) {
            change_text(*text);
        } else if (auto* items = std::get_if<Value::List>(&value.data())) {
            change_list(*items, namesake_of(spot).items());
        } else if (auto* members = std::get_if<Value::Object>(&value.data())) {
            change_list(*members, namesake_of(spot).members());
        } else {
            value = value.is_bool() ? Value(!value.flag()) : Value(awkward_number(value.number()));
        }
    }

private:
    /// A value, and the nearest key above it.
    struct Spot {
        Value* value;
        std::string_view key;
    };

    std::size_t below(std::size_t end) { return random_() % end; }

    void gather(Value& value, std::string_view key) {
        spots_.push_back({&value, key});
        if (auto* items = std::get_if<Value::List>(&value.data())) {
            for (Value& item : *items) gather(item, key);
        } else if (auto* members = std::get_if<Value::Object>(&value.data())) {
            for (Member& member : *members) gather(member.value, member.key);
        }
    }

    /// Usually a value of the same type under the same key, which is likely to make sense here too.
    const Value& namesake_of(const Spot& spot) {
        for (std::size_t tries = below(8) * 40; tries > 0; --tries) {
            const Spot& other = spots_[below(spots_.size())];
            if (other.key == spot.key && other.value->data().index() == spot.value->data().index()) return *other.value;
        }
        return *spots_[below(spots_.size())].value;
    }

    void change_text(std::string& text) {
        const std::size_t size = text.size();
        text.resize(size + 16);
        text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
    }

    template <class Item>
    void change_list(std::vector<Item>& items, const std::vector<Item>& donors) {
        if (!donors.empty() && (items.empty() || below(2) == 0)) {
            Item copy = donors[below(donors.size())];
            items.insert(items.begin() + static_cast<std::ptrdiff_t>(below(items.size() + 1)), std::move(copy));
        } else if (!items.empty()) {
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(below(items.size())));
        }
    }

    double awkward_number(double old) {
        const std::array numbers{0.0,          1.0,          -1.0,       0.5,     2.0,      64.0, 65536.0,
                                 2147483647.0, 4294967296.0, 0x1p53 - 1, 1e-30,   5e-324,   1e19, 3e38,
                                 1e39,         1e308,        -1e308,     old + 1, old * 10, -old};
        return numbers.at(below(numbers.size()));
    }

    std::minstd_rand random_;
    std::vector<Spot> spots_;
};

}  // namespace
}  // namespace ploy::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    if (seed % 8 == 0) return LLVMFuzzerMutate(data, size, capacity);
    auto root = ploy::json::read_value(std::string(data, data + size));
    if (!root) return LLVMFuzzerMutate(data, size, capacity);
    ploy::fuzz::Mutator(*root, seed).mutate();
    const std::string text = ploy::json::write_value(*root, ploy::json::Layout::one_line);
    if (text.size() > capacity) return LLVMFuzzerMutate(data, size, capacity);
    std::ranges::copy(text, data);
    return text.size();
}
