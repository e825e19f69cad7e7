#include "references_mentions.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <optional>

#include "ploy/model/detail/expression.hpp"

namespace ploy::model::detail {
namespace {

template <class Items>
std::optional<std::size_t> index_named(const Items& items, std::string_view name) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    if (found == items.end()) return std::nullopt;
    return static_cast<std::size_t>(found - items.begin());
}

/// The runs of text that could be names, for an expression that does not parse.
std::vector<TextSpan> words_in(std::string_view text) {
    std::vector<TextSpan> words;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte < 0x80 && std::isalnum(byte) == 0 && byte != '_' && byte != '.') continue;
        if (words.empty() || words.back().offset + words.back().length != at) words.push_back({at, 0});
        ++words.back().length;
    }
    return words;
}

class MentionFinder {
public:
    MentionFinder(Document& document, std::string_view name, const Registry* registry)
        : document_(document), name_(name), registry_(registry) {}

    std::vector<Mention> run() && {
        for (const Scene& one : document_.scenes) {
            for (const SceneEvent& timed : one.events)
                fitted_.insert(fitted_.end(), timed.fit.begin(), timed.fit.end());
        }
        for (const Check& one : document_.checks) {
            for (const SceneEvent& timed : one.events)
                fitted_.insert(fitted_.end(), timed.fit.begin(), timed.fit.end());
        }
        see_all_agents();
        behaviour(document_, {});
        each(document_.parts, Path() / "parts", &MentionFinder::part);
        part_.reset();
        each(document_.agents, Path() / "agents", &MentionFinder::agent);
        each(document_.scenes, Path() / "scenes", &MentionFinder::scene);
        each(document_.checks, Path() / "checks", &MentionFinder::check);
        return std::move(found_);
    }

private:
    /// A piece of one of the document's strings.
    struct Site {
        std::string* text;
        Path path;
        TextSpan span;
        Mention::Form form = Mention::Form::in_text;

        [[nodiscard]] std::string_view word() const { return std::string_view(*text).substr(span.offset, span.length); }
        [[nodiscard]] Site at(TextSpan other) const { return {text, path, other, form}; }
    };
    /// What a name written as `left_arm.x` or `self.x` belongs to.
    struct Owned {
        std::vector<std::size_t> parts;
        Site member;
    };

    static Site whole(std::string& text, Path path) { return {&text, std::move(path), {0, text.size()}}; }
    static Site key(std::string& text, const Path& object) {
        return {&text, object / text, {0, text.size()}, Mention::Form::in_key};
    }
    static Path part_path(std::size_t part) { return Path() / "parts" / part; }

    void note(const Site& site, std::vector<Path> meanings) {
        if (site.word() != name_ || meanings.empty()) return;
        found_.push_back({site.form, site.path, site.text, site.span, std::move(meanings)});
    }
    void define(std::string& text, const Path& path) {
        if (text == name_) found_.push_back({Mention::Form::definition, path, &text, {0, text.size()}, {path}});
    }
    template <class Item>
    void each(std::vector<Item>& items, const Path& list, void (MentionFinder::*visit)(Item&, const Path&)) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            const Path path = list / i;
            if constexpr (requires { items[i].name; }) define(items[i].name, path);
            (this->*visit)(items[i], path);
        }
    }
    template <class Items>
    static std::vector<Path> named(const Items& items, std::string_view name, const Path& list) {
        if (const auto index = index_named(items, name)) return {list / *index};
        return {};
    }

    void see_all_agents() {
        agents_.resize(document_.agents.size());
        std::iota(agents_.begin(), agents_.end(), 0);
    }
    void see_agent(const std::optional<std::string>& name) {
        const auto index = name ? index_named(document_.agents, *name) : std::optional<std::size_t>(0);
        if (index && *index < document_.agents.size()) {
            agents_ = {*index};
        } else {
            see_all_agents();
        }
    }

    [[nodiscard]] std::vector<Path> slots_named(std::string_view name) const {
        std::vector<Path> slots;
        for (const std::size_t agent : agents_) {
            const auto slot = index_named(document_.agents[agent].slots, name);
            if (slot) slots.push_back(Path() / "agents" / agent / "slots" / *slot);
        }
        return slots;
    }
    [[nodiscard]] std::vector<std::size_t> parts_in(std::string_view slot_name) const {
        if (slot_name == "self" && part_) return {*part_};
        std::vector<std::size_t> parts;
        for (const std::size_t agent : agents_) {
            for (const Slot& slot : document_.agents[agent].slots) {
                if (slot.name != slot_name || !slot.part) continue;
                if (const auto part = index_named(document_.parts, *slot.part)) parts.push_back(*part);
            }
        }
        for (const Fitting& fit : fitted_) {
            const auto part = fit.slot == slot_name ? index_named(document_.parts, fit.part) : std::nullopt;
            if (part) parts.push_back(*part);
        }
        return parts;
    }
    /// Splits a dotted name, and notes its slot.
    std::optional<Owned> owned(const Site& site) {
        const std::size_t dot = site.word().find('.');
        if (dot == std::string_view::npos) return std::nullopt;
        const Site owner = site.at({site.span.offset, dot});
        note(owner, slots_named(owner.word()));
        return Owned{parts_in(owner.word()), site.at({site.span.offset + dot + 1, site.span.length - dot - 1})};
    }
    template <class Item>
    [[nodiscard]] std::vector<Path> members(const Owned& name, std::vector<Item> Part::* list,
                                            std::string_view list_key) const {
        std::vector<Path> meanings;
        for (const std::size_t part : name.parts) {
            const auto index = index_named(document_.parts[part].*list, name.member.word());
            if (index) meanings.push_back(part_path(part) / list_key / *index);
        }
        return meanings;
    }

    void fact_name(const Site& site) {
        if (site.word().find(name_) == std::string_view::npos) return;
        const auto dotted = owned(site);
        const Site& last = dotted ? dotted->member : site;
        auto meanings =
            dotted ? members(*dotted, &Part::facts, "facts") : named(document_.facts, site.word(), Path() / "facts");
        if (meanings.empty() && !dotted) meanings = slots_named(site.word());
        if (meanings.empty()) meanings = {stat_meaning(last.word())};
        note(last, std::move(meanings));
    }
    /// The enum values or states that `value` means beside the fact named `fact`.
    [[nodiscard]] std::vector<Path> values_of(std::string_view fact, std::string_view value) const {
        std::vector<Path> meanings;
        const auto search = [&](const std::vector<Fact>& facts, std::string_view name, const Path& owner) {
            const auto index = index_named(facts, name);
            if (!index) return;
            const auto& values = facts[*index].values;
            const auto position = static_cast<std::size_t>(std::ranges::find(values, value) - values.begin());
            if (position < values.size()) meanings.push_back(owner / "facts" / *index / "values" / position);
        };
        const std::size_t dot = fact.find('.');
        for (const std::size_t part : parts_in(fact.substr(0, dot))) {
            if (dot != std::string_view::npos) {
                search(document_.parts[part].facts, fact.substr(dot + 1), part_path(part));
            } else if (const auto state = index_named(document_.parts[part].states, value)) {
                meanings.push_back(part_path(part) / "states" / *state);
            }
        }
        search(document_.facts, fact, {});
        return meanings;
    }
    /// Notes the site if it is a value of `fact`, and says whether it is.
    bool value_name(std::string_view fact, const Site& site) {
        auto meanings = values_of(fact, site.word());
        const bool is_value = !meanings.empty();
        note(site, std::move(meanings));
        return is_value;
    }
    /// An action's or a goal's name. Inside a part, the part's own come first.
    template <class Item>
    void item_name(const Site& site, std::vector<Item> Part::* own, const std::vector<Item>& shared,
                   std::string_view list_key) {
        if (site.word().find(name_) == std::string_view::npos) return;
        std::vector<Path> meanings;
        if (part_) meanings = members(Owned{{*part_}, site}, own, list_key);
        if (meanings.empty()) meanings = named(shared, site.word(), Path() / list_key);
        if (!meanings.empty()) {
            note(site, std::move(meanings));
        } else if (const auto dotted = owned(site)) {
            note(dotted->member, members(*dotted, own, list_key));
        }
    }
    void action_name(std::string& text, const Path& path) {
        item_name(whole(text, path), &Part::actions, document_.actions, "actions");
    }
    void goal_name(std::string& text, const Path& path) {
        item_name(whole(text, path), &Part::goals, document_.goals, "goals");
    }
    void agent_name(std::optional<std::string>& text, const Path& path) {
        if (text) note(whole(*text, path), named(document_.agents, *text, Path() / "agents"));
        see_agent(text);
    }

    void tree(const syntax::Tree& nodes, const Site& site) {
        const auto is = [&](std::size_t i, syntax::Kind kind) { return i < nodes.size() && nodes[i].kind == kind; };
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!is(i, syntax::Kind::name)) continue;
            const Site left = site.at(nodes[i].span);
            const bool compared = is(i + 2, syntax::Kind::equal) || is(i + 2, syntax::Kind::not_equal);
            if (!compared || !is(i + 1, syntax::Kind::name)) {
                fact_name(left);
                continue;
            }
            const Site right = site.at(nodes[++i].span);
            const bool value_on_right = !values_of(left.word(), right.word()).empty();
            if (!value_on_right && value_name(right.word(), left)) {
                fact_name(right);
                continue;
            }
            fact_name(left);
            if (!value_name(left.word(), right)) fact_name(right);
        }
    }
    void loose_words(const Site& site) {
        std::string_view previous;
        for (const TextSpan span : words_in(*site.text)) {
            if (!value_name(previous, site.at(span))) fact_name(site.at(span));
            previous = site.at(span).word();
        }
    }
    void expression(std::string& text, const Path& path) {
        if (text.find(name_) == std::string::npos) return;
        if (const auto parsed = syntax::parse_expression(text)) {
            tree(*parsed, whole(text, path));
        } else {
            loose_words(whole(text, path));
        }
    }
    void effect(std::string& text, const Path& path) {
        if (text.find(name_) == std::string::npos) return;
        const Site site = whole(text, path);
        const auto parsed = syntax::parse_effect(text);
        if (!parsed) return loose_words(site);
        const Site fact = site.at(parsed->fact);
        fact_name(fact);
        if (parsed->value.size() == 1 && value_name(fact.word(), site.at(parsed->value[0].span))) return;
        tree(parsed->value, site);
    }
    void quantity(std::optional<Quantity>& value, const Path& path) {
        if (auto* text = value ? std::get_if<std::string>(&*value) : nullptr) expression(*text, path);
    }
    void assignments(std::vector<Assignment>& set, const Path& path) {
        for (Assignment& one : set) {
            fact_name(key(one.fact, path));
            if (auto* text = std::get_if<std::string>(&one.value)) value_name(one.fact, whole(*text, path / one.fact));
        }
    }
    void stats(std::vector<Stat>& values, const Path& path) {
        for (Stat& stat : values) {
            if (stat.name != name_) continue;
            found_.push_back(
                {Mention::Form::definition, path / stat.name, &stat.name, {0, name_.size()}, {stat_meaning(name_)}});
        }
    }

    /// A slot here can be an enemy's, and a tag can be in any scene. One that is also a team's name is left alone.
    [[nodiscard]] std::vector<Path> named_by_text(std::string_view unit) const {
        std::vector<Path> meanings;
        const auto gather = [&](const std::vector<Path>& more) {
            meanings.insert(meanings.end(), more.begin(), more.end());
        };
        for (std::size_t i = 0; unit == "slot" && i < document_.agents.size(); ++i) {
            gather(named(document_.agents[i].slots, name_, Path() / "agents" / i / "slots"));
        }
        if (unit != "tag") return meanings;
        gather(named(document_.agents, name_, Path() / "agents"));
        for (std::size_t i = 0; i < document_.scenes.size(); ++i) {
            if (std::ranges::count(document_.scenes[i].spawns, name_, &Spawn::team) > 0) return {};
            gather(named(document_.scenes[i].spawns, name_, Path() / "scenes" / i / "spawns"));
        }
        return meanings;
    }
    void parameter(Value& value, const ParameterSpec& spec, const Path& path) {
        auto* text = std::get_if<std::string>(&value.data());
        switch (spec.type) {
            case ParameterType::quantity:
            case ParameterType::condition:
                if (text != nullptr) expression(*text, path);
                break;
            case ParameterType::action:
                if (text != nullptr) action_name(*text, path);
                break;
            case ParameterType::text:
                if (text != nullptr && *text == name_) note(whole(*text, path), named_by_text(spec.unit));
                break;
            case ParameterType::record: parameters(value, spec.fields, path); break;
            case ParameterType::component:
                if (const auto* nested = registry_->find(spec.role, value[kind_key(spec.role)].text())) {
                    parameters(value, nested->parameters, path);
                }
                break;
            default: break;
        }
    }
    void parameters(Value& object, const std::vector<ParameterSpec>& specs, const Path& path) {
        auto* members = std::get_if<Value::Object>(&object.data());
        if (members == nullptr) return;
        for (Member& member : *members) {
            const auto index = index_named(specs, member.key);
            if (!index) continue;
            const ParameterSpec& spec = specs[*index];
            if (auto* items = spec.list ? std::get_if<Value::List>(&member.value.data()) : nullptr) {
                for (std::size_t i = 0; i < items->size(); ++i) parameter((*items)[i], spec, path / member.key / i);
            } else {
                parameter(member.value, spec, path / member.key);
            }
        }
    }
    void component(Component& used, Role role, const Path& path) {
        const ComponentSpec* spec = registry_ != nullptr ? registry_->find(role, used.kind) : nullptr;
        if (spec != nullptr) parameters(used.parameters, spec->parameters, path);
    }
    void component(std::optional<Component>& used, Role role, const Path& path) {
        if (used) component(*used, role, path);
    }

    void fact(Fact& item, const Path& path) {
        for (std::size_t i = 0; i < item.values.size(); ++i) define(item.values[i], path / "values" / i);
        if (auto* text = item.initial ? std::get_if<std::string>(&*item.initial) : nullptr) {
            value_name(part_ ? "self." + item.name : item.name, whole(*text, path / "initial"));
        }
        if (item.formula) expression(*item.formula, path / "formula");
        component(item.sense, Role::sense, path / "sense");
    }
    void action(Action& item, const Path& path) {
        quantity(item.cost, path / "cost");
        each(item.preconditions, path / "preconditions", &MentionFinder::expression);
        each(item.sustain, path / "while", &MentionFinder::expression);
        each(item.effects, path / "effects", &MentionFinder::effect);
        component(item.target, Role::target, path / "target");
        component(item.strategy, Role::strategy, path / "do");
    }
    void goal(Goal& item, const Path& path) {
        quantity(item.priority, path / "priority");
        each(item.when, path / "when", &MentionFinder::expression);
        each(item.conditions, path / "conditions", &MentionFinder::expression);
        each(item.perform, path / "perform", &MentionFinder::action_name);
    }
    template <class Owner>
    void behaviour(Owner& owner, const Path& path) {
        each(owner.facts, path / "facts", &MentionFinder::fact);
        each(owner.actions, path / "actions", &MentionFinder::action);
        each(owner.goals, path / "goals", &MentionFinder::goal);
    }
    void enabled_name(std::string& text, const Path& path) {
        const Owned own{{*part_}, whole(text, path)};
        auto meanings = members(own, &Part::actions, "actions");
        for (Path& goal : members(own, &Part::goals, "goals")) meanings.push_back(std::move(goal));
        note(own.member, std::move(meanings));
    }
    void state(PartState& item, const Path& path) {
        each(item.enables, path / "enables", &MentionFinder::enabled_name);
        stats(item.stats, path / "stats");
    }
    void part(Part& item, const Path& path) {
        part_ = static_cast<std::size_t>(&item - document_.parts.data());
        see_all_agents();
        std::erase_if(agents_, [&](std::size_t agent) {
            return std::ranges::none_of(document_.agents[agent].slots,
                                        [&](const Slot& slot) { return slot.part == item.name; });
        });
        if (agents_.empty()) see_all_agents();
        each(item.states, path / "states", &MentionFinder::state);
        behaviour(item, path);
    }
    void slot(Slot& item, const Path& path) {
        if (item.part) note(whole(*item.part, path / "part"), named(document_.parts, *item.part, Path() / "parts"));
    }
    void agent(Agent& item, const Path& path) {
        agents_ = {static_cast<std::size_t>(&item - document_.agents.data())};
        each(item.slots, path / "slots", &MentionFinder::slot);
        stats(item.stats, path / "stats");
        if (item.actions) each(*item.actions, path / "actions", &MentionFinder::action_name);
        if (item.goals) each(*item.goals, path / "goals", &MentionFinder::goal_name);
        component(item.idle, Role::strategy, path / "idle");
        component(item.controller, Role::controller, path / "controller");
        for (std::size_t i = 0; i < item.body.size(); ++i) component(item.body[i], Role::body, path / "body" / i);
        quantity(item.travel_cost, path / "travel_cost");
    }
    void spawn(Spawn& item, const Path& path) {
        agent_name(item.agent, path / "agent");
        assignments(item.set, path / "set");
    }
    void scene(Scene& item, const Path& path) {
        each(item.spawns, path / "spawns", &MentionFinder::spawn);
        events(item.events, path / "events", item, path);
    }
    /// Notes the name of a spawn, or of one of a group (`fish#3`), and looks at its agent from here on.
    void spawn_name(std::string& text, const Path& path, const Scene& within, const Path& scene_path) {
        Site site = whole(text, path);
        if (!index_named(within.spawns, text)) site.span.length = std::min(text.rfind('#'), text.size());
        note(site, named(within.spawns, site.word(), scene_path / "spawns"));
        const auto index = index_named(within.spawns, site.word());
        see_agent(index ? within.spawns[*index].agent : std::string());
    }
    void events(std::vector<SceneEvent>& items, const Path& list, const Scene& within, const Path& scene_path) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            spawn_name(items[i].agent, list / i / "agent", within, scene_path);
            event(items[i], list / i);
        }
    }
    void slot_name(std::string& text, const Path& path) { note(whole(text, path), slots_named(text)); }
    void action_or_goal(const Site& site) {
        const std::size_t before = found_.size();
        item_name(site, &Part::actions, document_.actions, "actions");
        if (found_.size() == before) item_name(site, &Part::goals, document_.goals, "goals");
    }
    void action_or_goal_name(std::string& text, const Path& path) { action_or_goal(whole(text, path)); }
    void event(SceneEvent& item, const Path& path) {
        each(item.detach, path / "detach", &MentionFinder::slot_name);
        for (Fitting& fit : item.fit) {
            note(key(fit.slot, path / "fit"), slots_named(fit.slot));
            note(whole(fit.part, path / "fit" / fit.slot), named(document_.parts, fit.part, Path() / "parts"));
        }
        each(item.add, path / "add", &MentionFinder::action_or_goal_name);
        each(item.remove, path / "remove", &MentionFinder::action_or_goal_name);
        assignments(item.set, path / "set");
        for (Damage& damage : item.damage) note(key(damage.slot, path / "damage"), slots_named(damage.slot));
        for (Damage& repair : item.repair) note(key(repair.slot, path / "repair"), slots_named(repair.slot));
        each(item.enable, path / "enable", &MentionFinder::action_or_goal_name);
        each(item.disable, path / "disable", &MentionFinder::action_or_goal_name);
        for (Weight& weight : item.reweight) action_or_goal(key(weight.name, path / "reweight"));
        if (item.request) action_name(*item.request, path / "request");
    }
    void assertion(Assertion& item, const Path& path, const Scene& within, const Path& scene_path) {
        spawn_name(item.agent, path / "agent", within, scene_path);
        if (item.starts) action_name(*item.starts, path / "starts");
        if (item.finishes) action_name(*item.finishes, path / "finishes");
        if (item.fails) action_name(*item.fails, path / "fails");
        if (item.pursues) goal_name(*item.pursues, path / "pursues");
        if (item.plans) each(*item.plans, path / "plans", &MentionFinder::action_name);
        if (item.holds) expression(*item.holds, path / "holds");
        if (item.near_to) spawn_name(*item.near_to, path / "near_to", within, scene_path);
    }
    void scene_check(Check& item, std::string& scene_name, const Path& path) {
        note(whole(scene_name, path / "scene"), named(document_.scenes, scene_name, Path() / "scenes"));
        const auto index = index_named(document_.scenes, scene_name);
        const Scene missing;
        const Scene& within = index ? document_.scenes[*index] : missing;
        const Path scene_path = Path() / "scenes" / index.value_or(0);
        events(item.events, path / "events", within, scene_path);
        for (std::size_t i = 0; i < item.asserts.size(); ++i)
            assertion(item.asserts[i], path / "asserts" / i, within, scene_path);
    }
    void check(Check& item, const Path& path) {
        if (item.scene) scene_check(item, *item.scene, path);
        agent_name(item.agent, path / "agent");
        if (item.goal) goal_name(*item.goal, path / "goal");
        assignments(item.set, path / "set");
        if (!item.expect) return;
        if (item.expect->goal) goal_name(*item.expect->goal, path / "expect" / "goal");
        if (item.expect->steps) each(*item.expect->steps, path / "expect" / "steps", &MentionFinder::action_name);
    }

    Document& document_;
    std::string name_;
    const Registry* registry_;
    /// The part that `self` means, and the agents whose slots are in sight, at the place being read.
    std::optional<std::size_t> part_;
    std::vector<std::size_t> agents_;
    /// The parts that scenes put into slots as they run.
    std::vector<Fitting> fitted_;
    std::vector<Mention> found_;
};

}  // namespace

Path stat_meaning(std::string_view name) { return Path() / "stats" / name; }

std::vector<Mention> find_mentions(Document& document, std::string_view name, const Registry* registry) {
    return MentionFinder(document, name, registry).run();
}

}  // namespace ploy::model::detail
