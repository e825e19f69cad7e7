#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ploy/body/components.hpp"
#include "ploy/body/species.hpp"
#include "ploy/model/registry.hpp"

namespace ploy::body {

class Loader;

/// The largest size of a coordinate or another parameter, which keeps the squares of floats finite.
inline constexpr float largest = 1e9F;

/// Reads a component's plain parameters by name. What the file leaves out takes its description's default.
class Settings {
public:
    Settings(const Value& values, std::span<const ParameterSpec> specs, Path path, Diagnostics& diagnostics);

    /// Null if the component has no such parameter.
    [[nodiscard]] const ParameterSpec* find_spec(std::string_view name) const;
    /// Whether the file gives it.
    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const;
    [[nodiscard]] int integer(std::string_view name) const;
    /// `absent` is for a parameter without a default.
    [[nodiscard]] float number(std::string_view name, float absent = 0) const;
    [[nodiscard]] std::vector<float> numbers(std::string_view name) const;
    /// The text lasts only while loading.
    [[nodiscard]] std::string_view text(std::string_view name) const;
    [[nodiscard]] Tag tag(std::string_view name) const { return Tag(text(name)); }
    /// Its place among the description's choices.
    [[nodiscard]] std::size_t choice(std::string_view name) const;
    [[nodiscard]] Vec point(std::string_view name) const;
    [[nodiscard]] std::vector<Vec> points(std::string_view name) const;
    [[nodiscard]] const Value& value(std::string_view name) const;

    /// Reports a mistake in that parameter, or in the whole component if `name` is empty. Loading then fails.
    void refuse(std::string_view name, std::string message) const;
    /// Refuses `name` if the file gives it without `needed`, where it would do nothing.
    void needs(std::string_view name, std::string_view needed) const;
    /// Refuses `second` if the file gives both. `what` is what both say, such as "where".
    void either(std::string_view first, std::string_view second, std::string_view what) const;
    [[nodiscard]] const Path& path() const { return path_; }

protected:
    [[nodiscard]] const ParameterSpec& spec(std::string_view name) const;

private:
    const Value* values_;
    std::span<const ParameterSpec> specs_;
    Path path_;
    Diagnostics* diagnostics_;
};

/// What a component has while it is loaded for one kind of agent: its parameters, and the means to ask for state.
class Parameters : public Settings {
public:
    Parameters(const Value& values, std::span<const ParameterSpec> specs, Path path, Loader& loader);

    [[nodiscard]] Quantity quantity(std::string_view name, float absent = 0) const;
    [[nodiscard]] std::optional<Expression> condition(std::string_view name) const;
    /// As `tag`, and lets `ploy check` warn if nothing in the file has that name.
    [[nodiscard]] Tag mention(std::string_view name, Mention::Kind kind = Mention::Kind::tag) const;
    /// Text that lasts as long as the Species.
    [[nodiscard]] std::string_view label(std::string_view name) const;
    [[nodiscard]] Parameters record(std::string_view name) const;
    [[nodiscard]] std::vector<Parameters> records(std::string_view name) const;
    [[nodiscard]] std::optional<LoadedStrategy> strategy(std::string_view name) const;
    [[nodiscard]] std::vector<LoadedStrategy> strategies(std::string_view name) const;
    [[nodiscard]] std::optional<TargetSelector> target(std::string_view name) const;

    [[nodiscard]] const Domain& domain() const;
    /// The slot whose part brings the component, if any.
    [[nodiscard]] SlotId slot() const;
    /// The fact that a sense writes. Null in other roles.
    [[nodiscard]] const FactInfo* fact() const;
    /// Whether the strategy belongs to an action with a `target`.
    [[nodiscard]] bool has_action_target() const;

    /// Gives each agent `count` copies of `initial`. A strategy's are put back when it starts.
    /// The bytes are hashed, so `T` must have no padding.
    template <class T>
    [[nodiscard]] Cell<T> cell(const T& initial = {}, std::size_t count = 1) const {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::uint64_t));
        return {reserve(&initial, sizeof(T), count), static_cast<std::uint32_t>(count)};
    }
    /// Makes a knob, or gives the one of that name. Each `Stat` has one, which scales it and rests at 1.
    [[nodiscard]] Knob knob(std::string_view name, float initial) const;
    /// The knob that a text parameter names. An agent's `body` loads before its actions. An unknown name is refused.
    [[nodiscard]] Knob find_knob(std::string_view parameter) const;
    void add(Batch batch) const;

    /// The strategy will commit, take, attack or affect. It then runs on one thread, once its action is sure to go on.
    void acts() const;
    /// The strategy heads for its action's target by itself, so the action need not travel there first.
    void finds_own_way() const;
    /// The strategy asks for routes, or watches its progress.
    void uses_journey(JourneyUse use) const;
    /// For such a strategy, how near counts as there: that parameter if the file gives it, else any `within` on the
    /// action's target, else the parameter's default. A target's `within` that no strategy takes up is refused.
    [[nodiscard]] Quantity arrival(std::string_view name) const;
    /// Whether the action's target has `as_near_as_possible`, which likewise is refused unless a strategy takes it up.
    [[nodiscard]] bool take_as_near_as_possible() const;
    /// The library's, which the agent then keeps up to date. It is empty if the library has none.
    DefaultTarget use_default_target() const;
    /// Called once when the action that holds this strategy ends, however it ends.
    void on_stop(Hook hook) const;

private:
    [[nodiscard]] std::uint32_t reserve(const void* initial, std::size_t bytes, std::size_t count) const;

    Loader* loader_;
};

}  // namespace ploy::body
