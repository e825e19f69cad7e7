#pragma once

#include <cstdint>
#include <string_view>

#include "ploy/model/diagnostic.hpp"

namespace ploy::syntax {

enum class Symbol : std::uint8_t {
    end,
    stray,
    number,
    name,
    word_true,
    word_false,
    word_or,
    word_and,
    word_not,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    plus,
    minus,
    star,
    slash,
    open,
    close,
    comma,
    assign,
    plus_assign,
    minus_assign,
};

struct Token {
    Symbol symbol = Symbol::end;
    TextSpan span;
};

/// The first token at or after `offset`.
Token next_token(std::string_view text, std::size_t offset);

}  // namespace ploy::syntax
