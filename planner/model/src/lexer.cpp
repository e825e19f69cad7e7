#include "lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "ploy/core/detail/characters.hpp"

namespace ploy::syntax {
namespace {

struct Spelling {
    std::string_view text;
    Kind operation;
    Symbol symbol = Symbol::infix;
};

constexpr auto words = std::to_array<Spelling>({
    {"true", {}, Symbol::boolean},
    {"false", {}, Symbol::boolean},
    {"or", Kind::logical_or},
    {"and", Kind::logical_and},
    {"not", {}, Symbol::word_not},
});

// Longer signs come before their prefixes.
constexpr auto signs = std::to_array<Spelling>({
    {"==", Kind::equal},
    {"=", {}, Symbol::assign},
    {"!=", Kind::not_equal},
    {"<=", Kind::less_equal},
    {">=", Kind::greater_equal},
    {"||", Kind::logical_or},
    {"&&", Kind::logical_and},
    {"+=", Kind::add, Symbol::assign},
    {"-=", Kind::subtract, Symbol::assign},
    {"!", {}, Symbol::word_not},
    {"<", Kind::less},
    {">", Kind::greater},
    {"+", Kind::add},
    {"-", Kind::subtract},
    {"*", Kind::multiply},
    {"/", Kind::divide},
    {"(", {}, Symbol::open},
    {")", {}, Symbol::close},
    {",", {}, Symbol::comma},
});

using text::Character;

/// A byte that is not UTF-8 counts as one character, with the code 0.
Character character_at(std::string_view text, std::size_t offset) {
    const char32_t lead = offset < text.size() ? static_cast<unsigned char>(text[offset]) : 0;
    if (lead < 0x80U) return {lead, 1};
    const Character found = text::first_character(text.substr(offset));
    return {found.code, std::max<std::size_t>(found.bytes, 1)};
}

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

bool is_space(char32_t code) { return code == ' ' || (code >= '\t' && code <= '\r') || code == 0xA0 || code == 0x3000; }

/// Letters of any script. Outside ASCII this rules out only the blocks of punctuation and mathematical signs,
/// which word processors and input methods put in place of operators.
bool is_letter(char32_t code) {
    if (code < 0x80) return code == '_' || ((code | 0x20U) >= 'a' && (code | 0x20U) <= 'z');
    constexpr std::pair<char32_t, char32_t> others[]{
        {0x80, 0xB4},     {0xB6, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},     {0x2000, 0x200B}, {0x200E, 0x206F},
        {0x2190, 0x2BFF}, {0x3000, 0x3004}, {0x3008, 0x3020}, {0xFEFF, 0xFF0F}, {0xFF1A, 0xFF20}};
    return std::ranges::none_of(others, [code](auto range) { return code >= range.first && code <= range.second; });
}

std::size_t skip_word(std::string_view text, std::size_t offset) {
    for (Character at = character_at(text, offset); is_letter(at.code) || is_digit(at.code);
         at = character_at(text, offset)) {
        offset += at.bytes;
    }
    return offset;
}

std::size_t skip_dotted(std::string_view text, std::size_t offset) {
    offset = skip_word(text, offset);
    while (character_at(text, offset).code == '.') offset = skip_word(text, offset + 1);
    return offset;
}

/// A name with its index, as in `held[input[self.recipe]]`. An index that is not well formed is left as stray signs.
std::size_t skip_name(std::string_view text, std::size_t offset, std::size_t depth = 0) {
    constexpr std::size_t deepest = 8;
    offset = skip_dotted(text, offset);
    if (character_at(text, offset).code != '[' || !is_letter(character_at(text, offset + 1).code) || depth == deepest)
        return offset;
    const std::size_t end = skip_name(text, offset + 1, depth + 1);
    return character_at(text, end).code == ']' ? end + 1 : offset;
}

/// Takes trailing letters too, so that `2x` is one bad number and not a number and a name.
std::size_t skip_number(std::string_view text, std::size_t offset) {
    offset = skip_dotted(text, offset);
    const char32_t next = character_at(text, offset).code;
    const bool signed_exponent = (text[offset - 1] == 'e' || text[offset - 1] == 'E') && (next == '-' || next == '+');
    return signed_exponent ? skip_dotted(text, offset + 1) : offset;
}

}  // namespace

Token next_token(std::string_view text, std::size_t offset) {
    Character first = character_at(text, offset);
    while (is_space(first.code)) {
        offset += first.bytes;
        first = character_at(text, offset);
    }
    if (offset >= text.size()) return {Symbol::end, {text.size(), 0}};
    if (is_letter(first.code)) {
        const std::string_view word = text.substr(offset, skip_name(text, offset) - offset);
        const auto known = std::ranges::find(words, word, &Spelling::text);
        if (known == words.end()) return {Symbol::name, {offset, word.size()}};
        return {known->symbol, {offset, word.size()}, known->operation};
    }
    if (is_digit(first.code) || (first.code == '.' && is_digit(character_at(text, offset + 1).code))) {
        return {Symbol::number, {offset, skip_number(text, offset) - offset}};
    }
    for (const auto& [sign, operation, symbol] : signs) {
        if (text.substr(offset).starts_with(sign)) return {symbol, {offset, sign.size()}, operation};
    }
    return {Symbol::stray, {offset, first.bytes}};
}

bool is_reserved(std::string_view text) {
    return text == "self" || std::ranges::find(words, text, &Spelling::text) != words.end();
}

bool is_identifier(std::string_view text) {
    return is_letter(character_at(text, 0).code) && skip_word(text, 0) == text.size() && !is_reserved(text);
}

}  // namespace ploy::syntax
