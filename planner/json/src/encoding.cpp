#include "encoding.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace ploy::json::detail {
namespace {

using namespace std::string_view_literals;

constexpr char32_t last_code_point = 0x10FFFF;

struct WideEncoding {
    std::string_view mark;
    std::size_t width;
    bool big_endian;

    [[nodiscard]] char32_t unit(std::string_view bytes, std::size_t at) const {
        char32_t value = 0;
        for (std::size_t i = 0; i < width; ++i) {
            value = (value << 8U) | static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
        }
        return value;
    }

    /// Without a mark, the zero bytes of the first character give the encoding away, as JSON starts in ASCII.
    [[nodiscard]] bool fits(std::string_view bytes) const {
        if (bytes.starts_with(mark)) return true;
        return bytes.size() >= width && unit(bytes, 0) > 0 && unit(bytes, 0) < 0x80;
    }
};

// UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
constexpr std::array wide_encodings{
    WideEncoding{"\xFF\xFE\0\0"sv, 4, false},
    WideEncoding{"\0\0\xFE\xFF"sv, 4, true},
    WideEncoding{"\xFF\xFE"sv, 2, false},
    WideEncoding{"\xFE\xFF"sv, 2, true},
};

void append_character(std::string& text, char32_t point) {
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    std::size_t following = utf8_size(point) - 1;
    text += static_cast<char>(leads[following] | (point >> (6 * following)));
    while (following-- > 0) text += static_cast<char>(0x80U | ((point >> (6 * following)) & 0x3FU));
}

bool narrow(std::string_view bytes, const WideEncoding& encoding, std::string& text) {
    std::size_t at = 0;
    for (; at + encoding.width <= bytes.size(); at += encoding.width) {
        char32_t point = encoding.unit(bytes, at);
        if (encoding.width == 2 && point >> 10U == 0x36 && at + 4 <= bytes.size()) {
            at += 2;
            const char32_t low = encoding.unit(bytes, at);
            if (low >> 10U != 0x37) return false;
            point = 0x10000 + ((point & 0x3FFU) << 10U) + (low & 0x3FFU);
        }
        if (is_surrogate(point) || point > last_code_point) return false;
        append_character(text, point);
    }
    return at == bytes.size();
}

}  // namespace

bool convert_to_utf8(std::string& bytes) {
    bool whole = true;
    const auto wide = std::ranges::find_if(wide_encodings, [&](const WideEncoding& one) { return one.fits(bytes); });
    if (wide != wide_encodings.end()) {
        std::string text;
        whole = narrow(bytes, *wide, text);
        bytes = std::move(text);
    }
    constexpr auto mark = "\xEF\xBB\xBF"sv;
    std::size_t start = 0;
    while (std::string_view(bytes).substr(start).starts_with(mark)) start += mark.size();
    bytes.erase(0, start);
    return whole;
}

char32_t first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    char32_t point = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) point = (point << 6U) | (static_cast<unsigned char>(text[i]) & 0x3FU);
    return point;
}

std::size_t character_size(std::string_view text) {
    if (text.empty()) return 0;
    const auto size = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text.front())));
    if (size == 0) return 1;
    if (size == 1 || size > 4 || size > text.size()) return 0;
    if (!std::ranges::all_of(text.substr(1, size - 1), continues_character)) return 0;
    const char32_t point = first_character(text);
    return utf8_size(point) == size && !is_surrogate(point) && point <= last_code_point ? size : 0;
}

}  // namespace ploy::json::detail
