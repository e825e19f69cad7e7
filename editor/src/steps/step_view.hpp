#pragma once

#include "panels/line_list.hpp"
#include "steps/stepper.hpp"

namespace ploy::editor {

/// The stepper's plan, beside the one that a break ended, and all about the present step.
class StepView : public QWidget {
public:
    StepView(Session& session, Stepper& stepper);

private:
    [[nodiscard]] QLayout* make_tools();
    [[nodiscard]] std::vector<PartBreak> possible_breaks() const;
    void refresh();
    void show_steps(const Stepper::Walkthrough& walk);
    [[nodiscard]] ListLines detail_lines(const Stepper::Walkthrough& walk);

    Session& session_;
    Stepper& stepper_;
    Label* headline_;
    QToolButton* back_;
    QToolButton* forward_;
    Picker* break_;
    QToolButton* mend_;
    LineList* steps_;
    LineList* detail_;
    /// A very long plan is listed a page at a time.
    std::size_t first_row_ = 0;
};

}  // namespace ploy::editor
