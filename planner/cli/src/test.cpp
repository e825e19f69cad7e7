#include <algorithm>
#include <chrono>
#include <memory>

#include "input.hpp"
#include "junit.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "plan_output.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "ploy/sim/world.hpp"
#include "simulate.hpp"

namespace ploy::cli {
namespace {

/// What running one check found.
struct Finding {
    /// Empty where it passed.
    std::string failure;
    /// The place in the file that a failure is reported at.
    Path path;
    bool out_of_budget = false;
    /// Further members for `--json`.
    Value::Object details;
};

/// With the keys and types of `plan_json`.
Value expectation_json(const model::Expectation& expect) {
    Value expected = Value::Object{{"status", std::string(to_string(expect.status.value_or(PlanStatus::found)))}};
    if (expect.goal) expected.set("goal", *expect.goal);
    if (expect.cost) expected.set("cost", json::plain_number(*expect.cost));
    if (expect.steps) expected.set("steps", Value::List(expect.steps->begin(), expect.steps->end()));
    return expected;
}

Finding plan_finding(std::span<const Domain> domains, SceneThings& scenes, const model::Check& check,
                     NodeCount max_nodes, const Path& path) {
    const auto things = scenes.in(check.in, check.agent, check.set);
    if (!things) return {things.error().message(), path};
    const auto result = explain::run_check(domains, check, max_nodes, nullptr, *things);
    if (!result) return {result.error().message(), path};
    if (result->passed()) return {};
    const auto situation = explain::situation_of(domains, check, *things);
    if (!situation) return {situation.error().message(), path};
    const Value expected = expectation_json(check.expect.value_or(model::Expectation()));
    const Value actual = plan_json(situation->domain, result->plan, *things);
    Value::List mismatches;
    for (const explain::Mismatch& one : result->mismatches) {
        mismatches.emplace_back(
            Value::Object{{"key", one.key}, {"expected", expected[one.key]}, {"actual", actual[one.key]}});
    }
    return {result->message(), path, result->out_of_budget, {{"mismatches", mismatches}}};
}

Finding scene_finding(const sim::SceneCheckResult& result, const Path& check) {
    if (result.passed()) return {};
    Value::List mismatches;
    for (const sim::Breach& one : result.breaches) {
        mismatches.emplace_back(
            Value::Object{{"assertion", std::uint64_t{one.assertion}}, {"agent", one.agent}, {"ticks", one.ticks}});
    }
    return {result.message(),
            check / "asserts" / result.breaches.front().assertion,
            false,
            {{"seed", result.seed}, {"mismatches", mismatches}}};
}

class TestRun {
public:
    std::vector<Option> options() {
        return {files_argument(files_),
                text_option("--junit", "OUT", junit_, "Also write the results to OUT as JUnit XML"),
                max_nodes_option(max_nodes_), loader_.manifest_option(), json_flag(json_)};
    }

    Exit run() {
        if (const auto read = loader_.read_manifests(); !read) return refuse(read.error());
        // Guards against `--junit *.ploy.json`, where the first file would be taken for the report.
        if (junit_ && junit_->ends_with(".json"))
            return refuse("--junit would overwrite " + text::quote(*junit_) +
                          " with XML; name a report such as `checks.xml`");
        std::optional<OutputFile> junit;
        if (junit_) junit.emplace(*junit_, "the report");
        std::vector<SuiteReport> suites;
        suites.reserve(files_.size());
        for (const std::string& name : files_) suites.push_back(run_file(name));

        if (json_) {
            print_json(Value::Object{
                {"passed", passed_}, {"failed", failed_}, {"errors", errors_}, {"checks", std::move(listed_)}});
        } else if (suites.size() > 1) {
            print_line(totals(passed_, failed_) +
                       (unloaded_ > 0 ? ", " + counted(unloaded_, "file") + " with errors" : ""));
        }
        if (junit) {
            const auto written = junit->write_whole(junit_xml(suites));
            if (!written) return refuse(written.error());
        }
        if (unloaded_ > 0) return Exit::bad_input;
        if (failed_ == 0) return Exit::yes;
        return failed_ == out_of_budget_ ? Exit::out_of_budget : Exit::no;
    }

private:
    static std::string totals(std::uint64_t passed, std::uint64_t failed) {
        return std::to_string(passed) + " passed, " + std::to_string(failed) + " failed";
    }

    /// Empty for a file with no check about a scene, since its agents need not be able to run in a World.
    Result<std::optional<SceneChecks>> scene_checks_of(const json::LoadedFile& file) const {
        if (file.domains.empty()) return Error(file.diagnostics);
        const auto is_about_scene = [](const model::Check& check) { return check.scene.has_value(); };
        if (std::ranges::none_of(file.document.checks, is_about_scene)) return std::optional<SceneChecks>();
        const auto library = library_for(loader_.registry());
        Diagnostics mistakes = check_simulation(file.document, library);
        auto loaded = has_errors(mistakes) ? Error(std::move(mistakes)) : SceneChecks::load(file.document, library);
        if (loaded) return std::optional(*std::move(loaded));
        Error error = loaded.error();
        file.source.locate(error.diagnostics);
        return error;
    }

    SuiteReport run_file(const std::string& name) {
        const json::LoadedFile file = loader_.load(name);
        SuiteReport suite{.file = name};
        const auto scenes = scene_checks_of(file);
        if (!scenes) {
            report(scenes.error().diagnostics);
            suite.error = scenes.error().message();
            ++unloaded_;
            errors_ += static_cast<std::uint64_t>(
                std::ranges::count(scenes.error().diagnostics, Severity::error, &Diagnostic::severity));
            return suite;
        }
        Diagnostics failures;
        SceneThings things(file, &loader_.registry());
        for (const model::Check& check : file.document.checks) {
            const auto began = std::chrono::steady_clock::now();
            const Finding found = run_case(file, *scenes, things, suite.cases.size());
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
            note(name, check, found);
            suite.cases.push_back({.name = check.name, .seconds = taken.count(), .failure = found.failure});
            if (found.failure.empty()) continue;
            failures.push_back({.message = text::quote(check.name) + " failed: " + found.failure, .path = found.path});
        }
        // Checks stand in the file in their own order, so locating does not reorder them.
        file.source.locate(failures);
        auto failure = failures.begin();
        for (CaseReport& one : suite.cases) {
            if (!one.failure.empty()) one.line = (failure++)->location.line;
        }
        if (json_) return suite;
        for (const Diagnostic& one : failures) print_line(to_string(one));
        print_line(name + ": " +
                   (suite.cases.empty() ? "no checks" : totals(suite.cases.size() - failures.size(), failures.size())));
        return suite;
    }

    [[nodiscard]] Finding run_case(const json::LoadedFile& file, const std::optional<SceneChecks>& scenes,
                                   SceneThings& things, std::size_t index) const {
        const model::Check& check = file.document.checks[index];
        const Path path = Path() / "checks" / index;
        if (!check.scene || !scenes) {
            return plan_finding(file.domains, things, check, max_nodes_.value_or(agent_max_nodes), path);
        }
        const auto result = scenes->run(index);
        return result ? scene_finding(*result, path) : Finding{result.error().message(), path};
    }

    void note(const std::string& file, const model::Check& check, const Finding& found) {
        ++(found.failure.empty() ? passed_ : failed_);
        if (found.out_of_budget) ++out_of_budget_;
        Value::Object entry{{"file", file}, {"name", check.name}, {"passed", found.failure.empty()}};
        if (!found.failure.empty()) entry.push_back({"message", found.failure});
        entry.insert(entry.end(), found.details.begin(), found.details.end());
        listed_.emplace_back(std::move(entry));
    }

    std::vector<std::string> files_;
    std::optional<std::string> junit_;
    std::optional<NodeCount> max_nodes_;
    bool json_ = false;
    Loader loader_;

    std::uint64_t passed_ = 0;
    std::uint64_t failed_ = 0;
    std::uint64_t out_of_budget_ = 0;
    /// The files that could not be loaded, and the errors in them.
    std::uint64_t unloaded_ = 0;
    std::uint64_t errors_ = 0;
    Value::List listed_;
};

}  // namespace

Command test_command() {
    const auto run = std::make_shared<TestRun>();
    return {"test", "Run the checks that are saved in a file",
            "Exit status: 0 all passed; 1 some failed; 2 bad input; 3 the only failures ran out of budget.\n\n"
            "Example:\n  ploy test *.ploy.json --junit checks.xml",
            run->options(), [run] { return run->run(); }};
}

}  // namespace ploy::cli
