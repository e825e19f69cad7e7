#include "checks/check_panel.hpp"

#include <QHeaderView>

#include "arena/arena_view.hpp"
#include "checks/check_fields.hpp"
#include "checks/check_look.hpp"
#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "document/strings.hpp"
#include "panels/problem_list.hpp"
#include "ploy/sim/world.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

using CheckStatus = CheckReport::Status;

constexpr int expected_column = 2;
constexpr int actual_column = 3;

std::pair<Icon, QString> summary_of(const CheckRunner& runner) {
    const std::size_t all = runner.reports().size();
    const std::size_t failed = runner.count(CheckStatus::failed);
    if (all == 0) return {Icon::check, "No checks"};
    if (runner.pending() > 0)
        return {Icon::more, QString("Running: %1 of %2 done").arg(all - runner.pending()).arg(all)};
    if (runner.count(CheckStatus::blocked) > 0)
        return {Icon::warning, "Checks wait until the errors under Problems are mended"};
    if (failed > 0) return {Icon::error, QString("%1 of %2 failed. Click one to see it happen.").arg(failed).arg(all)};
    return {Icon::passed, counted(all, "check") + " passed"};
}

/// A check's index after an edit, found by name or, if it was renamed, by position.
std::size_t place_after_edit(const model::Document& before, std::size_t index, const model::Document& after) {
    const std::string& name = before.checks[index].name;
    if (index < after.checks.size() && after.checks[index].name == name) return index;
    const auto named = std::ranges::find(after.checks, name, &model::Check::name);
    if (named == after.checks.end() && after.checks.size() == before.checks.size()) return index;
    return static_cast<std::size_t>(named - after.checks.begin());
}

Fight fight_of_check(const Session& session, const std::shared_ptr<const model::Document>& document, std::size_t index,
                     std::uint64_t seed) {
    Fight fight;
    fight.load = [document, library = session.library(), index, seed]() -> Result<World> {
        const auto checks = SceneChecks::load(*document, library);
        return checks ? checks->world(index, seed) : checks.error();
    };
    fight.caption = QString("Check “%1”, seed %2").arg(qt(document->checks[index].name), QString::number(seed));
    fight.after_edit = [&session, document, index,
                        seed](const std::shared_ptr<const model::Document>& edited) -> std::optional<Fight> {
        const std::size_t place = place_after_edit(*document, index, *edited);
        if (place == edited->checks.size() || !edited->checks[place].scene) return std::nullopt;
        const auto& first_seed = edited->checks[place].seed;
        const bool reseeded = first_seed != document->checks[index].seed;
        return fight_of_check(session, edited, place,
                              reseeded ? static_cast<std::uint64_t>(first_seed.value_or(0)) : seed);
    };
    return fight;
}

}  // namespace

CheckPanel::CheckPanel(Session& session, const CheckRunner& runner, std::function<void(Fight)> open_fight)
    : session_(session),
      runner_(runner),
      open_fight_(std::move(open_fight)),
      mark_(new IconLabel(Icon::check)),
      summary_(new Label),
      add_(text_button(Icon::add, "Check a scene", [this] { add_scene_check(); })),
      rows_(new RowList({"Check", "Result", "Expected", "Actual"})) {
    summary_->setAccessibleName("Summary of checks");
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    add_->setToolTip("Adds a check about what happens in a scene");
    rows_->setAccessibleName("Checks");
    rows_->set_hint(
        "Choose “Save as check” in the Plan panel to be warned if that plan ever changes, or “Check a scene” to say "
        "what must happen there.");
    rows_->wrap_lines();
    rows_->setItemDelegateForColumn(expected_column, rows_->itemDelegateForColumn(actual_column));
    rows_->header()->setStretchLastSection(false);
    rows_->header()->setSectionResizeMode(QHeaderView::Stretch);
    rows_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    auto* bar = row_layout(nullptr, 0, 6);
    bar->setContentsMargins(8, 2, 4, 2);
    bar->addWidget(mark_);
    bar->addWidget(summary_, 1);
    bar->addWidget(add_);
    auto* column = column_layout(this, 0, 0);
    column->addLayout(bar);
    column->addWidget(rows_, 1);
    setFocusProxy(rows_);
    connect(&runner, &CheckRunner::changed, this, &CheckPanel::show_reports);
    show_reports();
}

void CheckPanel::show_reports() {
    const auto [mark, words] = summary_of(runner_);
    mark_->set_icon(mark);
    summary_->setText(words);
    add_->setEnabled(!session_.document().model().scenes.empty());
    for (const int column : {expected_column, actual_column}) {
        rows_->setColumnHidden(column, runner_.count(CheckStatus::failed) == 0);
    }
    const auto& reports = runner_.reports();
    rows_->refill([&] {
        std::size_t listed = 0;
        for (const bool failures : {true, false}) {
            for (std::size_t i = 0; i < reports.size(); ++i) {
                if ((reports[i].state == CheckStatus::failed) == failures && listed++ < most_rows) add_rows(i);
            }
        }
        if (listed > most_rows) rows_->add_row(Icon::more, {QString("And %1 more").arg(listed - most_rows)});
    });
}

void CheckPanel::add_rows(std::size_t index) {
    const CheckReport& report = runner_.reports()[index];
    const model::Check& check = session_.document().model().checks[index];
    auto [mark, result] = look_of(report.state);
    if (report.state == CheckStatus::failed && check.runs.value_or(1) > 1)
        result += ", seed " + QString::number(report.seed);
    const std::vector<CheckReport::Difference> none(1);
    bool first = true;
    for (const CheckReport::Difference& one : report.differences.empty() ? none : report.differences) {
        QTreeWidgetItem* row = rows_->add_row(
            first ? mark : Icon::branch, {first ? qt(report.name) : "", first ? result : "", one.expected, one.actual},
            [this, index, one] { open_check(index, one); });
        for (const int column : {0, 1}) {
            if (!report.current) row->setForeground(column, colour(ColourId::muted));
        }
        first = false;
    }
}

void CheckPanel::open_check(std::size_t index, const CheckReport::Difference& difference) {
    const auto document = session_.document().shared_model();
    const model::Check& check = document->checks.at(index);
    const CheckReport report = runner_.reports().at(index);
    session_.document().select({Path() / "checks" / index});
    if (!check.scene) {
        session_.clear_snapshot();
        return session_.ask([&](AnalysisRequest& asked) {
            asked.agent = check.agent.value_or("");
            asked.goal = check.goal.value_or("");
            asked.set = check.set;
            if (document->thing_types.empty()) return;
            const model::Scene* scene = check.in ? find_named(document->scenes, *check.in) : nullptr;
            asked.scene = scene != nullptr ? std::optional(index_in(document->scenes, *scene)) : std::nullopt;
            asked.spawn.reset();
            asked.position = check.position;
        });
    }
    const auto seed =
        report.state == CheckStatus::failed ? report.seed : static_cast<std::uint64_t>(check.seed.value_or(0));
    Fight fight = fight_of_check(session_, document, index, seed);
    fight.tick = difference.tick;
    fight.agent = difference.agent;
    open_fight_(std::move(fight));
}

void CheckPanel::add_scene_check() {
    EditorDocument& document = session_.document();
    const auto& scenes = document.model().scenes;
    const model::Scene& scene =
        scenes.at(last_index(enclosing(session_.place_for(ItemKind::spawn), ItemKind::scene)).value_or(0));
    const Value check =
        Value::Object{{"name", scene.name}, {"scene", scene.name}, {"asserts", Value::List{starting_assertion(scene)}}};
    document.edit("Add check", [&](Edit& edit) { add_item(edit, ItemKind::check, {}, check); });
    session_.reveal(document.current() / "name");
}

}  // namespace ploy::editor
