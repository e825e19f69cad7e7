#pragma once

#include <random>
#include <string>
#include <vector>

#include "ploy/model/document.hpp"

namespace ploy::test {

struct WorkshopOptions {
    /// Gathering and benches are at points of their own.
    bool travel = false;
    /// Some items are tools that make gathering quicker, which is hard to prove a cheapest plan with.
    bool faster_tools = false;
    std::uint64_t seed = 1;
};

inline constexpr int workshop_materials = 10;
inline constexpr int workshop_items = 30;
/// The last items are what gets ordered. Goal `n` is wanted while the fact `order` is `n`.
inline constexpr int workshop_products = 10;

/// A crafting tree of ten materials and twenty recipes, in stacks of 999. Each action takes a quarter of a second.
inline model::Document workshop(const WorkshopOptions& options = {}) {
    std::mt19937_64 random(options.seed);
    const auto below = [&](int count) { return static_cast<int>(random() % static_cast<std::uint64_t>(count)); };
    const auto item = [](int number) { return "item" + std::to_string(number); };
    model::Document made;
    const auto add = [&](const std::string& verb, int number, double cost, int spot) -> model::Action& {
        model::Action& action =
            made.actions.emplace_back(model::Action{.name = verb + ' ' + item(number), .cost = cost});
        action.duration = 0.25;
        if (options.travel) {
            action.target = model::Component{.kind = "point"};
            action.target->parameters.set("position", Value::List{spot * 7 % 19 - 9, spot * 5 % 13 - 6});
        }
        return action;
    };
    for (int number = 0; number < workshop_items; ++number) {
        made.facts.push_back({.name = item(number), .type = model::FactType::integer, .min = 0, .max = 999});
        const bool is_material = number < workshop_materials;
        model::Action& action = is_material ? add("gather", number, 2 + below(5), number % 5)
                                            : add("make", number, 1 + below(2), 5 + number % 2);
        action.effects = {item(number) + " += " + std::to_string(is_material ? 1 : 1 + below(4))};
        // The first two recipes are tools, and use only materials that need none.
        const int sources = number < workshop_materials + 2 ? 6 : number;
        for (int left = is_material ? 0 : 2 + below(2), source = below(sources + 1); left > 0; --left) {
            source = (source + 1 + below(2)) % sources;
            action.effects.push_back(item(source) + " -= " + std::to_string(1 + below(3)));
        }
        const std::string tool = item(workshop_materials + number % 2) + " >= 1";
        if (is_material && number >= 6) action.preconditions = {tool};
        if (!options.faster_tools || number >= 6) continue;
        model::Action& faster = add("harvest", number, 1, number % 5);
        faster.preconditions = {tool};
        faster.effects = {item(number) + " += 1"};
    }
    made.facts.push_back({.name = "order", .type = model::FactType::integer, .min = 0, .max = workshop_products - 1});
    for (int order = 0; order < workshop_products; ++order) {
        model::Goal& goal = made.goals.emplace_back(model::Goal{.name = "order" + std::to_string(order)});
        goal.when = {"order == " + std::to_string(order)};
        goal.conditions = {item(workshop_items - 1 - order) + " >= " + std::to_string(1 + below(5))};
    }
    return made;
}

}  // namespace ploy::test
