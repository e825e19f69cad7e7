#include "analysis.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include "known_things.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/model/syntax.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/detail/things_data.hpp"

namespace ploy::explain::detail {
namespace {

/// An int with more values than this is tried only at and beside the constants in its conditions.
constexpr double most_values = 64;
/// Past this many combinations, a sweep takes a sample.
constexpr std::size_t most_states = 4096;
/// Sums and differences are tried of this many numbers, since `gold += 5` meets `gold == 20` only from 15.
constexpr std::size_t most_paired = 6;

syntax::Tree tree_of(const std::string& written) {
    if (auto tree = syntax::parse_expression(written)) return *std::move(tree);
    auto effect = syntax::parse_effect(written);
    return effect ? std::move(effect->value) : syntax::Tree();
}

bool is_bend(const syntax::Node& node) {
    return node.kind == syntax::Kind::sqrt || node.kind == syntax::Kind::pow || node.kind == syntax::Kind::curve;
}

/// Adds the inputs of the points of the curve that is called.
void gather_inputs(const Domain& domain, std::string_view written, const syntax::Node& call, std::set<double>& inputs) {
    const std::string_view name = written.substr(call.span.offset, syntax::callee(call).length);
    const model::Curve* curve = text::item_named(behaviour_of(domain).curves, name);
    if (curve == nullptr) return;
    for (const model::Coordinates& point : curve->points) inputs.insert(point[0]);
}

std::set<double> values_round(const std::set<double>& constants, bool whole) {
    std::set<double> values{0};
    std::vector<double> paired;
    for (const double constant : constants) {
        values.insert({constant, -constant});
        if (paired.size() < most_paired) paired.push_back(constant);
    }
    for (const double a : paired) {
        for (const double b : paired) values.insert({decimal::add(a, b), decimal::subtract(a, b)});
    }
    std::set<double> round;
    for (const double value : values) {
        const double centre = whole ? std::floor(value) : value;
        round.insert({decimal::subtract(centre, 1), centre, decimal::add(centre, 1)});
    }
    return round;
}

/// Adds one value from each gap, so that each interval between two constants has a value to try.
void add_midpoints(std::vector<double>& sorted) {
    const std::size_t count = sorted.size();
    for (std::size_t i = 1; i < count; ++i) {
        const double exact = std::midpoint(sorted[i - 1], sorted[i]);
        // People read these values, so the middle of 0.1 and 0.2 must be exactly 0.15.
        const double written = decimal::divide(decimal::add(sorted[i - 1], sorted[i]), 2);
        sorted.push_back(written > sorted[i - 1] && written < sorted[i] ? written : exact);
    }
}

}  // namespace

Analysis::Analysis(const Domain& domain) : domain_(domain), writers_(domain.facts().size()) {
    for (std::size_t i = 0; i < domain.actions().size(); ++i) {
        for (const EffectInfo& effect : domain.actions()[i].effects) writers_[effect.fact.index()].emplace_back(i);
    }
    for (std::size_t i = 0; i < domain.facts().size(); ++i) {
        const FactInfo& fact = domain.facts()[i];
        if (fact.kind == FactKind::count) {
            read_count(FactId(i));
        } else if (!fact.writable()) {
            computed_.emplace(fact.name, FactId(i));
        }
    }
}

void Analysis::read_count(FactId fact) {
    if (domain_[fact].kind != FactKind::count || counts_.contains(fact)) return;
    Counted& count = counts_[fact];
    // A count's name is its text, with the type's name for `self`.
    const std::string& name = domain_[fact].name;
    const syntax::Tree tree = tree_of(name);
    if (tree.size() < 3) return;
    const auto spelling = [&](const syntax::Node& node) { return name.substr(node.span.offset, node.span.length); };
    const std::string type = spelling(tree.front());
    const std::string written = spelling(tree[tree.size() - 2]);
    const std::string test = with_owner_renamed(written, "it", type);
    for (std::size_t i = 0; i < domain_.thing_types().size(); ++i) {
        if (with_owner_renamed(written, domain_.thing_types()[i].name, "") != written) count.self = ThingTypeId(i);
    }
    const auto compiled = domain_.compile(test, ExpressionType::condition);
    count.exact = compiled && domain_[count.self].name != type;
    std::set<ActionId> writers;
    if (compiled) count.test = *compiled;
    for (std::size_t i = 0; !compiled && i < domain_.actions().size(); ++i) writers.emplace(i);
    for (const FactId read : count.test.reads()) {
        read_count(read);
        count.exact &= counted(read) == nullptr;
        writers.insert(writers_[read.index()].begin(), writers_[read.index()].end());
    }
    writers_[fact.index()].assign(writers.begin(), writers.end());
}

const Counted* Analysis::counted(FactId fact) const {
    const auto found = counts_.find(fact);
    return found == counts_.end() ? nullptr : &found->second;
}

ThingTypeId Analysis::type_read(const Expression& expression) const {
    for (const FactId fact : expression.reads()) {
        const Counted* count = counted(fact);
        const ThingTypeId type = count != nullptr ? count->self : domain_[fact].thing_type;
        if (type.valid()) return type;
    }
    return {};
}

ThingTypeId Analysis::type_read(std::span<const Need> needs) const {
    for (const Need& need : needs) {
        if (const ThingTypeId type = type_read(need.test); type.valid()) return type;
    }
    return {};
}

void Analysis::assume(State& state, FactId fact, double value) const {
    if (domain_[fact].kind == FactKind::count) return ploy::detail::restore_count(domain_, state, fact, value);
    domain_.set(state, fact, value);
}

bool Analysis::gather_constants(const Expression& expression, std::set<double>& constants,
                                std::set<FactId>& opened) const {
    const syntax::Tree tree = tree_of(expression.text());
    bool plain = !tree.empty() && expression.reads().size() == 1;
    for (const syntax::Node& node : tree) {
        if (node.kind == syntax::Kind::number) constants.insert(node.value);
        plain &= node.kind < syntax::Kind::add && node.kind != syntax::Kind::abs && node.kind != syntax::Kind::floor &&
                 !is_bend(node);
        if (node.kind == syntax::Kind::curve) gather_inputs(domain_, expression.text(), node, constants);
        const auto computed =
            computed_.find(std::string_view(expression.text()).substr(node.span.offset, node.span.length));
        if (computed == computed_.end()) continue;
        plain = false;
        if (opened.insert(computed->second).second)
            gather_constants(domain_[computed->second].value, constants, opened);
    }
    return plain;
}

bool Analysis::bends(const Expression& expression, std::set<FactId>& opened) const {
    return std::ranges::any_of(tree_of(expression.text()), [&](const syntax::Node& node) {
        const auto computed =
            computed_.find(std::string_view(expression.text()).substr(node.span.offset, node.span.length));
        if (computed == computed_.end()) return is_bend(node);
        return opened.insert(computed->second).second && bends(domain_[computed->second].value, opened);
    });
}

Candidates Analysis::candidates(FactId fact, StateView state, std::span<const Expression> uses) const {
    const FactInfo& info = domain_[fact];
    const double present = domain_.get(state, fact);
    const bool whole = info.type != model::FactType::real;
    Candidates found{.fact = fact};
    if (info.type == model::FactType::enumeration || (whole && info.max - info.min < most_values)) {
        const auto count = static_cast<std::size_t>(info.max - info.min) + 1;
        for (std::size_t i = 0; i < count; ++i) found.values.push_back(info.min + static_cast<double>(i));
    } else {
        std::set<double> constants;
        std::set<FactId> opened;
        for (const Expression& use : uses) {
            if (std::ranges::binary_search(use.reads(), fact))
                found.complete &= gather_constants(use, constants, opened);
        }
        std::set<double> values = values_round(constants, whole);
        values.insert({present, info.min, info.max});
        std::ranges::copy_if(values, std::back_inserter(found.values), [&](double value) {
            return value >= info.min && value <= info.max &&
                   (whole ? std::abs(value) <= limits::largest_int : std::isfinite(value));
        });
        if (!whole) add_midpoints(found.values);
    }
    const bool ordered = info.type != model::FactType::enumeration;
    std::ranges::stable_sort(found.values, {}, [&](double value) {
        return ordered ? std::abs(value - present) : static_cast<double>(value != present);
    });
    return found;
}

Analysis::Coverage Analysis::sweep(std::span<const Expression> expressions, StateView base,
                                   const std::function<bool(StateView)>& visit) const {
    std::set<FactId> facts;
    for (const Expression& expression : expressions) facts.insert(expression.reads().begin(), expression.reads().end());
    Coverage coverage;
    std::vector<Candidates> dials;
    std::size_t combinations = 1;
    for (const FactId fact : facts) {
        dials.push_back(candidates(fact, base, expressions));
        coverage.complete &= dials.back().complete;
        combinations = std::min(combinations * dials.back().values.size(), most_states + 1);
    }
    const bool sampled = combinations > most_states;
    coverage.complete &= !sampled;

    State state(base);
    std::uint64_t random = 1;
    for (std::size_t count = 0; count < combinations && !coverage.stopped; ++count) {
        std::size_t rest = count;
        for (const Candidates& dial : dials) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            assume(state, dial.fact, dial.values[(sampled ? random >> 33U : rest) % dial.values.size()]);
            rest /= dial.values.size();
        }
        coverage.stopped = visit(state);
    }
    return coverage;
}

bool Analysis::turns(ActionId action, const Expression& condition, bool to) const {
    const auto all_effects = std::span(domain_[action].effects);
    const auto matters = [&](const EffectInfo& effect) {
        return std::ranges::binary_search(condition.reads(), effect.fact);
    };
    const auto ends_right = [&](StateView before) {
        scratch_.assign(before);
        return std::ranges::all_of(all_effects,
                                   [&](const EffectInfo& effect) {
                                       if (!matters(effect)) return true;
                                       const double value = effect.value.evaluate(before);
                                       const FactInfo& fact = domain_[effect.fact];
                                       return value >= fact.min && value <= fact.max &&
                                              domain_.set(scratch_, effect.fact, value);
                                   }) &&
               condition.holds(scratch_) == to;
    };
    const auto fixed = std::ranges::count_if(
        all_effects, [&](const EffectInfo& effect) { return matters(effect) && effect.value.reads().empty(); });
    if (std::ranges::none_of(all_effects, matters)) return false;
    if (std::cmp_equal(fixed, condition.reads().size())) return ends_right(domain_.initial_state());

    std::vector<Expression> involved{condition};
    for (const EffectInfo& effect : all_effects) {
        if (matters(effect)) involved.push_back(effect.value);
    }
    const Coverage coverage = sweep(involved, domain_.initial_state(), [&](StateView before) {
        return condition.holds(before) != to && ends_right(before);
    });
    // A partial sweep proves nothing, so then any action that writes the fact counts.
    if (coverage.stopped || coverage.complete) return coverage.stopped;
    std::set<FactId> opened;
    return condition.reads().size() > 2 ||
           std::ranges::any_of(involved, [&](const Expression& one) { return bends(one, opened); });
}

bool Analysis::shifts(ActionId action, FactId count, const Expression& condition) const {
    const Counted& looked_for = *counted(count);
    if (!looked_for.exact) return true;
    const auto helps = [&](double change) {
        State moved;
        return sweep({&condition, 1}, domain_.initial_state(),
                     [&](StateView before) {
                         const double value = domain_.get(before, count) + change;
                         if (value < 0 || value > domain_[count].max || condition.holds(before)) return false;
                         moved.assign(before);
                         assume(moved, count, value);
                         return condition.holds(moved);
                     })
            .stopped;
    };
    const bool up = helps(1);
    const bool down = helps(-1);
    return ((up || !down) && turns(action, looked_for.test, true)) ||
           ((down || !up) && turns(action, looked_for.test, false));
}

std::vector<ActionId> Analysis::givers(const Expression& condition) const {
    std::vector<ActionId> found;
    for (const FactId fact : condition.reads()) {
        std::ranges::copy_if(writers(fact), std::back_inserter(found), [&](ActionId action) {
            return counted(fact) != nullptr ? shifts(action, fact, condition) : turns(action, condition, true);
        });
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

bool Analysis::contradict(std::span<const Expression> conditions) const {
    const Coverage coverage =
        sweep(conditions, domain_.initial_state(), [&](StateView state) { return all_hold(conditions, state); });
    return coverage.complete && !coverage.stopped;
}

std::vector<std::vector<Change>> Analysis::single_fixes(const Expression& condition, StateView state) const {
    std::vector<std::vector<Change>> found;
    State other(state);
    for (const FactId fact : condition.reads()) {
        const Candidates dial = candidates(fact, state, {&condition, 1});
        const auto fix = std::ranges::find_if(dial.values, [&](double value) {
            assume(other, fact, value);
            return condition.holds(other);
        });
        if (fix != dial.values.end()) found.push_back({{fact, domain_.get(state, fact), *fix}});
        assume(other, fact, domain_.get(state, fact));
    }
    return found;
}

std::vector<std::vector<Change>> Analysis::fixes(const Expression& condition, StateView state) const {
    // Among many facts, as a family with an index has, a sweep would be lucky to find a change of just one.
    constexpr std::size_t most_swept_first = 6;
    std::vector<std::vector<Change>> best;
    if (condition.reads().size() > most_swept_first && !condition.holds(state)) best = single_fixes(condition, state);
    if (!best.empty()) return best;
    sweep({&condition, 1}, state, [&](StateView other) {
        if (!condition.holds(other)) return false;
        std::vector<Change> changes;
        for (const FactId fact : condition.reads()) {
            const Change change{fact, domain_.get(state, fact), domain_.get(other, fact)};
            if (change.from != change.to) changes.push_back(change);
        }
        if (!best.empty() && changes.size() < best.front().size()) best.clear();
        const auto same_facts = [&](const auto& one) {
            return std::ranges::equal(one, changes, {}, &Change::fact, &Change::fact);
        };
        if (best.empty() || (changes.size() == best.front().size() && std::ranges::none_of(best, same_facts))) {
            best.push_back(std::move(changes));
        }
        return best.front().empty();
    });
    return best;
}

std::vector<FactId> Analysis::culprits(const Expression& condition, StateView state) const {
    std::set<FactId> facts;
    if (condition.reads().size() > 1) {
        for (const auto& fix : fixes(condition, state)) {
            for (const Change& change : fix) facts.insert(change.fact);
        }
    }
    if (facts.empty()) return {condition.reads().begin(), condition.reads().end()};
    return {facts.begin(), facts.end()};
}

}  // namespace ploy::explain::detail
