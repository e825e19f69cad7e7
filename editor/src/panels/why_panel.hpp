#pragma once

#include "panels/line_list.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Why the agent has this goal, why others have no plan, and why its plan does not use some action or thing.
class WhyPanel : public QWidget {
public:
    explicit WhyPanel(Session& session);

private:
    void ask_about_action(const std::string& name);
    [[nodiscard]] ListLines goal_lines(const Analysis& answer);
    [[nodiscard]] ListLines reason_lines(const Analysis& answer);

    Session& session_;
    LineList* goals_;
    Picker* action_;
    Picker* thing_;
    LineList* reasons_;
};

}  // namespace ploy::editor
