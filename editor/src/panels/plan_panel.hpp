#pragma once

#include "panels/line_list.hpp"
#include "session/session.hpp"

namespace ploy::editor {

class Stepper;
class StepView;

/// The current agent's plan, whole or a step at a time, or the reasons why it has none.
class PlanPanel : public QWidget {
public:
    explicit PlanPanel(Session& session);

private:
    [[nodiscard]] QWidget* make_overview();
    [[nodiscard]] QWidget* make_request_panel();
    void show_answer();
    void show_steps(const Analysis& answer);
    /// Says whether there are reasons to list.
    bool show_blockers(const Analysis& answer);
    void show_stepper();
    void set_headline(Icon mark, const QString& words, const QString& hint = {});

    Session& session_;
    Stepper* stepper_;
    IconLabel* mark_;
    Label* headline_;
    QToolButton* step_;
    QToolButton* search_;
    QToolButton* save_;
    LineList* rows_;
    LineList* blockers_;
    QWidget* overview_;
    StepView* step_view_;
    QWidget* request_panel_;
};

}  // namespace ploy::editor
