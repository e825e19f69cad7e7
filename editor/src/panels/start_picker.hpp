#pragma once

#include "look/widgets.hpp"
#include "session/session.hpp"

namespace ploy::editor {

class LineEdit;

/// The scene that the file's plan is made in, and where in it the agent stands. Hidden unless it plans among things.
class StartPicker : public QWidget {
public:
    explicit StartPicker(Session& session);

private:
    void choose_scene(const QString& name);
    void take_position();
    void refresh();

    Session& session_;
    Picker* scene_;
    LineEdit* position_;
};

}  // namespace ploy::editor
