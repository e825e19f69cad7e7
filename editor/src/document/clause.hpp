#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ploy::editor {

enum class ClauseKind { condition, effect };

/// A condition or an effect that is simple enough for pickers: a fact, an operator and one value.
/// The conditions `armed` and `not armed` are `armed == true` and `armed == false` here.
struct Clause {
    std::string fact;
    std::string op;
    std::string value;
    bool operator==(const Clause&) const = default;
};

/// Nothing for text that is more than a clause, or that does not parse.
[[nodiscard]] std::optional<Clause> read_clause(std::string_view text, ClauseKind kind);
[[nodiscard]] std::string write_clause(const Clause& clause);

}  // namespace ploy::editor
