#pragma once

#include <QTableWidget>

#include "session/session.hpp"

namespace ploy::editor {

/// How each state of each part, and each pair of broken parts, affects each goal. It is worked out only while it is
/// visible. A double click on a row applies that damage as a what-if.
class DamageMatrix : public QTableWidget {
public:
    explicit DamageMatrix(Session& session);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void show_report();

    Session& session_;
    /// By row.
    std::vector<std::vector<model::Assignment>> damage_;
};

}  // namespace ploy::editor
