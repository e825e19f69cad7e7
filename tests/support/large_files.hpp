#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ploy::test {

/// `count` copies of the pattern, joined by commas, with each `#` replaced by the copy's number.
inline std::string numbered(std::size_t count, std::string_view pattern) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) text += ',';
        for (const char letter : pattern) letter == '#' ? text += std::to_string(i) : text += letter;
    }
    return text;
}

}  // namespace ploy::test
