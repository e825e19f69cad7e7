#include "document/strings.hpp"
#include "inspector/field_editor.hpp"
#include "inspector/stats.hpp"
#include "inspector/value_box.hpp"

namespace ploy::editor {
namespace {

/// An object whose keys the author chooses: stats, the facts that something sets, or damage by slot.
class MapEditor : public FieldEditor {
public:
    MapEditor(Session& owner, const Field& spec, const Path& place)
        : FieldEditor(owner, spec, place),
          add_(tool_button(Icon::add, "Add to " + spec.label.toLower(), [this] { add_member(); })) {
        add_heading();
        row().addStretch();
        add_control(add_, 0);
    }

    void refresh() override {
        const auto& members = value().members();
        const auto key_of = [](const FieldEditor* editor) { return editor->field().key; };
        if (!std::ranges::equal(rows_, members, {}, key_of, &Member::key)) {
            for (FieldEditor* editor : std::exchange(rows_, {})) discard_widget(editor);
            for (const Member& member : members) append_row(member.key);
            complain({});
        }
        for (FieldEditor* editor : rows_) editor->refresh();
    }

private:
    [[nodiscard]] NamesInScope vocabulary() const { return {document().model(), path()}; }

    [[nodiscard]] QStringList free_keys() const {
        QStringList keys = field().type == FieldType::stats ? stat_names(document().model())
                           : field().type == FieldType::map ? field().choices(document().model(), path())
                                                            : vocabulary().fact_names(true);
        keys.removeIf([&](const QString& key) { return !value()[key.toStdString()].is_null(); });
        return keys;
    }

    [[nodiscard]] Value first_value_for(const std::string& key) const {
        if (field().type == FieldType::stats) return 1;
        if (field().type == FieldType::map) {
            const Field& member = field().fields.front();
            return member.choices ? member.choices(document().model(), path()).value(0).toStdString() : member.fallback;
        }
        const auto fact = vocabulary().find(key);
        return fact ? from_literal(*read_literal(fact, first_value(*fact))) : true;
    }

    void append_row(const std::string& key) {
        Field member = field().type == FieldType::map
                           ? field().fields.front()
                           : Field{.type = field().type == FieldType::stats ? FieldType::number : FieldType::literal};
        member.key = member.fact = key;
        member.help = field().help;
        member.required = true;
        FieldEditor* editor = make_editor(session(), member, path() / key);
        editor->row().setStretch(0, field().type == FieldType::stats ? 2 : 3);
        editor->row().insertWidget(0, field().type == FieldType::stats ? stat_name(key) : key_picker(key), 3);
        editor->row().addWidget(tool_button(Icon::close, "Remove", [this, key] {
            add_->setFocus();
            if (field().type == FieldType::stats && is_only_source(document().root(), path(), key))
                warn_of_uses(path() / key);
            document().set("Remove " + qt(key), path() / key, {});
        }));
        body().addWidget(editor);
        editor->show();
        rows_.push_back(editor);
    }

    QWidget* key_picker(const std::string& key) {
        const auto picked = [this, key](const QString& name) {
            const std::string chosen = name.toStdString();
            document().edit("Edit " + field().label.toLower(), [&](Edit& edit) {
                const Value start = first_value_for(chosen);
                change_key(edit, path(), key, chosen);
                if (field().type == FieldType::assignments) edit.set(path() / chosen, start);
            });
            focus_row(chosen, 0);
        };
        auto* picker = new Picker([this] { return free_keys(); }, picked);
        picker->setAccessibleName("Name");
        picker->show_choice(qt(key));
        return picker;
    }

    QWidget* stat_name(const std::string& key) {
        auto* line = new LineEdit;
        line->deferred = true;
        line->setAccessibleName("Name");
        line->show_text(qt(key));
        line->complete_from([this] { return free_keys(); });
        connect(line, &QLineEdit::editingFinished, this, [this, line, key] {
            const std::string name = line->text().trimmed().toStdString();
            const auto done = rename_stat(session(), {&path(), 1}, key, name);
            complain(done ? QString() : qt(done.error().message()).trimmed());
            if (done && name != key) focus_row(name, 1);
        });
        return line;
    }

    void focus_row(const std::string& key, int control) {
        for (FieldEditor* editor : rows_) {
            if (editor->field().key == key) editor->row().itemAt(control)->widget()->setFocus(Qt::TabFocusReason);
        }
    }

    void add_member() {
        std::string key = free_keys().value(0).toStdString();
        if (field().type == FieldType::stats) {
            std::vector<std::string> taken;
            for (const QString& name : stat_names(document().model())) taken.push_back(name.toStdString());
            key = unique_name("new_stat", taken);
        }
        if (key.empty()) return complain("there is nothing more to add here");
        document().set("Add to " + field().label.toLower(), path() / key, first_value_for(key));
        focus_row(key, 0);
    }

    QToolButton* add_;
    std::vector<FieldEditor*> rows_;
};

}  // namespace

FieldEditor* make_map_editor(Session& session, const Field& field, const Path& path) {
    return new MapEditor(session, field, path);
}

}  // namespace ploy::editor
