#pragma once

#include "look/widgets.hpp"
#include "ploy/explain/why.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// The current agent's plan, or the reasons why it has none.
class PlanPanel : public QWidget {
public:
    explicit PlanPanel(Session& session);

private:
    void show_answer();
    void show_steps(const Analysis& analysis);
    /// Says whether there are reasons to list.
    bool show_blockers(const Analysis& analysis);
    void show_failure(const Domain& domain, const explain::NoPlan& failure);
    void set_headline(Icon mark, const QString& words, const QString& hint = {});
    void save_as_check();

    Session& session_;
    IconLabel* mark_;
    Label* headline_;
    Picker* goal_;
    QToolButton* save_;
    RowList* rows_;
    RowList* blockers_;
};

}  // namespace ploy::editor
