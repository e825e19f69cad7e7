#include "panels/outline.hpp"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <map>
#include <set>

#include "checks/check_look.hpp"
#include "document/strings.hpp"
#include "look/widgets.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

/// A row is reused as items come and go, so that the tree keeps its scroll position and what is unfolded.
struct OutlineRow : QTreeWidgetItem {
    Path path;
    std::string name;
    QString origin;
    std::optional<Severity> problem;
    std::optional<CheckReport::Status> result;
};

OutlineRow& row_in(const QTreeWidgetItem& parent, int index) { return *static_cast<OutlineRow*>(parent.child(index)); }

template <class Visit>
void each_row(const QTreeWidgetItem& parent, const Visit& visit) {
    for (int i = 0; i < parent.childCount(); ++i) {
        visit(row_in(parent, i));
        each_row(row_in(parent, i), visit);
    }
}

/// Hides what does not match, and says whether anything is left. All that lies in a match is shown.
bool filter_rows(QTreeWidgetItem& parent, const QString& wanted) {
    bool any = false;
    for (int i = 0; i < parent.childCount(); ++i) {
        OutlineRow& row = row_in(parent, i);
        const bool matches =
            wanted.isEmpty() || (!is_section(row.path) && row.text(0).contains(wanted, Qt::CaseInsensitive));
        const bool holds_match = filter_rows(row, matches ? QString() : wanted);
        if (row.isHidden() == (matches || holds_match)) row.setHidden(!matches && !holds_match);
        if (!matches && holds_match) row.setExpanded(true);
        any = any || matches || holds_match;
    }
    return any;
}

}  // namespace

Outline::Outline(Session& session, const CheckRunner& checks, QMenu* add_menu)
    : session_(session), checks_(checks), filter_(new QLineEdit), tree_(new QTreeWidget) {
    for (int kind = 0; kind <= static_cast<int>(ItemKind::check); ++kind) {
        icons_.push_back(icon(icon_of(static_cast<ItemKind>(kind))));
    }
    filter_->setPlaceholderText("Filter");
    filter_->setAccessibleName("Filter");
    filter_->setClearButtonEnabled(true);
    filter_->addAction(icon(Icon::search), QLineEdit::LeadingPosition);
    auto* add = tool_button(Icon::add, "Add an item");
    connect(add, &QToolButton::clicked, this,
            [add, add_menu] { add_menu->popup(add->mapToGlobal(add->rect().bottomLeft())); });

    tree_->setAccessibleName("Outline");
    tree_->setColumnCount(2);
    tree_->setHeaderHidden(true);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setMinimumSectionSize(20);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree_->header()->resizeSection(1, 22);
    tree_->setIndentation(14);
    tree_->setUniformRowHeights(true);
    tree_->setAllColumnsShowFocus(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->addTopLevelItem(new OutlineRow);
    tree_->topLevelItem(0)->setIcon(0, icon(Icon::file));
    for (const ItemKind kind : type_of(ItemKind::file).children) {
        auto* section = new OutlineRow;
        section->path = Path() / type_of(kind).key;
        section->setText(0, section_title(kind));
        section->setFont(0, scaled_font(1, true));
        tree_->addTopLevelItem(section);
    }

    auto* bar = row_layout(nullptr, 4);
    bar->addWidget(filter_);
    bar->addWidget(add);
    auto* column = column_layout(this, 0, 0);
    column->addLayout(bar);
    column->addWidget(tree_);

    connect(filter_, &QLineEdit::textChanged, this, &Outline::apply_filter);
    connect(filter_, &QLineEdit::returnPressed, this, [this] {
        tree_->setFocus();
        QTreeWidgetItemIterator match(tree_, QTreeWidgetItemIterator::NotHidden);
        while (*match != nullptr && ((*match)->parent() == nullptr ||
                                     !(*match)->text(0).contains(filter_->text().trimmed(), Qt::CaseInsensitive)))
            ++match;
        if (*match != nullptr) tree_->setCurrentItem(*match);
    });
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (updating_) return;
        std::vector<Path> paths;
        for (const QTreeWidgetItem* row : tree_->selectedItems())
            paths.push_back(static_cast<const OutlineRow*>(row)->path);
        const QScopedValueRollback busy(updating_, true);
        session_.document().select(std::move(paths));
    });
    connect(&session.document(), &EditorDocument::behaviour_changed, this, &Outline::synchronise);
    connect(&session.document(), &EditorDocument::selection_changed, this, &Outline::show_selection);
    connect(&session.document(), &EditorDocument::replaced, this, [this] {
        filter_->clear();
        synchronise();
        tree_->collapseAll();
        // A long list would push the others out of sight.
        for (int i = 1; i < tree_->topLevelItemCount(); ++i) {
            tree_->topLevelItem(i)->setExpanded(tree_->topLevelItem(i)->childCount() <= 12);
        }
    });
    connect(&session, &Session::analysed, this, &Outline::show_problems);
    connect(&checks, &CheckRunner::changed, this, &Outline::show_check_results);
    synchronise();
}

std::optional<ItemHit> Outline::item_at(QPointF pixel) const {
    const auto* row = static_cast<const OutlineRow*>(tree_->itemAt(pixel.toPoint()));
    return row != nullptr ? ItemHit{row->path} : ItemHit{{}, true};
}

void Outline::focus_filter() { filter_->setFocus(Qt::ShortcutFocusReason); }

void Outline::synchronise() {
    {
        const QScopedValueRollback busy(updating_, true);
        tree_->topLevelItem(0)->setText(0, title_of(ItemKind::file, session_.document().root()));
        int position = 1;
        for (const ItemKind& kind : type_of(ItemKind::file).children) {
            synchronise_children(*tree_->topLevelItem(position++), {}, {&kind, 1});
        }
    }
    if (!filter_->text().isEmpty()) apply_filter();
    show_check_results();
    show_selection();
}

void Outline::synchronise_children(QTreeWidgetItem& parent, const Path& owner, std::span<const ItemKind> kinds) {
    int position = 0;
    for (const ItemKind kind : kinds) {
        const Path list = owner / type_of(kind).key;
        std::size_t index = 0;
        for (const Value& item : session_.document().at(list).items()) {
            if (position == parent.childCount()) parent.addChild(new OutlineRow);
            OutlineRow& row = row_in(parent, position++);
            Path path = list / index++;
            const std::string_view name = item["name"].text();
            if (path != row.path) row.setIcon(0, icons_[static_cast<std::size_t>(kind)]);
            if (name.empty() || name != row.name) row.setText(0, title_of(kind, item));
            if (const QString origin = session_.document().origin(path); std::exchange(row.origin, origin) != origin) {
                row.setFont(0, item_font(!origin.isEmpty()));
                row.setToolTip(0, origin.isEmpty() ? origin : plain_tip("Included from " + origin));
            }
            row.path = std::move(path);
            row.name = name;
            if (!type_of(kind).children.empty()) synchronise_children(row, row.path, type_of(kind).children);
        }
    }
    while (parent.childCount() > position) delete parent.takeChild(parent.childCount() - 1);
}

void Outline::show_selection() {
    if (updating_) return;
    const QScopedValueRollback busy(updating_, true);
    const auto& selection = session_.document().selection();
    std::set<Path> shown;
    for (const QTreeWidgetItem* row : tree_->selectedItems()) shown.insert(static_cast<const OutlineRow*>(row)->path);
    const std::set<Path> wanted(selection.begin(), selection.end());
    if (shown == wanted) return;
    tree_->clearSelection();
    each_row(*tree_->invisibleRootItem(), [&](OutlineRow& row) {
        if (!wanted.contains(row.path)) return;
        row.setSelected(true);
        if (row.path != selection.back()) return;
        tree_->setCurrentItem(&row, 0, QItemSelectionModel::NoUpdate);
        tree_->scrollToItem(&row);
    });
}

void Outline::show_problems() {
    std::map<Path, Severity> worst;
    for (const Diagnostic& problem : session_.analysis().diagnostics) {
        for (Path place = item_holding(problem.path); place != Path(); place = place.parent()) {
            worst.try_emplace(place, problem.severity);
        }
    }
    each_row(*tree_->invisibleRootItem(), [&](OutlineRow& row) {
        const auto found = worst.find(row.path);
        const auto problem = found != worst.end() ? std::optional(found->second) : std::nullopt;
        if (std::exchange(row.problem, problem) == problem) return;
        row.setIcon(1, problem ? icon(problem == Severity::error ? Icon::error : Icon::warning) : QIcon());
    });
}

void Outline::show_check_results() {
    // Checks are the last section. Its heading counts the failures, since it may be folded.
    QTreeWidgetItem& section = *tree_->topLevelItem(tree_->topLevelItemCount() - 1);
    const std::size_t failed = checks_.count(CheckReport::Status::failed);
    section.setText(0, failed > 0 ? QString("Checks (%1 failed)").arg(failed) : "Checks");
    each_row(section, [&](OutlineRow& row) {
        const CheckReport* report = checks_.report_on(row.path);
        if (report == nullptr || std::exchange(row.result, report->state) == report->state) return;
        const CheckLook look = look_of(report->state);
        row.setIcon(0, icon(look.mark));
        row.setData(0, Qt::AccessibleDescriptionRole, look.words);
    });
}

void Outline::apply_filter() { filter_rows(*tree_->invisibleRootItem(), filter_->text().trimmed()); }

}  // namespace ploy::editor
