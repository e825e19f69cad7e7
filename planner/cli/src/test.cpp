#include <chrono>
#include <memory>

#include "input.hpp"
#include "junit.hpp"
#include "output.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/text.hpp"

namespace ploy::cli {
namespace {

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
        std::vector<SuiteReport> suites;
        suites.reserve(files_.size());
        for (const std::string& name : files_) suites.push_back(run_file(name));

        if (json_) {
            print_json(Value::Object{{"passed", passed_}, {"failed", failed_}, {"checks", std::move(listed_)}});
        } else if (suites.size() > 1) {
            print_line(totals(passed_, failed_) +
                       (unloaded_ > 0 ? ", " + counted(unloaded_, "file") + " with errors" : ""));
        }
        if (junit_) {
            const auto written = json::write_bytes(to_path(*junit_), junit_xml(suites));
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

    SuiteReport run_file(const std::string& name) {
        const json::LoadedFile file = loader_.load(name);
        SuiteReport suite{.file = name};
        if (file.domains.empty()) {
            report(file.diagnostics);
            suite.error = to_string(file.diagnostics);
            ++unloaded_;
            return suite;
        }
        Diagnostics failures;
        for (const model::Check& check : file.document.checks) {
            const CaseReport one = run_case(file, check, name);
            if (!one.failure.empty()) {
                failures.push_back({.message = text::quote(one.name) + " failed: " + one.failure,
                                    .path = Path() / "checks" / suite.cases.size()});
            }
            suite.cases.push_back(one);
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

    CaseReport run_case(const json::LoadedFile& file, const model::Check& check, const std::string& name) {
        const auto began = std::chrono::steady_clock::now();
        const auto result = explain::run_check(file.domains, check, max_nodes_.value_or(Query().max_nodes));
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
        const std::string failure = result ? result->message() : result.error().message();

        ++(failure.empty() ? passed_ : failed_);
        if (result && !result->passed() && result->plan.status == PlanStatus::out_of_budget) ++out_of_budget_;
        Value entry = Value::Object{{"file", name}, {"name", check.name}, {"passed", failure.empty()}};
        if (!failure.empty()) entry.set("message", failure);
        listed_.push_back(std::move(entry));
        return {.name = check.name, .seconds = taken.count(), .failure = failure};
    }

    std::vector<std::string> files_;
    std::optional<std::string> junit_;
    std::optional<NodeCount> max_nodes_;
    bool json_ = false;
    Loader loader_;

    std::uint64_t passed_ = 0;
    std::uint64_t failed_ = 0;
    std::uint64_t out_of_budget_ = 0;
    std::uint64_t unloaded_ = 0;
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
