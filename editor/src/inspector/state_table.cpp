#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QTableWidget>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "inspector/field_editor.hpp"
#include "inspector/stats.hpp"
#include "inspector/value_box.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

/// A part's states as columns, with a row for the threshold, for each stat, and for each action and goal.
class StateTable : public FieldEditor {
public:
    StateTable(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        add_heading();
        row().addStretch();
        add_control(text_button(Icon::add, "State", [this] { add_state(); }), 0);
        add_control(text_button(Icon::add, "Stat", [this] { add_stat(); }), 0);
        body().addWidget(table_);
        table_->setAccessibleName("States");
        table_->horizontalHeader()->hide();
        table_->verticalHeader()->hide();
        table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
        table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
        table_->horizontalHeader()->setStretchLastSection(true);
        table_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
        table_->setSelectionMode(QAbstractItemView::SingleSelection);
        table_->setTabKeyNavigation(false);
        table_->setWordWrap(false);
        table_->setMinimumWidth(60);
        table_->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(table_, &QTableWidget::itemChanged, this, &StateTable::commit);
        connect(table_, &QWidget::customContextMenuRequested, this, &StateTable::show_menu);
        connect(table_->horizontalScrollBar(), &QScrollBar::rangeChanged, this, &StateTable::fit_height);
    }

    void refresh() override {
        list_lines();
        const QSignalBlocker quiet(table_);
        table_->setRowCount(static_cast<int>(lines_.size()));
        table_->setColumnCount(static_cast<int>(state_count()) + 1);
        for (int line = 0; line < table_->rowCount(); ++line) {
            for (int column = 0; column < table_->columnCount(); ++column) {
                if (table_->item(line, column) == nullptr) table_->setItem(line, column, new QTableWidgetItem);
                fill(*table_->item(line, column));
            }
        }
        fit_height();
    }

    [[nodiscard]] std::optional<Path> definition() const override {
        if (table_->currentRow() < 0) return std::nullopt;
        const Line& line = lines_[static_cast<std::size_t>(table_->currentRow())];
        if (line.holds == Holds::stat) return stat_definition(line.name);
        if (line.holds != Holds::names || table_->currentColumn() < 1) return std::nullopt;
        return state_at(table_->currentColumn());
    }

private:
    enum class Holds { names, threshold, stat, action, goal };
    struct Line {
        Holds holds;
        std::string name;
    };

    [[nodiscard]] std::size_t state_count() const { return value().items().size(); }
    [[nodiscard]] Path state_at(int column) const { return path() / static_cast<std::size_t>(column - 1); }
    [[nodiscard]] std::vector<Path> stat_holders() const {
        std::vector<Path> holders(state_count());
        for (std::size_t i = 0; i < holders.size(); ++i) holders[i] = path() / i / "stats";
        return holders;
    }

    [[nodiscard]] Path stat_definition(const std::string& name) const {
        for (const Path& holder : stat_holders()) {
            if (!document().at(holder / name).is_null()) return holder / name;
        }
        return {};
    }

    void list_lines() {
        lines_ = {{Holds::names, ""}, {Holds::threshold, "above"}};
        for (const Value& state : value().items()) {
            for (const Member& stat : state["stats"].members()) {
                if (line_of_stat(stat.key) < 0) lines_.push_back({Holds::stat, stat.key});
            }
        }
        std::ranges::sort(lines_.begin() + 2, lines_.end(), {}, &Line::name);
        const Value& part = document().at(path().parent());
        for (std::string& name : names_in(part["actions"])) lines_.push_back({Holds::action, std::move(name)});
        for (std::string& name : names_in(part["goals"])) lines_.push_back({Holds::goal, std::move(name)});
    }

    [[nodiscard]] int line_of_stat(const std::string& name) const {
        const auto found =
            std::ranges::find_if(lines_, [&](const Line& one) { return one.holds == Holds::stat && one.name == name; });
        return found == lines_.end() ? -1 : static_cast<int>(found - lines_.begin());
    }

    void fill(QTableWidgetItem& cell) const {
        const Line& line = lines_[static_cast<std::size_t>(cell.row())];
        const bool is_label = cell.column() == 0;
        const bool ticks = line.holds >= Holds::action;
        const bool editable = is_label ? line.holds == Holds::stat : !ticks;
        cell.setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags) |
                      (ticks && !is_label ? Qt::ItemIsUserCheckable : Qt::NoItemFlags));
        cell.setFont(scaled_font(1, line.holds == Holds::names));
        cell.setIcon(ticks && is_label ? icon(line.holds == Holds::goal ? Icon::goal : Icon::action) : QIcon());
        cell.setData(Qt::CheckStateRole, {});
        if (line.holds == Holds::threshold)
            cell.setToolTip("The state holds while the part has more than this share of its health");
        if (is_label) return cell.setText(qt(line.name));

        const Value& state = document().at(state_at(cell.column()));
        if (ticks) {
            cell.setText({});
            cell.setCheckState(std::ranges::count(state["enables"].items(), Value(line.name)) > 0 ? Qt::Checked
                                                                                                  : Qt::Unchecked);
        } else if (line.holds == Holds::stat) {
            cell.setText(scalar_text(state["stats"][line.name]));
        } else {
            cell.setText(scalar_text(state[line.holds == Holds::names ? "name" : "above"]));
        }
    }

    void commit(const QTableWidgetItem* cell) {
        const Result<> done = apply(*cell);
        complain(done ? QString() : qt(done.error().message()).trimmed());
        refresh();
    }

    Result<> apply(const QTableWidgetItem& cell) {
        const Line line = lines_[static_cast<std::size_t>(cell.row())];
        const QString text = cell.text().trimmed();
        if (cell.column() == 0) {
            auto done = rename_stat(session(), stat_holders(), line.name, text.toStdString());
            if (done) table_->setCurrentCell(line_of_stat(text.toStdString()), 1);
            return done;
        }
        const Path state = state_at(cell.column());
        if (line.holds == Holds::names) return rename_item(document(), state, text.toStdString(), session().registry());
        if (line.holds >= Holds::action) {
            toggle(state / "enables", line.name);
            return {};
        }
        const auto number = read_number(text);
        if (!number && !text.isEmpty()) return Error("type a number, or nothing");
        document().set("Edit " + qt(line.name),
                       line.holds == Holds::stat ? state / "stats" / line.name : state / "above",
                       number ? json::plain_number(*number) : Value());
        return {};
    }

    void toggle(const Path& enables, const std::string& name) {
        Value::List names = document().at(enables).items();
        const bool was_on = std::erase(names, Value(name)) > 0;
        if (!was_on) names.emplace_back(name);
        document().set((was_on ? "Disable " : "Enable ") + qt(name), enables, names.empty() ? Value() : names);
    }

    void edit_cell(int line, int column) {
        table_->setFocus();
        table_->setCurrentCell(line, column);
        table_->editItem(table_->item(line, column));
    }

    void add_state() {
        Path added;
        document().edit("Add state", [&](Edit& edit) {
            added = add_item(edit, ItemKind::state, path().parent());
            edit.selection.reset();
        });
        edit_cell(0, static_cast<int>(*last_index(added)) + 1);
    }

    void add_stat() {
        if (state_count() == 0) return complain("add a state first");
        std::vector<std::string> taken;
        for (const QString& name : stat_names(document().model())) taken.push_back(name.toStdString());
        const std::string name = unique_name("new_stat", taken);
        document().set("Add stat", path() / 0 / "stats" / name, 1);
        edit_cell(line_of_stat(name), 0);
    }

    void show_menu(const QPoint& at) {
        const QTableWidgetItem* cell = table_->itemAt(at);
        if (cell == nullptr) return;
        QMenu menu;
        if (const Line line = lines_[static_cast<std::size_t>(cell->row())]; line.holds == Holds::stat) {
            menu.addAction("Remove Stat", this, [this, line] {
                if (is_only_source(document().root(), path(), line.name)) warn_of_uses(stat_definition(line.name));
                document().edit("Remove stat", [&](Edit& edit) {
                    for (const Path& holder : stat_holders()) edit.clear(holder / line.name);
                });
            });
        }
        if (cell->column() > 0) {
            const Path state = state_at(cell->column());
            menu.addAction("Move State Left", this, [this, state] { move_in_list(document(), state, -1); });
            menu.addAction("Move State Right", this, [this, state] { move_in_list(document(), state, 1); });
            menu.addAction("Delete State", this, [this, state] { Q_EMIT session().delete_requested({state}); });
        }
        if (!menu.isEmpty()) menu.exec(table_->viewport()->mapToGlobal(at));
    }

    void fit_height() {
        const QScrollBar* bar = table_->horizontalScrollBar();
        table_->setFixedHeight(table_->verticalHeader()->length() + 2 * table_->frameWidth() +
                               (bar->maximum() > 0 ? bar->sizeHint().height() : 0));
    }

    QTableWidget* table_ = new QTableWidget;
    std::vector<Line> lines_;
};

}  // namespace

FieldEditor* make_state_table(Session& session, const Field& field, const Path& path) {
    return new StateTable(session, field, path);
}

}  // namespace ploy::editor
