#pragma once

#include <QWidget>

#include <span>

#include "look/icons.hpp"
#include "session/session.hpp"

class QListWidget;

namespace ploy::editor {

class RobotCanvas;
class RowList;

/// The current agent's drawing, with the catalogue of parts, what it can do as it stands, and its damage report.
class RobotView : public QWidget {
public:
    explicit RobotView(Session& session);

    [[nodiscard]] RobotCanvas& robot_canvas() const { return *robot_canvas_; }

protected:
    void showEvent(QShowEvent* event) override;
    /// Handles dragging a part from the catalogue to the canvas.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QWidget* make_build_page();
    void list_parts();
    void list_abilities();
    /// Each lists either what differs from the usual start, or the rest.
    template <class Info>
    void list_switches(Icon shape, std::span<const Info> all, bool changed);
    void list_stats(bool changed);

    Session& session_;
    RobotCanvas* robot_canvas_;
    QListWidget* catalogue_;
    RowList* abilities_;
    std::optional<std::string> held_;
};

}  // namespace ploy::editor
