#include "things/thing_task.hpp"

#include <algorithm>

#include "engine/search_data.hpp"

namespace ploy::detail {
namespace {

/// How the actions of a task use one fact of a thing.
struct FactUse {
    Directions moved;
    /// The ways in which moving it could allow something, or make it cheaper.
    Directions helpful;
    /// The same, but for actions that only change this very fact.
    Directions helps_others;
    bool is_only_tested = true;
    /// Its very value goes into another fact or a count.
    bool is_copied = false;
    std::optional<Word> written;
    bool has_one_change = true;
};

class TypeAnalysis {
public:
    TypeAnalysis(const SearchData& search_data, const Task& task, std::size_t type)
        : search_data_(search_data),
          domain_(search_data.domain()),
          task_(task),
          type_(domain_.thing_types[type]),
          id_(type),
          uses_(type_.facts.size()) {}

    TypeTask run(bool has_rules) {
        TypeTask result;
        for (const ActionId action : type_.actions) {
            if (task_.has(action)) result.operators.push_back(split(action, has_rules));
        }
        for (const CountInfo& count : domain_.counts) {
            if (!is_kept(count.fact)) continue;
            note_copied(count.condition, {});
            result.is_counted = result.is_counted || count.type.index() == id_;
        }
        for (const FactUse& use : uses_) result.helpful.push_back(use.is_copied ? both_ways : use.helps_others);
        for (const ThingOperator& op : result.operators) {
            if (!op.only_change.valid()) result.fixed_tests.push_back(fixed_tests_of(op));
        }
        for (std::size_t i = 0; i < uses_.size() && !has_rules; ++i) {
            const FactUse& use = uses_[i];
            if (!use.moved.any() || use.is_copied) continue;
            const bool helps = (use.moved.up && use.helpful.up) || (use.moved.down && use.helpful.down);
            result.stocks.push_back({type_.facts[i], !helps, use.is_only_tested, use.has_one_change});
        }
        return result;
    }

private:
    [[nodiscard]] bool is_own(FactId fact) const {
        return fact.index() < domain_.facts.size() && domain_.facts[fact.index()].thing_type.index() == id_;
    }
    [[nodiscard]] bool reads_only_thing(const Expression& expression) const {
        return std::ranges::all_of(expression.reads(), [this](FactId fact) { return is_own(fact); });
    }
    [[nodiscard]] bool is_kept(FactId fact) const {
        const BitField& field = domain_.fields[fact.index()];
        return (task_.state_bits[field.word] & field.bits()) != 0;
    }
    /// A type's facts have ids in a row.
    FactUse& use_of(FactId fact) { return uses_[fact.index() - type_.facts.front().index()]; }

    void mark(std::vector<Word>& bits, FactId fact) const {
        const BitField& field = domain_.fields[fact.index()];
        bits[field.word - type_.first_word] |= field.bits();
    }

    void share(const Expression& expression, ThingOperator& op) const {
        for (const FactId fact : expression.reads()) {
            if (is_own(fact)) mark(op.shared_bits, fact);
            const auto count = std::ranges::find(domain_.counts, fact, &CountInfo::fact);
            if (count != domain_.counts.end() && count->self.valid()) std::ranges::fill(op.shared_bits, ~Word{0});
        }
    }

    void note_copied(const Expression& expression, FactId except) {
        for (const FactId fact : expression.reads()) {
            if (is_own(fact) && fact != except) use_of(fact).is_copied = true;
        }
    }

    void note_read(const Expression& expression, Directions wanted, bool is_test) {
        for (const auto& [fact, moves] : helpful_moves(expression.program().code, wanted)) {
            if (!is_own(fact)) continue;
            FactUse& use = use_of(fact);
            note_helpful(fact, moves);
            use.is_only_tested = use.is_only_tested && is_test && expression.reads().size() == 1;
        }
    }

    void note_test(const FactTest& test) {
        for (std::size_t code = 1; static_cast<double>(code) < domain_.value_count(test.fact); ++code) {
            if (test.allowed[code] != test.allowed[code - 1])
                note_helpful(test.fact, test.allowed[code] ? upward : downward);
        }
    }

    void note_constant(const ConstantEffect& effect) {
        FactUse& use = use_of(effect.fact);
        const double value = domain_.fields[effect.fact.index()].decode(effect.code);
        const Interval range = domain_.ranges[effect.fact.index()];
        use.moved = use.moved | Directions{value > range.low, value < range.high};
        use.has_one_change = use.has_one_change && use.written.value_or(effect.code) == effect.code;
        use.written = effect.code;
    }

    void note_update(const ComputedEffect& update) {
        FactUse& use = use_of(update.fact);
        const Code code = update.value->program().code;
        const Interval change = change_of(code, update.fact, domain_.ranges);
        use.moved = use.moved | Directions{!(change.high <= 0), !(change.low >= 0)};
        use.has_one_change = false;
        if (update.risk == EffectRisk::may_fail) note_helpful(update.fact, update.safer);
        // A thing that has less must still have less afterwards.
        for (const auto& [fact, moves] : helpful_moves(code, upward)) {
            if (fact != update.fact || moves != upward) use.is_copied = true;
        }
    }

    /// Where the cost of travel varies, a step may also be worth taking to get somewhere early.
    [[nodiscard]] FactId only_change_of(const Operator& whole) const {
        std::vector<FactId> changed;
        changed.reserve(whole.constants.size() + whole.updates.size());
        for (const ConstantEffect& effect : whole.constants) changed.push_back(effect.fact);
        for (const ComputedEffect& update : whole.updates) changed.push_back(update.fact);
        std::erase_if(changed, [this](FactId fact) { return !is_kept(fact); });
        return changed.size() == 1 && is_own(changed[0]) && domain_.travel_cost.reads().empty() ? changed[0] : FactId();
    }

    std::vector<FactTest> fixed_tests_of(const ThingOperator& op) {
        std::vector<FactTest> tests;
        for (const FactTest* test : op.tests) {
            if (!use_of(test->fact).moved.any())
                tests.emplace_back(*test).field.word -= static_cast<std::uint32_t>(type_.first_word);
        }
        return tests;
    }

    void note_helpful(FactId fact, Directions moves) {
        FactUse& use = use_of(fact);
        use.helpful = use.helpful | moves;
        if (fact != only_change_) use.helps_others = use.helps_others | moves;
    }

    ThingOperator split(ActionId action, bool has_rules) {
        const Operator& whole = search_data_[action];
        only_change_ = has_rules ? FactId() : only_change_of(whole);
        ThingOperator op{.action = action,
                         .shared_bits = std::vector<Word>(type_.words, has_rules ? ~Word{0} : 0),
                         .written_bits = std::vector<Word>(type_.words)};
        for (const FactTest& test : whole.condition.tests) {
            if (is_own(test.fact)) note_test(*op.tests.emplace_back(&test));
        }
        for (const Expression& guard : whole.condition.guards) {
            reads_only_thing(guard) ? op.guards.push_back(&guard) : share(guard, op);
            note_read(guard, upward, true);
        }
        for (const ConstantEffect& effect : whole.constants) {
            if (!is_own(effect.fact) || !is_kept(effect.fact)) continue;
            mark(op.written_bits, effect.fact);
            note_constant(effect);
        }
        for (const ComputedEffect& update : whole.updates) {
            if (!is_kept(update.fact)) continue;
            note_copied(*update.value, update.fact);
            is_own(update.fact) && reads_only_thing(*update.value) ? op.updates.push_back(&update)
                                                                   : share(*update.value, op);
            if (!is_own(update.fact)) continue;
            mark(op.written_bits, update.fact);
            note_update(update);
        }
        op.only_change = only_change_;
        note_read(*whole.cost, downward, false);
        if (reads_only_thing(*whole.cost)) op.cost = whole.cost;
        if (!op.cost) share(*whole.cost, op);
        return op;
    }

    const SearchData& search_data_;
    const DomainData& domain_;
    const Task& task_;
    const ThingTypeInfo& type_;
    std::size_t id_;
    std::vector<FactUse> uses_;
    /// Of the action that is being split.
    FactId only_change_;
};

}  // namespace

ThingTask make_thing_task(const SearchData& search_data, const Task& task, bool has_rules) {
    ThingTask result;
    for (std::size_t type = 0; type < search_data.domain().thing_types.size(); ++type)
        result.types.push_back(TypeAnalysis(search_data, task, type).run(has_rules));
    if (result.types.empty()) return result;
    result.plain_actions.resize(search_data.domain().actions.size());
    for (const std::vector<ActionId>* actions : {&task.actions, &task.thing_actions}) {
        for (const ActionId action : *actions) {
            if (auto plain = has_rules ? std::nullopt : PlainAction::of(search_data, action, task.state_bits))
                result.plain_actions[action.index()] = std::make_unique<const PlainAction>(std::move(*plain));
        }
    }
    return result;
}

}  // namespace ploy::detail
