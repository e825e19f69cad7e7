#pragma once

#include <gtest/gtest.h>

#include <QDir>
#include <QPixmap>
#include <QWidget>

namespace ploy::editor {

/// Saves what a widget shows as NAME.png in the folder that PLOY_PICTURES names, if it is set. `./dev screenshots` sets
/// it to docs/images, so a name is such as "tutorial/facts".
inline void save_picture(QWidget& widget, const QString& name) {
    const QString folder = qEnvironmentVariable("PLOY_PICTURES");
    if (folder.isEmpty()) return;
    const QString path = QDir(folder).filePath(name + ".png");
    EXPECT_TRUE(QDir().mkpath(QFileInfo(path).path()) && widget.grab().save(path)) << path.toStdString();
}

}  // namespace ploy::editor
