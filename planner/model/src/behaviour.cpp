#include "ploy/model/behaviour.hpp"

#include "ploy/core/text.hpp"

namespace ploy::model {

std::string to_text(const Literal& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* amount = std::get_if<double>(&value)) return text::number(*amount);
    return std::get<std::string>(value);
}

}  // namespace ploy::model
