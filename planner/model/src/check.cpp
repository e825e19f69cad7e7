#include "ploy/model/document.hpp"

namespace ploy {

std::string_view to_string(PlanStatus status) { return choice_names(status)[static_cast<std::size_t>(status)]; }

}  // namespace ploy
