#include <algorithm>
#include <memory>

#include "explain_output.hpp"
#include "input.hpp"
#include "output.hpp"
#include "plan_output.hpp"
#include "ploy/core/text.hpp"

namespace ploy::cli {
namespace {

struct ExplainArguments : Question {
    std::optional<std::string> why_not;
    bool damage = false;
};

/// An action, an action on a thing as in `east.smelt` or `chop at oak`, or a thing alone.
Result<ThingAction> find_subject(const Domain& domain, const Things* things, std::string_view name) {
    auto step = find_action(domain, things, name);
    if (step) return step;
    if (const auto type = domain.find_thing_type(name); type && (things == nullptr || !things->find(name)))
        return Error(text::quote(name) + " is a thing type; name one of its things, or one of its actions");
    if (things == nullptr) return with_hint_of_scene(domain, things, name, step.error());
    if (const auto thing = things->find(name)) return ThingAction{{}, *thing};
    if (const std::string first = std::string(name) + "#1"; things->find(first))
        return Error(text::quote(name) + " is a group of things; name one of them, as in " + text::quote(first));
    constexpr std::string_view joint = " at ";
    if (const std::size_t at = name.rfind(joint); at != std::string_view::npos) {
        if (const auto action = domain.find_action(name.substr(0, at))) {
            const auto thing = things->find(name.substr(at + joint.size()));
            if (!thing) return thing.error();
            return ThingAction{*action, *thing};
        }
    }
    // The agent lacks the actions of a type that it does not know, and that is the answer.
    const auto owner = things->find(name.substr(0, name.rfind('.')));
    if (owner && !domain[things->type_of(*owner)].known) return ThingAction{{}, *owner};
    const auto is_member = [&](const ActionInfo& action) { return action.name.starts_with(std::string(name) + '['); };
    if (name.find('.') != std::string_view::npos || things->size() == 0 ||
        std::ranges::any_of(domain.actions(), is_member))
        return step;
    std::vector<std::string> names;
    for (const ActionInfo& action : domain.actions()) names.push_back(action.name);
    for (const Thing thing : things->all()) names.push_back(things->name(thing));
    return Error("there is no action or thing " + text::quote(name) + text::suggest(name, text::names_of(names)));
}

/// Prints the answers that flags ask for, or adds them to `result`.
Result<> answer_flags(const ExplainArguments& arguments, const Domain& domain, const Origins& origins,
                      const Query& query, Value& result) {
    const Things* things = query.among.things;
    if (arguments.why_not) {
        const auto step = find_subject(domain, things, *arguments.why_not);
        const auto answer = step ? explain::why_not(domain, query, *step) : step.error();
        if (!answer) return Error("--why-not: " + answer.error().message());
        result.set("why_not", why_not_json(domain, things, origins, *answer));
        if (!arguments.json) print_why_not(domain, query, *answer);
    }
    if (arguments.damage) {
        const auto report = explain::damage_report(domain, query);
        if (!report) return report.error();
        result.set("damage", damage_json(domain, things, *report));
        if (!arguments.json && arguments.why_not) print_line();
        if (!arguments.json) print_damage(domain, things, *report);
    }
    return {};
}

Exit run_explain(ExplainArguments& arguments) {
    const auto file = arguments.loader.load_one(arguments.file);
    if (!file) return refuse(file.error());
    const auto situation = arguments.situation(*file);
    if (!situation) return refuse(situation.error());
    const Domain& domain = situation->domain;
    const Query query = arguments.query(*situation);
    const auto explanation = explain::explain_choice(domain, query);
    if (!explanation) return refuse(explanation.error());

    report_faults(file->source, domain, query, explanation->plan);
    const Origins origins(file->source);
    Value result = explanation_json(domain, query.among.things, origins, *explanation);
    if (const auto answered = answer_flags(arguments, domain, origins, query, result); !answered)
        return refuse(answered.error());
    if (arguments.json) {
        print_json(result);
    } else if (!arguments.why_not && !arguments.damage) {
        print_explanation(domain, query, *explanation);
    }
    if (!arguments.json) print_notes_on_things(file->document, domain, query, explanation->plan);
    return exit_for(explanation->plan.status);
}

}  // namespace

Command explain_command() {
    const auto arguments = std::make_shared<ExplainArguments>();
    std::vector<Option> options = arguments->options();
    options.insert(
        options.begin() + 1,
        {text_option("--why-not", "NAME", arguments->why_not, "Say why the plan does not use this action or thing"),
         flag("--damage", arguments->damage, "Say which goals each part's damage loses or makes dearer")});
    return {"explain", "Say why an agent chooses its goal, has no plan, or passes over an action",
            "The exit status is that of `ploy plan` with the same arguments.\n\n"
            "Examples:\n"
            "  ploy explain robot.ploy.json --set left_arm=broken --set right_arm=broken\n"
            "  ploy explain robot.ploy.json --why-not ram\n"
            "  ploy explain miners.ploy.json --in valley --why-not east.smelt",
            std::move(options), [arguments] { return run_explain(*arguments); }};
}

}  // namespace ploy::cli
