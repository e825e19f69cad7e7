#include "checks/check_fields.hpp"

#include <array>

#include "document/vocabulary.hpp"
#include "inspector/field_editor.hpp"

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
    return Vocabulary(file, place).actions();
}
QStringList goals_in_check(const model::Document& file, const Path& place) { return Vocabulary(file, place).goals(); }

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

/// A subject's field, which is there only while the assertion has that key.
Field subject_field(const char* key, const char* label, FieldType type, const char* help,
                    decltype(Field::choices) choices = {}) {
    return {.key = key,
            .label = label,
            .type = type,
            .help = help,
            .required = true,
            .choices = std::move(choices),
            .relevant = [](const Value&) { return false; }};
}

std::vector<Field> assertion_fields() {
    using enum FieldType;
    Field steps =
        subject_field("plans", "Steps", choice, "The steps that remain of its plan, in order.", actions_in_check);
    steps.list = true;
    std::vector<Field> fields{
        {.key = "agent",
         .label = "Spawn",
         .type = choice,
         .help = "Whom it is about.",
         .required = true,
         .choices = spawns_in_check},
        {.key = "when",
         .label = "When",
         .type = choice,
         .help = "On some tick, on every tick, on none, or on the last.",
         .fallback = "sometime",
         .choices = [](const model::Document&, const Path&) { return QStringList{"always", "never", "at_end"}; }},
        {.label = "What",
         .help = "What it must do, or be.",
         .make = [](Session& session, const Field& field,
                    const Path& path) { return new SubjectEditor(session, field, path); }},
        subject_field("starts", "Action", choice, "The action that it starts.", actions_in_check),
        subject_field("finishes", "Action", choice, "The action that it finishes.", actions_in_check),
        subject_field("fails", "Action", choice, "The action that fails.", actions_in_check),
        subject_field("pursues", "Goal", choice, "The goal that it works on.", goals_in_check),
        steps,
        subject_field("holds", "Condition", condition, "About its facts, or a part's state."),
        subject_field("near_to", "Near", choice, "Any other agent of this spawn.", spawns_in_check),
        subject_field("at", "Place", point, "A point in the scene."),
        {.key = "distance",
         .label = "Within",
         .type = number,
         .help = "From centre to centre.",
         .unit = "units",
         .fallback = 1,
         .min = 0,
         .relevant = has_distance},
        {"after", "After", number, "Only the time from here on counts.", "s", 0, 0},
        {"before", "Before", number, "Only the time up to here counts. Left out, the scene's end.", "s", {}, 0},
        {"at_least", "At least", integer, "For a group, how many it must be true of. Left out, all.", {}, {}, 1},
    };
    for (Field& note : note_fields()) {
        note.relevant = [](const Value&) { return false; };
        fields.push_back(std::move(note));
    }
    return fields;
}

/// Drops the keys of the other sort of check.
void suit_scene(Edit& edit, const Path& check) {
    const Value scene = edit.at(check / "scene");
    for (const char* key : scene.is_null() ? std::array{"seed", "runs", "events", "asserts"}
                                           : std::array{"agent", "goal", "set", "expect"}) {
        edit.remove(check / key);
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

std::vector<Field> fields_of_check(std::vector<Field> plan_fields, std::vector<Field> event_fields) {
    using enum FieldType;
    std::vector<Field> fields{
        {.key = "scene",
         .label = "Scene",
         .type = choice,
         .help = "With a scene, the check is about what happens there. Without one, it is about a plan.",
         .fallback = "none: about a plan",
         .choices = [](const model::Document& file, const Path&) { return name_list(file.scenes); },
         .follow_up = suit_scene},
    };
    for (Field& field : plan_fields) {
        field.relevant = [](const Value& check) { return check["scene"].is_null(); };
        fields.push_back(std::move(field));
    }
    std::vector<Field> about_scene{
        {"seed", "Seed", integer, "The first seed that is tried.", {}, 0, 0},
        {"runs", "Runs", integer, "How many seeds are tried, up to 1,000. All must pass.", {}, 1, 1},
        {.key = "asserts",
         .label = "Asserts",
         .type = record,
         .help = "What must happen, or must not.",
         .list = true,
         .fields = assertion_fields(),
         .starter = [](const model::Document& file,
                       const Path& place) { return starting_assertion(scene_or_none(file, place)); }},
        {.key = "events",
         .label = "Events",
         .type = record,
         .help = "Timed events that happen in this check only.",
         .list = true,
         .fields = std::move(event_fields),
         .starter = [](const model::Document& file, const Path& place) -> Value {
             return Value::Object{{"tick", 0}, {"agent", spawns_in_check(file, place).value(0).toStdString()}};
         }},
    };
    for (Field& field : about_scene) {
        field.relevant = [](const Value& check) { return !check["scene"].is_null(); };
        fields.push_back(std::move(field));
    }
    return fields;
}

}  // namespace ploy::editor
