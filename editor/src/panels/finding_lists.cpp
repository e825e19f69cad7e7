#include "panels/finding_lists.hpp"

#include "document/strings.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {

ProblemList::ProblemList(Session& session) : RowList({"Where", "Problem"}), session_(session) {
    setAccessibleName("Problems");
    stretch_column(1);
    wrap_lines();
    set_hint("No problems.");
    connect(&session, &Session::analysed, this, &ProblemList::show_problems);
}

void ProblemList::show_problems() {
    const Diagnostics& problems = session_.analysis().diagnostics;
    refill([&] {
        for (const Diagnostic& problem : std::span(problems).first(std::min(problems.size(), most_rows))) {
            add_row(problem.severity == Severity::error ? Icon::error : Icon::warning,
                    {describe_place(session_.document().root(), problem.path), capitalised(qt(problem.message))},
                    [this, path = problem.path] { session_.reveal(path); });
        }
        if (problems.size() > most_rows)
            add_row(Icon::more, {"", QString("And %1 more").arg(problems.size() - most_rows)});
    });
}

CheckList::CheckList(Session& session) : RowList({"Check", "Result"}), session_(session) {
    setAccessibleName("Checks");
    stretch_column(1);
    wrap_lines();
    set_hint("No checks yet. Choose “Save as check” in the Plan panel to be warned if that plan ever changes.");
    connect(&session, &Session::analysed, this, &CheckList::show_results);
}

void CheckList::show_results() {
    const Analysis& analysis = session_.analysis();
    if (analysis.document && !analysis.complete) return;
    refill([&] {
        for (std::size_t i = 0; analysis.document && i < analysis.document->checks.size(); ++i) {
            Icon mark = Icon::warning;
            QString words = "Not run while the file has errors";
            if (analysis.checks) {
                const auto& result = (*analysis.checks)[i];
                mark = result && result->passed() ? Icon::passed : Icon::error;
                words = mark == Icon::passed ? "Passed"
                                             : "Failed: " + qt(result ? result->message() : result.error().message());
            }
            add_row(mark, {qt(analysis.document->checks[i].name), words}, [this, i] { open_check(i); });
        }
    });
}

void CheckList::open_check(std::size_t index) {
    const auto& checks = session_.document().model().checks;
    if (index >= checks.size()) return;
    session_.ask([&](Question& asked) {
        asked.agent = checks[index].agent.value_or("");
        asked.goal = checks[index].goal.value_or("");
        asked.set = checks[index].set;
    });
    session_.document().select({Path() / "checks" / index});
}

}  // namespace ploy::editor
