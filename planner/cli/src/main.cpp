#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>
#include <new>

#include "command.hpp"
#include "output.hpp"
#include "platform.hpp"
#include "ploy/core/text.hpp"
#include "ploy/version.h"

namespace ploy::cli {
namespace {

std::vector<Command> all_commands() {
    return {plan_command(),  explain_command(),  check_command(),      test_command(),   format_command(),
            bench_command(), simulate_command(), tournament_command(), schema_command(), samples_command()};
}

/// Shows an option as `--set FACT=VALUE`, without the library's notes on counts and types.
class HelpFormatter : public CLI::Formatter {
public:
    std::string make_description(const CLI::App* app) const override { return app->get_description() + "\n\n"; }
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_type_name().empty() ? "" : ' ' + option->get_type_name();
    }
};

void declare(CLI::App& app, const Option& option) {
    const auto store = [&option](const CLI::results_t& values) {
        for (const std::string& value : values) {
            const Result<> stored = option.store(value);
            if (!stored) throw CLI::ValidationError(option.name + ' ' + stored.error().message());
        }
        return true;
    };
    const bool positional = !option.name.starts_with('-');
    if (!positional && option.placeholder.empty()) {
        app.add_flag_callback(option.name, [store] { store({""}); }, option.help);
        return;
    }
    CLI::Option* added = app.add_option(option.name, store, option.help)->type_name(option.placeholder);
    if (positional) added->required();
    if (positional && option.repeatable) added->expected(1, -1)->allow_extra_args();
    added->multi_option_policy(option.repeatable ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast);
}

/// The message for an argument that no command or option accepts.
std::string stray_argument(const std::string& argument, const Command* command, const std::vector<Command>& commands) {
    std::vector<std::string_view> known;
    if (command == nullptr) {
        for (const Command& one : commands) known.emplace_back(one.name);
        return "there is no command " + text::quote(argument) + text::suggest(argument, known);
    }
    if (!argument.starts_with('-')) {
        const bool sets = std::ranges::count(command->options, "--set", &Option::name) > 0;
        if (sets && argument.find('=') != std::string::npos) {
            return "unexpected " + text::quote(argument) + "; each fact needs a `--set` of its own";
        }
        return "unexpected " + text::quote(argument) + "; `ploy " + command->name +
               "` takes one file, and a value with spaces needs quotes";
    }
    for (const Option& option : command->options) {
        if (option.name.starts_with('-')) known.emplace_back(option.name);
    }
    const std::string name = argument.substr(0, argument.find('='));
    return "`ploy " + command->name + "` has no option " + text::quote(name) + text::suggest(name, known);
}

Exit dispatch(std::vector<std::string> arguments) {
    const std::vector<Command> commands = all_commands();
    CLI::App app("Plans, checks and simulates the agents of a Ploy file", "ploy");
    app.formatter(std::make_shared<HelpFormatter>());
    app.get_formatter()->column_width(24);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.get_formatter()->label("Positionals", "Arguments");
    app.set_help_flag("-h,--help", "Print this help");
    app.set_version_flag("--version", "ploy " PLOY_VERSION_STRING, "Print the version");
    app.allow_extras();
    app.allow_windows_style_options(false);
    app.require_subcommand(0, 1);
    for (const Command& command : commands) {
        CLI::App* sub = app.add_subcommand(command.name, command.summary)->group("Commands")->footer(command.footer);
        for (const Option& option : command.options) declare(*sub, option);
    }
    app.footer(
        "`ploy COMMAND --help` says more about each.\n"
        "Exit status: 0 yes; 1 no (no plan, a failed check); 2 bad input or usage; 3 the search budget ran out.");

    const auto chosen = [&]() -> const Command* {
        const auto found =
            std::ranges::find_if(commands, [&](const Command& one) { return app.got_subcommand(one.name); });
        return found == commands.end() ? nullptr : &*found;
    };
    if (!arguments.empty() && arguments.front() == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    try {
        // The parser takes them from the back.
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::CallForVersion& version) {
        print_line(version.what());
        return Exit::yes;
    } catch (const CLI::Success&) {
        print(app.help());
        return Exit::yes;
    } catch (const CLI::ParseError& error) {
        return refuse(error.what() + std::string("; see `ploy ") + (chosen() ? chosen()->name + ' ' : "") + "--help`");
    }
    for (const std::string& stray : app.remaining(true)) {
        if (stray != "--") return refuse(stray_argument(stray, chosen(), commands));
    }
    if (chosen() != nullptr) return chosen()->run();
    std::fputs(app.help().c_str(), stderr);
    return Exit::bad_input;
}

Exit run(int count, std::filesystem::path::value_type** arguments) {
    const Utf8Console console;
    try {
        const Exit exit = dispatch(utf8_arguments(count, arguments));
        return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? exit : refuse("cannot write the output");
    } catch (const std::bad_alloc&) {
        refuse("out of memory; if a search used it up, lower --max-nodes");
        return Exit::out_of_budget;
    }
}

}  // namespace
}  // namespace ploy::cli

#ifdef _WIN32
// The arguments of `main` would be in the system's code page, which lacks most of the world's letters.
int wmain(int count, wchar_t** arguments) { return static_cast<int>(ploy::cli::run(count, arguments)); }
#else
int main(int count, char** arguments) { return static_cast<int>(ploy::cli::run(count, arguments)); }
#endif
