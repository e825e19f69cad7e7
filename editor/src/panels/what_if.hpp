#pragma once

#include "inspector/value_box.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// The facts that the current question starts from, where they differ from the file's. They are not saved.
class WhatIf : public QWidget {
public:
    explicit WhatIf(Session& session);

private:
    struct Row {
        std::string fact;
        QWidget* widget;
        Label* name;
        ValueBox* value;
    };

    void refresh();
    [[nodiscard]] Row make_row(const std::string& fact);
    [[nodiscard]] Vocabulary vocabulary() const;

    Session& session_;
    Picker* add_;
    QToolButton* reset_;
    QVBoxLayout* list_;
    std::vector<Row> rows_;
};

}  // namespace ploy::editor
