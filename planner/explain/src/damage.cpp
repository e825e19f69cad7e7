#include "ploy/explain/damage.hpp"

#include <array>

#include "common.hpp"
#include "ploy/search/search.hpp"

namespace ploy::explain {
namespace {

std::optional<Impact> impact_between(const Prospect& before, const Prospect& after) {
    if (before.status == PlanStatus::out_of_budget || after.status == PlanStatus::out_of_budget) return Impact::unknown;
    if (before.status != after.status) return after.status == PlanStatus::found ? Impact::gained : Impact::lost;
    if (after.status == PlanStatus::no_plan || detail::same_cost(before.cost, after.cost)) return std::nullopt;
    return after.cost > before.cost ? Impact::dearer : Impact::cheaper;
}

std::optional<Expression> death_condition(const Domain& domain) {
    const BodyDescription& body = domain.body_description();
    for (const model::Component& component : domain.agent().body) {
        const Value& condition = component.parameters[body.fatal_parameter];
        if (component.kind != body.fatal_kind || !condition.is_text()) continue;
        if (auto when = domain.compile(condition.text(), ExpressionType::condition)) return *when;
    }
    return std::nullopt;
}

class DamageSurvey {
public:
    DamageSurvey(const Domain& domain, const Query& query)
        : domain_(domain), query_(query), death_(death_condition(domain)) {
        query_.start = detail::start_of(domain, query);
        // Only cheapest plans can be compared.
        query_.weight = 1;
    }

    DamageReport run() && {
        for (std::size_t i = 0; i < domain_.goals().size(); ++i) {
            if (!query_.goal.valid() || query_.goal == GoalId(i))
                report_.baseline.push_back(prospect(domain_.id_of(GoalId(i)), query_.start));
        }
        std::vector<SlotState> breakable;
        for (std::size_t i = 0; i < domain_.slots().size(); ++i) {
            const FactId fact = domain_.slots()[i].fact;
            const std::size_t states = domain_[fact].values.size();
            for (std::size_t state = 0; state < states; ++state) {
                if (static_cast<double>(state) == domain_.get(query_.start, fact)) continue;
                const SlotState damaged{domain_.id_of(SlotId(i)), domain_.id_of(fact, EnumValue(state))};
                add_case({damaged});
                if (state + 1 == states && !report_.cases.back().fatal) breakable.push_back(damaged);
            }
        }
        for (std::size_t a = 0; a < breakable.size(); ++a) {
            for (std::size_t b = a + 1; b < breakable.size(); ++b) add_case({breakable[a], breakable[b]});
        }
        return std::move(report_);
    }

private:
    Prospect prospect(GoalId goal, StateView state) {
        if (!domain_[goal].enabled.holds(state)) return {.goal = goal, .enabled = false};
        Query query = query_;
        query.start = state;
        query.goal = goal;
        const Plan plan = find_plan(domain_, query, search_).value();
        return {goal, true, plan.status, plan.cost, domain_.met(goal, state)};
    }

    void add_case(std::vector<SlotState> slots) {
        if (query_.cancelled != nullptr && (*query_.cancelled)()) return;
        State state(query_.start);
        for (const SlotState& one : slots)
            domain_.set(state, domain_[one.slot].fact, static_cast<double>(one.state.index()));
        DamageCase added{std::move(slots), {}, death_ && death_->holds(state)};
        for (const Prospect& before : report_.baseline) {
            const Prospect after = added.fatal ? Prospect{.goal = before.goal} : prospect(before.goal, state);
            if (const auto impact = impact_between(before, after)) added.goals.push_back({*impact, before, after});
        }
        report_.cases.push_back(std::move(added));
    }

    const Domain& domain_;
    Query query_;
    std::optional<Expression> death_;
    Search search_;
    DamageReport report_;
};

}  // namespace

std::string_view to_string(Impact impact) {
    constexpr std::array<std::string_view, 5> names{"lost", "dearer", "cheaper", "gained", "unknown"};
    return names[static_cast<std::size_t>(impact)];
}

Result<DamageReport> damage_report(const Domain& domain, const Query& query) {
    if (const auto valid = detail::check_query(domain, query); !valid) return valid.error();
    return DamageSurvey(domain, query).run();
}

}  // namespace ploy::explain
