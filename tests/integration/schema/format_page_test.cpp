// Writes the tables of keys in docs/format.md, each between `<!-- keys of NOUN -->` and `<!-- end -->`.
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "all_keys.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::test {
namespace {

using model::Refers;
using model::ValueKind;

std::string words_for(Refers refers) {
    switch (refers) {
        case Refers::nothing: return "text";
        case Refers::definition: return "name";
        case Refers::expression: return "expression";
        case Refers::condition: return "condition";
        case Refers::effect: return "effect";
        case Refers::fact: return "fact";
        case Refers::value: return "value";
        case Refers::stat: return "stat";
        case Refers::action:
        case Refers::shared_action: return "action's name";
        case Refers::goal:
        case Refers::shared_goal: return "goal's name";
        case Refers::action_or_goal:
        case Refers::shared_action_or_goal:
        case Refers::own_action_or_goal: return "action's or goal's name";
        case Refers::slot: return "slot's name";
        case Refers::part: return "part's name";
        case Refers::part_kind: return "kind of part";
        case Refers::agent: return "agent's name";
        case Refers::scene: return "scene's name";
        case Refers::spawn: return "spawn's name";
        case Refers::thing_type: return "thing type's name";
        case Refers::thing: return "thing's name";
        case Refers::object: return "object's name";
        case Refers::value_list: return "list's name";
    }
    return {};
}

std::string words_for(const model::Shape& shape, const model::Key& key, Refers refers) {
    const std::string range = key.range.is_limited() ? ", " + key.range.words() : "";
    switch (shape.kind) {
        case ValueKind::flag: return "`true` or `false`";
        case ValueKind::int32:
        case ValueKind::int64: return "whole number" + range;
        case ValueKind::number: return (key.unit == "s" ? "seconds" : key.unit == "°" ? "degrees" : "number") + range;
        case ValueKind::text: return words_for(refers);
        case ValueKind::quantity: return "number or expression";
        case ValueKind::literal: return "value";
        case ValueKind::data: return "any JSON";
        case ValueKind::component: return '[' + std::string(to_string(key.role)) + "](#components)";
        case ValueKind::choice: return text::list(shape.choices, "or");
        case ValueKind::version: return std::to_string(model::format_version);
        case ValueKind::record: return std::string(shape.table().noun.substr(shape.table().noun.find(' ') + 1));
        case ValueKind::optional: return words_for(*shape.item, key, refers);
        case ValueKind::list: return shape.is_point() ? "point" : "list: " + words_for(*shape.item, key, refers);
        case ValueKind::map: return words_for(refers) + " → " + words_for(*shape.item, key, key.values);
    }
    return {};
}

std::string row_for(const model::Key& key) {
    const bool required = key.required || !key.required_without.empty() || key.shape->kind == ValueKind::version;
    const std::string name = text::quote(key.name);
    std::string fallback(key.unset);
    if (key.fallback.is_text()) {
        fallback = text::quote(key.fallback.text());
    } else if (!key.fallback.is_null()) {
        fallback = text::quote(json::write_value(key.fallback, json::Layout::one_line));
    }
    return "| " + (required ? "**" + name + "**" : name) + " | " + words_for(*key.shape, key, key.refers) + " | " +
           fallback + " | " + std::string(key.help) + " |\n";
}

TEST(Reference, TheTablesOfKeysAreCurrent) {
    constexpr std::array groups{"", ", about a plan", ", about a scene", ", its subjects"};
    const std::string old_page = json::read_bytes("docs/format.md").value();
    std::string page = old_page;
    for (const model::KeyTable* table : all_tables()) {
        std::array<std::string, groups.size()> rows;
        for (const model::Key& key : table->keys) {
            // The page says once that every object has these two.
            if (key.name != "description" && key.name != "extras")
                rows.at(static_cast<std::size_t>(key.group)) += row_for(key);
        }
        for (std::size_t group = 0; group < groups.size(); ++group) {
            if (rows[group].empty()) continue;
            const std::string marker = "<!-- keys of " + std::string(table->noun) + groups[group] + " -->\n";
            ASSERT_NE(page.find(marker), std::string::npos) << "docs/format.md needs " << marker;
            const std::size_t start = page.find(marker) + marker.size();
            page.replace(start, page.find("<!-- end -->", start) - start,
                         "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n" + rows[group] + '\n');
        }
    }
    if (std::getenv("PLOY_WRITE_DOCS")) {
        ASSERT_TRUE(json::write_bytes("docs/format.md", page));
    } else {
        EXPECT_TRUE(page == old_page) << "run: PLOY_WRITE_DOCS=1 ./dev test -R Reference";
    }
}

TEST(Reference, TheExampleOfFamiliesPlansAsItSays) {
    const std::string page = json::read_bytes("docs/format.md").value();
    const std::size_t start = page.find('{', page.find("## Families"));
    const json::LoadedFile file = json::load_text(page.substr(start, page.find("```", start) - start));
    ASSERT_EQ(to_string(file.diagnostics), "");
    const Domain& domain = file.domains.front();
    const Things things = Things::in_scene(domain, file.document.scenes.front()).value();
    const Plan plan = find_plan(domain, {.among = {.things = &things}}).value();
    const std::string steps = text::join(plan.steps, ", ", [&](const Step& step) {
        return text::quote(name_of(domain, &things, ThingAction{step.action, step.thing}));
    });
    EXPECT_NE(page.find("The plan is " + steps + '.'), std::string::npos) << steps;
}

}  // namespace
}  // namespace ploy::test
