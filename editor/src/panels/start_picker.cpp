#include "panels/start_picker.hpp"

#include "inspector/value_box.hpp"
#include "session/analysis.hpp"
#include "session/scene_start.hpp"

namespace ploy::editor {

StartPicker::StartPicker(Session& session)
    : session_(session),
      scene_(new Picker([this] { return name_list(session_.document().model().scenes); },
                        [this](const QString& name) { choose_scene(name); }, "No things")),
      position_(new LineEdit) {
    scene_->setAccessibleName("Plan among");
    scene_->setToolTip("The scene whose things it plans among, as they are at tick 0");
    position_->setAccessibleName("Plan from");
    position_->setToolTip("Where the agent stands. Left empty, it is at its spawn.");
    position_->deferred = true;
    auto* row = row_layout(this);
    row->addWidget(scene_, 3);
    row->addWidget(new Label("from", ColourId::muted));
    row->addWidget(position_, 2);
    connect(position_, &QLineEdit::editingFinished, this, &StartPicker::take_position);
    connect(&session, &Session::request_changed, this, &StartPicker::refresh);
    connect(&session.document(), &EditorDocument::behaviour_changed, this, &StartPicker::refresh);
    hide();
}

void StartPicker::choose_scene(const QString& name) {
    const auto& scenes = session_.document().model().scenes;
    const model::Scene* scene = find_named(scenes, name.toStdString());
    session_.plan_in(scene != nullptr ? std::optional(index_in(scenes, *scene)) : std::nullopt);
}

void StartPicker::take_position() {
    if (!position_->isModified()) return;
    position_->setModified(false);
    const auto typed = read_coordinates(position_->text());
    if (typed && typed->size() != 1 && typed->size() <= 3) {
        session_.ask([&](AnalysisRequest& asked) { asked.position = typed->empty() ? std::nullopt : typed; });
    } else {
        Q_EMIT session_.status_message("A position is two or three numbers, such as 4, -2.5");
    }
    refresh();
}

void StartPicker::refresh() {
    const model::Document& file = session_.document().model();
    const AnalysisRequest& request = session_.request();
    const model::Scene* scene = scene_planned_in(file, request);
    setHidden(file.thing_types.empty() || file.scenes.empty() || request.at_snapshot);
    scene_->show_choice(scene != nullptr ? qt(scene->name) : QString());
    position_->setEnabled(scene != nullptr);
    QStringList numbers;
    for (const double number : position_planned_from(file, request)) numbers.append(brief_number(number));
    const model::Spawn* spawn = spawn_planned_from(file, request);
    position_->setPlaceholderText(spawn != nullptr ? qt(spawn->name) : "0, 0");
    if (!position_->isModified()) position_->show_text(request.position ? numbers.join(", ") : QString());
}

}  // namespace ploy::editor
