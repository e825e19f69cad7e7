#include "rebuild.hpp"

#include <set>

#include "ploy/core/text.hpp"
#include "ploy/model/syntax.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/detail/names.hpp"

namespace ploy::detail {
namespace {

class ProblemWriter {
public:
    ProblemWriter(const Domain& domain, StateView state)
        : domain_(domain), state_(state), names_(index_names(domain.facts())) {}

    std::string write(GoalId goal) {
        write_goal(goal);
        // Agents remember held goals by id, so those count too.
        for (std::size_t hold = 0; hold < domain_.goals().size(); ++hold) {
            if (!domain_.goals()[hold].hold) continue;
            write_number(static_cast<double>(hold));
            write_goal(GoalId(hold));
        }
        return std::move(text_);
    }

private:
    void write_goal(GoalId goal) {
        for (const Expression& condition : domain_[goal].conditions) write_expression(condition);
        for (const ActionId action : domain_[goal].perform) write_line(domain_[action].name);
        for (std::size_t action = 0; action < domain_.actions().size(); ++action) {
            if (domain_.can_serve(ActionId(action), goal)) write_action(domain_.actions()[action]);
        }
    }

    void write_line(std::string_view line) { text_.append(line).push_back('\n'); }
    void write_number(double value) { write_line(text::number(value)); }

    void write_action(const ActionInfo& action) {
        write_line(action.name);
        write_table(action.enabled);
        write_expression(action.cost);
        if (action.cooldown > 0) write_number(domain_.wait_cost());
        for (const Expression& condition : action.preconditions) write_expression(condition);
        for (const EffectInfo& effect : action.effects) {
            write_fact(effect.fact);
            write_line(effect.value.text());
            if (const auto parsed = syntax::parse_effect(effect.value.text()))
                write_names(parsed->value, effect.value.text());
        }
        if (!action.target.valid()) return;
        write_line(domain_[action.target].component.kind);
        write_expression(domain_.travel_cost());
    }

    void write_expression(const Expression& expression) {
        write_line(expression.text());
        write_number(expression.evaluate(state_));
        if (const auto tree = syntax::parse_expression(expression.text())) write_names(*tree, expression.text());
    }

    void write_names(const syntax::Tree& tree, std::string_view source) {
        for (const syntax::Node& node : tree) {
            const std::size_t* fact = look_up(names_, source.substr(node.span.offset, node.span.length));
            if (node.kind == syntax::Kind::name && fact) write_fact(FactId(*fact));
            if (node.kind == syntax::Kind::curve)
                write_curve(source.substr(node.span.offset, syntax::callee(node).length));
        }
    }

    void write_curve(std::string_view name) {
        const model::Curve* curve = text::item_named(behaviour_of(domain_).curves, name);
        if (!curve || !written_curves_.insert(curve->name).second) return;
        write_line(curve->smooth.value_or(false) ? "smooth" : "straight");
        for (const model::Coordinates& point : curve->points) {
            for (const double number : point) write_number(number);
        }
    }

    void write_fact(FactId fact) {
        if (!written_.insert(fact).second) return;
        const FactInfo& info = domain_[fact];
        write_line(info.name);
        if (info.kind == FactKind::derived) return write_expression(info.value);
        if (info.kind == FactKind::stat) return write_table(info.value);
        for (const double number : {info.min, info.max, domain_.get(state_, fact)}) write_number(number);
        for (const std::string& value : info.values) write_line(value);
    }

    /// A stat, or whether a part enables an action, has no text: it is known by its value in each state of each slot.
    void write_table(const Expression& expression) {
        const double present = expression.evaluate(state_);
        write_number(present);
        for (const FactId slot : expression.reads()) {
            State probe(state_);
            for (std::size_t value = 0; value < domain_[slot].values.size(); ++value) {
                domain_.set(probe, slot, static_cast<double>(value));
                if (expression.evaluate(probe) == present) continue;
                write_line(domain_[slot].name + " " + domain_[slot].values[value]);
                write_number(expression.evaluate(probe));
            }
        }
    }

    const Domain& domain_;
    StateView state_;
    NameIndex names_;
    std::set<FactId> written_;
    std::set<std::string_view> written_curves_;
    std::string text_;
};

}  // namespace

std::string problem_text(const Domain& domain, StateView state, GoalId goal) {
    return ProblemWriter(domain, state).write(goal);
}

}  // namespace ploy::detail
