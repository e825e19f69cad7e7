#pragma once

#include "look/widgets.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Why the agent has this goal, and why its plan does not use some action.
class WhyPanel : public QWidget {
public:
    explicit WhyPanel(Session& session);

private:
    void show_goals(const Analysis& analysis);
    void show_why_not(const Analysis& analysis);

    Session& session_;
    RowList* goals_;
    Picker* action_;
    RowList* reasons_;
};

}  // namespace ploy::editor
