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

}  // namespace ploy::steering
