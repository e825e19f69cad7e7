#include "syntax.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

namespace ploy::json::detail {

namespace {

/// RapidJSON's own StringBuffer does arithmetic on a null pointer as it starts.
struct StringSink {
    using Ch = char;
    std::string text;
    void Put(char byte) { text += byte; }  // NOLINT(readability-identifier-naming): RapidJSON calls it so.
};

}  // namespace

bool convert_to_utf8(std::string& bytes) {
    using namespace RAPIDJSON_NAMESPACE;
    MemoryStream raw(bytes.data(), bytes.size());
    AutoUTFInputStream<unsigned, MemoryStream> input(raw);
    bool whole = true;
    // UTF-8 is left to the parser, which lets a comment hold any byte.
    if (input.GetType() != kUTF8) {
        StringSink output;
        while (whole && (input.Peek() != 0 || raw.Tell() < bytes.size())) {
            whole = Transcoder<AutoUTF<unsigned>, UTF8<>>::Transcode(input, output);
        }
        // The stream fills out a last unit that is cut short.
        whole = whole && bytes.size() % (input.GetType() >= kUTF32LE ? 4 : 2) == 0;
        bytes = std::move(output.text);
    }
    constexpr std::string_view mark = "\uFEFF";
    std::size_t start = 0;
    while (std::string_view(bytes).substr(start).starts_with(mark)) start += mark.size();
    bytes.erase(0, start);
    return whole;
}

}  // namespace ploy::json::detail
