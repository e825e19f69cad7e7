#pragma once

#include "checks/check_runner.hpp"
#include "look/widgets.hpp"

namespace ploy::editor {

struct Fight;

/// Each check's result, failures first. Opening one shows its situation in Plan, or its fight in the arena.
class CheckPanel : public QWidget {
public:
    CheckPanel(Session& session, const CheckRunner& runner, std::function<void(Fight)> open_fight);

private:
    void show_reports();
    void add_rows(std::size_t index);
    void open_check(std::size_t index, const CheckReport::Difference& difference);
    void add_scene_check();

    Session& session_;
    const CheckRunner& runner_;
    std::function<void(Fight)> open_fight_;
    IconLabel* mark_;
    Label* summary_;
    QToolButton* add_;
    RowList* rows_;
};

}  // namespace ploy::editor
