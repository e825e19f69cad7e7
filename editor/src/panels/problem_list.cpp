#include "panels/problem_list.hpp"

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

}  // namespace ploy::editor
