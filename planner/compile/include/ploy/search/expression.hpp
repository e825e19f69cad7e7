#pragma once

#include <memory>
#include <span>
#include <string>

#include "ploy/search/ids.hpp"
#include "ploy/search/state.hpp"

namespace ploy {

namespace detail {
struct Program;
}

/// A compiled expression over one Domain's facts. Cheap to copy, and evaluating it does not allocate.
class Expression {
public:
    /// The constant 0.
    Expression() = default;
    explicit Expression(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

    /// A bool is 0 or 1, and an enum its value's position. Division by zero and overflow give NaN.
    [[nodiscard]] double evaluate(StateView state) const;
    /// False also where the value is NaN.
    [[nodiscard]] bool holds(StateView state) const { return evaluate(state) > 0; }
    /// As the author wrote it, with `self` replaced by the slot's name.
    [[nodiscard]] const std::string& text() const;
    /// The stored facts that the value depends on, looking through formulas and stats, in ascending order.
    [[nodiscard]] std::span<const FactId> reads() const;
    [[nodiscard]] const detail::Program& program() const;

private:
    std::shared_ptr<const detail::Program> program_;
};

[[nodiscard]] bool all_hold(std::span<const Expression> conditions, StateView state);

}  // namespace ploy
