#pragma once

#include "checks/check_runner.hpp"
#include "look/icons.hpp"

namespace ploy::editor {

/// How a check's state is shown, wherever that is.
struct CheckLook {
    Icon mark = Icon::check;
    QString words;
};

[[nodiscard]] CheckLook look_of(CheckReport::Status state);

}  // namespace ploy::editor
