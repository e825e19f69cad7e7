#pragma once

#include <QTableWidget>

#include "session/session.hpp"

namespace ploy::editor {

/// What each part's each state, and each pair of broken parts, does to each goal. It is worked out only while it
/// can be seen. A double click on a row supposes that damage.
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
