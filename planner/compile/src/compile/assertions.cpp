#include "compile/assertions.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <utility>

#include "compile/declarations.hpp"
#include "ploy/core/limits.hpp"

namespace ploy::detail {
namespace {

using model::Assertion;

constexpr int most_runs = 1000;

std::vector<std::string_view> keys_given(std::initializer_list<std::pair<std::string_view, bool>> keys) {
    std::vector<std::string_view> given;
    for (const auto& [key, present] : keys) {
        if (present) given.push_back(key);
    }
    return given;
}

/// The spawn of this name, or the group of which it names one member, as `fish#3` does.
const model::Spawn* spawn_meant(const model::Scene& scene, std::string_view name, const Path& path,
                                Reporter& reporter) {
    const auto& spawns = scene.spawns;
    if (const auto whole = std::ranges::find(spawns, name, &model::Spawn::name); whole != spawns.end()) return &*whole;
    const std::size_t mark = name.rfind('#');
    const auto group = std::ranges::find(spawns, name.substr(0, mark), &model::Spawn::name);
    if (group == spawns.end()) {
        reporter.error(path, text::quote(scene.name) + " has no spawn " + text::quote(name) +
                                 reporter.suggest(name, spawns, "add it to that scene"));
        return nullptr;
    }
    const int count = group->count.value_or(1);
    int number = 0;
    std::from_chars(name.data() + mark + 1, name.data() + name.size(), number);
    if (count > 1 && number >= 1 && number <= count && name.substr(mark + 1) == std::to_string(number)) return &*group;
    reporter.error(path, count > 1 ? "the members of " + text::quote(group->name) + " are numbered from 1 to " +
                                         std::to_string(count) + "; use one of those"
                                   : text::quote(group->name) + " is not a group; use its name alone");
    return nullptr;
}

void check_subject(const Assertion& one, const Path& path, Reporter& reporter) {
    const auto subjects = keys_given({{"starts", one.starts.has_value()},
                                      {"finishes", one.finishes.has_value()},
                                      {"fails", one.fails.has_value()},
                                      {"pursues", one.pursues.has_value()},
                                      {"plans", one.plans.has_value()},
                                      {"holds", one.holds.has_value()},
                                      {"is", one.is.has_value()},
                                      {"near_to", one.near_to.has_value()},
                                      {"at", one.at.has_value()}});
    if (subjects.empty()) {
        reporter.error(path,
                       "this asserts nothing; add `starts`, `finishes`, `fails`, `pursues`, `plans`, `holds`, `is`, "
                       "`near_to` or `at`");
    } else if (subjects.size() > 1) {
        reporter.key_error(path / subjects[1], "an assertion says one thing, and this one already has " +
                                                   text::quote(subjects[0]) + "; move this into another");
    }
    const bool momentary = one.starts || one.finishes || one.fails;
    if (momentary && (one.when == Assertion::When::always || one.when == Assertion::When::at_end)) {
        reporter.error(path / "when",
                       text::quote(subjects[0]) + " is true for one tick only; use `sometime` or `never`");
    }
    check_coordinates(one.at, path / "at", reporter);
    if (one.distance && !one.at && !one.near_to) {
        reporter.key_error(path / "distance", "`distance` is for `near_to` and `at`; remove it");
    }
    check_amount(one.distance, path, "distance", Lowest::zero, reporter);
}

}  // namespace

void check_keys_of_check(const model::Check& check, const Path& path, Reporter& reporter) {
    if (!check.scene) {
        for (const std::string_view key : keys_given({{"seed", check.seed.has_value()},
                                                      {"runs", check.runs.has_value()},
                                                      {"events", !check.events.empty()},
                                                      {"asserts", !check.asserts.empty()}})) {
            reporter.key_error(path / key, text::quote(key) + " is for a check about a scene; add `scene`");
        }
        return;
    }
    for (const std::string_view key : keys_given({{"agent", check.agent.has_value()},
                                                  {"goal", check.goal.has_value()},
                                                  {"set", !check.set.empty()},
                                                  {"expect", check.expect.has_value()}})) {
        reporter.key_error(path / key, text::quote(key) + " is for a check about a plan; with `scene`, use " +
                                           (key == "set" ? "`events`" : "`asserts`"));
    }
    if (check.asserts.empty()) reporter.error(path / "scene", "this check could never fail; add to its `asserts`");
    const int runs = check.runs.value_or(1);
    if (runs < 1 || runs > most_runs) {
        reporter.error(path / "runs", "`runs` must be from 1 to " + std::to_string(most_runs));
    } else if (check.seed && (*check.seed < 0 || std::cmp_greater(*check.seed, limits::largest_seed - (runs - 1)))) {
        reporter.error(path / "seed", "the seeds must be from 0 to " + std::to_string(limits::largest_seed));
    }
}

const model::Spawn* check_assertion(const Assertion& assertion, const model::Scene& scene, const Path& path,
                                    Reporter& reporter) {
    check_subject(assertion, path, reporter);
    check_amount(assertion.after, path, "after", Lowest::zero, reporter);
    check_amount(assertion.before, path, "before", Lowest::zero, reporter);
    if (assertion.after && assertion.before && *assertion.after > *assertion.before) {
        reporter.error(path / "before", "no time is both after " + text::number(*assertion.after) + " s and before " +
                                            text::number(*assertion.before) + " s; swap the two");
    }
    if (assertion.near_to) spawn_meant(scene, *assertion.near_to, path / "near_to", reporter);
    const model::Spawn* spawn = spawn_meant(scene, assertion.agent, path / "agent", reporter);
    if (spawn == nullptr || !assertion.at_least) return spawn;
    const int size = spawn->name == assertion.agent ? spawn->count.value_or(1) : 1;
    if (*assertion.at_least < 1) {
        reporter.error(path / "at_least", "`at_least` must be 1 or more, or the assertion could never fail");
    } else if (*assertion.at_least > size) {
        reporter.warn(path / "at_least", text::quote(assertion.agent) + " is only " + std::to_string(size) +
                                             ", so this can never pass; lower it");
    }
    return spawn;
}

void check_assertion_names(const Assertion& assertion, const Domain& domain, const Path& path, Reporter& reporter) {
    const auto warn_of = [&](const auto& found, const Path& place) {
        for (Diagnostic fault : found.error().diagnostics) {
            fault.path = place;
            fault.severity = Severity::warning;
            reporter.add(std::move(fault));
        }
    };
    if (assertion.starts) warn_of(domain.find_action(*assertion.starts), path / "starts");
    if (assertion.finishes) warn_of(domain.find_action(*assertion.finishes), path / "finishes");
    if (assertion.fails) warn_of(domain.find_action(*assertion.fails), path / "fails");
    if (assertion.pursues) warn_of(domain.find_goal(*assertion.pursues), path / "pursues");
    if (assertion.holds) warn_of(domain.compile(*assertion.holds, ExpressionType::condition), path / "holds");
    for (std::size_t i = 0; assertion.plans && i < assertion.plans->size(); ++i) {
        warn_of(domain.find_action((*assertion.plans)[i]), path / "plans" / i);
    }
}

}  // namespace ploy::detail
