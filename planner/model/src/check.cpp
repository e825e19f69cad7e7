#include "ploy/model/check.hpp"

namespace ploy {

std::string_view to_string(PlanStatus status) {
    switch (status) {
        case PlanStatus::found: return "found";
        case PlanStatus::no_plan: return "no_plan";
        case PlanStatus::out_of_budget: return "out_of_budget";
    }
    return {};
}

}  // namespace ploy
