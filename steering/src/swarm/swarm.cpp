#include "ploy/steering/swarm.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace ploy::steering {
namespace {

std::string number_text(float value) {
    std::array<char, 24> digits{};
    char* const end = digits.data() + digits.size();
    const bool plain = std::abs(value) >= 1e-4F && std::abs(value) < 1e9F;
    const auto format = plain ? std::chars_format::fixed : std::chars_format::general;
    return {digits.data(), std::to_chars(digits.data(), end, value, format).ptr};
}

std::string range_text(float low, float high) {
    if (high == std::numeric_limits<float>::max()) return number_text(low) + " or more";
    return "from " + number_text(low) + " to " + number_text(high);
}

}  // namespace

std::string Status::message() const {
    std::string place = field;
    if (element) place += " of element " + std::to_string(*element);
    switch (code) {
        case StatusCode::none: break;
        case StatusCode::stale_handle: return place + " is stale: its member was removed, or never added";
        case StatusCode::not_finite: return place + " is not a finite number";
        case StatusCode::out_of_range:
            return place + " is " + number_text(value) + ", and must be " + range_text(low, high);
        case StatusCode::wrong_size: return place + " does not have one element for each member";
    }
    return "no error";
}

namespace detail {

void HandleTable::append() {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const std::uint32_t index = free_slots_.back();
    free_slots_.pop_back();
    Slot& slot = slots_[index];
    ++slot.generation;
    slot.place = static_cast<std::uint32_t>(slot_at_.size());
    slot_at_.push_back(index);
}

void HandleTable::remove(std::size_t place) {
    const std::uint32_t index = slot_at_[place];
    slot_at_[place] = slot_at_.back();
    slots_[slot_at_[place]].place = static_cast<std::uint32_t>(place);
    slot_at_.pop_back();
    // A slot that has run out of generations is retired, or old handles would come back to life.
    if (++slots_[index].generation != 0) free_slots_.push_back(index);
}

std::optional<std::size_t> HandleTable::place_of(Key key) const {
    const bool live =
        key.index < slots_.size() && key.generation % 2 == 1 && slots_[key.index].generation == key.generation;
    return live ? std::optional<std::size_t>(slots_[key.index].place) : std::nullopt;
}

HandleTable::Key HandleTable::key_at(std::size_t place) const {
    if (place >= slot_at_.size()) return {};
    return {slot_at_[place], slots_[slot_at_[place]].generation};
}

}  // namespace detail
}  // namespace ploy::steering
