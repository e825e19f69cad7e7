#include <QAction>
#include <QCheckBox>
#include <QPainter>
#include <algorithm>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "inspector/field_editor.hpp"
#include "ploy/agent/memory.hpp"

namespace ploy::editor {
namespace {

constexpr int nesting_indent = 9;

/// The fields of one object.
class RecordEditor : public FieldEditor {
public:
    RecordEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        if (spec.type == FieldType::component) return;
        if (const auto index = last_index(place); index && place != item_holding(place)) {
            row().addWidget(new Label('#' + QString::number(*index + 1), ColourId::muted));
        }
        add_heading();
        row().addStretch();
        if (!spec.switch_label.isEmpty()) {
            add_control(switch_ = new QCheckBox(spec.switch_label), 0);
            connect(switch_, &QCheckBox::clicked, this,
                    [this](bool on) { write(on ? starting_value(field(), session().registry()) : Value()); });
        } else if (is_nested() && value().is_null() && !spec.required && spec.key != "expect") {
            // An optional group that is not in use stays out of the way until it is asked for.
            add_control(unfold_ = tool_button(Icon::shut, "Show " + spec.label.toLower(),
                                              [this] {
                                                  unfold();
                                                  take_focus();
                                              }),
                        0);
        } else {
            set_fields(spec.fields);
        }
    }

    void refresh() override {
        if (unfold_ != nullptr && !value().is_null()) unfold();
        if (switch_ != nullptr) follow_switch();
        for (FieldEditor* editor : editors_) {
            const Field& spec = editor->field();
            editor->setHidden(spec.relevant && !spec.relevant(value()) && value()[spec.key].is_null());
            editor->refresh();
        }
    }

protected:
    void set_fields(const std::vector<Field>& fields) {
        for (FieldEditor* editor : std::exchange(editors_, {})) discard_widget(editor);
        for (const Field& one : fields) {
            editors_.push_back(make_editor(session(), one, one.key.empty() ? path() : path() / one.key));
            body().addWidget(editors_.back());
            editors_.back()->setHidden(one.relevant && !one.relevant(value()));
        }
        if (is_nested()) body().setContentsMargins(nesting_indent, 0, 0, 0);
    }

    /// A rule down the side shows how far a nested object reaches.
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!is_nested() || editors_.empty()) return;
        const int top = body().geometry().top();
        QPainter(this).fillRect(2, top, 2, height() - top - 2, colour(ColourId::border));
    }

private:
    [[nodiscard]] bool is_nested() const { return path() != item_holding(path()); }

    void unfold() {
        discard_widget(std::exchange(unfold_, nullptr));
        set_fields(field().fields);
        order_tabs(*this);
    }

    void follow_switch() {
        const bool on = !value().is_null();
        switch_->setChecked(on);
        if (on != editors_.empty()) return;
        set_fields(on ? field().fields : std::vector<Field>());
        order_tabs(*this);
    }

    std::vector<FieldEditor*> editors_;
    QToolButton* unfold_ = nullptr;
    QCheckBox* switch_ = nullptr;
};

/// A choice of kind, and under it the form that the registry describes for that kind.
class ComponentEditor : public RecordEditor {
public:
    ComponentEditor(Session& owner, const Field& spec, const Path& place) : RecordEditor(owner, spec, place) {
        // A strategy or a sense that is given no target finds one, as its help says. An action has none.
        const QString blank = '(' + qt(spec.fallback.text(is_parameter_target() ? "automatic" : "none")) + ')';
        kind_ = new Picker([this] { return kinds(); }, [this](const QString& kind) { choose(kind.toStdString()); },
                           must_have_value() ? QString() : blank);
        add_heading();
        add_control(kind_);
        body().addWidget(help_);
        kind_->setContextMenuPolicy(Qt::ActionsContextMenu);
        connect(kind_->addAction("Show Description and Extras"), &QAction::triggered, this, [this] {
            wants_notes_ = true;
            built_for_.reset();
            refresh();
        });
        connect(&owner, &Session::registry_changed, this, [this] {
            built_for_.reset();
            refresh();
        });
    }

    void refresh() override {
        const std::string kind(value()[kind_key(field().role)].text());
        kind_->show_choice(qt(kind));
        if (std::exchange(built_for_, kind) != kind) build(session().registry().find(field().role, kind));
        RecordEditor::refresh();
    }

private:
    [[nodiscard]] bool is_parameter_target() const {
        return field().role == Role::target && path().parent() != item_holding(path());
    }

    void build(const ComponentSpec* spec) {
        help_->set_message(spec != nullptr ? qt(spec->help) : QString());
        help_->setHidden(spec == nullptr || spec->help.empty());
        std::vector<Field> fields = spec != nullptr ? fields_of(spec->parameters) : std::vector<Field>();
        // Only an action's own target takes it. One that is there by mistake stays, so that it can be cleared.
        if (is_parameter_target() && value()["within"].is_null())
            std::erase_if(fields, [](const Field& one) { return one.key == "within"; });
        for (Field& one : fields) {
            if (field().role != Role::object || one.key != "name") continue;
            one.type = FieldType::name;
            one.role = Role::object;
        }
        const bool has_notes = wants_notes_ || !value()["description"].is_null() || !value()["extras"].is_null();
        if (has_notes && value().is_object() && path() != item_holding(path()))
            std::ranges::move(note_fields(), std::back_inserter(fields));
        set_fields(fields);
    }

    [[nodiscard]] QStringList kinds() const {
        const auto fact = NamesInScope(document().model(), path()).find(holding_fact());
        const bool of_thing = field().role == Role::sense && enclosing(path(), ItemKind::thing_type) != Path();
        QStringList names;
        for (const ComponentSpec& spec : session().registry().all()) {
            if (of_thing && std::ranges::count(perception_specs(), spec.kind, &ComponentSpec::kind) == 0) continue;
            const bool suits = spec.writes.empty() || !fact || std::ranges::count(spec.writes, fact->type) > 0;
            if (spec.role == field().role && suits) names.append(qt(spec.kind));
        }
        names.sort();
        return names;
    }

    /// Keeps the notes, and the parameters that the new kind has too.
    void choose(const std::string& kind) {
        const ComponentSpec* spec = session().registry().find(field().role, kind);
        if (spec == nullptr) return write({});
        const ComponentSpec* old = session().registry().find(field().role, built_for_.value_or(""));
        Value component = starting_component(*spec, session().registry());
        for (const Member& member : value().members()) {
            const ParameterSpec* now = find_named(spec->parameters, member.key);
            const ParameterSpec* before = old != nullptr ? find_named(old->parameters, member.key) : nullptr;
            const bool shared =
                now != nullptr && before != nullptr && now->type == before->type && now->list == before->list;
            if (shared || member.key == "description" || member.key == "extras")
                component.set(member.key, member.value);
        }
        write(std::move(component));
    }

    Picker* kind_;
    Label* help_ = new Label({}, ColourId::muted);
    std::optional<std::string> built_for_;
    bool wants_notes_ = false;
};

}  // namespace

FieldEditor* make_record_editor(Session& session, const Field& field, const Path& path) {
    if (field.type == FieldType::component) return new ComponentEditor(session, field, path);
    return new RecordEditor(session, field, path);
}

}  // namespace ploy::editor
