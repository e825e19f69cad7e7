#include "checks/check_look.hpp"

namespace ploy::editor {

CheckLook look_of(CheckReport::Status state) {
    switch (state) {
        case CheckReport::Status::passed: return {Icon::passed, "Passed"};
        case CheckReport::Status::failed: return {Icon::error, "Failed"};
        case CheckReport::Status::blocked: return {Icon::warning, "Not run"};
        case CheckReport::Status::waiting: break;
    }
    return {Icon::more, "Running…"};
}

}  // namespace ploy::editor
