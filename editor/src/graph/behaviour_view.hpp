#pragma once

#include <QWidget>

#include "graph/layout.hpp"
#include "session/session.hpp"

class QToolButton;

namespace ploy::editor {

class GraphCanvas;
class Picker;

/// The behaviour graph with its tools. It lays the graph out again off the UI thread, and only while it can be seen.
class BehaviourView : public QWidget {
public:
    explicit BehaviourView(Session& session);

    [[nodiscard]] GraphCanvas& canvas() const { return *canvas_; }
    [[nodiscard]] bool is_busy() const { return busy_; }

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QLayout* make_tools();
    [[nodiscard]] QToolButton* make_detail_button();
    [[nodiscard]] QStringList focus_names() const;
    void set_focus(const GraphFocus& focus);
    void rebuild();
    void accept(Diagram diagram);
    void follow_selection();

    Session& session_;
    GraphCanvas* canvas_;
    Picker* shown_ = nullptr;
    Picker* reach_ = nullptr;
    QToolButton* focus_button_ = nullptr;
    QToolButton* arrange_ = nullptr;
    GraphFocus focus_;
    std::optional<CardDetail> detail_;
    /// The part that was last selected, which is shown even if no agent has it.
    Path spare_;
    /// A large file opens on its plan, once that is known.
    bool fresh_ = true;
    /// The agent and the plan of the latest layout that was started.
    std::optional<std::pair<std::string, std::vector<Path>>> laid_out_for_;
    bool follows_ = false;
    bool busy_ = false;
    LatestJob job_;
};

}  // namespace ploy::editor
