#pragma once

#include "look/widgets.hpp"
#include "ploy/model/references.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Every place that names an item, an enum's value or a stat.
class UseList : public RowList {
public:
    explicit UseList(Session& session);
    /// Takes a definition as references.hpp describes it.
    void show_uses_of(const Path& definition);

private:
    [[nodiscard]] std::vector<Path> definitions() const;
    void search();

    Session& session_;
    /// Held by name, since edits move items.
    Path holder_;
    std::string name_;
};

/// The place and the text of a use, as two cells.
[[nodiscard]] QStringList describe_use(const Value& root, const model::Use& use);

}  // namespace ploy::editor
