#include "ploy/explain/warnings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "common.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/built_in_kinds.hpp"
#include "ploy/model/families.hpp"
#include "ploy/model/key_table.hpp"
#include "ploy/model/syntax.hpp"
#include "ploy/search/detail/reach.hpp"
#include "trace.hpp"

namespace ploy::explain {
namespace {

// What the document shows by itself.

/// Adds every text among a component's parameters, but for its notes.
void gather_texts(const Value& parameters, std::set<std::string_view>& texts) {
    if (parameters.is_text()) texts.insert(parameters.text());
    for (const Value& item : parameters.items()) gather_texts(item, texts);
    for (const Member& member : parameters.members()) {
        if (member.key != "description" && member.key != "extras") gather_texts(member.value, texts);
    }
}

/// The names that some expressions and components mention. It errs towards finding too many.
class Mentions {
public:
    [[nodiscard]] bool has(std::string_view name) const { return names_.contains(name); }
    /// As `slot.name`, for any slot but `self`.
    [[nodiscard]] bool has_member(std::string_view name) const { return members_.contains(name); }
    [[nodiscard]] bool has_own(std::string_view name) const { return own_.contains(name); }
    [[nodiscard]] bool has_call(std::string_view name) const { return calls_.contains(name); }
    void leave_part() { own_ = std::unordered_set<std::string_view>(); }

    void add(std::string_view text) {
        constexpr std::string_view signs = " \t\r\n()+-*/<>=!&|,[]";
        for (auto at = text.find_first_not_of(signs); at != std::string_view::npos;
             at = text.find_first_not_of(signs)) {
            text.remove_prefix(at);
            const std::string_view name = text.substr(0, text.find_first_of(signs));
            text.remove_prefix(name.size());
            const std::size_t dot = name.find('.');
            const std::size_t next = text.find_first_not_of(" \t\r\n");
            if (next != std::string_view::npos && text[next] == '(') {
                calls_.insert(name);
            } else if (dot == std::string_view::npos) {
                names_.insert(name);
            } else {
                (name.starts_with("self.") ? own_ : members_).insert(name.substr(dot + 1));
            }
        }
    }
    template <class... Items>
    void add_all(const std::vector<Items>&... lists) {
        (std::ranges::for_each(lists, [this](const auto& item) { this->add(model::ref_to(item)); }), ...);
    }

    void add_breakpoints(const Value& editor) {
        for (const Value& breakpoint : editor["breakpoints"].items()) {
            if (breakpoint["on"].text() == "condition") add(breakpoint["subject"].text());
        }
    }

private:
    void add(model::ConstRef record) {
        const auto may_name_facts = [](const model::Key& key) {
            using enum model::Refers;
            const model::ValueKind kind = key.shape->innermost;
            return kind == model::ValueKind::record || kind == model::ValueKind::component ||
                   key.refers == expression || key.refers == condition || key.refers == effect || key.refers == fact;
        };
        const auto note = [this](const model::Key& key, model::ConstRef value, const model::Trail& trail) {
            if (key.refers == model::Refers::fact) return add(trail.key);
            if (const std::string* text = value.text()) return add(*text);
            if (value.kind() != model::ValueKind::component) return;
            std::set<std::string_view> texts;
            gather_texts(value.get<model::Component>().parameters, texts);
            for (const std::string_view text : texts) add(text);
        };
        model::for_each_value(record, {}, may_name_facts, note);
    }

    std::unordered_set<std::string_view> names_;
    std::unordered_set<std::string_view> members_;
    std::unordered_set<std::string_view> own_;
    std::unordered_set<std::string_view> calls_;
};

std::string_view name_without_index(std::string_view name) { return model::split_subscript(name).family; }

/// Adds the names and, for the members of families, those of the families.
void add_with_families(std::span<const std::string> names, std::set<std::string_view>& all) {
    for (const std::string& name : names) all.insert({name, model::split_member(name).family});
}

bool read_by_body(const model::Fact& fact, std::span<const Domain> domains) {
    return is_number(fact.type) && !domains.empty() &&
           std::ranges::count(domains.front().body_description().stats, fact.name) > 0;
}

Diagnostic unused_fact(const model::Fact& fact, const Path& path) {
    return warning_at(path / "name", "the fact " + text::quote(fact.name) +
                                         " is never used; use it in a condition or an effect, or remove it");
}

void warn_of_never_enabled(const model::Part& part, const Path& path, Diagnostics& warnings) {
    std::set<std::string_view> enabled;
    for (const model::PartState& state : part.states) add_with_families(state.enables, enabled);
    const auto check = [&](const auto& items, std::string_view key) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (enabled.contains(items[i].name)) continue;
            warnings.push_back(warning_at(path / key / i / "name", "no state of " + text::quote(part.name) +
                                                                       " enables " + text::quote(items[i].name) +
                                                                       "; add it to a state's `enables`"));
        }
    };
    check(part.actions, "actions");
    check(part.goals, "goals");
}

void warn_of_early_timeouts(const std::vector<model::Action>& actions, const Path& list, Diagnostics& warnings) {
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const model::Action& action = actions[i];
        if (!action.timeout || !action.duration || *action.timeout >= *action.duration) continue;
        warnings.push_back(warning_at(list / i / "timeout",
                                      text::quote(action.name) + " times out before its `duration` of " +
                                          text::number(*action.duration) + " s is over; make `timeout` the longer"));
    }
}

/// A part with no health is left alone, since its states may be set only by effects and events.
void warn_of_brittle(const model::Part& part, const Path& path, Diagnostics& warnings) {
    if (part.states.size() < 2 || part.states.front().above) return;
    const auto has_band = [](const model::PartState& state) { return state.above.has_value(); };
    if (!part.health && std::ranges::none_of(part.states, has_band)) return;
    warnings.push_back(warning_at(path / "states" / 0 / "name",
                                  "the least damage takes " + text::quote(part.name) + " out of " +
                                      text::quote(part.states.front().name) +
                                      "; give that state an `above`, the share of health over which it lasts"));
}

bool is_type_of_agent(const model::Document& document, const model::ThingType& type) {
    return std::ranges::any_of(document.agents,
                               [&](const model::Agent& agent) { return agent.thing_type == type.name; });
}

/// The facts that scenes give values to, by the things' type. Those that an event sets are there for every type.
std::set<std::pair<std::string_view, std::string_view>> facts_set_on_things(const model::Document& document) {
    std::set<std::pair<std::string_view, std::string_view>> facts;
    for (const model::Scene& scene : document.scenes) {
        for (const model::SceneThing& thing : scene.things) {
            for (const model::Assignment& assignment : thing.set)
                facts.emplace(thing.type, name_without_index(assignment.fact));
        }
        for (const model::SceneEvent& event : scene.events) {
            for (const model::Assignment& assignment : event.set) {
                if (event.thing) facts.emplace("", name_without_index(assignment.fact));
            }
        }
    }
    return facts;
}

using FactsAndPaths = std::vector<std::pair<const model::Fact*, Path>>;

/// Adds what thing types mention, and those of their facts that they do not use themselves.
void look_in_thing_types(const model::Document& document, Mentions& mentions, FactsAndPaths& unused) {
    const auto set = facts_set_on_things(document);
    for (std::size_t t = 0; t < document.thing_types.size(); ++t) {
        const model::ThingType& type = document.thing_types[t];
        mentions.leave_part();
        mentions.add_all(type.facts, type.actions, type.goals);
        for (std::size_t i = 0; i < type.facts.size(); ++i) {
            const std::string& name = type.facts[i].name;
            // An agent of this type shares the fact with it, so a use of either is a use of both.
            if (is_type_of_agent(document, type)) {
                mentions.add(name);
            } else if (!mentions.has_own(name) && !set.contains({type.name, name}) && !set.contains({"", name})) {
                unused.emplace_back(&type.facts[i], Path() / "thing_types" / t / "facts" / i);
            }
        }
    }
    mentions.leave_part();
}

void warn_of_idle_types(const model::Document& document, std::span<const Domain> domains, const Mentions& mentions,
                        Diagnostics& warnings) {
    for (std::size_t t = 0; t < document.thing_types.size(); ++t) {
        const model::ThingType& type = document.thing_types[t];
        const Path path = Path() / "thing_types" / t / "name";
        const auto knows_it = [&](const Domain& domain) { return domain[ThingTypeId(t)].known; };
        if (type.actions.empty() && type.goals.empty()) {
            if (mentions.has(type.name) || is_type_of_agent(document, type)) continue;
            warnings.push_back(
                warning_at(path, "the thing type " + text::quote(type.name) +
                                     " is never used; give it an action or a goal, `count` it, or remove it"));
        } else if (!domains.empty() && std::ranges::none_of(domains, knows_it)) {
            warnings.push_back(
                warning_at(path, "no agent knows of " + text::quote(type.name) + "; add it to an agent's `knows`"));
        }
    }
}

void warn_of_unused_curves(const model::Document& document, const Mentions& mentions, Diagnostics& warnings) {
    for (std::size_t i = 0; i < document.curves.size(); ++i) {
        const std::string& name = document.curves[i].name;
        if (mentions.has_call(name)) continue;
        warnings.push_back(
            warning_at(Path() / "curves" / i / "name",
                       "the curve " + text::quote(name) + " is never used; call it in an expression, or remove it"));
    }
}

/// Of facts and curves that nothing mentions, and of a part's actions and goals that none of its states enables.
void warn_of_unused(const model::Document& document, std::span<const Domain> domains, Diagnostics& warnings) {
    Mentions mentions;
    mentions.add_all(document.facts, document.actions, document.goals, document.agents, document.scenes,
                     document.checks);
    if (document.editor) mentions.add_breakpoints(*document.editor);
    FactsAndPaths unused_by_own_part;
    look_in_thing_types(document, mentions, unused_by_own_part);
    for (std::size_t p = 0; p < document.parts.size(); ++p) {
        const model::Part& part = document.parts[p];
        const Path path = Path() / "parts" / p;
        warn_of_never_enabled(part, path, warnings);
        mentions.add_all(part.facts, part.actions, part.goals);
        for (std::size_t i = 0; i < part.facts.size(); ++i) {
            if (!mentions.has_own(part.facts[i].name))
                unused_by_own_part.emplace_back(&part.facts[i], path / "facts" / i);
        }
        mentions.leave_part();
    }
    for (const auto& [fact, path] : unused_by_own_part) {
        if (!mentions.has_member(fact->name)) warnings.push_back(unused_fact(*fact, path));
    }
    for (std::size_t i = 0; i < document.facts.size(); ++i) {
        if (!mentions.has(document.facts[i].name) && !read_by_body(document.facts[i], domains))
            warnings.push_back(unused_fact(document.facts[i], Path() / "facts" / i));
    }
    warn_of_idle_types(document, domains, mentions, warnings);
    warn_of_unused_curves(document, mentions, warnings);
}

/// Of keys that are each valid, but together are unlikely to do what the author meant.
void warn_of_common_mistakes(const model::Document& document, Diagnostics& warnings) {
    warn_of_early_timeouts(document.actions, Path() / "actions", warnings);
    for (std::size_t p = 0; p < document.parts.size(); ++p) {
        const Path path = Path() / "parts" / p;
        warn_of_brittle(document.parts[p], path, warnings);
        warn_of_early_timeouts(document.parts[p].actions, path / "actions", warnings);
    }
    for (std::size_t t = 0; t < document.thing_types.size(); ++t)
        warn_of_early_timeouts(document.thing_types[t].actions, Path() / "thing_types" / t / "actions", warnings);
}

// What only its agents' Domains show.

/// What scenes and checks do to agents, beyond what their Domains show.
struct Interventions {
    /// Facts that are set, or written by an action that an event brings.
    std::set<std::string_view> facts;
    std::set<std::string_view> requested;
    /// An event may bring a goal, which any action might serve.
    bool bring_goals = false;
};

void note_writes(const model::Action& action, Interventions& noted) {
    for (const std::string_view effect : action.effects) {
        const auto parsed = syntax::parse_effect(effect);
        if (parsed) noted.facts.insert(name_without_index(effect.substr(parsed->fact.offset, parsed->fact.length)));
    }
}

Interventions interventions_in(const model::Document& document) {
    Interventions noted;
    const auto note_sets = [&](const auto& items) {
        for (const auto& item : items) {
            for (const model::Assignment& assignment : item.set) noted.facts.insert(assignment.fact);
        }
    };
    note_sets(document.checks);
    std::set<std::string_view> added;
    std::set<std::string_view> fitted;
    const auto note_events = [&](const std::vector<model::SceneEvent>& events) {
        note_sets(events);
        for (const model::SceneEvent& event : events) {
            add_with_families(event.add, added);
            for (const model::Fitting& fitting : event.fit) fitted.insert(fitting.part);
            if (event.request) noted.requested.insert(*event.request);
        }
    };
    for (const model::Scene& scene : document.scenes) {
        note_sets(scene.spawns);
        note_events(scene.events);
    }
    for (const model::Check& check : document.checks) note_events(check.events);
    for (const model::Action& action : document.actions) {
        if (added.contains(action.name)) note_writes(action, noted);
    }
    for (const model::Goal& goal : document.goals) noted.bring_goals |= added.contains(goal.name);
    for (const model::Part& part : document.parts) {
        if (!fitted.contains(part.name)) continue;
        noted.bring_goals |= !part.goals.empty();
        for (const model::Action& action : part.actions) note_writes(action, noted);
    }
    return noted;
}

/// The facts that something other than the agent's actions can set to any value.
std::vector<FactId> open_facts(const Domain& domain, const std::set<std::string_view>& set_by_hand) {
    std::vector<FactId> open;
    const std::string as_thing = domain.agent().thing_type.value_or("") + '.';
    for (std::size_t i = 0; i < domain.facts().size(); ++i) {
        const FactInfo& fact = domain.facts()[i];
        const bool is_shared = domain.agent().thing_type && domain.find_fact(as_thing + fact.name);
        const bool outside = fact.kind == FactKind::slot || fact.source != model::FactSource::agent || is_shared;
        if (fact.writable() &&
            (outside || set_by_hand.contains(fact.name) || set_by_hand.contains(name_without_index(fact.name))))
            open.emplace_back(i);
    }
    return open;
}

/// Each place that was looked at, with what is wrong there. It is cleared if it is right for any agent or slot.
using Findings = std::map<Path, std::string>;

enum class Use : std::uint8_t { useful, pointless, impossible };

std::vector<FactId> facts_in(const detail::Needs& needs) {
    std::vector<FactId> facts;
    for (const detail::Need& need : needs) std::ranges::copy(need.test.reads(), std::back_inserter(facts));
    return facts;
}

class Inspector {
public:
    Inspector(const Domain& domain, const Interventions& interventions)
        : domain_(domain),
          analysis_(domain),
          reach_(domain, domain.initial_state(), nullptr, open_facts(domain, interventions.facts)),
          named_elsewhere_(interventions.requested),
          more_goals_(interventions.bring_goals) {
        const model::Agent& agent = domain.agent();
        if (agent.controller) gather_texts(agent.controller->parameters, named_elsewhere_);
        if (agent.idle) gather_texts(agent.idle->parameters, named_elsewhere_);
    }

    /// Calls `look(item's path, its findings)` for each action and goal.
    template <class Look>
    void inspect(Look look) const {
        const std::vector<Use> uses = find_uses();
        for (std::size_t i = 0; i < domain_.actions().size(); ++i) {
            const ActionInfo& action = domain_.actions()[i];
            Findings found;
            inspect_list(action.name, action.preconditions, action.path, "preconditions", found);
            inspect_list(action.name, action.sustain, action.path, "while", found);
            note_use(action, uses[i], found);
            look(action.path, std::move(found));
        }
        for (const GoalInfo& goal : domain_.goals()) {
            Findings found;
            inspect_list(goal.name, goal.when, goal.path, "when", found);
            inspect_list(goal.name, goal.conditions, goal.path, "conditions", found);
            if (found.empty() && is_beyond_actions(goal)) {
                found[goal.path / "conditions"] = "no action can bring " + text::quote(goal.name) +
                                                  " about, so it never has a plan; add an effect that does";
            }
            look(goal.path, std::move(found));
        }
    }

private:
    /// For a goal that is only about things. Their facts may have any value, so it is only ever met by luck.
    [[nodiscard]] bool is_beyond_actions(const GoalInfo& goal) const {
        const auto is_of_things = [&](FactId fact) {
            const detail::Counted* count = analysis_.counted(fact);
            const auto is_of_thing = [&](FactId read) { return domain_[read].thing_type.valid(); };
            return count != nullptr ? std::ranges::all_of(count->test.reads(), is_of_thing) : is_of_thing(fact);
        };
        return !goal.hold && !goal.conditions.empty() &&
               std::ranges::all_of(goal.conditions, [&](const Expression& one) {
                   return !one.reads().empty() && std::ranges::all_of(one.reads(), is_of_things) &&
                          analysis_.givers(one).empty();
               });
    }

    [[nodiscard]] bool is_idle(ActionId action) const {
        const auto& controller = domain_.agent().controller;
        if (more_goals_ || (controller && controller->kind != model::planner_controller) ||
            named_elsewhere_.contains(domain_[action].name))
            return false;
        for (std::size_t i = 0; i < domain_.goals().size(); ++i) {
            if (domain_.can_serve(action, GoalId(i))) return false;
        }
        return true;
    }

    /// By action. One that only prepares for an impossible action serves no goal either, but is not to blame.
    [[nodiscard]] std::vector<Use> find_uses() const {
        std::vector<Use> uses(domain_.actions().size(), Use::useful);
        std::vector<ActionId> served;
        for (std::size_t i = 0; i < uses.size(); ++i) {
            if (!is_idle(ActionId(i))) continue;
            const bool impossible = analysis_.contradict(detail::tests_of(analysis_.needs_of(ActionId(i))));
            uses[i] = impossible ? Use::impossible : Use::pointless;
            if (impossible) served.emplace_back(i);
        }
        std::set<FactId> needed;
        while (!served.empty()) {
            const detail::Needs needs = analysis_.needs_of(served.back());
            served.pop_back();
            for (const FactId fact : facts_in(needs)) {
                if (!needed.insert(fact).second) continue;
                for (const ActionId writer : analysis_.writers(fact)) {
                    if (uses[writer.index()] != Use::pointless) continue;
                    uses[writer.index()] = Use::useful;
                    served.push_back(writer);
                }
            }
        }
        return uses;
    }

    static void note_use(const ActionInfo& action, Use use, Findings& found) {
        const std::string lead = "the action " + text::quote(action.name);
        if (use == Use::pointless) {
            found[action.path / "name"] = lead +
                                          " serves no goal; give it an effect that a goal or another action needs, "
                                          "or list it in a goal's `perform`";
        } else if (use == Use::impossible && found.empty()) {
            found[action.path / "name"] = lead + " can never run; `ploy explain --why-not` traces why";
        }
    }

    void inspect_list(const std::string& owner, std::span<const Expression> conditions, const Path& item,
                      std::string_view key, Findings& found) const {
        std::map<FactId, std::vector<std::size_t>> readers;
        for (std::size_t i = 0; i < conditions.size(); ++i) {
            const Expression& condition = conditions[i];
            const bool joins =
                condition.text().find(" and ") != std::string::npos || condition.text().find("&&") != std::string::npos;
            if ((joins || !reach_.may_hold(condition)) && analysis_.contradict({&condition, 1})) {
                found[item / key / i] = text::quote(condition.text()) +
                                        " is false whatever values its facts have; mend it, or their ranges";
            } else if (!reach_.may_hold(condition)) {
                found[item / key / i] =
                    "nothing can make " + text::quote(condition.text()) + " true: " + cause_of(condition);
            }
            for (const FactId fact : condition.reads()) readers[fact].push_back(i);
        }
        for (const auto& [fact, indices] : readers) {
            if (indices.size() < 2) continue;
            std::vector<Expression> group;
            std::vector<std::string_view> texts;
            for (const std::size_t i : indices) {
                group.push_back(conditions[i]);
                texts.emplace_back(conditions[i].text());
            }
            const auto false_alone = [&](const Expression& one) { return analysis_.contradict({&one, 1}); };
            if (!analysis_.contradict(group) || std::ranges::any_of(group, false_alone)) continue;
            found[item / key / indices.back()] = text::list(texts) + " contradict each other, yet " +
                                                 text::quote(owner) + " needs them at once; change or remove one";
            return;
        }
    }

    /// Says why the actions that can run still do not meet the condition.
    [[nodiscard]] std::string how_missed(const Expression& condition) const {
        const std::string& written = condition.text();
        const auto tree = syntax::parse_expression(written);
        const syntax::Kind top = tree ? tree->back().kind : syntax::Kind::number;
        if (top > syntax::Kind::not_equal && top <= syntax::Kind::greater_equal) return " cannot go far enough";
        const std::size_t sign = written.find("==");
        if (top != syntax::Kind::equal || sign != written.rfind("==")) return " cannot bring that about";
        const auto above = domain_.compile(std::string(written).replace(sign, 2, ">"), ExpressionType::condition);
        const auto below = domain_.compile(std::string(written).replace(sign, 2, "<"), ExpressionType::condition);
        if (!above || !below) return " cannot bring that about";
        return reach_.may_hold(*above) && reach_.may_hold(*below) ? " can only skip over that value"
                                                                  : " cannot go far enough";
    }

    [[nodiscard]] const std::string& cause_of(const Expression& condition) const {
        const auto [entry, added] = causes_.try_emplace(condition.text());
        std::string& cause = entry->second;
        if (!added) return cause;
        // Finding a cause can mean trying every action.
        constexpr std::size_t most_tries = 1'000'000;
        if (causes_.size() * domain_.actions().size() > most_tries) return cause = "`ploy explain` traces why";
        const std::vector<ActionId> givers = analysis_.givers(condition);
        const StateView start = domain_.initial_state();
        if (givers.empty()) {
            const std::vector<FactId> culprits = analysis_.culprits(condition, start);
            return cause = detail::why_nothing_gives(analysis_, condition, culprits, start,
                                                     detail::values_of(domain_, culprits, start)) +
                           "; add an effect that does, or give the fact a `source` if the game sets it";
        }
        const bool any_runs = std::ranges::any_of(givers, [&](ActionId action) { return reach_.may_apply(action); });
        return cause = detail::names_of(domain_, givers) +
                       (any_runs ? how_missed(condition) : " would, but can never run") + "; `ploy explain` traces why";
    }

    const Domain& domain_;
    detail::Analysis analysis_;
    Reach reach_;
    std::set<std::string_view> named_elsewhere_;
    bool more_goals_;
    mutable std::map<std::string, std::string> causes_;
};

}  // namespace

Diagnostics warnings(const model::Document& document, std::span<const Domain> domains) {
    const Interventions interventions = interventions_in(document);
    std::map<Path, Findings> items;
    for (const Domain& domain : domains) {
        Inspector(domain, interventions).inspect([&](const Path& item, const Findings& found) {
            Findings& agreed = items.try_emplace(item, found).first->second;
            std::erase_if(agreed, [&](const auto& finding) { return !found.contains(finding.first); });
        });
    }
    Diagnostics all;
    for (const auto& [item, findings] : items) {
        for (const auto& [path, message] : findings) all.push_back(warning_at(path, message));
    }
    warn_of_unused(document, domains, all);
    warn_of_common_mistakes(document, all);
    return all;
}

}  // namespace ploy::explain
