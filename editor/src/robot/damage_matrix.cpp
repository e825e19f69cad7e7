#include "robot/damage_matrix.hpp"

#include <QEvent>
#include <QHeaderView>
#include <QPainter>

#include "document/strings.hpp"
#include "look/widgets.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

QString prospect_text(const explain::Prospect& prospect) {
    if (!prospect.enabled) return "not enabled";
    if (prospect.status == PlanStatus::found) return prospect.met ? "met" : brief_number(prospect.cost);
    if (prospect.status == PlanStatus::approximate) return "≤ " + brief_number(prospect.cost);
    return prospect.status == PlanStatus::no_plan ? "no plan" : "too hard to tell";
}

QTableWidgetItem* plain_cell(const QString& words) {
    auto* cell = new QTableWidgetItem(words);
    cell->setTextAlignment(Qt::AlignCenter);
    cell->setForeground(colour(ColourId::muted));
    return cell;
}

QTableWidgetItem* fatal_cell() {
    auto* cell = plain_cell("destroyed");
    cell->setFont(scaled_font(1, true));
    cell->setForeground(colour(ColourId::text));
    cell->setBackground(mixed(colour(ColourId::base), colour(ColourId::error), 0.55));
    cell->setToolTip("The agent is mortal, and this is its end");
    return cell;
}

QTableWidgetItem* impact_cell(const explain::GoalImpact& goal) {
    using explain::Impact;
    const bool priced = goal.before.has_plan() && goal.after.has_plan();
    const QString change =
        (goal.after.cost > goal.before.cost ? "+" : "−") + brief_number(std::abs(goal.after.cost - goal.before.cost));
    auto* cell = plain_cell(priced ? prospect_text(goal.after) + " (" + change + ')' : qt(to_string(goal.impact)));
    const ColourId colour_id = goal.impact == Impact::lost      ? ColourId::error
                               : goal.impact == Impact::dearer  ? ColourId::warning
                               : goal.impact == Impact::unknown ? ColourId::muted
                                                                : ColourId::good;
    cell->setForeground(colour(ColourId::text));
    cell->setBackground(mixed(colour(ColourId::base), colour(colour_id), 0.36));
    cell->setToolTip(prospect_text(goal.before) + " → " + prospect_text(goal.after));
    return cell;
}

}  // namespace

DamageMatrix::DamageMatrix(Session& session) : session_(session) {
    setAccessibleName("Damage report");
    setFrameShape(NoFrame);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setMinimumSectionSize(110);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    connect(&session, &Session::analysed, this, &DamageMatrix::show_report);
    connect(this, &QTableWidget::cellActivated, this, [this](int row) {
        for (const model::Assignment& one : std::vector(damage_.at(static_cast<std::size_t>(row))))
            session_.suppose(one.fact, one.value);
    });
}

void DamageMatrix::show_report() {
    const Analysis& analysis = session_.analysis();
    if (analysis.document && !analysis.complete) return;
    setRowCount(0);
    setColumnCount(0);
    if (!analysis.damage || analysis.damage->cases.empty() || analysis.damage->baseline.empty())
        return viewport()->update();
    const Domain& domain = analysis.situation->domain;
    const auto& [baseline, cases] = *analysis.damage;
    setRowCount(static_cast<int>(cases.size()) + 1);
    setColumnCount(static_cast<int>(baseline.size()));

    damage_.assign(1, {});
    QStringList titles{"Cost as it stands"};
    for (const explain::DamageCase& damage : cases) {
        QStringList parts;
        damage_.emplace_back();
        for (const auto& [slot, state] : damage.slots) {
            const std::string& name = domain[domain[slot].fact].values[state.index()];
            parts.append(qt(domain[slot].name + ' ' + name));
            damage_.back().push_back({domain[slot].name, name});
        }
        titles.append(parts.join(" + "));
    }
    setVerticalHeaderLabels(titles);
    for (int column = 0; column < columnCount(); ++column) {
        const explain::Prospect& usual = baseline[static_cast<std::size_t>(column)];
        setHorizontalHeaderItem(
            column, new QTableWidgetItem(qt(analysis.name_of(ThingGoal{usual.goal, usual.thing})).simplified()));
        setItem(0, column, plain_cell(prospect_text(usual)));
        item(0, column)->setForeground(colour(ColourId::text));
        for (int row = 1; row < rowCount(); ++row) {
            const auto& [slots, changed, fatal] = cases[static_cast<std::size_t>(row - 1)];
            const auto impact = std::ranges::find_if(changed, [&](const explain::GoalImpact& one) {
                return one.before.goal == usual.goal && one.before.thing == usual.thing;
            });
            setItem(row, column,
                    fatal                     ? fatal_cell()
                    : impact != changed.end() ? impact_cell(*impact)
                                              : plain_cell("·"));
        }
    }
}

void DamageMatrix::showEvent(QShowEvent* event) {
    session_.ask([](AnalysisRequest& asked) { asked.damage_report = true; });
    QTableWidget::showEvent(event);
}

void DamageMatrix::hideEvent(QHideEvent* /*event*/) {
    session_.ask([](AnalysisRequest& asked) { asked.damage_report = false; });
}

void DamageMatrix::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) show_report();
    QTableWidget::changeEvent(event);
}

void DamageMatrix::paintEvent(QPaintEvent* event) {
    QTableWidget::paintEvent(event);
    if (rowCount() > 0) return;
    QPainter painter(viewport());
    const bool done = session_.is_analysis_current() && session_.analysis().complete;
    paint_hint(
        painter, viewport()->rect(),
        done
            ? "Once the agent has parts, goals and no errors, this shows which goals each kind of damage would cost it."
            : "Working it out…");
}

}  // namespace ploy::editor
