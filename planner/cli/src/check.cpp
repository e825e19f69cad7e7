#include <algorithm>
#include <memory>

#include "input.hpp"
#include "origins.hpp"
#include "output.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/sim/world.hpp"
#include "simulate.hpp"

namespace ploy::cli {
namespace {

struct CheckArguments {
    std::vector<std::string> files;
    bool strict = false;
    bool json = false;
    Loader loader;
};

Value diagnostic_json(const Diagnostic& diagnostic, Origins& origins) {
    return Value::Object{
        {"file", diagnostic.location.file},
        {"line", std::uint64_t{diagnostic.location.line}},
        {"column", std::uint64_t{diagnostic.location.column}},
        {"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
        {"path", origins.path_of(diagnostic).pointer()},
        {"message", diagnostic.message},
    };
}

std::string tally(std::uint64_t errors, std::uint64_t warnings) {
    if (errors + warnings == 0) return "no errors or warnings";
    if (errors == 0) return counted(warnings, "warning");
    return counted(errors, "error") + (warnings > 0 ? " and " + counted(warnings, "warning") : "");
}

void add_simulation_errors(json::LoadedFile& file, const Registry& registry) {
    std::ranges::move(check_simulation(file.document, library_for(registry)), std::back_inserter(file.diagnostics));
}

Exit run_check_command(CheckArguments& arguments) {
    if (const auto read = arguments.loader.read_manifests(); !read) return refuse(read.error());
    std::uint64_t all_errors = 0;
    Value::List listed;
    for (const std::string& name : arguments.files) {
        json::LoadedFile file = arguments.loader.load(name);
        if (!file.domains.empty()) add_simulation_errors(file, arguments.loader.registry());
        if (!file.domains.empty()) {
            std::ranges::move(explain::warnings(file.document, file.domains), std::back_inserter(file.diagnostics));
            // What this file leaves unused in a catalogue is no fault of either.
            std::erase_if(file.diagnostics, [&](const Diagnostic& one) {
                return one.severity == Severity::warning && file.source.origin(one.path);
            });
            file.source.locate(file.diagnostics);
        }
        report(file.diagnostics);
        const auto errors =
            static_cast<std::uint64_t>(std::ranges::count(file.diagnostics, Severity::error, &Diagnostic::severity));
        if (!arguments.json) print_line(name + ": " + tally(errors, file.diagnostics.size() - errors));
        all_errors += errors;
        Origins origins(file.source);
        for (const Diagnostic& one : file.diagnostics) listed.push_back(diagnostic_json(one, origins));
    }
    const std::uint64_t warnings = listed.size() - all_errors;
    if (arguments.json) {
        print_json(Value::Object{{"errors", all_errors}, {"warnings", warnings}, {"diagnostics", std::move(listed)}});
    }
    if (all_errors > 0) return Exit::bad_input;
    return arguments.strict && warnings > 0 ? Exit::no : Exit::yes;
}

}  // namespace

Command check_command() {
    const auto arguments = std::make_shared<CheckArguments>();
    return {"check",
            "Report every error in a file, and warn of likely mistakes",
            "Warnings are about conditions that can never hold, actions that serve no goal or that no state\n"
            "enables, and unused facts.\n"
            "Exit status: 0 no errors; 1 warnings, with --strict; 2 errors.\n\n"
            "Example:\n  ploy check --strict *.ploy.json",
            {files_argument(arguments->files), flag("--strict", arguments->strict, "Fail on warnings too"),
             arguments->loader.manifest_option(), json_flag(arguments->json)},
            [arguments] { return run_check_command(*arguments); }};
}

}  // namespace ploy::cli
