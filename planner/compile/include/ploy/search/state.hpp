#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "ploy/core/basics.hpp"
#include "ploy/core/detail/small_vector.hpp"

namespace ploy {

/// An item's position in one Domain, with a key made from its name by which any other Domain finds it. Domains and
/// agents give out ids with keys. One that is made from a bare position means that position everywhere.
template <class Tag>
class NamedId : public Id<Tag> {
public:
    /// Refers to nothing.
    constexpr NamedId() = default;
    constexpr explicit NamedId(std::size_t index, std::uint32_t key = 0) : Id<Tag>(index), key_(key) {}

    /// 0 for a bare position. It may differ between platforms and releases, so never store it.
    [[nodiscard]] constexpr std::uint32_t key() const { return key_; }
    /// By name, unless one of the two is a bare position.
    constexpr bool operator==(const NamedId& other) const {
        return key_ != 0 && other.key_ != 0 ? key_ == other.key_ : this->index() == other.index();
    }
    /// By position, so only ids of one Domain have an order.
    constexpr std::strong_ordering operator<=>(const NamedId& other) const { return this->index() <=> other.index(); }

private:
    std::uint32_t key_ = 0;
};

/// Is also known by its type and an enum's values, since those give its numbers their meaning.
using FactId = NamedId<struct FactTag>;
using ActionId = NamedId<struct ActionTag>;
using GoalId = NamedId<struct GoalTag>;
using SlotId = NamedId<struct SlotTag>;
using ThingTypeId = NamedId<struct ThingTypeTag>;
/// Has no name, so is known by its kind and parameters.
using TargetId = NamedId<struct TargetTag>;
/// One of an enum fact's values, or one of a slot's states.
using EnumValue = NamedId<struct EnumValueTag>;

/// The game's own handle for a thing in its world. Ploy only compares them.
enum class Thing : std::uint64_t { none = UINT64_MAX };

/// x, y, z. Leave z at 0 in two dimensions.
using Point = std::array<double, 3>;

/// A fact known to hold a `T`: `bool`, `int`, `std::int64_t`, `float`, `double` or `EnumValue`.
template <class T>
struct Fact {
    FactId id;
};

/// Search effort. Budgets count nodes and never time, so that they give the same result on every machine.
using NodeCount = std::uint64_t;

/// The packed values of a Domain's facts, borrowed. Read them through that Domain.
using StateView = std::span<const std::uint64_t>;

/// The packed values of a Domain's facts. Assigning one state of a Domain to another does not allocate.
class State {
public:
    explicit State(std::pmr::memory_resource* memory = std::pmr::get_default_resource()) : words_(memory) {}
    explicit State(StateView view, std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : words_(memory) {
        assign(view);
    }

    void assign(StateView view) { words_.assign(view); }
    operator StateView() const { return words_; }
    [[nodiscard]] StateView words() const { return words_; }
    [[nodiscard]] std::span<std::uint64_t> words() { return words_; }
    bool operator==(const State&) const = default;

private:
    detail::SmallVector<std::uint64_t, 1> words_;
};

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
