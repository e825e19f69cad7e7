#include "checks/check_look.hpp"

namespace ploy::editor {

CheckLook look_of(CheckReport::State state) {
    switch (state) {
        case CheckReport::State::passed: return {Icon::passed, "Passed"};
        case CheckReport::State::failed: return {Icon::error, "Failed"};
        case CheckReport::State::blocked: return {Icon::warning, "Not run"};
        case CheckReport::State::waiting: break;
    }
    return {Icon::more, "Running…"};
}

}  // namespace ploy::editor
