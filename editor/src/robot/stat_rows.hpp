#pragma once

#include <QString>
#include <string>
#include <vector>

#include "ploy/search/domain.hpp"

namespace ploy::editor {

/// One of an agent's stats, with the value that its body uses or, if no body reads it, the value that expressions see.
struct StatRow {
    std::string name;
    double value = 0;
    /// The agent does not have the stat, so its body goes by the default.
    bool is_default = false;

    [[nodiscard]] QString caption() const;
};

/// The agent's own, and then the defaults. The order is the same for any `facts`.
[[nodiscard]] std::vector<StatRow> stat_rows(const Domain& domain, StateView facts);

}  // namespace ploy::editor
