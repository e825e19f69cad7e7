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

}  // namespace ploy::editor
