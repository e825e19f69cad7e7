#include "panels/finding_lists.hpp"

#include "document/strings.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

constexpr const char* uses_hint = "Select an item and choose Edit › Find Uses to list every place that names it.";

}  // namespace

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

UseList::UseList(Session& session) : RowList({"Where", "Use"}), session_(session) {
    setAccessibleName("Uses");
    stretch_column(1);
    set_hint(uses_hint);
    connect(&session.document(), &Document::replaced, this, [this] { list_ = {}; });
    connect(&session.document(), &Document::behaviour_changed, this, &UseList::search);
}

void UseList::show_uses_of(const Path& item) {
    list_ = item.parent();
    name_ = session_.document().at(item)["name"].text();
    search();
}

void UseList::search() {
    const Document& document = session_.document();
    const auto names = names_in(document.at(list_));
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name_) - names.begin());
    const bool present = index < names.size();
    set_hint(present ? "Nothing names “" + qt(name_) + "”." : uses_hint);
    headerItem()->setText(1, present ? "Use of " + qt(name_).simplified() : "Use");
    refill([&] {
        if (!present) return;
        for (const model::Use& use : model::find_uses(document.model(), list_ / index, &session_.registry())) {
            add_row(icon_of(kind_at(use.path)), describe_use(document.root(), use),
                    [this, path = use.path] { session_.reveal(path); });
        }
    });
}

QStringList describe_use(const Value& root, const model::Use& use) {
    return {describe_place(root, use.path), use.span ? qt(value_at(root, use.path).text()) : qt(last_key(use.path))};
}

}  // namespace ploy::editor
