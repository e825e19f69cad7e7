#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/sim/world.hpp"

namespace ploy::test {

using sim::Vec;

/// A World under test, with its trace read back from the JSON that it wrote.
class Session {
public:
    /// `members` are those of a file's top object, besides `ploy`. A mistake in them throws.
    explicit Session(const std::string& members, const WorldOptions& options = {});
    [[nodiscard]] static Session of_sample(const std::string& name, const WorldOptions& options = {});
    /// One agent, `me`, whose one goal is to do this once. `scene` and `agent` are further members of those.
    [[nodiscard]] static Session doing(const std::string& strategy, const std::string& scene = "",
                                       const std::string& agent = "");

    void run(std::int64_t ticks, const std::function<void()>& after_each = {});
    void run_seconds(double seconds, const std::function<void()>& after_each = {});
    /// False if `seconds` pass first.
    bool run_until(double seconds, const std::function<bool()>& happened);

    [[nodiscard]] sim::Handle handle(std::string_view name) const;
    [[nodiscard]] sim::AgentView operator[](std::string_view name) const;
    [[nodiscard]] double fact(std::string_view agent, std::string_view name) const;
    [[nodiscard]] double health(std::string_view agent, std::string_view slot) const;
    [[nodiscard]] float gap(std::string_view one, std::string_view other) const;

    /// The trace's lines that have all of these members, as in `{{"event", "start"}}`.
    [[nodiscard]] std::vector<Value> lines(const Value::Object& like) const;
    [[nodiscard]] std::size_t count(const Value::Object& like) const { return lines(like).size(); }
    /// The tick of the first such line, or -1.
    [[nodiscard]] std::int64_t first(const Value::Object& like) const;

    World world;

private:
    explicit Session(World loaded) : world(std::move(loaded)) {}

    std::vector<Value> trace_;
};

/// What loading says of a file with these members, as `LINE:COLUMN: message` lines. Empty if it loads.
[[nodiscard]] std::string mistakes_in(const std::string& members, const WorldOptions& options = {});

[[nodiscard]] testing::AssertionResult near(Vec actual, Vec expected, float tolerance);
[[nodiscard]] testing::AssertionResult mentions(const std::string& text, std::string_view part);

}  // namespace ploy::test
