#include <QAction>
#include <QCheckBox>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "inspector/field_editor.hpp"

namespace ploy::editor {
namespace {

/// Rows beyond this many are made only on request, since each is several widgets.
constexpr std::size_t rows_at_once = 60;

class ListEditor : public FieldEditor {
public:
    ListEditor(Session& owner, const Field& spec, const Path& place)
        : FieldEditor(owner, spec, place),
          row_field_(spec),
          add_(tool_button(Icon::add, "Add to " + spec.label.toLower(), [this] { add_row(); })),
          more_(text_button(Icon::open, "Show more", [this] {
              most_ += rows_at_once;
              refresh();
          })) {
        row_field_.list = false;
        row_field_.label.clear();
        row_field_.fallback = {};
        add_heading();
        row().addStretch();
        if (!spec.switch_label.isEmpty()) {
            add_control(switch_ = new QCheckBox(spec.switch_label), 0);
            connect(switch_, &QCheckBox::clicked, this, [this](bool on) { write(on ? Value::List() : Value()); });
        }
        add_control(add_, 0);
        body().addWidget(more_);
    }

    void refresh() override {
        const std::size_t count = value().items().size();
        for (; rows_.size() > std::min(count, most_); rows_.pop_back()) discard_widget(rows_.back());
        for (FieldEditor* one : rows_) one->refresh();
        while (rows_.size() < std::min(count, most_)) append_row();
        more_->setHidden(count <= most_);
        if (switch_ != nullptr) switch_->setChecked(value().is_list());
    }

private:
    void append_row() {
        const Path place = path() / rows_.size();
        FieldEditor* editor = make_editor(session(), row_field_, place);
        auto* remove = tool_button(Icon::close, "Remove", [this, place] { remove_row(place); });
        editor->row().addWidget(remove);
        for (const int step : {-1, 1}) {
            auto* move = new QAction(step < 0 ? "Move Up" : "Move Down", editor);
            move->setShortcut(Qt::ALT | (step < 0 ? Qt::Key_Up : Qt::Key_Down));
            move->setShortcutContext(Qt::WidgetWithChildrenShortcut);
            connect(move, &QAction::triggered, this, [this, step, index = rows_.size()] { move_row(index, step); });
            editor->addAction(move);
        }
        editor->setContextMenuPolicy(Qt::ActionsContextMenu);
        body().insertWidget(static_cast<int>(rows_.size()), editor);
        editor->show();
        rows_.push_back(editor);
    }

    [[nodiscard]] Value new_row() const {
        if (field().starter) return field().starter(document().model(), path());
        const auto taken = names_in(value());
        if (field().type == FieldType::name) return unique_name("value", taken);
        if (field().type == FieldType::point && !taken.empty()) return value().items().back();
        if (field().type == FieldType::choice) {
            for (const QString& choice : field().choices(document().model(), path())) {
                if (std::ranges::count(taken, choice.toStdString()) == 0) return choice.toStdString();
            }
        }
        return starting_value(row_field_, session().registry());
    }

    void add_row() {
        most_ = std::max(most_, value().items().size() + 1);
        document().edit("Add to " + field().label.toLower(), [&](Edit& edit) { edit.append(path(), new_row()); });
        rows_.back()->take_focus();
    }

    void remove_row(const Path& place) {
        add_->setFocus();
        if (field().type == FieldType::name) warn_of_uses(place);
        document().edit("Remove from " + field().label.toLower(),
                        [&](Edit& edit) { switch_ != nullptr ? edit.remove(place) : edit.clear(place); });
    }

    void move_row(std::size_t index, int step) {
        move_in_list(document(), path() / index, step);
        if (const std::size_t moved = index + static_cast<std::size_t>(step); moved < rows_.size()) {
            rows_[moved]->take_focus();
        }
    }

    Field row_field_;
    std::vector<FieldEditor*> rows_;
    std::size_t most_ = rows_at_once;
    QToolButton* add_;
    QToolButton* more_;
    QCheckBox* switch_ = nullptr;
};

/// Links to the items that another holds.
class ChildrenEditor : public FieldEditor {
public:
    ChildrenEditor(Session& owner, const Field& spec, const Path& place)
        : FieldEditor(owner, spec, place), kind_(kind_at(place)) {
        add_heading();
        row().addStretch();
        add_control(tool_button(Icon::add, "Add " + QString(type_of(kind_).noun),
                                [this] { session().add_and_name(kind_, path().parent()); }),
                    0);
    }

    void refresh() override {
        const auto& items = value().items();
        for (; links_.size() > items.size(); links_.pop_back()) discard_widget(links_.back());
        while (links_.size() < std::min(items.size(), rows_at_once)) {
            const Path item = path() / links_.size();
            links_.push_back(text_button(icon_of(kind_), {}, [this, item] { document().select({item}); }));
            links_.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            body().addWidget(links_.back());
        }
        for (std::size_t i = 0; i < links_.size(); ++i) {
            const QString fitted = qt(items[i]["part"].text(items[i]["agent"].text(items[i]["type"].text())));
            const bool holds =
                (kind_ == ItemKind::slot || kind_ == ItemKind::spawn || kind_ == ItemKind::thing) && !fitted.isEmpty();
            links_[i]->setText(plain_caption(title_of(kind_, items[i]) + (holds ? ": " + fitted : "")));
            links_[i]->setAccessibleName(title_of(kind_, items[i]));
        }
    }

private:
    ItemKind kind_;
    std::vector<QToolButton*> links_;
};

}  // namespace

FieldEditor* make_list_editor(Session& session, const Field& field, const Path& path) {
    if (field.type == FieldType::children) return new ChildrenEditor(session, field, path);
    return new ListEditor(session, field, path);
}

}  // namespace ploy::editor
