#pragma once

#include "look/widgets.hpp"

namespace ploy::editor {

class FileCommands;

/// What the window shows while no file is open.
class WelcomePage : public QWidget {
public:
    explicit WelcomePage(FileCommands& files);

protected:
    void showEvent(QShowEvent* event) override;

private:
    FileCommands& files_;
    RowList* recent_;
    RowList* samples_;
};

/// The sample files, whether the editor is installed or runs where it was built.
[[nodiscard]] QStringList sample_files();

}  // namespace ploy::editor
