#pragma once

#include <cstdint>
#include <string_view>

#include "ploy/model/syntax.hpp"

namespace ploy::syntax {

enum class Symbol : std::uint8_t { end, stray, number, name, boolean, word_not, infix, open, close, comma, assign };

struct Token {
    Symbol symbol = Symbol::end;
    TextSpan span;
    /// What an infix operator does, or what `+=` or `-=` does before it assigns.
    Kind operation = Kind::number;
};

/// The first token at or after `offset`.
Token next_token(std::string_view text, std::size_t offset);

}  // namespace ploy::syntax
