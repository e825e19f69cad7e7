#pragma once

#include <QDialog>

#include "look/widgets.hpp"
#include "session/session.hpp"

class QLineEdit;

namespace ploy::editor {

/// Finds any item or command from a few of its letters.
class GoTo : public QDialog {
public:
    GoTo(Session& session, const QList<QAction*>& commands, QWidget* window);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Entry {
        Icon shape;
        QString title;
        QString kind;
        std::function<void()> open;
    };

    void list_matches();

    std::vector<Entry> entries_;
    QLineEdit* letters_;
    RowList* matches_;
};

/// Lower is better. Nothing unless all the letters are in the title, in order.
[[nodiscard]] std::optional<qsizetype> match_rank(const QString& title, const QString& letters);

}  // namespace ploy::editor
