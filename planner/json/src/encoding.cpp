#include "syntax.hpp"

#include <bit>
#include <cwchar>
#include <locale>

namespace ploy::json::detail {
namespace {

/// UTF-16 or UTF-32, in one byte order.
template <class Unit, std::endian Order>
struct WideEncoding {
    static Unit first_unit(std::string_view bytes) {
        char32_t unit = 0;
        for (std::size_t i = 0; i < sizeof(Unit); ++i) {
            unit =
                (unit << 8U) | static_cast<unsigned char>(bytes[Order == std::endian::big ? i : sizeof(Unit) - 1 - i]);
        }
        return static_cast<Unit>(unit);
    }

    /// JSON starts with a byte order mark or in ASCII.
    static bool fits(std::string_view bytes) {
        const Unit first = bytes.size() < sizeof(Unit) ? Unit{} : first_unit(bytes);
        return first == 0xFEFF || (first > 0 && first < 0x80);
    }

    static bool convert(std::string& bytes) {
        std::basic_string<Unit> units;
        std::string_view rest = bytes;
        for (; rest.size() >= sizeof(Unit); rest.remove_prefix(sizeof(Unit))) units += first_unit(rest);

        std::u8string text(4 * units.size(), u8'\0');
        std::mbstate_t state{};
        const Unit* const end = units.data() + units.size();
        const Unit* read = nullptr;
        char8_t* written = nullptr;
        std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(std::locale::classic())
            .out(state, units.data(), end, read, text.data(), text.data() + text.size(), written);
        const bool whole = read == end && rest.empty();
        bytes.assign(text.data(), written);
        return whole;
    }
};

template <class Encoding, class... Others>
bool convert_from(std::string& bytes) {
    if (Encoding::fits(bytes)) return Encoding::convert(bytes);
    if constexpr (sizeof...(Others) > 0) return convert_from<Others...>(bytes);
    return true;
}

}  // namespace

bool convert_to_utf8(std::string& bytes) {
    using enum std::endian;
    // UTF-32 comes first, because its little-endian form also fits UTF-16.
    const bool whole = convert_from<WideEncoding<char32_t, little>, WideEncoding<char32_t, big>,
                                    WideEncoding<char16_t, little>, WideEncoding<char16_t, big>>(bytes);
    constexpr std::string_view mark = "\uFEFF";
    std::size_t start = 0;
    while (std::string_view(bytes).substr(start).starts_with(mark)) start += mark.size();
    bytes.erase(0, start);
    return whole;
}

}  // namespace ploy::json::detail
