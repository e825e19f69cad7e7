#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "ploy/body/builtins.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/body/surroundings.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

// Writes docs/reference.md from the registry.
namespace ploy::test {
namespace {

struct Chapter {
    Role role;
    std::string_view title;
    std::string_view introduction;
};

constexpr std::array<Chapter, 6> chapters{{
    {Role::strategy, "Strategies", R"(An action's `do` or an agent's `idle`: `{"strategy": "orbit", "radius": 4}`.)"},
    {Role::sense, "Senses", R"(A fact's `sense`: `{"kind": "distance", "below": 2}`.)"},
    {Role::target, "Targets", R"(An action's `target`, or a parameter: `{"kind": "nearest", "tag": "crate"}`.)"},
    {Role::body, "Body components", R"(An item of an agent's `body`: `{"kind": "solid"}`.)"},
    {Role::controller, "Controllers", R"(An agent's `controller`: `{"kind": "player"}`.)"},
    {Role::object, "Scene objects", R"(An item of a scene's `objects`: `{"kind": "rock", "radius": 2}`.)"},
}};

std::string code(std::string_view name) { return '`' + std::string(name) + '`'; }

std::string type_of(const ParameterSpec& parameter) {
    std::string choices;
    for (const std::string& choice : parameter.choices) choices += (choices.empty() ? "" : ", ") + code(choice);
    const std::array<std::string, 11> names{"bool",
                                            "integer",
                                            "number",
                                            "quantity",
                                            "condition",
                                            "text",
                                            choices,
                                            "point",
                                            "action",
                                            "record",
                                            std::string(to_string(parameter.role))};
    std::string type = (parameter.list ? "list: " : "") + names.at(static_cast<std::size_t>(parameter.type));
    if (parameter.min && parameter.max)
        return type + ", " + text::number(*parameter.min) + " to " + text::number(*parameter.max);
    return parameter.min ? type + ", from " + text::number(*parameter.min) : type;
}

std::string default_of(const ParameterSpec& parameter) {
    const Value& fallback = parameter.fallback;
    if (parameter.required) return "required";
    if (fallback.is_number()) return text::number(fallback.number());
    if (fallback.is_text()) return code(fallback.text());
    return fallback.is_null() ? "" : json::write_value(fallback, json::Layout::one_line);
}

std::string rows_of(const std::vector<ParameterSpec>& parameters, const std::string& prefix) {
    std::string rows;
    for (const ParameterSpec& p : parameters) {
        rows += "| " + code(prefix + p.name) + " | " + type_of(p) + " | " + default_of(p) + " | " + p.unit + " | " +
                p.help + " |\n";
        rows += rows_of(p.fields, prefix + p.name + (p.list ? "[]." : "."));
    }
    return rows;
}

std::string stats_chapter() {
    std::string page =
        "\n## Stats\n\nA body reads these every tick. An agent that [does not have one](robots.md#stats-from-parts) "
        "takes the default, except that\n"
        "`max_speed` is 0 for it once the file names that anywhere, as is `max_acceleration` if it has no speed "
        "either.\n"
        "A top-level `int` or `float` fact with one of these names [stands in for the stat](simulation.md#stats).\n\n"
        "| Stat | Default | Unit | Meaning |\n|---|---|---|---|\n";
    for (const body::StatSpec& stat : body::stat_specs()) {
        page += "| " + code(stat.name) + " | " +
                (stat.fallback == body::unbounded ? "no limit" : text::number(stat.fallback)) + " | " +
                std::string(stat.unit) + " | " + std::string(stat.help) + " |\n";
    }
    return page;
}

std::string reference_page(const Registry& registry) {
    std::string page =
        "# Reference\n\nEvery component that comes with Ploy. [Simulation](simulation.md) shows how they fit "
        "together.\n"
        "A *quantity* is a number, or an expression over the agent's facts and stats such as `\"self.damage * 2\"`.\n"
        "A *point* is two or three numbers. A *record* is an object, whose keys are in the rows below it.\n\n"
        "This page is made from the registry. To renew it, run `PLOY_WRITE_DOCS=1 ./dev test -R Reference`.\n\n";
    std::string body = stats_chapter();
    for (const Chapter& chapter : chapters) {
        body.append("\n## ").append(chapter.title).append("\n\n").append(chapter.introduction) += '\n';
        std::string kinds;
        for (const ComponentSpec& spec : registry.all()) {
            if (spec.role != chapter.role) continue;
            kinds += (kinds.empty() ? "" : ", ") + code(spec.kind);
            body += "\n### " + spec.kind + "\n\n" + spec.help + '\n';
            if (spec.parameters.empty()) continue;
            body += "\n| Parameter | Type | Default | Unit | Meaning |\n|---|---|---|---|---|\n" +
                    rows_of(spec.parameters, "");
        }
        std::string anchor(chapter.title);
        std::ranges::replace(anchor, ' ', '-');
        anchor[0] = static_cast<char>(anchor[0] - 'A' + 'a');
        page.append("- [").append(chapter.title).append("](#").append(anchor).append("): ").append(kinds) += '\n';
    }
    return page + body;
}

void expect_sound(const std::vector<ParameterSpec>& parameters) {
    std::set<std::string> names;
    for (const ParameterSpec& parameter : parameters) {
        SCOPED_TRACE(parameter.name);
        EXPECT_TRUE(names.insert(parameter.name).second);
        EXPECT_TRUE(parameter.help.ends_with('.'));
        if (parameter.fallback.is_number()) {
            EXPECT_GE(parameter.fallback.number(), parameter.min.value_or(-1e300));
            EXPECT_LE(parameter.fallback.number(), parameter.max.value_or(1e300));
        }
        expect_sound(parameter.fields);
    }
}

TEST(Reference, ThePageIsCurrent) {
    const std::string page = reference_page(builtin_registry());
    if (std::getenv("PLOY_WRITE_DOCS")) {
        ASSERT_TRUE(json::write_bytes("docs/reference.md", page));
    }
    EXPECT_TRUE(json::read_bytes("docs/reference.md").value() == page)
        << "run: PLOY_WRITE_DOCS=1 ./dev test -R Reference";
}

TEST(Reference, ARecordIsCalledWhatAManifestCallsIt) { EXPECT_EQ(type_of({.type = ParameterType::record}), "record"); }

TEST(Reference, EveryComponentHasHelpAndDefaultsWithinRange) {
    const Registry registry = builtin_registry();
    for (const ComponentSpec& spec : registry.all()) {
        SCOPED_TRACE(spec.kind);
        EXPECT_TRUE(spec.help.ends_with('.'));
        expect_sound(spec.parameters);
    }
}

}  // namespace
}  // namespace ploy::test
