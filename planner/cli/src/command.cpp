#include "command.hpp"

#include <charconv>
#include <cmath>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"

namespace ploy::cli {
namespace {

template <class Target>
auto assigner(Target& target) {
    return [&target](const std::string& value) {
        target = value;
        return Result<>();
    };
}

std::optional<std::uint64_t> parse_count(const std::string& written) {
    std::uint64_t count = 0;
    const char* const end = written.data() + written.size();
    if (const auto [stop, error] = std::from_chars(written.data(), end, count); error == std::errc{} && stop == end) {
        return count;
    }
    // Such as 1e6.
    const double number = text::parse_number(written).value_or(-1);
    if (number < 0 || number > limits::largest_int || number != std::floor(number)) return std::nullopt;
    return static_cast<std::uint64_t>(number);
}

}  // namespace

Exit exit_for(PlanStatus status) {
    if (status == PlanStatus::out_of_budget) return Exit::out_of_budget;
    return status == PlanStatus::no_plan ? Exit::no : Exit::yes;
}

Option flag(std::string name, bool& target, std::string help) {
    return {std::move(name), "", std::move(help), [&target](const std::string&) {
                target = true;
                return Result<>();
            }};
}

Option json_flag(bool& target) { return flag("--json", target, "Print JSON, for programs"); }

Option text_option(std::string name, std::string placeholder, std::optional<std::string>& target, std::string help) {
    return {std::move(name), std::move(placeholder), std::move(help), assigner(target)};
}

Option list_option(std::string name, std::string placeholder, std::vector<std::string>& target, std::string help) {
    const auto append = [&target](const std::string& value) {
        target.push_back(value);
        return Result<>();
    };
    return {std::move(name), std::move(placeholder), std::move(help), append, true};
}

Option count_option(std::string name, std::optional<std::uint64_t>& target, std::string help, std::uint64_t least,
                    std::uint64_t most) {
    const auto store = [&target, least, most](const std::string& written) -> Result<> {
        target = parse_count(written);
        if (target && *target >= least && *target <= most) return {};
        return Error("must be a whole number from " + std::to_string(least) +
                     (most == UINT64_MAX ? " up" : " to " + std::to_string(most)) + ", not " + text::quote(written));
    };
    return {std::move(name), "N", std::move(help), store};
}

Option file_argument(std::string& target) { return {"FILE", "", "A Ploy file", assigner(target)}; }

Option files_argument(std::vector<std::string>& target) { return list_option("FILE", "", target, "Ploy files"); }

}  // namespace ploy::cli
