#include <algorithm>
#include <array>
#include <cmath>
#include <memory_resource>
#include <type_traits>
#include <unordered_map>

#include "compile/build.hpp"
#include "compile/checks.hpp"
#include "compile/translator.hpp"
#include "ploy/model/detail/built_in_kinds.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::detail {
namespace {

using model::FactType;
using text::quote;

class BehaviourCompiler {
public:
    BehaviourCompiler(const Source& source, const Build& build, DomainData& domain)
        : source_(source),
          build_(build),
          domain_(domain),
          scope_{
              .domain = domain, .reporter = source.reporter, .expansion = source.expansion, .counts = &domain.counts} {}

    void compile() {
        compile_formulas(build_, domain_, scope_);
        domain_.actions.reserve(build_.actions.size());
        domain_.action_ids.reserve(build_.actions.size());
        domain_.goals.reserve(build_.goals.size());
        domain_.goal_ids.reserve(build_.goals.size());
        last_writes_.resize(domain_.facts.size());
        for (const auto& action : build_.actions) failed_.watch(action, [&] { add_action(action); });
        for (const auto& goal : build_.goals) failed_.watch(goal, [&] { add_goal(goal); });
        domain_.travel_cost = cost(build_.agent.travel_cost, {}, {build_.path, "travel_cost"});
        check_perception(domain_, build_.path, scope_);
        if (!source_.options.registry) return;
        domain_.body_description = source_.options.registry->body();
        check_all_components();
    }

private:
    /// The latest action to write a fact, and which of its effects does.
    struct LastWrite {
        ActionId action;
        std::size_t effect = 0;
        /// One of them names the fact itself, and not through an index that is a fact.
        bool is_named = false;
    };

    /// The same text means the same thing throughout one slot or thing type, and large files repeat most of theirs.
    void enter(Self owner) {
        if (std::exchange(self_, owner).has_owner_of(owner)) return;
        conditions_.clear();
        effects_.clear();
        enabling_states_.clear();
        if (!owner.slot.valid()) return;
        const model::Part& part = *build_.parts[owner.slot.index()];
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
            std::optional<Expression> of_member;
            auto& known = self_.member.valid() ? of_member : conditions_[texts[i]];
            if (!known || !may_repeat(*known))
                known =
                    Translator(scope_, texts[i], self_, {item, key, i}).expression(FactType::boolean, "a condition");
            if (known) compiled.push_back(*known);
        }
        return compiled;
    }

    Expression quantity(const std::optional<model::Quantity>& written, Self self, const LazyPath& path) {
        if (!written) return source_.one;
        if (const auto* text = std::get_if<std::string>(&*written)) {
            return Translator(scope_, *text, self, path)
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

    Expression priority(const std::optional<model::Quantity>& written, Self self, const LazyPath& path) {
        scope_.has_plan_cost = true;
        Expression value = quantity(written, self, path);
        scope_.has_plan_cost = false;
        return value;
    }

    Expression cost(const std::optional<model::Quantity>& written, Self self, const LazyPath& path) {
        Expression value = quantity(written, self, path);
        if (value.reads().empty() && value.evaluate({}) < 0) {
            source_.reporter.error(path.get(), "a cost cannot be negative; use 0 or more");
        }
        return value;
    }

    /// True in the states of the current slot's part that enable the named action or goal.
    Expression enabled_condition(const std::string& name) {
        if (!self_.slot.valid()) return source_.always;
        const FactId fact = domain_.slots[self_.slot.index()].fact;
        const FactInfo& slot = domain_.facts[fact.index()];
        Lookup enabled(slot.values.size());
        Program program{.code = slot.value.program().code};
        std::set<std::size_t> states;
        for (const std::string& listed : {name, self_.member.name_in(name)}) {
            if (const auto* found = look_up(enabling_states_, listed)) states.insert(found->begin(), found->end());
        }
        for (const std::size_t state : states) {
            enabled[state] = 1;
            program.text += (program.text.empty() ? "" : " or ") + slot.name + " == " + slot.values[state];
        }
        if (program.text.empty()) return constant(0, "a state of " + slot.name + " that enables it");
        program.lookups = {std::make_shared<const Lookup>(std::move(enabled))};
        program.code.front().lookup = program.lookups.front().get();
        return finish(std::move(program));
    }

    /// With an index that is a fact, several effects may come to one member. Each then works on what the last left.
    void merge_effect(EffectInfo& earlier, const EffectInfo& later, bool builds_on_fact, const LazyPath& path) {
        if (!builds_on_fact) {
            earlier = later;
            return;
        }
        Program merged = earlier.value.program();
        const Program& rest = later.value.program();
        merged.text += "; " + rest.text;
        merged.code.insert(merged.code.end(), rest.code.begin() + 1, rest.code.end());
        merged.lookups.insert(merged.lookups.end(), rest.lookups.begin(), rest.lookups.end());
        if (scope_.expand(merged.code.size() + merged.text.size() / sizeof(Instruction))) {
            earlier.value = finish(std::move(merged));
        } else {
            source_.reporter.error(path.get(),
                                   "with the earlier effects on this family, this passes the limit on the size of "
                                   "formulas; use fewer, or a shorter list");
        }
    }

    void add_write(const CompiledEffect& effect, const EffectInfo& write, ActionInfo& info, const LazyPath& path) {
        if (!write.fact.valid()) {
            info.enabled = constant(0, "a part that allows " + write.value.text());
            return;
        }
        const ActionId id(domain_.actions.size());
        LastWrite& last = last_writes_[write.fact.index()];
        if (last.action != id) {
            last = {id, info.effects.size(), !effect.is_selected};
            info.effects.push_back(write);
        } else if (!effect.is_selected && std::exchange(last.is_named, true)) {
            source_.reporter.error(path.get(), "an earlier effect of this action writes the same fact; merge the two");
        } else {
            merge_effect(info.effects[last.effect], write, effect.builds_on_fact, path);
        }
    }

    void add_guard(std::string_view text, ActionInfo& info, const LazyPath& path) {
        const auto guard = Translator(scope_, text, self_, path).expression(FactType::boolean, "a condition");
        if (guard && std::ranges::count(info.preconditions, guard->text(), &Expression::text) == 0)
            info.preconditions.push_back(*guard);
    }

    void add_effects(const model::Action& action, ActionInfo& info) {
        info.effects.reserve(action.effects.size());
        for (std::size_t i = 0; i < action.effects.size() && !source_.reporter.full(); ++i) {
            const LazyPath path{info.path, "effects", i};
            std::optional<CompiledEffect> of_member;
            auto& known = self_.member.valid() ? of_member : effects_[action.effects[i]];
            if (!known || known->is_selected || !may_repeat(known->writes.front().value))
                known = Translator(scope_, action.effects[i], self_, path).effect();
            if (!known) continue;
            for (const EffectInfo& write : known->writes) add_write(*known, write, info, path);
            for (const std::string& guard : known->guards) add_guard(guard, info, path);
        }
    }

    TargetId target_of(const model::Component& component) {
        const SlotId slot = model::mentions_self(component.parameters) ? self_.slot : SlotId();
        if (targets_.empty()) targets_.reserve(build_.actions.size());
        const std::uint64_t hash = hash_of(component.parameters) + slot.index();
        for (auto [alike, end] = targets_.equal_range(hash); alike != end; ++alike) {
            const TargetInfo& known = domain_.targets[alike->second.index()];
            if (known.slot == slot && known.component == component) return alike->second;
        }
        const std::string_view tag = model::open_tag(component);
        const ThingTypeId* among = tag.empty() ? nullptr : look_up(domain_.thing_type_ids, tag);
        domain_.targets.push_back({component, slot, among ? *among : ThingTypeId()});
        return targets_.emplace(hash, domain_.targets.size() - 1)->second;
    }

    Channels channels_of(const std::vector<std::string>& names, const Path& action) {
        std::vector<std::string>& known = domain_.channels;
        if (known.empty()) known.emplace_back("legs");
        Channels used = Channels::none;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto refuse = [&](const std::string& why) { source_.reporter.error(action / "uses" / i, why); };
            const bool is_own = names[i] == "self";
            if (is_own && !self_.slot.valid()) {
                refuse("`self` is the channel of a part's slot, and this action is no part's; name a channel");
                continue;
            }
            const std::string& name = is_own ? domain_.slots[self_.slot.index()].name : names[i];
            const auto index = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
            if (!is_own && !syntax::is_identifier(name)) {
                refuse(quote(name) + " cannot name a channel; use letters, digits and `_`");
            } else if (index == limits::channels_per_agent) {
                refuse("an agent can have " + std::to_string(index) + " channels at most; let actions share some");
            } else {
                if (index == known.size()) known.push_back(name);
                used = joined(used, channel_at(index));
            }
        }
        return used;
    }

    /// What is compiled of an item. For the rest of a family that has failed, that is nothing.
    template <class Item>
    const Item& compiled_part(const Owned<Item>& owned) const {
        static const Item blank;
        return failed_.has(owned) ? blank : *owned.item;
    }

    template <class Item, class ItemId, class Info>
    void add_to_family(const Owned<Item>& owned, NameMap<std::vector<ItemId>>& families,
                       const std::vector<Info>& items) {
        if (owned.owner.member.valid()) families[build_.family_name(owned)].emplace_back(items.size());
    }

    template <class ItemId, class Info>
    void add_named(NameMap<ItemId>& ids, std::vector<Info>& items, std::type_identity_t<Info>&& info) {
        const auto [known, is_new] = ids.try_emplace(info.name, ItemId(items.size()));
        const auto is_brought = [](const Info& item) { return item.slot.valid() || item.thing_type.valid(); };
        if (!is_new && is_brought(info) && !is_brought(items[known->second.index()])) {
            source_.reporter.error(items[known->second.index()].path / "name",
                                   std::string(info.slot.valid() ? "a part" : "a thing type") +
                                       " brings the same name, " + quote(info.name) + "; rename this one");
        }
        items.push_back(std::move(info));
    }

    void add_action(const Owned<model::Action>& owned) {
        enter(owned.owner);
        const model::Action& action = compiled_part(owned);
        const ThingTypeId type = owned.owner.type;
        const bool goes_to_thing = type.valid() && action.travel.value_or(true);
        if (type.valid()) domain_.thing_types[type.index()].actions.emplace_back(domain_.actions.size());
        ActionInfo info{.name = build_.full_name(owned),
                        .slot = owned.owner.slot,
                        .thing_type = owned.owner.type,
                        .enabled = enabled_condition(action.name),
                        .preconditions = conditions(action.preconditions, owned.path, "preconditions"),
                        .sustain = conditions(action.sustain, owned.path, "while"),
                        .cost = cost(action.cost, owned.owner, {owned.path, "cost"}),
                        .target = action.target ? target_of(self_.member.bind(*action.target)) : TargetId(),
                        .travels = goes_to_thing || action.target.has_value(),
                        .claim = action.claim.value_or(goes_to_thing),
                        .strategy = self_.member.bind(action.strategy),
                        .duration = action.duration,
                        .cooldown = action.cooldown.value_or(0),
                        .timeout = action.timeout,
                        .max_tries = action.max_tries,
                        .interruptible = action.interruptible.value_or(true),
                        .notes = action.notes,
                        .path = owned.path};
        if (action.uses)
            info.uses = joined(channels_of(*action.uses, owned.path), info.travels ? Channels::legs : Channels::none);
        if (action.noise) info.noise = quantity(action.noise, owned.owner, {owned.path, "noise"});
        if (info.noise && info.noise->reads().empty() && info.noise->evaluate({}) < 0)
            source_.reporter.error(owned.path / "noise", "a noise cannot be negative; use 0 or more");
        add_effects(action, info);
        domain_.written_actions.push_back(owned.item);
        add_to_family(owned, domain_.action_families, domain_.actions);
        add_named(domain_.action_ids, domain_.actions, std::move(info));
    }

    void add_goal(const Owned<model::Goal>& owned) {
        enter(owned.owner);
        const model::Goal& goal = compiled_part(owned);
        if (self_.type.valid()) domain_.thing_types[self_.type.index()].goals.emplace_back(domain_.goals.size());
        GoalInfo info{.name = build_.full_name(owned),
                      .slot = owned.owner.slot,
                      .thing_type = owned.owner.type,
                      .enabled = enabled_condition(goal.name),
                      .when = conditions(goal.when, owned.path, "when"),
                      .conditions = conditions(goal.conditions, owned.path, "conditions"),
                      .endless = !goal.perform.empty(),
                      .priority = priority(goal.priority, owned.owner, {owned.path, "priority"}),
                      .hold = goal.hold.value_or(false),
                      .until_met = goal.until_met.value_or(false),
                      .max_agents = goal.max_agents,
                      .notes = goal.notes,
                      .path = owned.path};
        std::set<ActionId> listed;
        for (std::size_t i = 0; i < goal.perform.size(); ++i) {
            for (const ActionId action : resolve_actions(scope_, goal.perform[i], self_, owned.path / "perform" / i)) {
                if (listed.insert(action).second) info.perform.push_back(action);
            }
        }
        add_to_family(owned, domain_.goal_families, domain_.goals);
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
        const auto check = [&](model::ConstRef record, Self self, const Path& path) {
            check_components(record, path, *source_.options.registry, source_.reporter, &scope_, self);
        };
        const auto check_item = [&](const auto& owned) {
            if (failed_.has(owned)) return;
            failed_.watch(owned, [&] { check(model::ref_to(*owned.item), owned.owner, owned.path); });
        };
        std::ranges::for_each(build_.facts, check_item);
        for (const FactInfo& fact : domain_.facts) check_sense(fact);
        std::ranges::for_each(build_.actions, check_item);
        std::ranges::for_each(build_.goals, check_item);
        check(model::ref_to(build_.agent), {}, build_.path);
    }

    const Source& source_;
    const Build& build_;
    DomainData& domain_;
    Scope scope_;
    Self self_;
    /// Enough for a small agent.
    std::array<std::byte, 4096> buffer_;
    std::pmr::monotonic_buffer_resource arena_{buffer_.data(), buffer_.size()};
    std::pmr::unordered_map<std::string_view, std::optional<Expression>> conditions_{&arena_};
    std::pmr::unordered_map<std::string_view, std::optional<CompiledEffect>> effects_{&arena_};
    std::pmr::unordered_map<std::string_view, std::pmr::vector<std::size_t>> enabling_states_{&arena_};
    std::pmr::unordered_map<double, Expression> numbers_{&arena_};
    std::pmr::unordered_multimap<std::uint64_t, TargetId> targets_{&arena_};
    std::vector<LastWrite> last_writes_;
    FailedFamilies failed_{source_.reporter};
};

}  // namespace

void compile_behaviour(const Source& source, const Build& build, DomainData& domain) {
    BehaviourCompiler(source, build, domain).compile();
}

}  // namespace ploy::detail
