#pragma once

#include "inspector/value_box.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// The what-if facts: those that planning starts from in place of the file's or the snapshot's. They are not saved.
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
    void suppose(const std::string& fact, const std::optional<model::Literal>& value);
    /// Those that can be written. The file's are known even while it has errors.
    [[nodiscard]] std::vector<KnownFact> facts() const;
    [[nodiscard]] std::optional<KnownFact> find_fact(std::string_view name) const;

    Session& session_;
    Picker* add_;
    QToolButton* reset_;
    QVBoxLayout* list_;
    std::vector<Row> rows_;
};

}  // namespace ploy::editor
