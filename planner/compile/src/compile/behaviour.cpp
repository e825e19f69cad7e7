#include <algorithm>
#include <array>
#include <cmath>
#include <memory_resource>
#include <type_traits>
#include <unordered_map>

#include "compile/build.hpp"
#include "compile/checks.hpp"
#include "compile/translator.hpp"

namespace ploy::detail {
namespace {

using model::FactType;
using text::quote;

bool uses_self(const Value& value) {
    return value.text().find("self") != std::string_view::npos || std::ranges::any_of(value.items(), uses_self) ||
           std::ranges::any_of(value.members(), uses_self, &Member::value);
}

class BehaviourCompiler {
public:
    BehaviourCompiler(const Source& source, const Build& build, DomainData& domain)
        : source_(source), build_(build), domain_(domain), scope_{domain, source.reporter, source.expansion} {}

    void compile() {
        compile_formulas(build_, domain_, scope_);
        domain_.actions.reserve(build_.actions.size());
        domain_.action_ids.reserve(build_.actions.size());
        domain_.goals.reserve(build_.goals.size());
        domain_.goal_ids.reserve(build_.goals.size());
        last_writer_.resize(domain_.facts.size());
        for (const auto& action : build_.actions) add_action(action);
        for (const auto& goal : build_.goals) add_goal(goal);
        domain_.travel_cost = cost(build_.agent.travel_cost, {}, {build_.path, "travel_cost"});
        if (!source_.options.registry) return;
        domain_.body_description = source_.options.registry->body();
        check_all_components();
    }

private:
    /// The same text means the same thing throughout one slot, and large files repeat most of theirs.
    void enter(SlotId slot) {
        if (slot == slot_) return;
        slot_ = slot;
        conditions_.clear();
        effects_.clear();
        enabling_states_.clear();
        if (!slot.valid()) return;
        const model::Part& part = *build_.parts[slot.index()];
        for (std::size_t i = 0; i < part.states.size(); ++i) {
            for (const std::string& name : part.states[i].enables) enabling_states_[name].push_back(i);
        }
    }

    /// Searches copy a shared program for each use, so each use counts towards the limit on size. Past that limit this
    /// is false, and compiling the text again reports the error.
    bool may_repeat(const Expression& known) {
        const std::size_t length = known.program().code.size();
        return length <= known.text().size() || scope_.expand(length - known.text().size());
    }

    std::vector<Expression> conditions(const std::vector<std::string>& texts, const Path& item, std::string_view key) {
        std::vector<Expression> compiled;
        compiled.reserve(texts.size());
        for (std::size_t i = 0; i < texts.size() && !source_.reporter.full(); ++i) {
            auto& known = conditions_[texts[i]];
            if (!known || !may_repeat(*known))
                known =
                    Translator(scope_, texts[i], slot_, {item, key, i}).expression(FactType::boolean, "a condition");
            if (known) compiled.push_back(*known);
        }
        return compiled;
    }

    Expression quantity(const std::optional<model::Quantity>& written, SlotId slot, const LazyPath& path) {
        if (!written) return source_.one;
        if (const auto* text = std::get_if<std::string>(&*written)) {
            return Translator(scope_, *text, slot, path)
                .expression(FactType::real, quote(path.key))
                .value_or(Expression());
        }
        const double number = std::get<double>(*written);
        if (!std::isfinite(number)) {
            source_.reporter.error(path.get(), quote(path.key) + " must be a finite number");
            return {};
        }
        const auto [known, is_new] = numbers_.try_emplace(number);
        if (is_new) known->second = constant(number, text::number(number));
        return known->second;
    }

    Expression cost(const std::optional<model::Quantity>& written, SlotId slot, const LazyPath& path) {
        Expression value = quantity(written, slot, path);
        if (value.reads().empty() && value.evaluate({}) < 0) {
            source_.reporter.error(path.get(), "a cost cannot be negative; use 0 or more");
        }
        return value;
    }

    /// True in the states of the current slot's part that enable the named action or goal.
    Expression enabled_condition(const std::string& name) {
        if (!slot_.valid()) return source_.always;
        const FactId fact = domain_.slots[slot_.index()].fact;
        const FactInfo& slot = domain_.facts[fact.index()];
        Lookup enabled(slot.values.size());
        Program program{.code = slot.value.program().code};
        for (const std::size_t state : enabling_states_[name]) {
            enabled[state] = 1;
            program.text += (program.text.empty() ? "" : " or ") + slot.name + " == " + slot.values[state];
        }
        if (program.text.empty()) return constant(0, "a state of " + slot.name + " that enables it");
        program.lookups = {std::make_shared<const Lookup>(std::move(enabled))};
        program.code.front().lookup = program.lookups.front().get();
        return finish(std::move(program));
    }

    void add_effects(const model::Action& action, ActionInfo& info) {
        info.effects.reserve(action.effects.size());
        const ActionId id(domain_.actions.size());
        for (std::size_t i = 0; i < action.effects.size() && !source_.reporter.full(); ++i) {
            const LazyPath path{info.path, "effects", i};
            auto& known = effects_[action.effects[i]];
            if (!known || !may_repeat(known->value))
                known = Translator(scope_, action.effects[i], slot_, path).effect();
            if (!known) continue;
            if (!known->fact.valid()) {
                info.enabled = constant(0, "a part that allows " + known->value.text());
            } else if (std::exchange(last_writer_[known->fact.index()], id) == id) {
                source_.reporter.error(path.get(),
                                       "an earlier effect of this action writes the same fact; merge the two");
            } else {
                info.effects.push_back(*known);
            }
        }
    }

    TargetId target_of(const model::Component& component) {
        const SlotId slot = uses_self(component.parameters) ? slot_ : SlotId();
        if (targets_.empty()) targets_.reserve(build_.actions.size());
        const std::uint64_t hash = hash_of(component.parameters) + slot.index();
        for (auto [alike, end] = targets_.equal_range(hash); alike != end; ++alike) {
            const TargetInfo& known = domain_.targets[alike->second.index()];
            if (known.slot == slot && known.component == component) return alike->second;
        }
        domain_.targets.push_back({component, slot});
        return targets_.emplace(hash, domain_.targets.size() - 1)->second;
    }

    template <class ItemId, class Info>
    void add_named(NameMap<ItemId>& ids, std::vector<Info>& items, std::type_identity_t<Info>&& info) {
        const auto [known, is_new] = ids.try_emplace(info.name, ItemId(items.size()));
        if (!is_new && info.slot.valid() && !items[known->second.index()].slot.valid()) {
            source_.reporter.error(items[known->second.index()].path / "name",
                                   "a part brings the same name, " + quote(info.name) + "; rename this one");
        }
        items.push_back(std::move(info));
    }

    void add_action(const Owned<model::Action>& owned) {
        enter(owned.slot);
        const model::Action& action = *owned.item;
        ActionInfo info{.name = build_.full_name(owned),
                        .slot = owned.slot,
                        .enabled = enabled_condition(action.name),
                        .preconditions = conditions(action.preconditions, owned.path, "preconditions"),
                        .sustain = conditions(action.sustain, owned.path, "while"),
                        .cost = cost(action.cost, owned.slot, {owned.path, "cost"}),
                        .target = action.target ? target_of(*action.target) : TargetId(),
                        .claim = action.claim.value_or(false),
                        .strategy = action.strategy,
                        .duration = action.duration,
                        .cooldown = action.cooldown.value_or(0),
                        .timeout = action.timeout,
                        .max_tries = action.max_tries,
                        .interruptible = action.interruptible.value_or(true),
                        .notes = action.notes,
                        .path = owned.path};
        add_effects(action, info);
        domain_.written_actions.push_back(&action);
        add_named(domain_.action_ids, domain_.actions, std::move(info));
    }

    void add_goal(const Owned<model::Goal>& owned) {
        enter(owned.slot);
        const model::Goal& goal = *owned.item;
        GoalInfo info{.name = build_.full_name(owned),
                      .slot = owned.slot,
                      .enabled = enabled_condition(goal.name),
                      .when = conditions(goal.when, owned.path, "when"),
                      .conditions = conditions(goal.conditions, owned.path, "conditions"),
                      .endless = !goal.perform.empty(),
                      .priority = quantity(goal.priority, owned.slot, {owned.path, "priority"}),
                      .hold = goal.hold.value_or(false),
                      .notes = goal.notes,
                      .path = owned.path};
        std::set<ActionId> listed;
        for (std::size_t i = 0; i < goal.perform.size(); ++i) {
            const auto action = resolve_action(scope_, goal.perform[i], owned.slot, owned.path / "perform" / i);
            if (action && action->valid() && listed.insert(*action).second) info.perform.push_back(*action);
        }
        add_named(domain_.goal_ids, domain_.goals, std::move(info));
    }

    void check_sense(const FactInfo& fact) {
        const ComponentSpec* spec =
            fact.sense ? source_.options.registry->find(Role::sense, fact.sense->kind) : nullptr;
        if (!spec || spec->writes.empty() || std::ranges::find(spec->writes, fact.type) != spec->writes.end()) return;
        const std::string allowed = text::join(spec->writes, " or ", type_phrase);
        source_.reporter.error(fact.path / "type", "the sense " + quote(spec->kind) + " cannot write " +
                                                       type_phrase(fact.type) + "; make the fact " + allowed);
    }

    void check_all_components() {
        const auto check = [&](model::ConstRef record, SlotId slot, const Path& path) {
            check_components(record, path, *source_.options.registry, source_.reporter, &scope_, slot);
        };
        for (const auto& [fact, slot, path] : build_.facts) check(model::ref_to(*fact), slot, path);
        for (const FactInfo& fact : domain_.facts) check_sense(fact);
        for (const auto& [action, slot, path] : build_.actions) check(model::ref_to(*action), slot, path);
        for (const auto& [goal, slot, path] : build_.goals) check(model::ref_to(*goal), slot, path);
        check(model::ref_to(build_.agent), {}, build_.path);
    }

    const Source& source_;
    const Build& build_;
    DomainData& domain_;
    Scope scope_;
    SlotId slot_;
    /// Enough for a small agent.
    std::array<std::byte, 4096> buffer_;
    std::pmr::monotonic_buffer_resource arena_{buffer_.data(), buffer_.size()};
    std::pmr::unordered_map<std::string_view, std::optional<Expression>> conditions_{&arena_};
    std::pmr::unordered_map<std::string_view, std::optional<EffectInfo>> effects_{&arena_};
    std::pmr::unordered_map<std::string_view, std::pmr::vector<std::size_t>> enabling_states_{&arena_};
    std::pmr::unordered_map<double, Expression> numbers_{&arena_};
    std::pmr::unordered_multimap<std::uint64_t, TargetId> targets_{&arena_};
    std::vector<ActionId> last_writer_;
};

}  // namespace

void compile_behaviour(const Source& source, const Build& build, DomainData& domain) {
    BehaviourCompiler(source, build, domain).compile();
}

}  // namespace ploy::detail
