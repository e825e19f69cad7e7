#pragma once

#include <QWidget>

#include "session/session.hpp"

namespace ploy::editor {

class Label;

/// Says which file an included item belongs to, and offers the two ways to change it.
class OriginNotice : public QWidget {
public:
    explicit OriginNotice(Session& session);

    /// Hides for an empty path.
    void show_file(const QString& path);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString path_;
    Label* words_;
};

}  // namespace ploy::editor
