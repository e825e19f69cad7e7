#include "compile/checks.hpp"

#include <algorithm>
#include <cmath>
#include <memory_resource>
#include <unordered_set>

#include "ploy/core/basics.hpp"
#include "ploy/model/curve.hpp"
#include "ploy/model/families.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::detail {
namespace {

using model::FactType;
using text::quote;

std::string name_fault(std::string_view name, std::string_view what, NameRule rule) {
    if (name.empty()) return "this " + std::string(what) + " has no name; give it one";
    if (rule == NameRule::any_text || syntax::is_identifier(name)) return {};
    if (syntax::is_reserved(name)) return quote(name) + " is a word of the expression language; choose another name";
    std::string corrected(name);
    std::ranges::replace_if(
        corrected, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; }, '_');
    return quote(name) + " cannot be used in an expression; " +
           (syntax::is_identifier(corrected) ? "write " + quote(corrected)
                                             : "start with a letter, and use only letters, digits and `_`");
}

void check_bound(const model::Fact& fact, double bound, const Path& path, Reporter& reporter) {
    if (!is_number(fact.type)) {
        reporter.key_error(path, "only an int or a float has a range; remove this, or change the fact's `type`");
    } else if (fact.formula) {
        reporter.warn(path, "a range does not limit a formula; use `min()` and `max()` in the formula instead");
    } else if (!std::isfinite(bound)) {
        reporter.error(path, "a range must be finite; remove this to leave it open");
    } else if (fact.type == FactType::integer && bound != std::floor(bound)) {
        reporter.error(path, "an int's range must be whole; round this, or make the fact a float");
    } else if (fact.type == FactType::integer && std::abs(bound) > limits::largest_int) {
        reporter.error(path, "this passes the limit of an int, " + text::number(limits::largest_int) +
                                 "; remove it to leave the range open");
    }
}

void check_formula(const model::Fact& fact, const Path& path, Reporter& reporter) {
    const auto refuse = [&](std::string_view key) {
        reporter.key_error(path / key, "a fact with a `formula` takes its value from it; remove " + quote(key));
    };
    if (fact.type == FactType::enumeration) {
        reporter.key_error(path / "formula", "an enum cannot have a formula; use a bool or a number");
    }
    if (fact.initial) refuse("initial");
    if (fact.sense) refuse("sense");
    if (fact.shared.value_or(false)) refuse("shared");
    if (fact.source && fact.source != model::FactSource::agent) refuse("source");
}

void check_fact(const model::Fact& fact, const Path& path, Reporter& reporter) {
    if (fact.of && fact.type != FactType::enumeration) {
        reporter.key_error(path / "of", "only an enum has `of`; write `each` for one fact for each value of a list");
    } else if (fact.of && !fact.values.empty()) {
        reporter.key_error(path / "of", "an enum has `values` or `of`, not both; remove one");
    }
    if (fact.type == FactType::enumeration) {
        if (fact.values.empty() && !fact.of)
            reporter.error(path, "the enum " + quote(fact.name) + " has no values; add `values`");
        check_names(names_of(fact.values), path / "values", "value", NameRule::identifier, reporter, {});
    } else if (!fact.values.empty()) {
        reporter.key_error(path / "values", "only an enum has `values`; remove them, or make the `type` `enum`");
    }
    if (fact.min) check_bound(fact, *fact.min, path / "min", reporter);
    if (fact.max) check_bound(fact, *fact.max, path / "max", reporter);
    if (fact.min && fact.max && *fact.min > *fact.max) {
        reporter.error(path / "max", "`max` is below `min`, " + text::number(*fact.min) + "; swap them");
    }
    const bool is_sensed = fact.sense || fact.source == model::FactSource::sense;
    if (fact.shared.value_or(false) && is_sensed && fact.type != model::FactType::boolean) {
        reporter.error(path / "shared",
                       "a shared fact that is sensed is true while any of the team senses it, so it must be a bool");
    }
    if (fact.formula) {
        check_formula(fact, path, reporter);
    } else if (fact.sense && fact.source && fact.source != model::FactSource::sense) {
        reporter.error(path / "source", "a fact with a `sense` is written by it; make this `sense`, or remove it");
    }
}

void check_action(const model::Action& action, const Path& path, Reporter& reporter) {
    if (action.claim.value_or(false) && !action.target) {
        reporter.error(path / "claim", "there is nothing to claim; give the action a `target`");
    }
    if (action.travel) reporter.key_error(path / "travel", "only an action of a thing type has `travel`; remove it");
}

void check_thing_action(const model::Action& action, const Path& path, Reporter& reporter) {
    if (action.target) reporter.key_error(path / "target", "its thing is where this action happens; remove `target`");
}

void check_thing_fact(const model::Fact& fact, const Path& path, Reporter& reporter) {
    check_fact(fact, path, reporter);
    if (fact.shared.value_or(false))
        reporter.key_error(path / "shared", "all agents see the same facts of a thing already; remove this");
}

void check_goal(const model::Goal& goal, const Path& path, Reporter& reporter) {
    if (goal.perform.empty()) {
        if (goal.conditions.empty())
            reporter.warn(path, quote(goal.name) + " is always met; add `conditions` or `perform`");
    } else if (!goal.conditions.empty()) {
        reporter.key_error(path / "perform",
                           "a goal has `conditions` or `perform`, not both; use `when` to say when it is wanted");
    } else if (goal.hold.value_or(false)) {
        reporter.error(path / "hold", "a goal with `perform` is never met, so it cannot be held; remove `hold`");
    } else if (goal.until_met.value_or(false)) {
        reporter.error(path / "until_met",
                       "a goal with `perform` is never met, so it would be wanted for ever; remove `until_met`");
    }
}

/// The file's lists, for checking the names that refer to them.
class ListChecker {
public:
    ListChecker(const std::vector<model::ValueList>& lists, Reporter& reporter)
        : lists_(lists), indices_(index_names(lists)), reporter_(reporter) {
        const Path path = Path() / "lists";
        check_names(names_of(lists), path, "list", NameRule::identifier, reporter);
        for (std::size_t i = 0; i < lists.size(); ++i) {
            const model::ValueList& list = lists[i];
            if (list.values.empty())
                reporter.error(path / i, "the list " + quote(list.name) + " has no values; add to `values`");
            check_names(names_of(list.values), path / i / "values", "value", NameRule::identifier, reporter, {});
            values_.emplace_back(list.values.begin(), list.values.end());
            if (values_.back().contains(list.name))
                reporter.error(path / i / "name", "this is also one of the list's values; rename one of them");
        }
    }

    /// Checks `each` and `of`, and that no item has the name of another's member.
    template <class Item>
    void check(const std::vector<Item>& items, const Path& list) const {
        const Families families = families_in(items);
        for (std::size_t i = 0; i < items.size(); ++i) {
            check_name(items[i].each, {list, {}, i}, "each");
            if constexpr (std::is_same_v<Item, model::Fact>) check_name(items[i].of, {list, {}, i}, "of");
            if (!items[i].each && has_member(families, items[i].name))
                reporter_.error(list / i / "name", "a family has a member of this name; rename one of them");
        }
    }

    /// The name of each family's list, by the family's name.
    using Families = std::unordered_map<std::string_view, std::string_view>;

    template <class Item>
    static Families families_in(const std::vector<Item>& items) {
        Families families;
        for (const Item& item : items) {
            if (item.each) families.try_emplace(item.name, *item.each);
        }
        return families;
    }

    /// Where the list is unknown, which has been reported, any value passes.
    [[nodiscard]] bool has_member(const Families& families, std::string_view name) const {
        const auto [family, value] = model::split_member(name);
        const std::string_view* list = value.empty() ? nullptr : look_up(families, family);
        const std::size_t* index = list ? look_up(indices_, *list) : nullptr;
        return index ? values_[*index].contains(value) : list != nullptr;
    }

private:
    void check_name(const std::optional<std::string>& name, const LazyPath& item, std::string_view key) const {
        if (name && !indices_.contains(*name))
            reporter_.unknown(item.get() / key, "there is no list", *name, lists_, "add it to `lists`");
    }

    const std::vector<model::ValueList>& lists_;
    NameIndex indices_;
    std::vector<std::unordered_set<std::string_view>> values_;
    Reporter& reporter_;
};

/// A document, a part and a thing type all own facts, actions and goals.
template <class Owner>
void check_behaviour(const Owner& owner, const Path& path, const ListChecker& lists, Reporter& reporter) {
    const auto check_all = [&](const auto& items, std::string_view key, std::string_view what, NameRule rule,
                               auto check) {
        if (items.empty()) return;
        const Path list = path / key;
        check_names(names_of(items), list, what, rule, reporter);
        lists.check(items, list);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const Path place = list / i;
            // The items of a part or a thing type are checked with it.
            if (std::is_same_v<Owner, model::Document>) check_ranges(model::ref_to(items[i]), place, reporter);
            check(items[i], place, reporter);
        }
    };
    constexpr bool of_thing = std::is_same_v<Owner, model::ThingType>;
    check_all(owner.facts, "facts", "fact", NameRule::identifier, of_thing ? check_thing_fact : check_fact);
    check_all(owner.actions, "actions", "action", NameRule::any_text, of_thing ? check_thing_action : check_action);
    check_all(owner.goals, "goals", "goal", NameRule::any_text, check_goal);
}

void check_stats(const std::vector<model::Stat>& stats, const Path& holder, Reporter& reporter) {
    for (const model::Stat& stat : stats) {
        const Path path = holder / "stats" / stat.name;
        if (auto fault = name_fault(stat.name, "stat", NameRule::identifier); !fault.empty()) {
            reporter.key_error(path, std::move(fault));
        }
        if (!std::isfinite(stat.value)) reporter.error(path, "a stat must be a finite number");
    }
}

void check_states(const model::Part& part, const Path& list, const ListChecker& lists, Reporter& reporter) {
    check_names(names_of(part.states), list, "state", NameRule::identifier, reporter);
    std::vector<std::string_view> owned = names_of(part.actions);
    for (const model::Goal& goal : part.goals) owned.emplace_back(goal.name);
    std::vector<std::string_view> sorted = owned;
    std::ranges::sort(sorted);
    const ListChecker::Families actions = ListChecker::families_in(part.actions);
    const ListChecker::Families goals = ListChecker::families_in(part.goals);
    double ceiling = 1;
    for (std::size_t i = 0; i < part.states.size(); ++i) {
        const model::PartState& state = part.states[i];
        const Path path = list / i;
        check_stats(state.stats, path, reporter);
        for (std::size_t k = 0; k < state.enables.size(); ++k) {
            const std::string& name = state.enables[k];
            if (std::ranges::binary_search(sorted, name) || lists.has_member(actions, name) ||
                lists.has_member(goals, name))
                continue;
            reporter.unknown(path / "enables" / k, "the part " + quote(part.name) + " has no action or goal", name,
                             owned, "add it to the part");
        }
        // One that is out of range has been reported.
        if (!state.above || !(*state.above >= 0 && *state.above < 1)) continue;
        if (*state.above >= ceiling) {
            reporter.error(path / "above", "damage can never lead here, as an earlier state is above " +
                                               text::number(ceiling) + "; list states from healthiest down");
        } else {
            ceiling = *state.above;
        }
    }
}

void check_part(const model::Part& part, const Path& path, const ListChecker& lists, Reporter& reporter) {
    check_ranges(model::ref_to(part), path, reporter);
    check_behaviour(part, path, lists, reporter);
    if (part.states.empty()) reporter.error(path, "the part " + quote(part.name) + " has no states; add `states`");
    check_states(part, path / "states", lists, reporter);
}

void check_curves(const std::vector<model::Curve>& curves, Reporter& reporter) {
    const Path list = Path() / "curves";
    check_names(names_of(curves), list, "curve", NameRule::identifier, reporter);
    for (std::size_t i = 0; i < curves.size() && !reporter.full(); ++i) {
        if (std::ranges::count(syntax::function_names(), curves[i].name) > 0) {
            reporter.error(list / i / "name",
                           quote(curves[i].name) + " is a function of the expression language; choose another name");
        }
        for (Diagnostic& mistake : model::check_points(curves[i], list / i)) reporter.add(std::move(mistake));
    }
}

}  // namespace

void check_names(std::span<const std::string_view> names, const Path& list, std::string_view what, NameRule rule,
                 Reporter& reporter, std::string_view key) {
    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unordered_set<std::string_view> seen(&arena);
    if (names.size() > 1) seen.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::string fault = name_fault(names[i], what, rule);
        if (fault.empty() && names.size() > 1 && !seen.insert(names[i]).second) {
            fault = "there is another " + std::string(what) + " named " + quote(names[i]) + "; rename or remove one";
        }
        if (!fault.empty()) reporter.error(key.empty() ? list / i : list / i / key, std::move(fault));
    }
}

void check_ranges(model::ConstRef record, const Path& path, Reporter& reporter) {
    model::check_ranges(record, path,
                        [&](Path place, std::string fault) { reporter.error(std::move(place), std::move(fault)); });
}

void check_agent_declaration(const model::Agent& agent, const Path& path, Reporter& reporter) {
    check_names(names_of(agent.slots), path / "slots", "slot", NameRule::identifier, reporter);
    check_stats(agent.stats, path, reporter);
    check_ranges(model::ref_to(agent), path, reporter);
}

void check_declarations(const model::Document& document, Reporter& reporter) {
    const Path top;
    const ListChecker lists(document.lists, reporter);
    check_curves(document.curves, reporter);
    check_behaviour(document, top, lists, reporter);
    check_names(names_of(document.parts), top / "parts", "part", NameRule::any_text, reporter);
    for (std::size_t i = 0; i < document.parts.size(); ++i)
        check_part(document.parts[i], top / "parts" / i, lists, reporter);
    check_names(names_of(document.thing_types), top / "thing_types", "thing type", NameRule::any_text, reporter);
    for (std::size_t i = 0; i < document.thing_types.size(); ++i) {
        check_ranges(model::ref_to(document.thing_types[i]), top / "thing_types" / i, reporter);
        check_behaviour(document.thing_types[i], top / "thing_types" / i, lists, reporter);
    }
    check_names(names_of(document.agents), top / "agents", "agent", NameRule::any_text, reporter);
    check_memory_users(document, reporter);
}

}  // namespace ploy::detail
