#pragma once

#include "panels/line_list.hpp"
#include "search/search_runner.hpp"

class QSpinBox;

namespace ploy::editor {

class TreeCanvas;

/// The search behind the session's answer, a turn at a time: its tree, its open list, and the facts at any node.
class SearchView : public QWidget {
public:
    explicit SearchView(Session& session);

    [[nodiscard]] const SearchRunner& runner() const { return runner_; }
    [[nodiscard]] TreeCanvas& canvas() const { return *canvas_; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QLayout* make_tools();
    [[nodiscard]] QWidget* make_side();
    QToolButton* add_tool(QLayout& row, Icon shape, const QString& name, const QKeySequence& key,
                          const std::function<void()>& run);
    void follow_answer();
    void show_frame();
    void pick(NodeId node, bool compare);
    void show_selection();
    [[nodiscard]] ListLines fact_lines(const SearchFrame& frame);

    Session& session_;
    SearchRunner runner_;
    TreeCanvas* canvas_;
    Picker* goal_ = nullptr;
    QToolButton* restart_ = nullptr;
    QToolButton* back_ = nullptr;
    QToolButton* forward_ = nullptr;
    QToolButton* run_ = nullptr;
    QToolButton* compare_ = nullptr;
    QSpinBox* turn_ = nullptr;
    Label* status_;
    Label* node_title_;
    LineList* open_;
    LineList* facts_;
    /// What the runner's search is of.
    std::shared_ptr<const Analysis> answer_;
    GoalId searched_;
    std::shared_ptr<const SearchFrame> frame_;
    NodeId selected_;
    /// The node that the selected one is compared with, if any.
    NodeId other_;
};

}  // namespace ploy::editor
