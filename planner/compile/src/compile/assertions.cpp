#include "compile/checks.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "ploy/core/basics.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::detail {
namespace {

using model::Assertion;
using text::quote;

/// Those of a group that the record has, or with `given` false, that it lacks.
std::vector<std::string_view> keys_of_group(model::ConstRef record, model::KeyGroup group, bool given = true) {
    std::vector<std::string_view> names;
    for (const model::Key& key : record.table().keys) {
        if (key.group == group && record[key].is_given() == given) names.push_back(key.name);
    }
    return names;
}

/// The spawn of this name, or the group of which it names one member, as `fish#3` does.
const model::Spawn* spawn_meant(const model::Scene& scene, std::string_view name, const Path& path,
                                Reporter& reporter) {
    const auto& spawns = scene.spawns;
    if (const auto whole = std::ranges::find(spawns, name, &model::Spawn::name); whole != spawns.end()) return &*whole;
    const std::size_t mark = name.rfind('#');
    const auto group = std::ranges::find(spawns, name.substr(0, mark), &model::Spawn::name);
    if (group == spawns.end()) {
        reporter.unknown(path, quote(scene.name) + " has no spawn", name, spawns, "add it to that scene");
        return nullptr;
    }
    const int count = group->count.value_or(1);
    int number = 0;
    std::from_chars(name.data() + mark + 1, name.data() + name.size(), number);
    if (count > 1 && number >= 1 && number <= count && name.substr(mark + 1) == std::to_string(number)) return &*group;
    reporter.error(path, count > 1 ? "the members of " + quote(group->name) + " are numbered from 1 to " +
                                         std::to_string(count) + "; use one of those"
                                   : quote(group->name) + " is not a group; use its name alone");
    return nullptr;
}

void check_subject(const Assertion& one, const Path& path, Reporter& reporter) {
    const auto subjects = keys_of_group(model::ref_to(one), model::KeyGroup::subject);
    if (subjects.empty()) {
        std::string choices =
            text::join(keys_of_group(model::ref_to(one), model::KeyGroup::subject, false), ", ", quote);
        reporter.error(path, "this asserts nothing; add " + choices.replace(choices.rfind(','), 1, " or"));
    } else if (subjects.size() > 1) {
        reporter.key_error(path / subjects[1], "an assertion says one thing, and this one already has " +
                                                   quote(subjects[0]) + "; move this into another");
    }
    const bool lasts_one_tick = one.starts || one.finishes || one.fails;
    if (lasts_one_tick && (one.when == Assertion::When::always || one.when == Assertion::When::at_end)) {
        reporter.error(path / "when", quote(subjects[0]) + " is true for one tick only; use `sometime` or `never`");
    }
    if (one.distance && !one.at && !one.near_to) {
        reporter.key_error(path / "distance", "`distance` is for `near_to` and `at`; remove it");
    }
}

}  // namespace

void check_keys_of_check(const model::Check& check, const Path& path, Reporter& reporter) {
    if (!check.scene) {
        for (const std::string_view key : keys_of_group(model::ref_to(check), model::KeyGroup::scene)) {
            reporter.key_error(path / key, quote(key) + " is for a check about a scene; add `scene`");
        }
        return;
    }
    for (const std::string_view key : keys_of_group(model::ref_to(check), model::KeyGroup::plan)) {
        reporter.key_error(path / key, quote(key) + " is for a check about a plan; with `scene`, use " +
                                           (key == "set" ? "`events`" : "`asserts`"));
    }
    if (check.asserts.empty()) reporter.error(path / "scene", "this check could never fail; add to its `asserts`");
    const int further_runs = std::max(check.runs.value_or(1), 1) - 1;
    if (std::cmp_greater(check.seed.value_or(0), limits::largest_seed - further_runs)) {
        reporter.error(path / "seed", "the seeds must be from 0 to " + std::to_string(limits::largest_seed));
    }
}

const model::Spawn* check_assertion(const Assertion& assertion, const model::Scene& scene, const Path& path,
                                    Reporter& reporter) {
    check_subject(assertion, path, reporter);
    if (assertion.after && assertion.before && *assertion.after > *assertion.before) {
        reporter.error(path / "before", "no time is both after " + text::number(*assertion.after) + " s and before " +
                                            text::number(*assertion.before) + " s; swap the two");
    }
    if (assertion.near_to) spawn_meant(scene, *assertion.near_to, path / "near_to", reporter);
    const model::Spawn* spawn = spawn_meant(scene, assertion.agent, path / "agent", reporter);
    if (spawn == nullptr || !assertion.at_least) return spawn;
    const int size = spawn->name == assertion.agent ? spawn->count.value_or(1) : 1;
    if (*assertion.at_least > size) {
        reporter.warn(path / "at_least", quote(assertion.agent) + " is only " + std::to_string(size) +
                                             ", so this can never pass; lower it");
    }
    return spawn;
}

void check_assertion_names(const Assertion& assertion, const Domain& domain, const SceneThings& things,
                           const Path& path, Reporter& reporter) {
    const auto is_text = [](const model::Key& key) { return key.shape->innermost == model::ValueKind::text; };
    const auto check = [&](const model::Key& key, model::ConstRef value, const model::Trail& trail) {
        const auto warn_about = [&](const auto& found) {
            for (Diagnostic fault : found.error().diagnostics) {
                fault.path = trail.path();
                fault.severity = Severity::warning;
                reporter.add(std::move(fault));
            }
        };
        const auto& written = value.get<std::string>();
        if (key.refers == model::Refers::action) warn_about(domain.find_action(things.by_type(written)));
        if (key.refers == model::Refers::goal) warn_about(domain.find_goal(things.by_type(written)));
        // One that may read things is for the simulation to check.
        if (key.refers == model::Refers::condition && std::ranges::all_of(domain.thing_types(), &ThingTypeInfo::is_tag))
            warn_about(domain.compile(written, ExpressionType::condition));
    };
    model::for_each_value(model::ref_to(assertion), path, is_text, check);
}

}  // namespace ploy::detail
