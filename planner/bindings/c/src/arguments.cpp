#include "arguments.hpp"

namespace ploy::capi {

void refuse(ploy_result code, std::string message) { throw Refusal{code, std::move(message)}; }

void refuse_argument(ploy_result code, std::string_view argument, std::string_view fault) {
    refuse(code, "`" + std::string(argument) + "` " + std::string(fault));
}

void check_size(std::uint32_t given, std::size_t known, const char* argument) {
    if (given == known) return;
    refuse_argument(PLOY_ERROR_INVALID, argument,
                    "has a `size` of " + std::to_string(given) + ", not " + std::to_string(known) +
                        "; set it to the struct's `sizeof`, and use the library that came with your ploy.h");
}

void check_constant(std::int32_t value, std::int32_t last, const char* argument) {
    if (value >= 0 && value <= last) return;
    refuse_argument(PLOY_ERROR_INVALID, argument, "is " + std::to_string(value) + ", which is none of its constants");
}

void check_index(std::uint64_t index, std::size_t count, const char* things) {
    if (index < count) return;
    refuse(PLOY_ERROR_INVALID, "index " + std::to_string(index) + " is past the end: the number of " + things + " is " +
                                   std::to_string(count));
}

std::filesystem::path required_path(const char* text, const char* argument) {
    const std::string_view bytes = required_text(text, argument);
    return std::u8string(bytes.begin(), bytes.end());
}

}  // namespace ploy::capi
