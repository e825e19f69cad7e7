#include <memory>

#include "explain_output.hpp"
#include "input.hpp"
#include "output.hpp"
#include "plan_output.hpp"

namespace ploy::cli {
namespace {

struct ExplainArguments : Question {
    std::optional<std::string> why_not;
    bool damage = false;
};

/// Prints the answers that flags ask for, or adds them to `result`.
Result<> answer_flags(const ExplainArguments& arguments, const Domain& domain, const Origins& origins,
                      const Query& query, Value& result) {
    if (arguments.why_not) {
        const auto action = domain.find_action(*arguments.why_not);
        if (!action) return Error("--why-not: " + action.error().message());
        const auto answer = explain::why_not(domain, query, *action);
        if (!answer) return answer.error();
        result.set("why_not", why_not_json(domain, origins, *action, *answer));
        if (!arguments.json) print_why_not(domain, query, *answer);
    }
    if (arguments.damage) {
        const auto report = explain::damage_report(domain, query);
        if (!report) return report.error();
        result.set("damage", damage_json(domain, *report));
        if (!arguments.json && arguments.why_not) print_line();
        if (!arguments.json) print_damage(domain, *report);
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
    Value result = explanation_json(domain, origins, *explanation);
    if (const auto answered = answer_flags(arguments, domain, origins, query, result); !answered)
        return refuse(answered.error());
    if (arguments.json) {
        print_json(result);
    } else if (!arguments.why_not && !arguments.damage) {
        print_explanation(domain, query, *explanation);
    }
    return exit_for(explanation->plan.status);
}

}  // namespace

Command explain_command() {
    const auto arguments = std::make_shared<ExplainArguments>();
    std::vector<Option> options = arguments->options();
    options.insert(options.begin() + 1,
                   {text_option("--why-not", "ACTION", arguments->why_not, "Say why the plan does not use this action"),
                    flag("--damage", arguments->damage, "Say which goals each part's damage loses or makes dearer")});
    return {"explain", "Say why an agent chooses its goal, has no plan, or passes over an action",
            "The exit status is that of `ploy plan` with the same arguments.\n\n"
            "Examples:\n"
            "  ploy explain robot.ploy.json --set left_arm=broken --set right_arm=broken\n"
            "  ploy explain robot.ploy.json --why-not ram",
            std::move(options), [arguments] { return run_explain(*arguments); }};
}

}  // namespace ploy::cli
