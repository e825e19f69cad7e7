#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/model/result.hpp"

// What a subcommand is. To add one, write a function that returns its Command, and list it in main.cpp.
namespace ploy::cli {

enum class Exit { yes = 0, no = 1, bad_input = 2, out_of_budget = 3, interrupted = 130 };

[[nodiscard]] Exit exit_for(PlanStatus status);

struct Option {
    /// `--name`, or a bare word for an argument without a flag, which is then required.
    std::string name;
    /// What stands for its value in the help. Empty for a flag that takes none.
    std::string placeholder;
    std::string help;
    /// Stores one value, or says what is wrong with it.
    std::function<Result<>(const std::string&)> store;
    bool repeatable = false;
};

/// `options` write into state that `run` keeps alive.
struct Command {
    std::string name;
    std::string summary;
    /// Ends the help: more detail, and examples.
    std::string footer;
    std::vector<Option> options;
    std::function<Exit()> run;
};

[[nodiscard]] Option flag(std::string name, bool& target, std::string help);
[[nodiscard]] Option json_flag(bool& target);
[[nodiscard]] Option text_option(std::string name, std::string placeholder, std::optional<std::string>& target,
                                 std::string help);
[[nodiscard]] Option list_option(std::string name, std::string placeholder, std::vector<std::string>& target,
                                 std::string help);
/// A whole number from `least` to `most`.
[[nodiscard]] Option count_option(std::string name, std::optional<std::uint64_t>& target, std::string help,
                                  std::uint64_t least = 0,
                                  std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
[[nodiscard]] Option file_argument(std::string& target);
[[nodiscard]] Option files_argument(std::vector<std::string>& target);

[[nodiscard]] Command plan_command();
[[nodiscard]] Command explain_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command test_command();
[[nodiscard]] Command format_command();
[[nodiscard]] Command bench_command();
[[nodiscard]] Command simulate_command();
[[nodiscard]] Command tournament_command();
[[nodiscard]] Command schema_command();
[[nodiscard]] Command samples_command();

}  // namespace ploy::cli
