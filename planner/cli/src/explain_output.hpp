#pragma once

#include "origins.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/model/value.hpp"

// Each answer of `ploy explain`, for people and as JSON.
namespace ploy::cli {

void print_explanation(const Domain& domain, const Query& query, const explain::Explanation& explanation);
void print_why_not(const Domain& domain, const Query& query, const explain::WhyNot& answer);
void print_damage(const Domain& domain, const Things* things, const explain::DamageReport& report);

[[nodiscard]] Value explanation_json(const Domain& domain, const Things* things, const Origins& origins,
                                     const explain::Explanation& explanation);
[[nodiscard]] Value why_not_json(const Domain& domain, const Things* things, const Origins& origins,
                                 const explain::WhyNot& answer);
[[nodiscard]] Value damage_json(const Domain& domain, const Things* things, const explain::DamageReport& report);

}  // namespace ploy::cli
