#pragma once

#include "look/widgets.hpp"
#include "session/session.hpp"

/// Lists whose rows lead to places in the file.
namespace ploy::editor {

/// No one reads further than this, and making the rows would hold up typing.
inline constexpr std::size_t most_rows = 300;

class ProblemList : public RowList {
public:
    explicit ProblemList(Session& session);

private:
    void show_problems();

    Session& session_;
};

/// Each check's result. Opening one makes its situation the current question.
class CheckList : public RowList {
public:
    explicit CheckList(Session& session);

private:
    void show_results();
    void open_check(std::size_t index);

    Session& session_;
};

}  // namespace ploy::editor
