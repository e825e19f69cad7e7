#include "engine/action_cases.hpp"

#include <algorithm>

#include "domain/selection.hpp"
#include "engine/search_data.hpp"

namespace ploy::detail {
namespace {

const Instruction* index_in(const ActionInfo& action) {
    const Instruction* index = first_index(action.cost.program().code);
    for (const Expression& condition : action.preconditions)
        index = index ? index : first_index(condition.program().code);
    for (const EffectInfo& effect : action.effects) index = index ? index : first_index(effect.value.program().code);
    return index;
}

std::size_t code_size(const ActionInfo& action) {
    std::size_t size = action.cost.program().code.size();
    for (const Expression& condition : action.preconditions) size += condition.program().code.size();
    for (const EffectInfo& effect : action.effects) size += effect.value.program().code.size();
    return size;
}

/// All that a search reads of it, but for its conditions and effects.
ActionInfo shell_of(const ActionInfo& action) {
    return {.slot = action.slot,
            .thing_type = action.thing_type,
            .enabled = action.enabled,
            .cost = action.cost,
            .target = action.target,
            .travels = action.travels,
            .claim = action.claim,
            .duration = action.duration,
            .cooldown = action.cooldown};
}

/// The action where its index is at `code`. Nothing if it never applies there.
std::optional<ActionInfo> case_at(const ActionInfo& action, const Instruction& index, Word code) {
    const auto folded = [&](const Expression& whole) { return with_fact_at(whole.program().code, index.fact, code); };
    const auto like = [](const Expression& whole, std::vector<Instruction> steps) {
        return finish({.code = std::move(steps), .text = whole.text(), .lookups = whole.program().lookups});
    };
    ActionInfo one = shell_of(action);
    one.preconditions.push_back(finish({.code = {index, {.value = index.load(code)}, {.kind = syntax::Kind::equal}}}));
    for (const Expression& condition : action.preconditions) {
        const Expression& left = one.preconditions.emplace_back(like(condition, folded(condition)));
        if (left.reads().empty() && left.evaluate({}) == 0) return std::nullopt;
    }
    for (const auto& [fact, value] : action.effects) {
        std::vector<Instruction> steps = folded(value);
        const bool is_idle = steps.size() == 1 && steps[0].fact == fact && !steps[0].lookup;
        if (!is_idle) one.effects.push_back({fact, like(value, std::move(steps))});
    }
    one.cost = like(action.cost, folded(action.cost));
    return one;
}

/// Splits actions for as long as that stays small. One that is left whole still plans rightly, only more slowly.
class CaseSplitter {
public:
    explicit CaseSplitter(const DomainData& domain) : domain_(domain) {}

    void add(const ActionInfo& action, std::vector<ActionInfo>& cases) {
        const Instruction* index = index_in(action);
        const std::size_t values = index ? static_cast<std::size_t>(domain_.value_count(index->fact)) : 0;
        if (!index || values > cases_left_ || code_size(action) > work_left_ / values) return cases.push_back(action);
        cases_left_ -= values;
        work_left_ -= values * code_size(action);
        for (Word code = 0; code < values; ++code) {
            if (const auto one = case_at(action, *index, code)) add(*one, cases);
        }
    }

private:
    const DomainData& domain_;
    std::size_t cases_left_ = 20'000;
    /// In instructions to fold.
    std::size_t work_left_ = 20'000'000;
};

}  // namespace

std::shared_ptr<const ActionCases> split_into_cases(const DomainData& domain, const CompileOptions& options) {
    if (domain.fact_families.empty() || std::ranges::none_of(domain.actions, index_in)) return nullptr;
    const auto split = std::make_shared<DomainData>(domain);
    split->actions.clear();
    split->written_actions.clear();
    split->action_ids.clear();
    split->action_families.clear();
    split->own = {};
    ActionCases cases{Domain(split), {}, {0}};
    CaseSplitter splitter(domain);
    for (const ActionId action : domain.own.action.ids) {
        splitter.add(domain.actions[action.index()], split->actions);
        cases.actions.resize(split->actions.size(), action);
        split->written_actions.resize(split->actions.size(), domain.written_actions[action.index()]);
        cases.firsts.push_back(split->actions.size());
    }
    for (std::size_t i = 0; i < split->actions.size(); ++i) split->actions[i].name = std::to_string(i);
    const auto list_cases = [&](std::vector<ActionId>& list) {
        for (const ActionId action : std::exchange(list, {})) {
            for (const std::size_t one : cases.of(action)) list.emplace_back(one);
        }
    };
    for (GoalInfo& goal : split->goals) list_cases(goal.perform);
    for (ThingTypeInfo& type : split->thing_types) list_cases(type.actions);
    assign_keys(*split);
    split->search_data = std::make_shared<const SearchData>(*split, options.table_bytes);
    return std::make_shared<const ActionCases>(std::move(cases));
}

const Domain& searched_domain(const Domain& domain) {
    return domain.data().cases ? domain.data().cases->domain : domain;
}

void CaseAdapter::adapt_overlay(const Domain& domain, const Overlay& overlay) {
    static const Overlay unchanged;
    overlay_ = unchanged;
    const auto for_cases = [&](ActionId action, auto use) {
        action = domain.id_of(action);
        if (!action.valid()) return;
        for (const std::size_t one : cases_->of(action)) use(cases_->domain.id_of(ActionId(one)));
    };
    for (const Overlay::Entry& entry : overlay.entries()) {
        for_cases(entry.action, [&](ActionId one) {
            overlay_.enable(one, entry.enabled);
            overlay_.reweight(one, entry.scale, entry.extra);
            if (entry.rule) overlay_.set_rule(one, entry.rule);
        });
    }
    for (const Overlay::Wait& wait : overlay.waits())
        for_cases(wait.action, [&](ActionId one) { overlay_.set_wait(one, wait.seconds); });
}

bool CaseAdapter::adapt(const Domain& domain, Query& query) {
    const std::shared_ptr<const ActionCases>& cases = domain.data().cases;
    const ActionId via = domain.id_of(query.via);
    // A search can be made to use one action, but not any one of several.
    if (!cases || query.observed || (via.valid() && cases->of(via).size() != 1)) return false;
    if (cases_ != cases) cases_ = cases;
    if (via.valid()) query.via = cases->domain.id_of(ActionId(cases->of(via).front()));
    if (query.overlay) {
        adapt_overlay(domain, *query.overlay);
        query.overlay = &overlay_;
    }
    avoided_.clear();
    for (const auto& [action, thing] : query.among.avoided) {
        if (!domain.id_of(action).valid()) continue;
        for (const std::size_t one : cases->of(domain.id_of(action)))
            avoided_.push_back({cases->domain.id_of(ActionId(one)), thing});
    }
    query.among.avoided = avoided_;
    return true;
}

void CaseAdapter::read(const Plan& of_cases) {
    plan_ = of_cases;
    for (Step& step : plan_.steps) step.action = cases_->actions[step.action.index()];
    if (plan_.fault) plan_.fault->action = cases_->actions[plan_.fault->action.index()];
}

}  // namespace ploy::detail
