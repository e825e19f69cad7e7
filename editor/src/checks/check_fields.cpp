#include "checks/check_fields.hpp"

#include <algorithm>
#include <array>

#include "document/names_in_scope.hpp"
#include "inspector/field_editor.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::editor {
namespace {

/// One of the things that can be asserted, and how a file says it.
struct Subject {
    const char* words;
    const char* key;
    /// For `is`, its value.
    const char* status = nullptr;
};

constexpr std::array<Subject, 11> subjects{{
    {"starts an action", "starts"},
    {"finishes an action", "finishes"},
    {"fails an action", "fails"},
    {"pursues a goal", "pursues"},
    {"has a certain plan", "plans"},
    {"meets a condition", "holds"},
    {"is without a plan", "is", "without_plan"},
    {"is destroyed", "is", "destroyed"},
    {"wins", "is", "winner"},
    {"is near a spawn", "near_to"},
    {"is at a place", "at"},
}};

QStringList spawns_in_check(const model::Document& file, const Path& place) {
    const model::Scene* scene = scene_at(file, place);
    return scene != nullptr ? name_list(scene->spawns) : QStringList();
}
QStringList actions_in_check(const model::Document& file, const Path& place) {
    return NamesInScope(file, place).actions();
}
QStringList goals_in_check(const model::Document& file, const Path& place) { return NamesInScope(file, place).goals(); }

bool is_momentary(std::string_view key) { return key == "starts" || key == "finishes" || key == "fails"; }
bool has_distance(const Value& assertion) { return !assertion["at"].is_null() || !assertion["near_to"].is_null(); }

/// Chooses which key an assertion has. Its path is the assertion's own.
class SubjectEditor : public FieldEditor {
public:
    SubjectEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        QStringList choices;
        for (const Subject& subject : subjects) choices.append(subject.words);
        picker_ = new Picker([choices] { return choices; },
                             [this, choices](const QString& words) {
                                 choose(subjects.at(static_cast<std::size_t>(choices.indexOf(words))));
                             });
        picker_->setPlaceholderText("Choose…");
        add_label();
        add_control(picker_);
    }

    void refresh() override {
        const Subject* subject = present();
        picker_->show_choice(subject != nullptr ? subject->words : "");
    }

private:
    [[nodiscard]] const Subject* present() const {
        for (const Subject& subject : subjects) {
            const Value& given = value()[subject.key];
            if (subject.status != nullptr ? given.text() == subject.status : !given.is_null()) return &subject;
        }
        return nullptr;
    }

    [[nodiscard]] Value first_value(const Subject& subject) const {
        const std::string_view key = subject.key;
        const model::Document& file = document().model();
        if (subject.status != nullptr) return subject.status;
        if (key == "at") return Value::List{0, 0};
        if (key == "plans") return Value::List();
        if (key == "holds") return "";
        if (key == "pursues") return goals_in_check(file, path()).value(0).toStdString();
        if (key == "near_to") return spawns_in_check(file, path()).value(1, qt(value()["agent"].text())).toStdString();
        const Subject* old = present();
        return old != nullptr && is_momentary(old->key) ? value()[old->key]
                                                        : actions_in_check(file, path()).value(0).toStdString();
    }

    void choose(const Subject& subject) {
        if (&subject == present()) return;
        Value assertion = value();
        for (const Subject& other : subjects) assertion.erase(other.key);
        assertion.set(subject.key, first_value(subject));
        if (!has_distance(assertion)) assertion.erase("distance");
        if (is_momentary(subject.key) && assertion["when"].text() != "never") assertion.erase("when");
        document().set("Edit assertion", path(), std::move(assertion));
    }

    Picker* picker_;
};

void adapt_assertion_form(std::vector<Field>& form) {
    // The picker stands for `is`. Any other subject's field is there only while the assertion has that key.
    std::erase_if(form, [](const Field& field) { return field.key == "is"; });
    for (Field& field : form) {
        if (field.group != model::KeyGroup::subject) continue;
        field.required = true;
        field.switch_label.clear();
        field.relevant = [](const Value&) { return false; };
    }
    field_named(form, "distance").relevant = has_distance;
    form.insert(std::ranges::find(form, model::KeyGroup::subject, &Field::group),
                {.label = "What",
                 .help = "What it must do, or be.",
                 .make = [](Session& session, const Field& field, const Path& path) {
                     return new SubjectEditor(session, field, path);
                 }});
}

/// Drops the keys of the other sort of check.
void suit_scene(Edit& edit, const Path& check) {
    const Value scene = edit.at(check / "scene");
    const model::KeyGroup other = scene.is_null() ? model::KeyGroup::scene : model::KeyGroup::plan;
    for (const model::Key& key : model::shape_of<model::Check>().table().keys) {
        if (key.group == other) edit.remove(check / key.name);
    }
    if (scene.is_null() || !edit.at(check / "asserts").items().empty()) return;
    for (const Value& one : edit.at(Path() / "scenes").items()) {
        if (one["name"] != scene) continue;
        const auto& spawns = one["spawns"].items();
        const std::string first(spawns.empty() ? "" : spawns.front()["name"].text());
        edit.append(check / "asserts", starting_assertion({.spawns = {{.name = first}}}));
        return;
    }
}

model::Scene scene_or_none(const model::Document& file, const Path& place) {
    const model::Scene* scene = scene_at(file, place);
    return scene != nullptr ? *scene : model::Scene();
}

}  // namespace

Value starting_assertion(const model::Scene& scene) {
    return Value::Object{
        {"agent", scene.spawns.empty() ? "" : scene.spawns.front().name}, {"when", "never"}, {"is", "without_plan"}};
}

void adapt_check_form(std::vector<Field>& form) {
    for (Field& field : form) {
        if (field.group == model::KeyGroup::none) continue;
        field.relevant = [about_plan = field.group == model::KeyGroup::plan](const Value& check) {
            return check["scene"].is_null() == about_plan;
        };
    }
    field_named(form, "position").relevant = [](const Value& check) { return !check["in"].is_null(); };
    field_named(form, "scene").follow_up = suit_scene;
    field_named(field_named(form, "expect").fields, "steps").switch_label = "Exactly these";
    field_named(form, "events").starter = [](const model::Document& file, const Path& place) -> Value {
        return Value::Object{{"tick", 0}, {"agent", spawns_in_check(file, place).value(0).toStdString()}};
    };
    Field& asserts = field_named(form, "asserts");
    adapt_assertion_form(asserts.fields);
    asserts.starter = [](const model::Document& file, const Path& place) {
        return starting_assertion(scene_or_none(file, place));
    };
}

}  // namespace ploy::editor
